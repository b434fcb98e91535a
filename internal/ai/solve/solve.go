// Package solve computes the tables that package tables reads.
package solve

import (
	"context"
	"log/slog"

	"github.com/mill-game/mill/internal/game"
)

// Small builds what a first start needs, on one goroutine.
func Small(context.Context, string, *slog.Logger) error { return nil }

// Job is the solving of one board.
type Job struct {
	Dir   string
	Board *game.Board
	// MaxPieces stops at that many pieces a side; 0 solves the whole board.
	MaxPieces int
	// Workers is the number of goroutines; 0 uses every core.
	Workers int
	// Log may be nil.
	Log *slog.Logger
}

// Run builds the tables of the job that Dir lacks.
func (j Job) Run(context.Context) error { return nil }
