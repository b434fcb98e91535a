package solve

import (
	"math/bits"

	"github.com/mill-game/mill/internal/ai/tables/index"
)

const allLanes = ^uint64(0)

// plane holds one bit for each position of a table.
type plane []uint64

// outcomes says of each position whether the side to move has won or lost it.
type outcomes struct{ won, lost plane }

// table is a shape with what the loops need to walk it.
type table struct {
	index.Shape
	bundles []bundle
	subsets []uint32
}

func (t *table) newPlane() plane { return allocate[uint64](t.Words()) }

func (t *table) newOutcomes() outcomes { return outcomes{t.newPlane(), t.newPlane()} }

// of returns the words of one bundle.
func (p plane) of(t *table, bundle int) plane { return p[bundle*t.Columns:][:t.Columns] }

func (o outcomes) of(t *table, bundle int) outcomes {
	return outcomes{o.won.of(t, bundle), o.lost.of(t, bundle)}
}

func (s *solver) newTable(m index.Material) *table {
	shape := index.NewShape(s.board, m)
	if s.bundles[m.Other] == nil {
		rows, bundles := shape.Rows(), make([]bundle, shape.Bundles)
		s.each(len(bundles), func(_ *worker, i int) {
			bundles[i] = newBundle(s.board, rows[i*index.Lanes:][:index.Lanes])
		})
		s.bundles[m.Other] = bundles
	}
	return &table{shape, s.bundles[m.Other], shape.Subsets()}
}

// transposed returns the outcomes of from in the layout with the other side to
// move. Only the lanes that matter are carried over; the rest become noise.
func (s *solver) transposed(from *table, values outcomes, matter func(*bundle) uint64) outcomes {
	transposition := index.NewTransposition(from.Shape)
	to := index.NewShape(s.board, from.Swapped())

	carry := func(source plane) plane {
		// The work goes with the number of bits, so carry the rarer kind.
		var flip uint64
		if mostlySet(from, source, matter) {
			flip = allLanes
		}
		target := plane(allocate[uint64](to.Words()))
		s.each(from.Bundles, func(w *worker, bundle int) {
			words, lanes := w.words(from.Columns), matter(&from.bundles[bundle])
			for column, word := range source.of(from, bundle) {
				words[column] = (word ^ flip) & lanes
			}
			transposition.Scatter(&w.scratch, bundle, words, target)
		})
		if flip != 0 {
			s.each(to.Bundles, func(_ *worker, bundle int) { target[bundle*to.Columns:][:to.Columns].invert() })
		}
		return target
	}
	return outcomes{carry(values.won), carry(values.lost)}
}

func (p plane) invert() {
	for i := range p {
		p[i] = ^p[i]
	}
}

func allRows(b *bundle) uint64 { return b.rows }

func milledRows(b *bundle) uint64 { return b.milled }

// mostlySet guesses from a sample whether most of the bits that matter are set.
func mostlySet(t *table, p plane, matter func(*bundle) uint64) bool {
	const samples = 1021
	balance := 0
	for word := 0; word < len(p); word += len(p)/samples + 1 {
		lanes := matter(&t.bundles[word/t.Columns])
		balance += bits.OnesCount64(lanes&p[word]) - bits.OnesCount64(lanes&^p[word])
	}
	return balance > 0
}
