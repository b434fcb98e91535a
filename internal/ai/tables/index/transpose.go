package index

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/mill-game/mill/internal/game"
)

// Transposition carries bits from a table to the places that the same
// arrangements have once the other side is to move.
//
// It works by tiles: the arrangements that differ in the middle ring only. A
// tile is a few adjacent lanes of a few adjacent words on both sides, so it
// costs one index computation and a cache miss or two.
type Transposition struct {
	*ringTables
	from, to  Shape
	rows      []uint32
	sameShell []uint64 // for each row, the lanes of its bundle that share its shell
	middle    []uint8  // for each row, the rank of its middle ring
	subsets   []uint32
	ranker    *Ranker
}

// NewTransposition returns the transposition out of the given table.
func NewTransposition(from Shape) *Transposition {
	t := &Transposition{
		ringTables: sharedRingTables(),
		from:       from, to: NewShape(from.Board, from.Swapped()),
		rows: from.Rows(), subsets: from.Subsets(), ranker: NewRanker(from.Other),
	}
	t.sameShell, t.middle = make([]uint64, len(t.rows)), make([]uint8, len(t.rows))
	for start, end := 0, 1; start < len(t.rows); start, end = end, end+1 {
		for end%Lanes != 0 && t.rows[end]>>game.RingSize == t.rows[start]>>game.RingSize {
			end++
		}
		for row := start; row < end; row++ {
			t.sameShell[row] = (1<<(end-start) - 1) << (start % Lanes)
			t.middle[row] = t.rank[uint8(t.rows[row])]
		}
	}
	return t
}

const (
	// tileSide bounds the rows and the columns of a tile: 8 choose 4, rounded up.
	tileSide = 128
	// tileBundles leaves room for the three bundles that a tile may straddle,
	// and behind them for the rows that are notLeast, which nobody reads.
	tileBundles = 8
	// queueLength is enough writes to keep the memory busy, and few enough to stay cached.
	queueLength = 512
)

// Scratch is the working memory of one goroutine that calls Scatter.
type Scratch struct {
	tile   [tileBundles * tileSide]uint64
	queue  [2 * queueLength]write
	queued int
}

type write struct {
	word  int
	lanes uint64
}

// Scatter sets in target, a whole table, the bits that words has set for one
// bundle. Lanes without a row must be clear. Calls may run side by side.
func (t *Transposition) Scatter(s *Scratch, bundle int, words, target []uint64) {
	rows := t.rows[bundle*Lanes:][:Lanes]
	tile := tile{middle: (*[Lanes]uint8)(t.middle[bundle*Lanes:]), waiting: bits.OnesCount8(uint8(rows[0]))}
	free := t.from.rows.middlePoints - tile.waiting

	for column := 0; column < len(words); {
		if words[column] == 0 {
			column++
			continue
		}
		middle, shell := uint8(t.subsets[column]&(1<<free-1)), t.subsets[column]>>free
		tile.moving, tile.skipped = bits.OnesCount8(middle), int(t.rank[middle])
		tile.words = words[column:][:binomial[free][tile.moving]-tile.skipped]
		column += len(tile.words)

		var pending uint64
		for _, word := range tile.words {
			pending |= word
		}
		for ; pending != 0; pending &^= tile.lanes {
			lane := bits.TrailingZeros64(pending)
			tile.lanes = t.sameShell[bundle*Lanes+lane]
			waiting := uint16(rows[lane] >> game.RingSize)
			t.scatterTile(s, &tile, t.stretchShell(shell, ^waiting), waiting, target)
		}
	}
	s.flush(target)
}

type tile struct {
	words           []uint64
	skipped         int // empty columns before words
	lanes           uint64
	middle          *[Lanes]uint8
	moving, waiting int // pieces in the middle ring
}

