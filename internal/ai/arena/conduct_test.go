package arena_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mill-game/mill/internal/ai/arena"
	"github.com/mill-game/mill/internal/game"
)

// rocker takes back its last slide whenever it may.
func rocker(otherwise arena.Player) arena.Player {
	return func(ctx context.Context, g *arena.Game) (game.Move, error) {
		if moves := g.Moves(); !g.Position().Placing() {
			last := moves[len(moves)-2]
			if back := (game.Move{From: last.To, To: last.From, Take: game.NoPoint}); slices.Contains(g.Position().Moves(), back) {
				return back, nil
			}
		}
		return otherwise(ctx, g)
	}
}

func TestAudit(t *testing.T) {
	const games, opening = 40, 6
	set := solvedSix(t)
	holder := func(seed uint64) arena.Player { return arena.Holder(set, rand.New(rand.NewPCG(seed, 0))) }
	audit := func(first, second arena.Player) arena.Conduct {
		var played []arena.Played
		match := arena.Match{Board: game.Six, Games: games, OpeningPlies: opening, Report: func(p arena.Played) { played = append(played, p) }}
		play(t, match, [2]arena.Player{first, second})
		return arena.Audit(t.Context(), set, played, opening)
	}

	perfect := audit(holder(1), holder(2))
	decided := perfect.Openings[game.Win].Games()
	for worth, want := range map[game.Outcome]arena.Tally{
		game.Win: {Wins: decided}, game.Draw: {Draws: games - 2*decided}, game.Loss: {Losses: decided},
	} {
		if got := perfect.Openings[worth]; got != want || got.Games() == 0 {
			t.Errorf("perfect play from openings worth %s: %v, want %v", worth, got, want)
		}
	}
	if f := perfect.Finished; f.Count != f.Of || f.Of == 0 || perfect.FinishedAhead.Of > f.Of {
		t.Errorf("perfect play finished %v, and %v when ahead", f, perfect.FinishedAhead)
	}

	idle := audit(rocker(holder(1)), holder(2))
	if idle.Finished.Count >= idle.Finished.Of {
		t.Errorf("a player who rocks finished %v", idle.Finished)
	}
	if idle.Rocked.Count*perfect.Rocked.Of < 2*perfect.Rocked.Count*idle.Rocked.Of {
		t.Errorf("a player who rocks did so in %v turns, and one who draws lots in %v", idle.Rocked, perfect.Rocked)
	}
}

func TestAnAuditPassesOverTheGivenPlies(t *testing.T) {
	set, random := solvedSix(t), rand.New(rand.NewPCG(1, 0))
	const plies = 40
	var played []arena.Played
	for range 20 {
		played = append(played, arena.Played{Game: arena.Opening(game.Six, plies, random), Color: game.White})
	}
	if all := arena.Audit(t.Context(), set, played, 0); all.Rocked.Of == 0 || all.Finished.Of == 0 {
		t.Fatalf("the games have nothing to count: %+v", all)
	}
	if given := arena.Audit(t.Context(), set, played, plies); given.Rocked.Of != 0 || given.Finished.Of != 0 {
		t.Errorf("it counted moves that the player never chose: %+v", given)
	}
}
