package arena

import (
	"context"
	"fmt"
	"math"

	"github.com/mill-game/mill/internal/ai/tables"
	"github.com/mill-game/mill/internal/game"
)

// Share is how many of some cases came out one way.
type Share struct {
	Count, Of int
}

func (s *Share) add(counts bool) {
	s.Of++
	if counts {
		s.Count++
	}
}

func (s Share) String() string { return fmt.Sprintf("%d of %d", s.Count, s.Of) }

// Conduct is what the solved tables say of one player's games.
type Conduct struct {
	// Openings holds the results by what the opening was worth to the player.
	Openings map[game.Outcome]Tally
	// Finished is the wins among the games in which the player had a won moving phase.
	Finished Share
	// FinishedAhead is the same, for those in which it also led by two pieces.
	FinishedAhead Share
	// Rocked is the slides that undid the player's last, among those made with
	// two or more moves that hold a draw, or that win soonest.
	Rocked Share
}

// Audit goes through finished games whose first plies were given. It passes over what the tables do not know.
func Audit(ctx context.Context, t *tables.Set, games []Played, openingPlies int) Conduct {
	c := Conduct{Openings: map[game.Outcome]Tally{}}
	for _, played := range games {
		given := min(openingPlies, len(played.Game.moves))
		c.addOpening(ctx, t, played, given)
		c.addMovingPhase(ctx, t, played, given)
	}
	return c
}

func (c *Conduct) addOpening(ctx context.Context, t *tables.Set, played Played, plies int) {
	p := played.Game.positions[plies]
	value, known := t.Exact(ctx, p)
	if !known {
		return
	}
	if p.Turn() != played.Color {
		value.Outcome = -value.Outcome
	}
	tally := c.Openings[value.Outcome]
	tally.Add(played.Outcome)
	c.Openings[value.Outcome] = tally
}

func (c *Conduct) addMovingPhase(ctx context.Context, t *tables.Set, played Played, firstPly int) {
	g, side := played.Game, played.Color
	var wasWon, wasAhead bool
	for ply, p := range g.positions[:len(g.moves)] {
		if ply < firstPly || p.Placing() || p.Turn() != side {
			continue
		}
		values, known := t.Moves(ctx, p)
		if !known {
			continue
		}
		best, equals := bestOutcome(values)
		if best == game.Win {
			equals = quickestWins(values)
			wasWon = true
			wasAhead = wasAhead || p.Total(side)-p.Total(side.Other()) >= wellAhead
		}
		if best != game.Loss && equals > 1 {
			c.Rocked.add(g.rocks(ply))
		}
	}
	if wasWon {
		c.Finished.add(played.Outcome == game.Win)
	}
	if wasAhead {
		c.FinishedAhead.add(played.Outcome == game.Win)
	}
}

// rocks reports whether the move at that ply undoes the mover's last. Working a mill is not rocking.
func (g *Game) rocks(ply int) bool {
	m, last := g.moves[ply], g.moves[ply-2]
	return m.From == last.To && m.To == last.From && m.Take == game.NoPoint && last.Take == game.NoPoint
}

// quickestWins counts the moves that win in the fewest plies.
func quickestWins(values []tables.MoveValue) (count int) {
	fewest := math.MaxInt
	for _, v := range values {
		if v.Outcome == game.Win && v.Distance < fewest {
			fewest, count = v.Distance, 0
		}
		if v.Outcome == game.Win && v.Distance == fewest {
			count++
		}
	}
	return count
}

// bestOutcome returns what the best of the moves is worth, and how many are worth that.
func bestOutcome(values []tables.MoveValue) (best game.Outcome, equals int) {
	best = game.Loss
	for _, v := range values {
		if v.Outcome > best {
			best, equals = v.Outcome, 0
		}
		if v.Outcome == best {
			equals++
		}
	}
	return best, equals
}
