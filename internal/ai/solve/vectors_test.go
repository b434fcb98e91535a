package solve

import (
	"context"
	"encoding/csv"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/mill-game/mill/internal/ai/tables"
	"github.com/mill-game/mill/internal/ai/tables/index"
	"github.com/mill-game/mill/internal/ai/tables/tablefile"
	"github.com/mill-game/mill/internal/game"
)

var solvedDir = flag.String("tables", "", "compare this folder with the vectors, instead of newly built small tables")

// shortPieces is how far a short run solves the boards of three rings.
const shortPieces = 3

// smallDir holds the small tables, which no test may change.
var smallDir string

func TestMain(m *testing.M) {
	flag.Parse()
	var err error
	if smallDir, err = os.MkdirTemp("", "tables"); err != nil {
		log.Fatal(err)
	}
	if err := buildSmall(smallDir); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(smallDir)
	if *solvedDir == "" {
		*solvedDir = smallDir
	}
	m.Run()
}

func buildSmall(dir string) error {
	if !testing.Short() {
		return Small(context.Background(), dir, nil)
	}
	for _, job := range []Job{{Board: game.Six}, {Board: game.Nine, MaxPieces: shortPieces}, {Board: game.Twelve, MaxPieces: shortPieces}} {
		job.Dir = dir
		if err := job.Run(context.Background()); err != nil {
			return err
		}
	}
	return nil
}

// mustKnow returns the pieces a side up to which the tables under test must have an answer.
func mustKnow(b *game.Board, set *tables.Set) int {
	switch {
	case b == game.Six:
		return b.Pieces()
	case testing.Short():
		return shortPieces
	}
	return max(smallPieces, set.MaxPieces(b))
}

func readVectors(t *testing.T, name string) [][]string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	reader := csv.NewReader(strings.NewReader(string(text)))
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return rows[1:]
}

func TestValuesEqualTheReference(t *testing.T) {
	set := tables.Open(*solvedDir, nil)
	defer set.Close()
	compared := 0
	for _, row := range readVectors(t, "values.tsv") {
		p, err := game.ParsePosition(row[0])
		if err != nil {
			t.Fatal(err)
		}
		if max(p.Total(game.White), p.Total(game.Black)) > mustKnow(p.Board(), set) {
			continue
		}
		compared++
		value, ok := set.Exact(t.Context(), p)
		got := []string{value.Outcome.String(), "-"}
		if value.Distance != tables.NoDistance {
			got[1] = strconv.Itoa(value.Distance)
		}
		if !ok || !slices.Equal(got, row[1:]) {
			t.Errorf("%s: got %v (known: %t), want %v", p, got, ok, row[1:])
		}
	}
	t.Logf("compared %d positions", compared)
}

func TestCountsEqualTheReference(t *testing.T) {
	set := tables.Open(*solvedDir, nil)
	defer set.Close()
	compared := 0
	for _, row := range readVectors(t, "census.tsv") {
		var pieces int
		var m index.Material
		if _, err := fmt.Sscan(strings.Join(row[:3], " "), &pieces, &m.Mover, &m.Other); err != nil {
			t.Fatal(err)
		}
		b, err := game.BoardOf(pieces)
		if err != nil {
			t.Fatal(err)
		}
		if max(m.Mover, m.Other) > mustKnow(b, set) {
			continue
		}
		compared++
		if isLarge(m) {
			row[6] = "0" // the wins have no distance there
		}
		if got, want := census(t, b, m), strings.Join(row[3:], " "); got != want {
			t.Errorf("%d board, %v: got %s, want %s", pieces, m, got, want)
		}
	}
	t.Logf("compared %d tables", compared)
}

// census spells a table's wins, draws, losses, longest win and longest loss.
func census(t *testing.T, b *game.Board, m index.Material) string {
	part := tablefile.Pairing(b, m)
	file, err := tablefile.Open(*solvedDir, part)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	all := part.Tables()
	table := all[slices.IndexFunc(all, func(t tablefile.Table) bool { return t.Material == m })]

	weights := classSizes(table.Shape)
	var counts [256]int
	var block tablefile.Block
	const perBlock = tablefile.BlockSize / index.Lanes
	for word := range table.Words() {
		if word%perBlock == 0 {
			if err := file.ReadBlock(table.FirstBlock+word/perBlock, &block); err != nil {
				t.Fatal(err)
			}
		}
		entries := block[word%perBlock*index.Lanes:][:index.Lanes]
		for lane, weight := range weights[word/table.Columns*index.Lanes:][:index.Lanes] {
			counts[entries[lane]] += weight
		}
	}

	var total [4]int
	longest := [4]int{-1, -1, -1, -1}
	for entry, count := range counts {
		if kind := entry & int(tablefile.Won|tablefile.Lost); count > 0 {
			total[kind] += count
			longest[kind] = entry >> tablefile.DistanceShift
		}
	}
	return fmt.Sprint(total[tablefile.Won], total[0], total[tablefile.Lost], longest[tablefile.Won], longest[tablefile.Lost])
}

// classSizes returns how many arrangements each row stands for.
func classSizes(shape index.Shape) []int {
	rows := shape.Rows()
	sizes := make([]int, len(rows))
	for i, row := range rows {
		if row == index.NoRow {
			continue
		}
		var images []game.Bitboard
		for s := range game.Symmetry(game.Symmetries) {
			images = append(images, shape.Board.Transform(index.Unpack(shape.Board, row), s))
		}
		slices.Sort(images)
		sizes[i] = len(slices.Compact(images))
	}
	return sizes
}
