package crowd

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/mill-game/mill/api"
	"github.com/mill-game/mill/internal/servertest"
)

// One turn in so many is...
const (
	endOneIn    = 25 // a resignation or an agreed draw, so that many results are in flight
	repeatOneIn = 8  // sent twice, as by a client that missed the answer
)

// table is where a pair plays on one board. Its games follow one another, so
// the order of their results, which streaks and ratings depend on, is known.
type table struct {
	crowd  *Crowd
	random *rand.Rand
	board  int
	pair   [2]servertest.Client
	game   api.Game
}

func (t *table) playGame(ctx context.Context) error {
	err := t.begin(ctx)
	for err == nil && t.game.Result == nil {
		switch mover, ours := t.mover(); {
		case !ours:
			err = t.awaitComputer(ctx)
		case t.random.IntN(endOneIn) == 0:
			err = t.end(ctx, mover)
		default:
			err = t.move(ctx, mover)
		}
	}
	return err
}

// begin may leave a second, untouched game behind if its first answer is lost.
func (t *table) begin(ctx context.Context) error {
	terms := pick(t.random,
		servertest.JSON{"opponent": "computer", "level": pick(t.random, "easy", "medium")},
		servertest.JSON{"opponent": "friend", "rated": true},
		servertest.JSON{"opponent": "friend", "rated": true, "clock": servertest.JSON{"initial_seconds": time.Hour.Seconds()}},
		servertest.JSON{"opponent": "friend"},
	)
	terms["board"], terms["color"] = t.board, pick(t.random, "white", "black")
	host := t.random.IntN(len(t.pair))

	t.game = api.Game{}
	if err := t.send(ctx, t.pair[host], "POST /games", terms); err != nil || t.game.Status != "waiting" {
		return err
	}
	return t.act(ctx, t.pair[1-host], "join", nil)
}

func (t *table) mover() (player servertest.Client, ours bool) {
	for _, player := range t.pair {
		if sideOf(t.game, player.ID) == t.game.Turn {
			return player, true
		}
	}
	return player, false
}

func (t *table) move(ctx context.Context, mover servertest.Client) error {
	ply, move := t.game.Ply, pick(t.random, t.game.LegalMoves...)
	longest, times := ply+1, 1
	if t.game.Opponent == "computer" {
		longest++
	}
	if t.random.IntN(repeatOneIn) == 0 {
		times++
	}
	for range times {
		if err := t.act(ctx, mover, "moves", servertest.JSON{"move": move, "ply": ply}); err != nil {
			return err
		}
		if t.game.Ply <= ply || t.game.Ply > longest || t.game.Moves[ply] != move {
			return fmt.Errorf("%s at ply %d was acknowledged with the moves %v", move, ply, t.game.Moves)
		}
	}
	t.crowd.moves.Add(1)
	return nil
}

func (t *table) end(ctx context.Context, mover servertest.Client) error {
	if t.game.Opponent == "computer" || t.game.Ply < len(t.pair) || pick(t.random, true, false) {
		return t.act(ctx, mover, "resign", nil)
	}
	return errors.Join(t.act(ctx, t.pair[0], "draw", nil), t.act(ctx, t.pair[1], "draw", nil))
}

func (t *table) awaitComputer(ctx context.Context) error {
	version := t.game.Version
	for deadline := time.Now().Add(servertest.Patience); time.Now().Before(deadline); {
		err := t.send(ctx, t.pair[0], fmt.Sprintf("GET /games/%s?after=%d&wait=5", t.game.ID, version), nil)
		if err != nil || t.game.Version > version {
			return err
		}
	}
	return fmt.Errorf("the computer never answered ply %d", t.game.Ply)
}

func (t *table) act(ctx context.Context, player servertest.Client, action string, body any) error {
	err := t.send(ctx, player, "POST /games/"+t.game.ID+"/"+action, body)
	if errors.Is(err, errEndedMeanwhile) && action != "moves" {
		return t.send(ctx, player, "GET /games/"+t.game.ID, nil)
	}
	return err
}

// send takes the answer as the game's new state, which must carry on from the last.
func (t *table) send(ctx context.Context, player servertest.Client, route string, body any) error {
	next, err := t.crowd.insist(ctx, player, route, body)
	if err != nil {
		return fmt.Errorf("%s %v: %w", route, body, err)
	}
	if err := carriesOn(t.game, next); err != nil {
		return fmt.Errorf("%s: %w", route, err)
	}
	t.game = next
	t.crowd.remember(next)
	return nil
}

// carriesOn fails if a later state of a game has lost anything of an earlier one.
func carriesOn(earlier, later api.Game) error {
	switch {
	case later.Version < earlier.Version:
		return fmt.Errorf("the version went back from %d to %d", earlier.Version, later.Version)
	case len(later.Moves) < len(earlier.Moves) || !slices.Equal(later.Moves[:len(earlier.Moves)], earlier.Moves):
		return fmt.Errorf("the acknowledged moves %v became %v", earlier.Moves, later.Moves)
	case earlier.Result != nil && (later.Ply != earlier.Ply || ending(later) != ending(earlier)):
		return fmt.Errorf("the result %q at ply %d became %q at ply %d", ending(earlier), earlier.Ply, ending(later), later.Ply)
	}
	return nil
}

func ending(g api.Game) string {
	switch {
	case g.Result == nil:
		return ""
	case g.Result.Winner == nil:
		return "draw by " + g.Result.Reason
	}
	return *g.Result.Winner + " by " + g.Result.Reason
}

// sideOf returns the colour that a player has in a game, or "".
func sideOf(g api.Game, player string) string {
	for color, seat := range map[string]*api.Seat{"white": g.White, "black": g.Black} {
		if seat != nil && seat.ID != nil && *seat.ID == player {
			return color
		}
	}
	return ""
}

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }
