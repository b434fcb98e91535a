package ai

import (
	"github.com/mill-game/mill/internal/ai/search"
	"github.com/mill-game/mill/internal/game"
)

// In the first plies, moves whose estimates lie within a spread count as equal.
const (
	openingPlies = 6
	// estimatedSpread is about a hundredth of a game.
	estimatedSpread search.Score = 50
	// heuristicSpread is for the rougher estimates of Hard.
	heuristicSpread = search.Piece / 3
	// drawnSpread is for moves that are proven to hold a draw.
	drawnSpread search.Score = 200
)

func isOpening(p game.Position) bool {
	return 2*p.Board().Pieces()-p.Hand(game.White)-p.Hand(game.Black) < openingPlies
}

// varyOpening biases the candidates by lot, if the game has just begun.
func (e *Engine) varyOpening(p game.Position, candidates []search.Candidate, spread search.Score) {
	if !isOpening(p) {
		return
	}
	for i := range candidates {
		candidates[i].Bias += search.Score(e.random.Int32N(int32(spread)))
	}
}

// What a move loses against its rivals for going back to where the mover has been.
const (
	rockingPenalty    search.Score = 20
	repetitionPenalty search.Score = 20
)

// freshCandidates marks down the moves that rock a piece to and fro or repeat
// a position, so that any try about as good is made first.
func freshCandidates(t Turn, moves []game.Move) []search.Candidate {
	side := t.Position.Turn()
	sinceMill := t.History[max(0, len(t.History)-t.Position.Counter()):]
	candidates := search.Candidates(moves)
	for i, c := range candidates {
		next := t.Position.PlayUnchecked(c.Move)
		for _, earlier := range sinceMill {
			if closesMill(c.Move) || earlier.Pieces(side) != next.Pieces(side) {
				continue
			}
			candidates[i].Bias = min(candidates[i].Bias, -rockingPenalty)
			if earlier.Turn() == next.Turn() && earlier.Empty() == next.Empty() {
				candidates[i].Bias -= repetitionPenalty
			}
		}
	}
	return candidates
}
