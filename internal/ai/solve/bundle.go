package solve

import (
	"math/bits"

	"github.com/mill-game/mill/internal/ai/tables/index"
	"github.com/mill-game/mill/internal/game"
)

// bundle is the board as the 64 rows of one bundle see it. Each row numbers its
// free points from 0, so a line of the board is another set of points from row
// to row, and each such set comes with the lanes in which it is real.
type bundle struct {
	rows   uint64 // the lanes that hold a row
	milled uint64 // those in which the waiting side has a mill
	slides []lineGroup
	mills  []lineGroup
}

const (
	groupSize = 64
	// A set of points is looked up in this many pieces of so many bits.
	pieces    = 4
	pieceBits = game.MaxPoints / pieces
	pieceMask = 1<<pieceBits - 1
)

// lineGroup holds up to 64 lines, and picks those that matter to a set of points without a loop.
type lineGroup struct {
	picks  [pieces][1 << pieceBits]uint64
	lanes  [groupSize]uint64
	points [groupSize]uint32
}

// crossing picks the slides that have one end in set: its moves, and the moves that lead to it.
func (g *lineGroup) crossing(set uint32) uint64 {
	return g.picks[0][set&pieceMask] ^ g.picks[1][set>>pieceBits&pieceMask] ^
		g.picks[2][set>>(2*pieceBits)&pieceMask] ^ g.picks[3][set>>(3*pieceBits)&pieceMask]
}

// within picks the mills that lie wholly in set.
func (g *lineGroup) within(set uint32) uint64 {
	return g.picks[0][set&pieceMask] & g.picks[1][set>>pieceBits&pieceMask] &
		g.picks[2][set>>(2*pieceBits)&pieceMask] & g.picks[3][set>>(3*pieceBits)&pieceMask]
}

// lines gathers sets of points with their lanes.
type lines struct {
	points []uint32
	lanes  map[uint32]uint64
}

func (l *lines) add(points uint32, lanes uint64) {
	if l.lanes == nil {
		l.lanes = map[uint32]uint64{}
	}
	if l.lanes[points] == 0 {
		l.points = append(l.points, points)
	}
	l.lanes[points] |= lanes
}

// grouped tabulates, for each piece of a set, the lines whose part in that piece passes the test.
func (l *lines) grouped(picked func(line, set uint32) bool) []lineGroup {
	groups := make([]lineGroup, (len(l.points)+groupSize-1)/groupSize)
	for i, points := range l.points {
		g, slot := &groups[i/groupSize], i%groupSize
		g.points[slot], g.lanes[slot] = points, l.lanes[points]
		for piece := range g.picks {
			for set := range g.picks[piece] {
				if picked(points>>(piece*pieceBits)&pieceMask, uint32(set)) {
					g.picks[piece][set] |= 1 << slot
				}
			}
		}
	}
	return groups
}

func oddlyMet(line, set uint32) bool { return bits.OnesCount32(line&set)%2 == 1 }

func covered(line, set uint32) bool { return line&^set == 0 }

func newBundle(b *game.Board, rows []uint32) (result bundle) {
	var slides, mills lines
	for lane, row := range rows {
		if row == index.NoRow {
			break
		}
		result.rows |= 1 << lane
		waiting := index.Unpack(b, row)
		if b.InMills(waiting) != 0 {
			result.milled |= 1 << lane
		}
		free := index.Pack(b, b.All()&^waiting)
		add := func(to *lines, line game.Bitboard) {
			if line&waiting == 0 {
				to.add(index.Squeeze(index.Pack(b, line), free), 1<<lane)
			}
		}
		for _, line := range b.Lines() {
			for i, p := range line[1:] {
				add(&slides, line[i].Bit()|p.Bit())
			}
		}
		for _, mill := range b.Mills() {
			add(&mills, mill)
		}
	}
	result.slides, result.mills = slides.grouped(oddlyMet), mills.grouped(covered)
	return result
}

// flights are the slides of a side that flies among so many free points.
func flights(free int) []lineGroup {
	var all lines
	for _, ends := range index.Subsets(free, 2) {
		all.add(ends, allLanes)
	}
	return all.grouped(oddlyMet)
}

// pointLanes holds a mask of lanes for each free point.
type pointLanes [32]uint64

// markMills adds, for each point of set, the lanes in which it stands in a
// mill. It returns the lanes that have any.
func (b *bundle) markMills(set uint32, inMill *pointLanes) (milled uint64) {
	for i := range b.mills {
		g := &b.mills[i]
		for picks := g.within(set); picks != 0; picks &= picks - 1 {
			slot := bits.TrailingZeros64(picks)
			first, lanes := g.points[slot], g.lanes[slot]
			second := first & (first - 1)
			third := second & (second - 1)
			inMill[lowest(first)] |= lanes
			inMill[lowest(second)] |= lanes
			inMill[lowest(third)] |= lanes
			milled |= lanes
		}
	}
	return milled
}

// closing returns the lanes in which a piece that arrives to complete set closes a mill.
func (b *bundle) closing(set, arrival uint32) (lanes uint64) {
	for i := range b.mills {
		g := &b.mills[i]
		for picks := g.within(set) &^ g.within(set&^arrival); picks != 0; picks &= picks - 1 {
			lanes |= g.lanes[bits.TrailingZeros64(picks)]
		}
	}
	return lanes
}

// lowest returns the first point of a set that is not empty.
func lowest(set uint32) int { return bits.TrailingZeros32(set) & (len(pointLanes{}) - 1) }
