package main

import (
	"context"
	"math/rand/v2"

	"github.com/mill-game/mill/internal/ai/search"
	"github.com/mill-game/mill/internal/ai/tables"
	"github.com/mill-game/mill/internal/game"
)

const (
	// A search meets far worse moves than a game does, so games stray from the
	// best move: to any move, or to one that looks best through noise.
	randomRate = 0.05
	noisyRate  = 0.15
	noise      = 1.5 * float64(search.Logit)
	// openingPlies are always noisy.
	openingPlies = 4

	// A lopsided game teaches little, and is given up at this rate a ply.
	lopsided    = 2 * search.Edge
	abandonRate = 0.15
	// quietLimit ends a game after that many plies without a mill.
	quietLimit = 24

	// hindsight is the weight of what came next against what the search saw.
	hindsight = 0.6
	// patience makes a distant win worth less than a near one.
	patience = 0.995
	// wonLogit is the label of a game that is as good as over.
	wonLogit = 13
)

// teacher labels the positions of games that a model plays against itself.
type teacher struct {
	board    *game.Board
	tables   *tables.Set
	evaluate search.Evaluator
	random   *rand.Rand
	// A depth of 0 leaves that phase unlabelled.
	placingDepth, movingDepth int

	searcher search.Searcher
	turns    []turn
}

type turn struct {
	sample
	isExact, strayed bool
}

// play plays one game, and hands over its labelled positions.
func (t *teacher) play(learn func(sample)) {
	t.turns = t.turns[:0]
	for p := t.board.Start(); ; {
		if _, over := p.Result(); over || p.Counter() > quietLimit {
			break
		}
		// The network does not see the counter, so it is taught without.
		now, m := t.study(withoutCounter(p))
		t.turns = append(t.turns, now)
		isLopsided := max(now.logit, -now.logit) > float32(lopsided/search.Logit)
		if isLopsided && t.random.Float64() < abandonRate || t.movingDepth == 0 && !p.Placing() {
			break
		}
		p = p.PlayUnchecked(m)
	}

	for i := len(t.turns) - 1; i >= 0; i-- {
		now := &t.turns[i]
		if i+1 < len(t.turns) && !now.isExact && !now.strayed {
			next := t.turns[i+1]
			now.expectation += hindsight * (-next.expectation - now.expectation)
			now.logit += hindsight * (-next.logit - now.logit)
		}
		if t.depth(now.position) > 0 {
			learn(now.sample)
		}
	}
}

func (t *teacher) depth(p game.Position) int {
	if p.Placing() {
		return t.placingDepth
	}
	return t.movingDepth
}

// study labels p, by the tables if they know it, and chooses how the game goes on.
func (t *teacher) study(p game.Position) (turn, game.Move) {
	now := turn{sample: sample{position: p}}
	var best search.Candidate
	if value, known := t.tables.Probe(p); known {
		now.label, now.isExact = exactLabel(p, value), true
		best = t.best(p, 1, 0)
	} else {
		best = t.best(p, max(t.depth(p), 1), 0)
		now.label = estimatedLabel(best.Score)
	}

	m := best.Move
	switch chance := t.random.Float64(); {
	case chance < randomRate:
		moves := p.Moves()
		m = moves[t.random.IntN(len(moves))]
	case chance < randomRate+noisyRate || len(t.turns) < openingPlies:
		m = t.best(p, 1, noise).Move
	}
	now.strayed = m != best.Move
	return now, m
}

func (t *teacher) best(p game.Position, depth int, noise float64) search.Candidate {
	candidates := search.Candidates(p.Moves())
	for i := range candidates {
		candidates[i].Bias = search.Score(noise * t.random.NormFloat64())
	}
	t.searcher.Rank(context.Background(), search.Request{
		Position: p, Candidates: candidates,
		Style: search.Style{Evaluate: t.evaluate, Selective: true}, Limits: search.Limits{Depth: depth},
	})
	return candidates[0]
}

func estimatedLabel(s search.Score) label {
	logit := min(max(float32(s)/float32(search.Logit), -wonLogit), wonLogit)
	return label{patience * float32(s.Expectation()), patience * logit}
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

func withoutCounter(p game.Position) game.Position {
	setup := p.Setup()
	setup.Counter = 0
	fresh, _ := setup.Position() // as valid as p
	return fresh
}
