package solve

import (
	"github.com/mill-game/mill/internal/ai/tables/index"
)

// afterCapture returns, for each arrangement in which the mover has just closed
// a mill, the outcome for the victim once the mover has taken the best piece.
// next holds the victim's outcomes with one piece fewer.
func (s *solver) afterCapture(arrival index.Material, next outcomes) outcomes {
	// With the victim in the columns, the loss of a piece stays within a row.
	victim := s.newTable(arrival.Swapped())
	smaller := index.NewShape(s.board, index.Material{Mover: victim.Mover - 1, Other: victim.Other})
	ranker := index.NewRanker(smaller.Mover)
	best := victim.newOutcomes()
	s.each(victim.Bundles, func(_ *worker, i int) {
		if victim.bundles[i].milled != 0 {
			first, end := i*smaller.Columns, (i+1)*smaller.Columns
			fastest.take(&victim.bundles[i], victim.subsets, ranker, outcomes{next.won[first:end], next.lost[first:end]}, best.of(victim, i))
		}
	})
	return s.transposed(victim, best, milledRows)
}

// allLost returns the outcomes after a capture that ends the game.
func allLost(t *table) outcomes {
	o := t.newOutcomes()
	o.lost.invert()
	return o
}
