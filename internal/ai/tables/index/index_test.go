package index

import (
	"math/rand/v2"
	"testing"

	"github.com/mill-game/mill/internal/game"
)

func arrangement(random *rand.Rand, b *game.Board, m Material) (mover, other game.Bitboard) {
	for i, p := range random.Perm(b.All().Count())[:m.Mover+m.Other] {
		if i < m.Mover {
			mover |= game.Point(p).Bit()
		} else {
			other |= game.Point(p).Bit()
		}
	}
	return mover, other
}

func TestRankInvertsSubsets(t *testing.T) {
	for _, size := range [][2]int{{24, 0}, {24, 3}, {16, 8}, {13, 12}, {12, 12}} {
		ranker := NewRanker(size[1])
		for i, set := range Subsets(size[0], size[1]) {
			if got := ranker.Rank(set); int(got) != i {
				t.Fatalf("%v: %b has rank %d, want %d", size, set, got, i)
			}
		}
	}
}

func TestRowsAreTheClassesOfSymmetry(t *testing.T) {
	// By Burnside's lemma.
	for pieces, want := range map[int]int{0: 1, 1: 4, 2: 30, 3: 158, 4: 757} {
		got := 0
		for _, row := range NewShape(game.Nine, Material{Other: pieces}).Rows() {
			if row != NoRow {
				got++
			}
		}
		if got != want {
			t.Errorf("%d pieces: %d rows, want %d", pieces, got, want)
		}
	}
}

func TestLocateFindsAnImageOfTheArrangement(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, b := range game.Boards {
		for _, m := range []Material{{0, 1}, {3, 3}, {5, 4}, {2, b.Pieces()}, {b.Pieces(), b.Pieces()}} {
			shape := NewShape(b, m)
			rows, subsets := shape.Rows(), shape.Subsets()
			for range 300 {
				mover, other := arrangement(random, b, m)
				word, lane := shape.Locate(mover, other)
				row := rows[word/shape.Columns*Lanes+lane]
				column := Stretch(subsets[word%shape.Columns], Pack(b, b.All())&^row)
				found := false
				for s := range game.Symmetry(game.Symmetries) {
					found = found || b.Transform(mover, s) == Unpack(b, column) && b.Transform(other, s) == Unpack(b, row)
				}
				if !found {
					t.Fatalf("%d board: %b and %b are located at another arrangement", b.Pieces(), mover, other)
				}
			}
		}
	}
}

// marked returns a table in which every image of the arrangements is set.
func marked(shape Shape, arrangements [][2]game.Bitboard) []uint64 {
	table := make([]uint64, shape.Words())
	rows, ranker, b := shape.Rows(), NewRanker(shape.Mover), shape.Board
	for _, a := range arrangements {
		word, lane := shape.Locate(a[0], a[1])
		bundle := word / shape.Columns
		row := rows[bundle*Lanes+lane]
		for s := range game.Symmetry(game.Symmetries) {
			if Pack(b, b.Transform(a[1], s)) == row {
				column := ranker.Rank(Squeeze(Pack(b, b.Transform(a[0], s)), Pack(b, b.All())&^row))
				table[bundle*shape.Columns+int(column)] |= 1 << lane
			}
		}
	}
	return table
}

func TestScatterAgreesWithLocate(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for b, materials := range map[*game.Board][]Material{
		game.Six:    {{0, 1}, {4, 6}},
		game.Twelve: {{1, 0}, {3, 4}, {2, 9}, {12, 11}},
	} {
		for _, m := range materials {
			var plain, swapped [][2]game.Bitboard
			for range 3000 {
				mover, other := arrangement(random, b, m)
				plain, swapped = append(plain, [2]game.Bitboard{mover, other}), append(swapped, [2]game.Bitboard{other, mover})
			}
			from, to := NewShape(b, m), NewShape(b, m.Swapped())
			source, got := marked(from, plain), make([]uint64, to.Words())
			transposition, scratch := NewTransposition(from), new(Scratch)
			for bundle := range from.Bundles {
				transposition.Scatter(scratch, bundle, source[bundle*from.Columns:][:from.Columns], got)
			}
			for word, want := range marked(to, swapped) {
				if got[word] != want {
					t.Fatalf("%d board, %v: word %d is %b, want %b", b.Pieces(), m, word, got[word], want)
				}
			}
		}
	}
}
