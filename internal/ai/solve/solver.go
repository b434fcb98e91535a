package solve

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/mill-game/mill/internal/ai/tables/index"
	"github.com/mill-game/mill/internal/ai/tables/tablefile"
	"github.com/mill-game/mill/internal/game"
)

// solver is the state of one run. Once its context ends, each does nothing, so
// whatever is computed from then on is wrong and must not be saved.
type solver struct {
	ctx     context.Context
	dir     string
	board   *game.Board
	workers []*worker
	bundles map[int][]bundle // by the pieces of the waiting side
	advance func(cost float64)

	bareWins func(index.Material) bool
}

// worker is the memory of one goroutine.
type worker struct {
	scratch index.Scratch
	spare   plane
	columns []uint32
	block   tablefile.Block
	packer  tablefile.Packer
}

// words returns so many cleared words, which last until the next call.
func (w *worker) words(n int) plane {
	if n > len(w.spare) {
		w.spare = make(plane, n)
	}
	clear(w.spare[:n])
	return w.spare[:n]
}

// occupied lists the columns that have a bit set. The list lasts until the next call.
func (w *worker) occupied(words plane) []uint32 {
	if len(words) > len(w.columns) {
		w.columns = make([]uint32, len(words))
	}
	return w.columns[:fastest.occupied(words, w.columns)]
}

// each calls do for every number below n, spread over the workers.
func (s *solver) each(n int, do func(w *worker, i int)) {
	var next atomic.Int64
	work := func(w *worker) {
		for i := int(next.Add(1)) - 1; i < n && s.ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			do(w, i)
		}
	}
	var others sync.WaitGroup
	for _, w := range s.workers[1:max(1, min(n, len(s.workers)))] {
		others.Go(func() { work(w) })
	}
	work(s.workers[0])
	others.Wait()
}
