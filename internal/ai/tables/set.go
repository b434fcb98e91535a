// Package tables reads the solved tables: the exact value of a position.
package tables

import (
	"context"
	"log/slog"

	"github.com/mill-game/mill/internal/game"
)

// Value is what a position is worth to the side to move, the counter respected.
type Value struct {
	Outcome game.Outcome
	// Distance counts the plies to the next mill or blockade, that ply
	// included. It is -1 for a draw, and while placing.
	Distance int
}

// MoveValue is what a move is worth to the side that makes it. The distance includes the move.
type MoveValue struct {
	Move game.Move
	Value
}

// Set is the tables of one folder. It is safe for concurrent use, and a nil Set knows nothing.
type Set struct {
	dir string
	log *slog.Logger
}

// Open returns the tables in dir, which need not exist yet.
func Open(dir string, log *slog.Logger) *Set { return &Set{dir, log} }

// Refresh picks up the files that have been finished since the last look.
func (s *Set) Refresh() {}

// Close releases the files.
func (s *Set) Close() error { return nil }

// Probe returns the value of a position of the moving phase.
func (s *Set) Probe(game.Position) (Value, bool) { return Value{}, false }

// Moves returns the exact value of every legal move.
func (s *Set) Moves(context.Context, game.Position) ([]MoveValue, bool) { return nil, false }

// Exact returns the value of a position of either phase.
func (s *Set) Exact(context.Context, game.Position) (Value, bool) { return Value{}, false }

// Perfect reports whether play on b is exact from the empty board.
func (s *Set) Perfect(*game.Board) bool { return false }

// MaxPieces returns the number of pieces a side up to which every table of b is there.
func (s *Set) MaxPieces(*game.Board) int { return 0 }
