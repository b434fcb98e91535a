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
			victim.bundles[i].take(victim.subsets, ranker, outcomes{next.won[first:end], next.lost[first:end]}, best.of(victim, i))
		}
	})
	return s.transposed(victim, best, milledRows)
}

// take finds the best piece to take from each set.
func (b *bundle) take(sets []uint32, ranker *index.Ranker, next, best outcomes) {
	var inMill pointLanes
	for column, set := range sets {
		b.markMills(set, &inMill)
		allInMills := allLanes
		for rest := set; rest != 0; rest &= rest - 1 {
			allInMills &= inMill[lowest(rest)]
		}
		won, lost := allLanes, uint64(0)
		for rest := set; rest != 0; rest &= rest - 1 {
			safe := inMill[lowest(rest)] &^ allInMills
			inMill[lowest(rest)] = 0
			after := ranker.Rank(set ^ rest&-rest)
			won &= next.won[after] | safe
			lost |= next.lost[after] &^ safe
		}
		best.won[column], best.lost[column] = won, lost
	}
}

// allLost returns the outcomes after a capture that ends the game.
func allLost(t *table) outcomes {
	o := t.newOutcomes()
	o.lost.invert()
	return o
}
