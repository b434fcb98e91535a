package solve

import (
	"cmp"
	"slices"

	"github.com/mill-game/mill/internal/ai/tables/index"
	"github.com/mill-game/mill/internal/ai/tables/tablefile"
)

// batchBlocks is the number of blocks that each worker compresses between two rounds of writing.
const batchBlocks = 128

// save writes a part. fill puts the start of a table's rest, from the given word on, into a cleared block.
func (s *solver) save(part tablefile.Part, fill func(m index.Material, word int, block *tablefile.Block)) error {
	file, err := tablefile.Create(s.dir, part)
	if err != nil {
		return err
	}
	defer file.Close()

	packed := make([][]byte, batchBlocks*len(s.workers))
	for _, t := range part.Tables() {
		for first := 0; first < t.Blocks; first += len(packed) {
			batch := packed[:min(len(packed), t.Blocks-first)]
			s.each(len(batch), func(w *worker, i int) {
				clear(w.block[:])
				fill(t.Material, (first+i)*tablefile.BlockSize/part.WordSize(), &w.block)
				batch[i] = w.packer.Pack(batch[i][:0], &w.block)
			})
			if err := s.ctx.Err(); err != nil {
				return err
			}
			for _, block := range batch {
				if err := file.Add(block); err != nil {
					return err
				}
			}
			s.advance(savingCost(part) * positions(t.Shape) * float64(len(batch)) / float64(t.Blocks))
		}
	}
	return file.Commit()
}

func (s *solver) savePairing(part tablefile.Part, entries map[index.Material][]tablefile.Entry) error {
	return s.save(part, func(m index.Material, word int, block *tablefile.Block) {
		copy(block[:], entries[m][word*tablefile.MovingWordSize:])
	})
}

func (s *solver) savePly(part tablefile.Part, ply layer) error {
	return s.save(part, func(m index.Material, word int, block *tablefile.Block) {
		values := ply[m]
		for filled := block[:0]; word < len(values.won) && len(filled) < len(block); word++ {
			filled = tablefile.AppendMasks(filled, values.won[word], values.lost[word])
		}
	})
}

// load reads the outcomes of one table of a part.
func (s *solver) load(part tablefile.Part, m index.Material) (outcomes, error) {
	file, err := tablefile.Open(s.dir, part)
	if err != nil {
		return outcomes{}, err
	}
	defer file.Close()

	tables := part.Tables()
	t := tables[slices.IndexFunc(tables, func(t tablefile.Table) bool { return t.Material == m })]
	values := outcomes{allocate[uint64](t.Words()), allocate[uint64](t.Words())}
	perBlock := tablefile.BlockSize / part.WordSize()
	faults := make([]error, t.Blocks)
	s.each(t.Blocks, func(w *worker, i int) {
		faults[i] = file.ReadBlock(t.FirstBlock+i, &w.block)
		first, end := i*perBlock, min((i+1)*perBlock, t.Words())
		if !part.Placing() {
			fastest.split(w.block[:], values.won[first:end], values.lost[first:end])
			return
		}
		for word := first; word < end; word++ {
			values.won[word], values.lost[word] = tablefile.Masks(w.block[(word-first)*tablefile.PlacingWordSize:])
		}
	})
	return values, cmp.Or(faults...)
}
