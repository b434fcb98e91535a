package tables

import (
	"sync"

	"github.com/mill-game/mill/internal/ai/tables/index"
	"github.com/mill-game/mill/internal/ai/tables/tablefile"
	"github.com/mill-game/mill/internal/game"
)

// Value is what a position is worth to the side to move, the counter respected.
type Value struct {
	Outcome game.Outcome
	// Distance counts the plies to the next mill or blockade, that ply
	// included. It is NoDistance for a draw, and mostly while placing.
	Distance int
}

// NoDistance is the Distance of a Value that has none, or an unknown one.
const NoDistance = -1

var drawn = Value{game.Draw, NoDistance}

// Probe returns the value of a position of the moving phase. It allocates
// nothing unless it has to unpack a block.
func (s *Set) Probe(p game.Position) (Value, bool) {
	if s == nil || p.Placing() {
		return Value{}, false
	}
	if p.Total(p.Turn()) < game.MinPieces {
		return Value{game.Loss, 0}, true
	}
	return s.lookUp(p)
}

func material(p game.Position) index.Material {
	return index.Material{Mover: p.Pieces(p.Turn()).Count(), Other: p.Pieces(p.Turn().Other()).Count()}
}

// ply counts the pieces that have been placed.
func ply(p game.Position) int {
	return 2*p.Board().Pieces() - p.Hand(game.White) - p.Hand(game.Black)
}

// lookUp returns the stored value of a position in which both sides have enough pieces.
func (s *Set) lookUp(p game.Position) (Value, bool) {
	m := material(p)
	f := s.slot(tablefile.PartAt(p.Board(), ply(p), m)).file.Load()
	if f == nil {
		return Value{}, false
	}
	t := f.tables()[m.Mover][m.Other]
	word, lane := t.Locate(p.Pieces(p.Turn()), p.Pieces(p.Turn().Other()))
	offset := word * f.WordSize()
	block, ok := s.block(f, t, offset/tablefile.BlockSize)
	if !ok {
		return Value{}, false
	}
	data := block[offset%tablefile.BlockSize:]
	if p.Placing() {
		won, lost := tablefile.Masks(data)
		return Value{game.Outcome(won>>lane&1) - game.Outcome(lost>>lane&1), NoDistance}, true
	}
	return valueOf(data[lane], p.Counter()), true
}

func valueOf(entry tablefile.Entry, counter int) Value {
	switch distance := int(entry >> tablefile.DistanceShift); {
	case entry == 0 || counter+distance > game.DrawCounter:
		return drawn
	case entry&tablefile.Won != 0:
		return Value{game.Win, distance}
	default:
		return Value{game.Loss, distance}
	}
}

func (s *Set) block(f *file, t *table, number int) (*tablefile.Block, bool) {
	s.cache.markUsed()
	place := &t.blocks[number]
	if block := place.Load(); block != nil {
		return block, true
	}
	block := new(tablefile.Block)
	if err := f.ReadBlock(t.FirstBlock+number, block); err != nil {
		s.drop(f, err)
		return nil, false
	}
	s.cache.add(place, block)
	return block, true
}

// file is an open part. Its index is built by the first probe.
type file struct {
	*tablefile.Reader
	tables func() *tablesByMaterial
}

type tablesByMaterial [maxPieces + 1][maxPieces + 1]*table

type table struct {
	tablefile.Table
	blocks []cached
}

func newFile(reader *tablefile.Reader) *file {
	return &file{reader, sync.OnceValue(func() *tablesByMaterial {
		tables := new(tablesByMaterial)
		for _, t := range reader.Tables() {
			tables[t.Mover][t.Other] = &table{t, make([]cached, t.Blocks)}
		}
		return tables
	})}
}
