package solve

import (
	"github.com/mill-game/mill/internal/ai/tables/index"
	"github.com/mill-game/mill/internal/ai/tables/tablefile"
	"github.com/mill-game/mill/internal/game"
)

// layer holds the outcomes of one ply, by material.
type layer map[index.Material]outcomes

// solvePly computes one ply of the placing phase from the next. It takes what
// that layer lacks from the files, and empties it as it goes to make room.
func (s *solver) solvePly(part tablefile.Part, next layer) (layer, error) {
	result := layer{}
	_, otherHand := part.Hands()
	fetch := func(m index.Material) (err error) {
		if _, have := next[m]; !have {
			next[m], err = s.load(tablefile.PartAt(s.board, part.Ply+1, m), m)
		}
		return err
	}

	// The tables come by rising Other, so that each quiet successor serves the next table's captures.
	for _, t := range part.Tables() {
		arrival := s.newTable(index.Material{Mover: t.Mover + 1, Other: t.Other})
		quiet := arrival.Swapped()
		taken := index.Material{Mover: quiet.Mover - 1, Other: quiet.Other}

		if err := fetch(quiet); err != nil {
			return nil, err
		}
		var captures outcomes
		if t.Other > 0 && taken.Mover+otherHand >= game.MinPieces {
			if err := fetch(taken); err != nil {
				return nil, err
			}
			captures = s.afterCapture(arrival.Material, next[taken])
		} else {
			captures = allLost(arrival)
		}
		result[t.Material] = s.place(arrival, s.transposed(s.newTable(quiet), next[quiet], allRows), captures)

		delete(next, taken)
		if t.Other == s.board.Pieces()-otherHand {
			delete(next, quiet)
		}
		s.advance(placingCost * positions(t.Shape))
	}
	return result, s.ctx.Err()
}

// place returns the outcomes before a piece is placed, given the opponent's after it.
func (s *solver) place(arrival *table, quiet, captures outcomes) outcomes {
	t := s.newTable(index.Material{Mover: arrival.Mover - 1, Other: arrival.Other})
	ranker := index.NewRanker(t.Mover)
	result := t.newOutcomes()
	s.each(t.Bundles, func(_ *worker, i int) {
		b, out := &t.bundles[i], result.of(t, i)
		for column := range out.lost {
			out.lost[column] = b.rows
		}
		fastest.place(b, arrival.subsets, ranker, quiet.of(arrival, i), captures.of(arrival, i), out)
		for column := range out.won {
			out.won[column] &= b.rows
		}
	})
	return result
}