func (t *Transposition) scatterTile(s *Scratch, tile *tile, moving, waiting uint16, target []uint64) {
	sym := t.to.rows.symmetries
	shell := sym.shells[moving]
	class := sym.classes[shell.class]
	firstRow := int(t.to.rows.first[shell.class])
	lastRow := firstRow + len(class.middles.least[tile.moving]) - 1
	free := t.to.rows.middlePoints - tile.moving
	height, width := binomial[game.RingSize][tile.waiting], binomial[free][tile.waiting]

	for ways := shell.ways; ways != 0; ways &= ways - 1 {
		symmetry := bits.TrailingZeros16(ways)
		cells := t.cells[tile.waiting][tile.moving][symmetry&(turns-1)][tile.skipped*height:]
		turnTile(&s.tile, tile.words, tile.lanes, tile.middle, cells, height, &class.middles.place, firstRow%Lanes)

		squeezed := t.squeezeShell(sym.shellImage(waiting, symmetry), ^class.least)
		column := int(t.ranker.Rank(squeezed<<free | (1<<tile.waiting - 1)))
		for bundle := firstRow / Lanes; bundle <= lastRow/Lanes; bundle++ {
			s.enqueue(bundle*t.to.Columns+column, s.tile[(bundle-firstRow/Lanes)*tileSide:][:width])
		}
		if s.queued >= queueLength {
			s.flush(target)
		}
	}
}

// turnTile sets in out the images of the chosen lanes of words.
func turnTile(out *[tileBundles * tileSide]uint64, words []uint64, lanes uint64, middle *[Lanes]uint8,
	cells []cell, height int, place *[ringStates]uint8, firstLane int,
) {
	for column, word := range words {
		for word &= lanes; word != 0; word &= word - 1 {
			cell := cells[column*height+int(middle[bits.TrailingZeros64(word)])]
			lane := uint(firstLane) + uint(place[cell.middle])
			out[lane/Lanes*tileSide+uint(cell.column)] |= 1 << (lane % Lanes)
		}
	}
}

// enqueue moves the words that are not empty into the queue.
func (s *Scratch) enqueue(first int, words []uint64) {
	queued := s.queued
	for i, lanes := range words {
		s.queue[queued] = write{first + i, lanes}
		queued += int((lanes | -lanes) >> (Lanes - 1)) // a branch here would be a coin toss
		words[i] = 0
	}
	s.queued = queued
}

// flush reads every word before it writes any: loads wait for the memory side
// by side, and atomic writes one after the other.
func (s *Scratch) flush(target []uint64) {
	queue := s.queue[:s.queued]
	for _, w := range queue {
		atomic.LoadUint64(&target[w.word])
	}
	for _, w := range queue {
		atomic.OrUint64(&target[w.word], w.lanes)
	}
	s.queued = 0
}

// cell is where one arrangement of a tile goes.
type cell struct {
	middle uint8 // the middle ring of the new row
	column uint8 // counted from the start of the new tile
}

type ringTables struct {
	rank             [ringStates]uint8
	squeeze, stretch [ringStates][ringStates]uint8 // by mask, then set
	// cells is indexed by the waiting and the moving pieces in the middle
	// ring, by the turn, and last by column and row.
	cells [game.RingSize + 1][game.RingSize + 1][turns][]cell
}

var sharedRingTables = sync.OnceValue(func() *ringTables {
	t := new(ringTables)
	for mask := range uint32(ringStates) {
		t.rank[mask] = uint8(rankBeside(mask, 0))
		for set := range uint32(ringStates) {
			t.squeeze[mask][set], t.stretch[mask][set] = uint8(Squeeze(set, mask)), uint8(Stretch(set, mask))
		}
	}
	for waiting := range game.RingSize + 1 {
		for moving := range game.RingSize - waiting + 1 {
			for turn := range turns {
				t.cells[waiting][moving][turn] = newCells(waiting, moving, &sharedSymmetries().ring[turn])
			}
		}
	}
	return t
})

func newCells(waiting, moving int, image *[ringStates]uint8) (cells []cell) {
	rows := Subsets(game.RingSize, waiting)
	for _, column := range Subsets(game.RingSize-waiting, moving) {
		for _, row := range rows {
			middle := image[Stretch(column, ringMask&^row)]
			cells = append(cells, cell{middle, uint8(rankBeside(uint32(image[row]), uint32(middle)))})
		}
	}
	return cells
}

func (t *ringTables) squeezeShell(set, mask uint16) uint32 {
	low, high := t.squeeze[uint8(mask)][uint8(set)], t.squeeze[mask>>game.RingSize][set>>game.RingSize]
	return uint32(high)<<bits.OnesCount8(uint8(mask)) | uint32(low)
}

func (t *ringTables) stretchShell(set uint32, mask uint16) uint16 {
	low := t.stretch[uint8(mask)][uint8(set)]
	high := t.stretch[mask>>game.RingSize][uint8(set>>bits.OnesCount8(uint8(mask)))]
	return uint16(high)<<game.RingSize | uint16(low)
}
