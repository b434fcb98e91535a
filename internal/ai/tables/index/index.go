// Package index gives every arrangement of pieces its place in a table.
//
// A table has a row for each symmetry class of the pieces of the side that
// waits, and a column for each way to put the mover's pieces on the points left
// free. Rows come in bundles of 64. One column of one bundle is a word, and a
// row is one lane of those words, so that a machine word holds one fact about
// 64 positions.
package index

import (
	"math/bits"
	"sync"

	"github.com/mill-game/mill/internal/game"
)

const (
	// Lanes is the number of rows in a bundle.
	Lanes = 64
	// NoRow stands in the lanes of a bundle that hold no row.
	NoRow = ^uint32(0)

	maxPieces = game.MaxPoints / 2
)

// Material counts the pieces on the board, of the side to move and of the other.
type Material struct{ Mover, Other int }

// Swapped returns the material with the other side to move.
func (m Material) Swapped() Material { return Material{m.Other, m.Mover} }

// Shape is the layout of one table.
type Shape struct {
	Material
	Board   *game.Board
	Bundles int
	Columns int
	rows    *rowIndex
}

// NewShape returns the layout for that material, which must fit the board.
func NewShape(b *game.Board, m Material) Shape {
	rows := rowIndexes[b.Rings()-2][m.Other]()
	return Shape{m, b, rows.count / Lanes, binomial[b.All().Count()-m.Other][m.Mover], rows}
}

// Words returns the number of words in the table.
func (s Shape) Words() int { return s.Bundles * s.Columns }

// Subsets returns the mover's pieces in each column, squeezed into the free points.
func (s Shape) Subsets() []uint32 { return Subsets(s.Board.All().Count()-s.Other, s.Mover) }

// Locate returns the place of an arrangement.
func (s *Shape) Locate(mover, other game.Bitboard) (word, lane int) {
	sym := s.rows.symmetries
	own, waiting := Pack(s.Board, mover), Pack(s.Board, other)
	shell := sym.shells[uint16(waiting>>game.RingSize)]
	middles := sym.classes[shell.class].middles
	for ways := shell.ways; ; ways &= ways - 1 {
		symmetry := bits.TrailingZeros16(ways)
		least := sym.image(waiting, symmetry)
		if place := middles.place[uint8(least)]; place != notLeast {
			row := int(s.rows.first[shell.class]) + int(place)
			column := rankBeside(sym.image(own, symmetry), least|^Pack(s.Board, s.Board.All()))
			return row/Lanes*s.Columns + column, row % Lanes
		}
	}
}

// Rows returns the packed pieces of the waiting side for each lane of each bundle.
func (s Shape) Rows() []uint32 {
	rows := make([]uint32, s.rows.count)
	for i := range rows {
		rows[i] = NoRow
	}
	for i, class := range s.rows.classes {
		if inMiddle := s.Other - bits.OnesCount16(class.least); inMiddle >= 0 && inMiddle <= s.rows.middlePoints {
			for place, middle := range class.middles.least[inMiddle] {
				rows[int(s.rows.first[i])+place] = uint32(class.least)<<game.RingSize | uint32(middle)
			}
		}
	}
	return rows
}

// rowIndex numbers the classes of so many pieces. All rows of a bundle have
// equally many pieces in the middle ring, and rows with one shell are adjacent.
type rowIndex struct {
	*symmetries
	middlePoints int
	first        []uint32 // the first row of each class of shells
	count        int
}

// rowIndexes is indexed by the number of middle rings, then of pieces.
var rowIndexes = func() (all [2][maxPieces + 1]func() *rowIndex) {
	for middleRings := range all {
		for pieces := range all[middleRings] {
			all[middleRings][pieces] = sync.OnceValue(func() *rowIndex {
				return newRowIndex(middleRings*game.RingSize, pieces)
			})
		}
	}
	return all
}()

func newRowIndex(middlePoints, pieces int) *rowIndex {
	r := &rowIndex{symmetries: sharedSymmetries(), middlePoints: middlePoints}
	r.first = make([]uint32, len(r.classes))
	for inMiddle := range middlePoints + 1 {
		for i, class := range r.classes {
			if bits.OnesCount16(class.least)+inMiddle == pieces {
				r.first[i] = uint32(r.count)
				r.count += len(class.middles.least[inMiddle])
			}
		}
		r.count = (r.count + Lanes - 1) / Lanes * Lanes
	}
	return r
}
