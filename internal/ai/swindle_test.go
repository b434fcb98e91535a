package ai_test

import (
	"slices"
	"testing"
	"time"

	"github.com/mill-game/mill/internal/ai"
	"github.com/mill-game/mill/internal/ai/arena"
	"github.com/mill-game/mill/internal/ai/book"
	"github.com/mill-game/mill/internal/game"
)

// keepsForcedWin plays on with White to win by force, and reports whether it still does at the end of the book.
func keepsForcedWin(t *testing.T, g *arena.Game, white, black arena.Player) bool {
	t.Helper()
	for {
		if err := g.Ask(t.Context(), black); err != nil {
			t.Fatal(err)
		}
		p := g.Position()
		values, known := book.Moves(p)
		if !known {
			return true
		}
		if err := g.Ask(t.Context(), white); err != nil {
			t.Fatal(err)
		}
		if values[slices.Index(p.Moves(), g.Moves()[len(g.Moves())-1])].Outcome != game.Win {
			return false
		}
	}
}

// A defender who only puts off the loss escapes as early in fewer than half the games.
func TestInsaneSwindlesHardOutOfAForcedWin(t *testing.T) {
	insane := arena.Computer(ai.NewEngine(nil, 1), ai.Turn{Level: ai.Insane, Limit: time.Hour, Nodes: 1_000_000})
	hard := arena.Computer(ai.NewEngine(nil, 2), ai.Turn{Level: ai.Hard})
	games, escapes := workload(12), 0
	for range games {
		g, err := arena.ParseGame("12 b2")
		if err != nil {
			t.Fatal(err)
		}
		if !keepsForcedWin(t, g, hard, insane) {
			escapes++
		}
	}
	if 4*escapes < 3*games {
		t.Errorf("it escaped in %d of %d games", escapes, games)
	}
}

func TestASwindleIsLegalUpToTheLastPlacement(t *testing.T) {
	e := ai.NewEngine(nil, 1)
	for _, b := range game.Boards {
		for _, p := range choices(b, workload(150)) {
			if !p.Placing() {
				continue
			}
			if _, err := p.Play(e.Choose(t.Context(), ai.Turn{Position: p, Level: ai.Insane, Limit: time.Hour, Nodes: 10_000})); err != nil {
				t.Fatalf("%s: %v", p, err)
			}
		}
	}
}
