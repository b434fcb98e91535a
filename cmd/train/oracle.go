package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/mill-game/mill/internal/ai/tables"
	"github.com/mill-game/mill/internal/ai/tables/index"
	"github.com/mill-game/mill/internal/ai/tables/tablefile"
	"github.com/mill-game/mill/internal/game"
)

// oracle labels the positions that the tables hold outright. The plies of the
// placing phase that they bridge by search would take too long.
type oracle struct {
	board  *game.Board
	tables *tables.Set
	parts  map[tablefile.Part]bool
	shapes map[index.Material]*index.Shape
}

func newOracle(b *game.Board, t *tables.Set) *oracle {
	o := &oracle{b, t, map[tablefile.Part]bool{}, map[index.Material]*index.Shape{}}
	for _, part := range tablefile.Parts(b, t.MaxPieces(b)) {
		o.parts[part] = !part.Placing() || t.Perfect(b)
	}
	return o
}

func material(p game.Position) index.Material {
	return index.Material{Mover: p.Pieces(p.Turn()).Count(), Other: p.Pieces(p.Turn().Other()).Count()}
}

func placed(p game.Position) int {
	return 2*p.Board().Pieces() - p.Hand(game.White) - p.Hand(game.Black)
}

func (o *oracle) knows(p game.Position) bool {
	return o.parts[tablefile.PartAt(o.board, placed(p), material(p))]
}

// label labels the exact turns. It asks in the order of the files, because
// unpacking a block takes a hundred times as long as reading from it.
func (o *oracle) label(turns []turn) {
	type question struct {
		place uint64
		turn  *turn
	}
	var questions []question
	for i := range turns {
		if turns[i].isExact {
			questions = append(questions, question{o.place(turns[i].position), &turns[i]})
		}
	}
	slices.SortFunc(questions, func(a, b question) int { return cmp.Compare(a.place, b.place) })
	for _, q := range questions {
		if value, known := o.value(q.turn.position); known {
			q.turn.label = exactLabel(q.turn.position, value)
		}
	}
}

// value takes every win to be of a typical length, which the largest tables would have to work out.
func (o *oracle) value(p game.Position) (tables.Value, bool) {
	const typicalDistance = 10
	if outcome, known := o.tables.Outcome(p); known && outcome == game.Win {
		return tables.Value{Outcome: game.Win, Distance: typicalDistance}, true
	}
	return o.tables.Exact(context.Background(), p)
}

// place is close for positions that are stored close together.
func (o *oracle) place(p game.Position) uint64 {
	m := material(p)
	if o.shapes[m] == nil {
		shape := index.NewShape(o.board, m)
		o.shapes[m] = &shape
	}
	word, _ := o.shapes[m].Locate(p.Pieces(p.Turn()), p.Pieces(p.Turn().Other()))
	return uint64(placed(p))<<48 | uint64(m.Mover)<<44 | uint64(m.Other)<<40 | uint64(word)
}

// exactLabel rates a win higher the fewer pieces the loser has and the nearer the next mill is.
func exactLabel(p game.Position, v tables.Value) label {
	const perPiece, perPly, leastLogit = 0.8, 0.05, 7
	loser := p.Turn()
	if v.Outcome == game.Win {
		loser = loser.Other()
	}
	logit := wonLogit - perPiece*float32(p.Total(loser)-game.MinPieces) - perPly*float32(v.Distance)
	return label{float32(v.Outcome), float32(v.Outcome) * max(logit, leastLogit)}
}
