package search

import (
	"math"

	"github.com/mill-game/mill/internal/game"
)

// Score is what a position is worth to the side to move. An estimate counts
// hundredths of a logit; scores beyond Decided are forced wins and losses.
type Score int32

const (
	// Logit is the score of one unit of log odds.
	Logit Score = 100
	// Edge is the estimate at which a win is as likely as not.
	Edge = 4 * Logit
	// Decided lies above every estimate and below every forced win.
	Decided Score = 10_000
	// Infinity lies above every score.
	Infinity Score = 32_000

	// A forced win is one of these, less the plies that it takes.
	wonByTables Score = 20_000
	wonByRules  Score = 30_000
)

// IsDecided reports whether s is a forced win or loss.
func (s Score) IsDecided() bool { return s > Decided || s < -Decided }

// Expectation returns the chance of a win less the chance of a loss.
func (s Score) Expectation() float64 {
	chance := func(lead Score) float64 { return 1 / (1 + math.Exp(float64(Edge-lead)/float64(Logit))) }
	return chance(s) - chance(-s)
}

// later returns s as seen from that many plies earlier, when a forced end is further off.
func (s Score) later(plies int) Score {
	switch {
	case s > Decided:
		return s - Score(plies)
	case s < -Decided:
		return s + Score(plies)
	}
	return s
}

// Evaluator estimates an unfinished position without looking ahead, and
// without regard to the counter.
type Evaluator func(game.Position) Score

// fadeFrom is the counter beyond which a lead is worth less with every ply.
const fadeFrom = 16

// faded shrinks an estimate as the draw by the counter comes near, so that the
// side ahead presses on while there is time.
func faded(estimate Score, counter int) Score {
	const span = 3 * (game.DrawCounter - fadeFrom) / 2
	if counter <= fadeFrom {
		return estimate
	}
	return estimate * Score(span+fadeFrom-counter) / span
}
