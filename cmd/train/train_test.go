package main

import (
	"io"
	"log/slog"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/mill-game/mill/internal/ai/arena"
	"github.com/mill-game/mill/internal/ai/network"
	"github.com/mill-game/mill/internal/ai/search"
	"github.com/mill-game/mill/internal/ai/solve"
	"github.com/mill-game/mill/internal/ai/tables"
	"github.com/mill-game/mill/internal/game"
)

func TestFastVectorsEqualPortableOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var a, b vector
	for i := range a {
		// Small whole numbers add up alike in any order.
		a[i], b[i] = float32(random.IntN(21)-10), float32(random.IntN(21)-10)
	}
	if got, want := dot(&a, &b), dotPortable(&a, &b); got != want {
		t.Errorf("dot: %v, want %v", got, want)
	}
	got, want := a, a
	addScaled(&got, &b, 3)
	addScaledPortable(&want, &b, 3)
	gate(&got, &b)
	gatePortable(&want, &b)
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheLearnerAndTheEngineAgree(t *testing.T) {
	trained, copied := network.Trained(game.Nine), network.NewModel(game.Nine)
	l := newLearner(network.RowCount(game.Nine), 1)
	l.weights.load(&trained.Placing)
	if l.weights.store(&copied.Placing); !reflect.DeepEqual(copied.Placing, trained.Placing) {
		t.Error("loading and storing changed the weights")
	}
	random := rand.New(rand.NewPCG(1, 2))
	for plies := range 18 {
		p := arena.Opening(game.Nine, plies, random).Position()
		if miss := l.backpropagate(sample{p, label{expectation: float32(trained.Evaluate(p).Expectation())}}); math.Abs(float64(miss)) > 0.01 {
			t.Errorf("%s: they differ by %f", p, miss)
		}
	}
}

func TestTrainingOnTablesBeatsTheHeuristic(t *testing.T) {
	o := options{Board: 6, Tables: t.TempDir(), Rounds: 3, Heuristic: 3, Games: 500, Depth: 1, Repeats: 6, Memory: 20_000, Rate: 0.005}
	if testing.Short() {
		o.Games = 150
	}
	o.File = filepath.Join(t.TempDir(), "6.bin")
	if err := (solve.Job{Dir: o.Tables, Board: game.Six}).Run(t.Context()); err != nil {
		t.Fatal(err)
	}
	if err := o.train(io.Discard); err != nil {
		t.Fatal(err)
	}
	model := network.NewModel(game.Six)
	if data, err := os.ReadFile(o.File); err != nil || model.UnmarshalBinary(data) != nil {
		t.Fatalf("the weights cannot be read back: %v", err)
	}

	solved := tables.Open(o.Tables, slog.New(slog.DiscardHandler))
	defer solved.Close()
	squaredError := func(evaluate search.Evaluator) (sum float64) {
		random := rand.New(rand.NewPCG(1, 2))
		for range 500 {
			if g := arena.Opening(game.Six, 4+random.IntN(16), random); !g.IsOver() {
				value, _ := solved.Exact(t.Context(), g.Position())
				sum += math.Pow(evaluate(g.Position()).Expectation()-float64(value.Outcome), 2)
			}
		}
		return sum
	}
	if learned, counted := squaredError(model.Evaluate), squaredError(search.Heuristic); learned >= counted {
		t.Errorf("the model's error is %.0f, and the heuristic's %.0f", learned, counted)
	}
}
