package tables_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/mill-game/mill/internal/ai/tables"
	"github.com/mill-game/mill/internal/game"
)

var solvedDir = flag.String("tables", "", "run the benchmarks on this folder, instead of on the 6 board")

func BenchmarkProbe(b *testing.B) {
	set := open(b, sixDir, nil)
	positions := slices.DeleteFunc(randomPlay(game.Six, 100), game.Position.Placing)
	for i := 0; b.Loop(); i++ {
		set.Probe(positions[i%len(positions)])
	}
}

func BenchmarkOpen(b *testing.B) {
	for b.Loop() {
		must(b, tables.Open(cmp.Or(*solvedDir, sixDir), nil).Close())
	}
}

// BenchmarkMoves values every move of positions from many games, in random order so that the cache seldom helps.
func BenchmarkMoves(b *testing.B) {
	set := open(b, cmp.Or(*solvedDir, sixDir), nil)
	for _, board := range game.Boards {
		if !set.Perfect(board) {
			continue
		}
		for phase, placing := range map[string]bool{"placing": true, "moving": false} {
			positions := slices.DeleteFunc(randomPlay(board, 1000), func(p game.Position) bool { return p.Placing() != placing })
			b.Run(fmt.Sprintf("%d/%s", board.Pieces(), phase), func(b *testing.B) {
				random := rand.New(rand.NewPCG(7, 8))
				var times []time.Duration
				for b.Loop() {
					p, start := positions[random.IntN(len(positions))], time.Now()
					if _, ok := set.Moves(b.Context(), p); !ok {
						b.Fatalf("%s is not known", p)
					}
					times = append(times, time.Since(start))
				}
				slices.Sort(times)
				b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "ms-p99")
				b.ReportMetric(times[len(times)-1].Seconds()*1000, "ms-worst")
			})
		}
	}
}
