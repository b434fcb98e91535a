package main

import (
	"context"
	"math/rand/v2"

	"github.com/mill-game/mill/internal/ai/search"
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

	// A lopsided moving phase teaches little, and is given up at this rate a ply.
	lopsided    = 2 * search.Edge
	abandonRate = 0.15
	// quietLimit ends a game after that many plies without a mill.
	quietLimit = 16

	// hindsight is the weight of what came next against what the search saw.
	hindsight = 0.6
	// patience makes a distant win worth less than a near one.
	patience = 0.995
	// wonLogit is the label of a game that is as good as over.
	wonLogit = 13
)

// teacher labels the positions of games that a model plays against itself.
type teacher struct {
	oracle   *oracle
	evaluate search.Evaluator
	random   *rand.Rand
	// depth is that of the search which labels what the oracle does not know.
	depth int

	searcher search.Searcher
	turns    []turn
}

type turn struct {
	sample
	// isExact says that the label is the oracle's.
	isExact bool
	// leadsOn says that the next turn follows by the move that seemed best.
	leadsOn bool
}

// play plays that many games, and returns their positions, which last until the next call.
func (t *teacher) play(games int) []turn {
	t.turns = t.turns[:0]
	for range games {
		t.playOne()
	}
	t.oracle.label(t.turns)
	for i := len(t.turns) - 2; i >= 0; i-- {
		if now, next := &t.turns[i], t.turns[i+1]; now.leadsOn && !now.isExact {
			now.expectation += hindsight * (-next.expectation - now.expectation)
			now.logit += hindsight * (-next.logit - now.logit)
		}
	}
	return t.turns
}

func (t *teacher) playOne() {
	p := t.oracle.board.Start()
	for ply := 0; p.Counter() <= quietLimit; ply++ {
		if _, over := p.Result(); over {
			break
		}
		// The network does not see the counter, so it is taught without.
		now := turn{sample: sample{position: withoutCounter(p)}, isExact: t.oracle.knows(p)}
		depth := t.depth
		if now.isExact {
			depth = 1
		}
		best := t.best(now.position, depth, 0)
		m := t.stray(now.position, best.Move, ply)
		now.label, now.leadsOn = estimatedLabel(best.Score), m == best.Move
		t.turns = append(t.turns, now)
		if !p.Placing() && max(best.Score, -best.Score) > lopsided && t.random.Float64() < abandonRate {
			break
		}
		p = p.PlayUnchecked(m)
	}
	t.turns[len(t.turns)-1].leadsOn = false
}

func (t *teacher) stray(p game.Position, best game.Move, ply int) game.Move {
	switch chance := t.random.Float64(); {
	case chance < randomRate:
		moves := p.Moves()
		return moves[t.random.IntN(len(moves))]
	case chance < randomRate+noisyRate || ply < openingPlies:
		return t.best(p, 1, noise).Move
	}
	return best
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

func withoutCounter(p game.Position) game.Position {
	setup := p.Setup()
	setup.Counter = 0
	fresh, _ := setup.Position() // as valid as p
	return fresh
}
