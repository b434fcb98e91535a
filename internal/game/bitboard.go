// Package game holds the boards, rules and notation of Mill as pure values.
package game

import (
	"iter"
	"math/bits"
)

// Point is a place on a board. Points are numbered ring by ring from the
// outside in, each ring clockwise from its top left corner. A ring is
// therefore one byte of a Bitboard, and even points are corners.
type Point uint8

const (
	// RingSize is the number of points on one square.
	RingSize = 8
	// MaxPoints is the number of points on the largest board.
	MaxPoints = 3 * RingSize
	// NoPoint fills the parts that a Move does not have. Its Bit is empty.
	NoPoint Point = 32
)

// Bit returns the set that holds only p.
func (p Point) Bit() Bitboard { return Bitboard(uint64(1) << (p & 63)) }

// Bitboard is a set of points.
type Bitboard uint32

// Has reports whether p is in the set.
func (b Bitboard) Has(p Point) bool { return b&p.Bit() != 0 }

// Count returns the number of points in the set.
func (b Bitboard) Count() int { return bits.OnesCount32(uint32(b)) }

// First returns the lowest point in the set, or NoPoint if it is empty.
func (b Bitboard) First() Point { return Point(bits.TrailingZeros32(uint32(b))) }

// Points yields the points of the set in rising order.
func (b Bitboard) Points() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for rest := b; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}

// Color is one of the two sides.
type Color uint8

// The sides, in the order in which they move.
const (
	White Color = iota
	Black
)

// Colors lists both sides.
var Colors = [2]Color{White, Black}

// Other returns the opposing side.
func (c Color) Other() Color { return c ^ 1 }

// String returns "white" or "black".
func (c Color) String() string { return [2]string{"white", "black"}[c] }
