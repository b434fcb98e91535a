// Command train makes the weights of internal/ai/network.
//
// Each round, the model plays itself. The positions are labelled by the solved
// tables where there are any, and by a shallow search elsewhere. Then the model learns from them.
package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"math"
	"math/rand/v2"
	"os"
	"time"

	"github.com/alecthomas/kong"

	"github.com/mill-game/mill/internal/ai/network"
	"github.com/mill-game/mill/internal/ai/search"
	"github.com/mill-game/mill/internal/ai/tables"
	"github.com/mill-game/mill/internal/game"
)

type options struct {
	File      string  `arg:"" help:"The weights to improve, or to create."`
	Board     int     `default:"9" help:"The board: 6, 9 or 12."`
	Tables    string  `type:"existingdir" help:"A folder of solved tables."`
	Rounds    int     `default:"100" help:"Rounds of playing and learning."`
	Games     int     `default:"2000" help:"Games in each round."`
	Depth     int     `default:"2" help:"Depth of the search that labels what the tables do not hold."`
	Repeats   int     `default:"8" help:"How often the average position is shown."`
	Memory    int     `default:"2000000" help:"The latest positions of each phase that are kept."`
	Rate      float64 `default:"0.002" help:"The learning rate, which falls to nothing over the rounds."`
	Heuristic int     `help:"Rounds in which the heuristic plays instead of the model. A new model needs some."`
	Seed      uint64  `default:"1" help:"Seed of all random choices."`
}

func main() {
	var o options
	command := kong.Parse(&o, kong.Description("Train the evaluation of one board."))
	command.FatalIfErrorf(o.train(os.Stdout))
}

// phase ties a learner to the network that it improves.
type phase struct {
	*learner
	name    string
	network *network.Network
}

func (o options) train(progress io.Writer) error {
	board, err := game.BoardOf(o.Board)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(o.Seed, 0))
	model := network.NewModel(board)
	placing := phase{newLearner(network.RowCount(board), o.Memory), "placing", &model.Placing}
	moving := phase{newLearner(network.RowCount(board), o.Memory), "moving", &model.Moving}
	phases := []phase{placing, moving}
	if err := o.resume(model, phases, random); err != nil {
		return err
	}

	var solved *tables.Set
	if o.Tables != "" {
		solved = tables.Open(o.Tables, slog.Default())
		defer solved.Close()
	}
	t := &teacher{oracle: newOracle(board, solved), evaluate: search.Heuristic, random: random, depth: o.Depth}
	for round := range o.Rounds {
		if round == o.Heuristic {
			t.evaluate = model.Evaluate
		}
		start := time.Now()
		for _, turn := range t.play(o.Games) {
			if turn.position.Placing() {
				placing.add(turn.sample)
			} else {
				moving.add(turn.sample)
			}
		}
		fmt.Fprintf(progress, "round %d: played in %.1f s", round+1, time.Since(start).Seconds())
		for _, p := range phases {
			if p.added > 0 {
				miss := p.learn(o.Repeats*p.added/(round+1), o.rate(round), random)
				p.weights.store(p.network)
				fmt.Fprintf(progress, "; %s: %d positions, error %.4f", p.name, p.added, miss)
			}
		}
		fmt.Fprintf(progress, "; %.1f s in all\n", time.Since(start).Seconds())
		if err := o.save(model); err != nil {
			return err
		}
	}
	return nil
}

// rate falls along a half cosine.
func (o options) rate(round int) float64 {
	return o.Rate * (1 + math.Cos(math.Pi*float64(round)/float64(o.Rounds))) / 2
}

// resume starts from the file's weights, or from random ones if there is no file.
func (o options) resume(model *network.Model, phases []phase, random *rand.Rand) error {
	data, err := os.ReadFile(o.File)
	if errors.Is(err, fs.ErrNotExist) {
		for _, p := range phases {
			p.weights.randomise(random)
			p.weights.store(p.network)
		}
		return nil
	}
	if err != nil {
		return err
	}
	if err := model.UnmarshalBinary(data); err != nil {
		return fmt.Errorf("%s: %w", o.File, err)
	}
	for _, p := range phases {
		p.weights.load(p.network)
	}
	return nil
}

// save replaces the file in one step, so that an interrupted run leaves whole weights.
func (o options) save(model *network.Model) error {
	data, err := model.MarshalBinary()
	if err != nil {
		return err
	}
	draft := o.File + ".new"
	if err := os.WriteFile(draft, data, 0o644); err != nil {
		return err
	}
	return os.Rename(draft, o.File)
}
