package solve

import (
	"math/bits"
	"sync/atomic"

	"github.com/mill-game/mill/internal/ai/tables/index"
	"github.com/mill-game/mill/internal/ai/tables/tablefile"
	"github.com/mill-game/mill/internal/game"
)

// side is one table of a pairing while it is being solved, distance by distance.
//
// The waiting side's pieces make the row, so a slide never leaves its row. What
// the opponent's table has decided is therefore kept here, in this layout, at
// the arrangement that the slide arrives at.
type side struct {
	*table
	opponent      *side
	ranker        *index.Ranker
	flights       []lineGroup // replaces the slides if the mover flies
	transposition *index.Transposition

	entries  []tablefile.Entry
	bareWins bool  // wins are entered without their distance
	open     plane // not decided yet
	canClose plane // some slide closes a mill
	holds    plane // some capture does not lose

	opponentWon plane   // at the arrivals that the opponent wins
	news        [2]news // by the parity of the distance
}

// news are the arrivals that the opponent's table has decided at one distance.
type news struct{ won, lost frontier }

type frontier struct {
	plane
	bundles atomic.Int32 // of the opponent, that have written here
}

// solvePairing returns the entries of the part's tables.
func (s *solver) solvePairing(part tablefile.Part) (map[index.Material][]tablefile.Entry, error) {
	var sides []*side
	for _, t := range part.Tables() {
		sides = append(sides, s.newSide(t.Material))
	}
	for i, d := range sides {
		d.opponent = sides[len(sides)-1-i]
	}
	for _, d := range sides {
		captures, err := s.capturesOf(d.table)
		if err != nil {
			return nil, err
		}
		s.each(d.Bundles, func(w *worker, i int) { d.bundle(w, i).begin(captures.of(d.table, i)) })
		s.advance(beginCost * positions(d.Shape))
	}

	for distance := 1; distance <= game.DrawCounter; distance++ {
		for _, d := range sides {
			latest := &d.news[(distance-1)%2]
			wins, losses := latest.lost.bundles.Swap(0) > 0, latest.won.bundles.Swap(0) > 0
			if wins || losses {
				s.each(d.Bundles, func(w *worker, i int) { d.bundle(w, i).step(distance, wins, losses) })
			}
			s.advance(stepCost(distance) * positions(d.Shape))
		}
	}

	entries := map[index.Material][]tablefile.Entry{}
	for _, d := range sides {
		entries[d.Material] = d.entries
	}
	return entries, s.ctx.Err()
}

func (s *solver) newSide(m index.Material) *side {
	t := s.newTable(m)
	d := &side{
		table: t, ranker: index.NewRanker(m.Mover), transposition: index.NewTransposition(t.Shape),
		entries: allocate[tablefile.Entry](t.Words() * index.Lanes), bareWins: s.bareWins(m),
		open: t.newPlane(), canClose: t.newPlane(), holds: t.newPlane(), opponentWon: t.newPlane(),
	}
	for i := range d.news {
		d.news[i].won.plane, d.news[i].lost.plane = t.newPlane(), t.newPlane()
	}
	if s.board.Flying() && m.Mover == game.MinPieces {
		d.flights = flights(s.board.All().Count() - m.Other)
	}
	return d
}

// isLarge picks the tables whose wins are stored without their distance, which
// saves a third of the disk. A side that flies has too many moves to look them all up.
func isLarge(m index.Material) bool {
	const largePieces = 13
	return m.Mover+m.Other >= largePieces && min(m.Mover, m.Other) > game.MinPieces
}

func (s *solver) capturesOf(t *table) (outcomes, error) {
	if t.Other == game.MinPieces {
		return allLost(t), nil
	}
	smaller := index.Material{Mover: t.Other - 1, Other: t.Mover}
	next, err := s.load(tablefile.Pairing(s.board, smaller), smaller)
	if err != nil {
		return outcomes{}, err
	}
	return s.afterCapture(t.Material, next), nil
}

// sideBundle is one bundle of a side, in the hands of one worker.
type sideBundle struct {
	bundle
	side   *side
	worker *worker
	number int

	open, canClose, holds, opponentWon plane
}

func (d *side) bundle(w *worker, i int) *sideBundle {
	b := &sideBundle{
		d.bundles[i], d, w, i,
		d.open.of(d.table, i), d.canClose.of(d.table, i), d.holds.of(d.table, i), d.opponentWon.of(d.table, i),
	}
	if d.flights != nil {
		b.slides = d.flights
	}
	return b
}

// begin decides what needs no slide but a capture: blockades, and the wins and losses in one.
func (b *sideBundle) begin(captures outcomes) {
	if b.side.Mover+b.side.Other == b.side.Board.All().Count() {
		return // a full board is drawn
	}
	for column := range b.open {
		b.open[column] = b.rows
	}
	decided := b.worker.words(b.side.Columns)
	b.closeMills(b.side.subsets, b.side.ranker, captures, decided, b.canClose, b.holds)
	for column := range decided {
		decided[column] &= b.rows
	}
	b.settle(decided, tablefile.Won, 1)

	stuck := captures.lost // its room is free by now
	for column, open := range b.open {
		stuck[column] = open &^ b.holds[column]
	}
	b.dropEscaping(stuck)
	for column := range stuck {
		decided[column] = stuck[column] &^ b.canClose[column]
		stuck[column] &= b.canClose[column]
	}
	b.settle(decided, tablefile.Lost, 0)
	b.settle(stuck, tablefile.Lost, 1)
}

