package ai_test

import (
	"log/slog"
	"math/rand/v2"
	"testing"

	"go.uber.org/goleak"

	"github.com/mill-game/mill/internal/ai/arena"
	"github.com/mill-game/mill/internal/ai/solve"
	"github.com/mill-game/mill/internal/ai/tables"
	"github.com/mill-game/mill/internal/game"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

var quiet = slog.New(slog.DiscardHandler)

// workload is count, or a tenth of it in a short run.
func workload(count int) int {
	if testing.Short() {
		return count / 10
	}
	return count
}

// solved returns tables of b up to that many pieces a side.
func solved(t *testing.T, b *game.Board, pieces int) *tables.Set {
	t.Helper()
	dir := t.TempDir()
	if err := (solve.Job{Dir: dir, Board: b, MaxPieces: pieces}).Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	set := tables.Open(dir, quiet)
	t.Cleanup(func() { set.Close() })
	return set
}

// choices returns positions of random play in which there is more than one move.
func choices(b *game.Board, count int) (positions []game.Position) {
	random := rand.New(rand.NewPCG(1, 2))
	for len(positions) < count {
		if p := arena.Opening(b, random.IntN(5*b.Pieces()), random).Position(); len(p.Moves()) > 1 {
			positions = append(positions, p)
		}
	}
	return positions
}

func parse(t *testing.T, text string) game.Position {
	t.Helper()
	p, err := game.ParsePosition(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}
