// Package solve computes the tables that package tables reads.
package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/mill-game/mill/internal/ai/tables/tablefile"
	"github.com/mill-game/mill/internal/game"
)

// smallPieces is how far a first start solves the boards of three rings.
const smallPieces = 5

// Small builds what a first start needs, on one goroutine: the whole 6 board,
// and the others up to five pieces a side. It is safe beside another solver.
func Small(ctx context.Context, dir string, log *slog.Logger) error {
	defer debug.FreeOSMemory()
	for _, job := range []Job{
		{Board: game.Six},
		{Board: game.Nine, MaxPieces: smallPieces},
		{Board: game.Twelve, MaxPieces: smallPieces},
	} {
		job.Dir, job.Workers, job.Log = dir, 1, log
		if err := job.Run(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Job is the solving of one board.
type Job struct {
	Dir   string
	Board *game.Board
	// MaxPieces stops at that many pieces a side; 0 solves the whole board.
	MaxPieces int
	// Workers is the number of goroutines; 0 uses every core.
	Workers int
	// Log, which may be nil, hears of damaged and of finished files.
	Log *slog.Logger
	// Progress, which may be nil, is told which share of the work is done.
	Progress func(share float64)
}

// Run builds the tables of the job that Dir lacks.
func (j Job) Run(ctx context.Context) error {
	plan, err := j.Plan(ctx)
	if err != nil {
		return err
	}
	return plan.Run(ctx)
}

func (j Job) withDefaults() (Job, error) {
	j.MaxPieces = cmp.Or(j.MaxPieces, j.Board.Pieces())
	j.Workers = cmp.Or(j.Workers, runtime.GOMAXPROCS(0))
	j.Log = cmp.Or(j.Log, slog.New(slog.DiscardHandler))
	switch {
	case j.MaxPieces < game.MinPieces || j.MaxPieces > j.Board.Pieces():
		return j, fmt.Errorf("the %d board has from %d to %[1]d pieces a side, not %[3]d", j.Board.Pieces(), game.MinPieces, j.MaxPieces)
	case j.Workers < 0:
		return j, fmt.Errorf("cannot solve on %d cores", j.Workers)
	}
	return j, nil
}

// Plan is what is left of a job.
type Plan struct {
	job Job
	// steps are the parts to compute, in order. Not all plies of the placing phase are kept.
	steps   []tablefile.Part
	missing []tablefile.Part
}

// Plan checks the files that are there, and plans the missing and the damaged ones.
func (j Job) Plan(ctx context.Context) (*Plan, error) {
	j, err := j.withDefaults()
	if err != nil {
		return nil, err
	}
	p := &Plan{job: j}
	previousPly := 2 * j.Board.Pieces()
	for _, part := range tablefile.Parts(j.Board, j.MaxPieces) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := tablefile.Check(j.Dir, part); err != nil {
			if !errors.Is(err, fs.ErrNotExist) {
				j.Log.Warn("rebuilding a damaged table", "error", err)
			}
			for ply := previousPly - 1; ply > part.Ply; ply-- {
				p.steps = append(p.steps, tablefile.Part{Board: j.Board, Ply: ply})
			}
			p.steps, p.missing = append(p.steps, part), append(p.missing, part)
		}
		previousPly = part.Ply
	}
	return p, nil
}

// Files returns the number of files to be written.
func (p *Plan) Files() int { return len(p.missing) }

func (p *Plan) cost() (cost float64) {
	for _, part := range p.steps {
		each := beginCost + stepsCost
		if part.Placing() {
			each = placingCost
		}
		if slices.Contains(p.missing, part) {
			each += savingCost(part)
		}
		for _, t := range part.Tables() {
			cost += each * positions(t.Shape)
		}
	}
	return cost
}

// Run carries the plan out. Every file that it finishes stays, whatever happens next.
func (p *Plan) Run(ctx context.Context) error {
	if len(p.steps) == 0 {
		return nil
	}
	if err := os.MkdirAll(p.job.Dir, 0o755); err != nil {
		return err
	}
	s, err := p.newSolver(ctx)
	if err != nil {
		return err
	}
	var ply layer
	for i, part := range p.steps {
		if i == 0 || p.steps[i-1].Ply != part.Ply+1 {
			ply = layer{}
		}
		keep := slices.Contains(p.missing, part)
		if ply, err = s.build(part, ply, keep); err != nil {
			return fmt.Errorf("solving %s: %w", part.Name(), err)
		}
		runtime.GC() // the next step can then reuse this one's memory
		if keep {
			p.job.Log.Debug("solved a table", "file", part.Name())
		}
	}
	p.job.Log.Info("solved", "board", s.board.Pieces(), "pieces", p.job.MaxPieces, "files", p.Files())
	return nil
}

func (p *Plan) newSolver(ctx context.Context) (*solver, error) {
	done, total := 0.0, p.cost()
	s := &solver{ctx: ctx, dir: p.job.Dir, board: p.job.Board, bundles: map[int][]bundle{}, bareWins: isLarge}
	s.advance = func(cost float64) {
		if done += cost; p.job.Progress != nil && ctx.Err() == nil {
			p.job.Progress(min(1, done/total))
		}
	}
	for range p.job.Workers {
		packer, err := tablefile.NewPacker()
		if err != nil {
			return nil, err
		}
		s.workers = append(s.workers, &worker{packer: packer})
	}
	return s, nil
}

// build solves one part. It takes and returns the layer that the placing phase has reached.
func (s *solver) build(part tablefile.Part, next layer, keep bool) (layer, error) {
	if !part.Placing() {
		entries, err := s.solvePairing(part)
		if err != nil {
			return nil, err
		}
		return layer{}, s.savePairing(part, entries)
	}
	ply, err := s.solvePly(part, next)
	if err == nil && keep {
		err = s.savePly(part, ply)
	}
	return ply, err
}