// closeMills finds the positions that can close a mill, and what the capture is worth.
func (b *bundle) closeMills(sets []uint32, ranker *index.Ranker, captures outcomes, wins, canClose, holds plane) {
	for column, set := range sets {
		var inMill pointLanes
		if b.markMills(set, &inMill) == 0 {
			continue
		}
		winning, holding := captures.lost[column], ^captures.won[column]
		for i := range b.slides {
			g := &b.slides[i]
			for picks := g.crossing(set); picks != 0; picks &= picks - 1 {
				slot := bits.TrailingZeros64(picks)
				lanes, origin := g.lanes[slot]&inMill[lowest(set&g.points[slot])], ranker.Rank(set^g.points[slot])
				canClose[origin] |= lanes
				wins[origin] |= lanes & winning
				holds[origin] |= lanes & holding
			}
		}
	}
}

// step decides the positions at one distance, from the opponent's at one less.
func (b *sideBundle) step(distance int, wins, losses bool) {
	latest := &b.side.news[(distance-1)%2]
	if wins {
		b.findWins(distance, latest.lost.of(b.side.table, b.number))
	}
	if losses {
		b.findLosses(distance, latest.won.of(b.side.table, b.number))
	}
}

// findWins decides the positions with a quiet slide to one that the opponent has just lost.
func (b *sideBundle) findWins(distance int, lost plane) {
	columns := b.worker.occupied(lost)
	if len(columns) == 0 {
		return
	}
	wins := b.spread(lost, columns)
	for _, column := range b.worker.occupied(wins) {
		wins[column] &= b.open[column]
		// spread does not ask whether a slide was quiet.
		if doubt := wins[column] & b.canClose[column]; doubt != 0 {
			wins[column] &^= b.cannotReach(column, doubt, lost, 0)
		}
	}
	clear(lost)
	b.settle(wins, tablefile.Won, distance)
}

// findLosses decides the positions whose last way out the opponent has just won.
func (b *sideBundle) findLosses(distance int, won plane) {
	columns := b.worker.occupied(won)
	if len(columns) == 0 {
		return
	}
	losses := b.spread(won, columns)
	for _, column := range columns {
		b.opponentWon[column] |= won[column]
		won[column] = 0
	}
	for _, column := range b.worker.occupied(losses) {
		losses[column] &= b.open[column] &^ b.holds[column]
	}
	b.dropEscaping(losses)
	b.settle(losses, tablefile.Lost, distance)
}

// spread returns every position that is one slide from one in the given columns of from.
func (b *sideBundle) spread(from plane, columns []uint32) plane {
	to := b.worker.words(len(from))
	for i := range b.slides {
		fastest.spread(&b.slides[i], b.side.subsets, b.side.ranker, columns, from, to)
	}
	return to
}

// dropEscaping keeps only the positions in which the opponent wins after every quiet slide.
func (b *sideBundle) dropEscaping(positions plane) {
	for _, column := range b.worker.occupied(positions) {
		positions[column] = b.cannotReach(column, positions[column], b.opponentWon, allLanes)
	}
}

// cannotReach returns those of a column's lanes that have no quiet slide to a bit of goal^flip.
func (b *sideBundle) cannotReach(column uint32, lanes uint64, goal plane, flip uint64) uint64 {
	set, canClose, ranker := b.side.subsets[column], b.canClose[column], b.side.ranker
	for i := range b.slides {
		g := &b.slides[i]
		for picks := g.crossing(set); picks != 0 && lanes != 0; picks &= picks - 1 {
			slot := bits.TrailingZeros64(picks)
			arrival := set ^ g.points[slot]
			reached := lanes & g.lanes[slot] & (goal[ranker.Rank(arrival)] ^ flip)
			if reached&canClose != 0 {
				reached &^= b.closing(arrival, arrival&^set)
			}
			lanes &^= reached
		}
	}
	return lanes
}

// settle records decided positions, and tells the opponent's table.
func (b *sideBundle) settle(decided plane, outcome tablefile.Entry, distance int) {
	columns := b.worker.occupied(decided)
	if len(columns) == 0 {
		return
	}
	entries := b.side.entries[b.number*len(decided)*index.Lanes:][:len(decided)*index.Lanes]
	entry := outcome
	if outcome == tablefile.Lost || !b.side.bareWins {
		entry |= tablefile.Entry(distance) << tablefile.DistanceShift
	}
	fastest.record(columns, decided, b.open, entries, entry)
	if distance == game.DrawCounter {
		return
	}
	news := &b.side.opponent.news[distance%2]
	frontier := &news.won
	if outcome == tablefile.Lost {
		frontier = &news.lost
	}
	frontier.bundles.Add(1)
	b.side.transposition.Scatter(&b.worker.scratch, b.number, decided, frontier.plane)
}
