package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/mill-game/mill/internal/ai/tables"
	"github.com/mill-game/mill/internal/ai/tables/index"
	"github.com/mill-game/mill/internal/ai/tables/tablefile"
	"github.com/mill-game/mill/internal/game"
)

// Verified counts what has passed a verification.
type Verified struct {
	Files     int
	Positions int64
}

// Verify checks the checksums of those of the job's files that are there, and
// then stored values against their successors by the ordinary rules. It checks
// all of them if sample is 0, and otherwise a random sample of that size, shared
// evenly among the files.
func (j Job) Verify(ctx context.Context, sample int) (Verified, error) {
	j, err := j.withDefaults()
	if err != nil {
		return Verified{}, err
	}
	parts, err := j.soundParts(ctx)
	if err != nil {
		return Verified{}, err
	}
	set := tables.Open(j.Dir, j.Log)
	defer set.Close()

	v := &verifier{job: j, set: set, total: float64(sample)}
	if sample == 0 {
		for _, part := range parts {
			for _, t := range part.Tables() {
				v.total += positions(t.Shape)
			}
		}
	}
	for i, part := range parts {
		if sample == 0 {
			err = v.checkAll(ctx, part)
		} else {
			err = v.checkSample(ctx, part, (sample+i)/len(parts))
		}
		if err != nil {
			return Verified{}, fmt.Errorf("%s: %w", part.Name(), err)
		}
	}
	return Verified{len(parts), v.passed.Load()}, nil
}

// soundParts lists the files that a run has finished. A gap among them is an error, as is any damage.
func (j Job) soundParts(ctx context.Context) (parts []tablefile.Part, err error) {
	var gap error
	for _, part := range tablefile.Parts(j.Board, j.MaxPieces) {
		switch err := cmp.Or(ctx.Err(), tablefile.Check(j.Dir, part)); {
		case errors.Is(err, fs.ErrNotExist):
			gap = cmp.Or(gap, err)
		case err != nil || gap != nil:
			return nil, cmp.Or(err, gap)
		default:
			parts = append(parts, part)
		}
	}
	if len(parts) == 0 {
		return nil, fmt.Errorf("%s has no tables of the %d board to verify", j.Dir, j.Board.Pieces())
	}
	return parts, nil
}

type verifier struct {
	job    Job
	set    *tables.Set
	passed atomic.Int64

	mu          sync.Mutex
	done, total float64
}

func (v *verifier) advance(positions int) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.done += float64(positions); v.job.Progress != nil {
		v.job.Progress(v.done / v.total)
	}
}

// each runs check for every number below n, until one fails.
func (v *verifier) each(ctx context.Context, n int, check func(ctx context.Context, i int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(v.job.Workers)
	for i := 0; i < n && running.Err() == nil; i++ {
		group.Go(func() error { return check(running, i) })
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// checkAll goes in the order of the file, so that neighbours share their blocks.
func (v *verifier) checkAll(ctx context.Context, part tablefile.Part) error {
	for _, t := range part.Tables() {
		rows, subsets, all := t.Rows(), t.Subsets(), index.Pack(t.Board, t.Board.All())
		err := v.each(ctx, t.Bundles, func(ctx context.Context, bundle int) error {
			for _, set := range subsets {
				for _, row := range rows[bundle*index.Lanes:][:index.Lanes] {
					if row == index.NoRow {
						break
					}
					mover := index.Stretch(set, all&^row)
					if err := v.check(ctx, part, index.Unpack(t.Board, mover), index.Unpack(t.Board, row)); err != nil {
						return err
					}
				}
			}
			v.advance(len(subsets) * index.Lanes)
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (v *verifier) checkSample(ctx context.Context, part tablefile.Part, size int) error {
	all := part.Tables()
	return v.each(ctx, size, func(ctx context.Context, _ int) error {
		defer v.advance(1)
		// Half of the sample comes from the largest table, where play mostly is.
		t := all[len(all)-1]
		if rand.N(2) == 0 || !part.Placing() {
			t = all[rand.N(len(all))]
		}
		points := rand.Perm(t.Board.All().Count())
		return v.check(ctx, part, pointSet(points[:t.Mover]), pointSet(points[t.Mover:][:t.Other]))
	})
}

func pointSet(points []int) (set game.Bitboard) {
	for _, p := range points {
		set |= game.Point(p).Bit()
	}
	return set
}

func (v *verifier) check(ctx context.Context, part tablefile.Part, mover, other game.Bitboard) error {
	setup := game.Setup{Board: part.Board, Turn: game.Color(part.Ply % 2)}
	setup.Pieces[setup.Turn], setup.Pieces[setup.Turn.Other()] = mover, other
	setup.Hand[setup.Turn], setup.Hand[setup.Turn.Other()] = part.Hands()
	p, err := setup.Position()
	if err != nil {
		return err
	}
	stored, found := v.set.Exact(ctx, p)
	moves, foundMoves := v.set.Moves(ctx, p)
	if !found || !foundMoves {
		return cmp.Or(ctx.Err(), errors.New("a table could not be read"))
	}
	if want := bestOf(p, moves); stored != want {
		return fmt.Errorf("%q is stored as a %s at distance %d, but its moves make it a %s at distance %d",
			p, stored.Outcome, stored.Distance, want.Outcome, want.Distance)
	}
	if outcome, ok := v.set.Outcome(p); ok && outcome != stored.Outcome {
		return fmt.Errorf("%q is stored as a %s, but its moves make it a %s", p, outcome, stored.Outcome)
	}
	v.passed.Add(1)
	return nil
}

// bestOf returns the value that the rules and the values of its moves give a position.
func bestOf(p game.Position, moves []tables.MoveValue) tables.Value {
	if result, over := p.Result(); over && result.Decisive {
		return tables.Value{Outcome: result.For(p.Turn())}
	} else if over {
		return tables.Value{Outcome: game.Draw, Distance: tables.NoDistance}
	}
	best := slices.MaxFunc(moves, func(a, b tables.MoveValue) int {
		// The winner hurries, and the loser tarries.
		return cmp.Or(cmp.Compare(a.Outcome, b.Outcome), int(a.Outcome)*cmp.Compare(b.Distance, a.Distance))
	}).Value
	if p.Placing() {
		best.Distance = tables.NoDistance
	}
	return best
}
