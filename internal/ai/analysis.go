package ai

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/mill-game/mill/internal/ai/search"
	"github.com/mill-game/mill/internal/ai/tables"
	"github.com/mill-game/mill/internal/game"
)

// Analysis is the worth of a position and of its moves, to the side to move.
type Analysis struct {
	// Exact says that Outcome is proven. Otherwise Outcome means nothing.
	Exact   bool
	Outcome game.Outcome
	// Moves holds every legal move, best first.
	Moves []MoveValue
}

// MoveValue is the worth of a move to the side that makes it.
type MoveValue struct {
	Move game.Move
	// Exact says that Outcome is proven. Otherwise Outcome means nothing.
	Exact   bool
	Outcome game.Outcome
	// Distance counts the plies to the next mill or blockade, or is -1 if unknown.
	Distance int
	// Score runs from -1 (lost) to 1 (won). An estimate stays short of both.
	Score float64
}

// maxEstimate keeps the surest estimate apart from a proven result.
const maxEstimate = 0.99

// Analyse values every move within about the limit: exactly where the tables
// or the rules tell, and otherwise as Insane estimates it.
func (e *Engine) Analyse(ctx context.Context, p game.Position, limit time.Duration) Analysis {
	if result, over := p.Result(); over {
		return Analysis{Exact: true, Outcome: result.For(p.Turn())}
	}
	limit = cmp.Or(limit, insaneTime)
	deadline := time.Now().Add(limit)
	if values, known := e.solvedMoves(ctx, p, limit); known {
		return e.solvedAnalysis(ctx, p, values)
	}
	style := deepStyle(p.Board())
	style.Tables = e.tables
	return e.estimatedAnalysis(ctx, p, style, search.Limits{Time: timeUntil(deadline)})
}

// AnalyseDepth values every move as a careful player would who counts pieces
// and room, sees that many plies ahead and knows no tables. Unless ctx cuts it
// short, the answer depends on its arguments alone.
func (e *Engine) AnalyseDepth(ctx context.Context, p game.Position, depth int) Analysis {
	if result, over := p.Result(); over {
		return Analysis{Exact: true, Outcome: result.For(p.Turn())}
	}
	return e.estimatedAnalysis(ctx, p, plainStyle, search.Limits{Depth: max(depth, 1)})
}

// solvedAnalysis orders moves of equal value by a glance at how promising they look.
func (e *Engine) solvedAnalysis(ctx context.Context, p game.Position, values []tables.MoveValue) Analysis {
	glance := search.Candidates(p.Moves())
	e.rank(ctx, search.Request{Position: p, Candidates: glance, ScoreAll: true, Style: deepStyle(p.Board()), Limits: search.Limits{Depth: 2}})

	moves := make([]MoveValue, len(glance))
	for i, c := range glance {
		moves[i] = exactly(c.Move, valueOf(values, c.Move))
	}
	return summarise(moves)
}

func (e *Engine) estimatedAnalysis(ctx context.Context, p game.Position, style search.Style, limits search.Limits) Analysis {
	candidates := search.Candidates(p.Moves())
	e.rank(ctx, search.Request{Position: p, Candidates: candidates, ScoreAll: true, Style: style, Limits: limits})

	moves := make([]MoveValue, len(candidates))
	for i, c := range candidates {
		moves[i] = MoveValue{Move: c.Move, Distance: -1, Score: maxEstimate * c.Score.Expectation()}
		if result, over := p.PlayUnchecked(c.Move).Result(); over && result.Decisive {
			moves[i] = exactly(c.Move, tables.Value{Outcome: game.Win, Distance: 1})
		} else if over {
			moves[i] = exactly(c.Move, tables.Value{Outcome: game.Draw, Distance: -1})
		}
	}
	return summarise(moves)
}

func valueOf(values []tables.MoveValue, m game.Move) tables.Value {
	return values[slices.IndexFunc(values, func(v tables.MoveValue) bool { return v.Move == m })].Value
}

func exactly(m game.Move, v tables.Value) MoveValue {
	return MoveValue{Move: m, Exact: true, Outcome: v.Outcome, Distance: v.Distance, Score: float64(v.Outcome)}
}

// summarise sorts the moves, keeping equals in their order, and draws the conclusion from them.
func summarise(moves []MoveValue) Analysis {
	slices.SortStableFunc(moves, func(a, b MoveValue) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score),
			compareValues(tables.Value{Outcome: a.Outcome, Distance: a.Distance}, tables.Value{Outcome: b.Outcome, Distance: b.Distance}))
	})
	isEstimate := func(m MoveValue) bool { return !m.Exact }
	if best := moves[0]; best.Exact && best.Outcome == game.Win || !slices.ContainsFunc(moves, isEstimate) {
		return Analysis{Exact: true, Outcome: best.Outcome, Moves: moves}
	}
	return Analysis{Moves: moves}
}
