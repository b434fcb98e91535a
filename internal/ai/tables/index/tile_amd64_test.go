//go:build !purego

package index

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mill-game/mill/internal/game"
)

// noise fills a table with bits that are set once in 1<<sparseness.
func noise(shape Shape, sparseness int) []uint64 {
	random := rand.New(rand.NewPCG(9, 10))
	table, rows := make([]uint64, shape.Words()), shape.Rows()
	for word := range table {
		table[word] = ^uint64(0)
		if empty := slices.Index(rows[word/shape.Columns*Lanes:][:Lanes], NoRow); empty >= 0 {
			table[word] = 1<<empty - 1
		}
		for range sparseness {
			table[word] &= random.Uint64()
		}
	}
	return table
}

// scatterWith uses the assembly only if it is wanted and the processor has what it needs.
func scatterWith(assembly bool, t *Transposition, source []uint64) []uint64 {
	defer func(able bool) { useAssembly = able }(useAssembly)
	useAssembly = useAssembly && assembly
	target, scratch := make([]uint64, t.to.Words()), new(Scratch)
	for bundle := range t.from.Bundles {
		t.Scatter(scratch, bundle, source[bundle*t.from.Columns:][:t.from.Columns], target)
	}
	return target
}

func TestAssemblyEqualsPortable(t *testing.T) {
	for _, m := range []Material{{3, 3}, {4, 2}, {1, 5}} {
		shape := NewShape(game.Nine, m)
		for _, sparseness := range []int{0, 1, 6} {
			source, transposition := noise(shape, sparseness), NewTransposition(shape)
			if !slices.Equal(scatterWith(true, transposition, source), scatterWith(false, transposition, source)) {
				t.Errorf("%v at sparseness %d differs", m, sparseness)
			}
		}
	}
}

func BenchmarkScatter(b *testing.B) {
	shape := NewShape(game.Nine, Material{6, 6})
	source, transposition := noise(shape, 3), NewTransposition(shape)
	for name, assembly := range map[string]bool{"portable": false, "assembly": true} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				scatterWith(assembly, transposition, source)
			}
		})
	}
}
