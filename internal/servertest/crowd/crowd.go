// Package crowd plays many games at once against servers that may fail at any
// moment. It retries as a careful client would, remembers what was
// acknowledged, and afterwards holds the servers to it.
package crowd

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/mill-game/mill/api"
	"github.com/mill-game/mill/internal/game"
	"github.com/mill-game/mill/internal/servertest"
)

// Crowd is pairs of accounts. Each pair plays on all three boards at once, one
// game after another: rated, casual and against the computer.
type Crowd struct {
	t       testing.TB
	urls    []string
	players []servertest.Client

	tables         sync.WaitGroup
	lastRound      atomic.Bool
	moves, retries atomic.Int64

	mu     sync.Mutex
	ledger Ledger
}

// Ledger holds the latest state that a server showed of each game, by id.
type Ledger map[string]api.Game

// Summary says how much a crowd did.
type Summary struct {
	Games, Rated int
	// Moves are those of the crowd's own that were acknowledged.
	Moves int
	// Retries are the requests that were sent again for want of an answer.
	Retries int
}

// Start registers the accounts, for which the first server must be up, and sets
// them playing. Each request goes to one of the URLs at random. The seed
// chooses the games and moves.
func Start(t testing.TB, seed uint64, pairs int, urls ...string) *Crowd {
	t.Helper()
	c := &Crowd{t: t, urls: urls, ledger: Ledger{}}
	t.Cleanup(c.tables.Wait)
	for i := range 2 * pairs {
		c.players = append(c.players, servertest.NewAccount(t, urls[0], fmt.Sprintf("Crowd %d-%d", seed, i)))
	}
	for pair := range pairs {
		for _, board := range game.Boards {
			table := &table{
				crowd: c, board: board.Pieces(), pair: [2]servertest.Client(c.players[2*pair:]),
				random: rand.New(rand.NewPCG(seed, uint64(pair<<8|board.Pieces()))),
			}
			c.tables.Go(func() { c.keepPlaying(t.Context(), table) })
		}
	}
	return c
}

func (c *Crowd) keepPlaying(ctx context.Context, table *table) {
	for {
		if err := table.playGame(ctx); err != nil {
			if ctx.Err() == nil {
				c.t.Errorf("game %s: %v", table.game.ID, err)
			}
			return
		}
		if c.lastRound.Load() {
			return
		}
	}
}

// AwaitMoves returns once that many more moves have been acknowledged.
func (c *Crowd) AwaitMoves(count int) {
	c.t.Helper()
	goal := c.moves.Load() + int64(count)
	servertest.Eventually(c.t, "the crowd's games go on", func() bool { return c.moves.Load() >= goal || c.t.Failed() })
	c.stopIfFailed()
}

// Acknowledged returns what the servers have promised so far.
func (c *Crowd) Acknowledged() Ledger {
	c.mu.Lock()
	defer c.mu.Unlock()
	return maps.Clone(c.ledger)
}

func (c *Crowd) remember(g api.Game) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.ledger[g.ID] = g
}

// Finish plays every game to its end, and then runs Audit at the given server.
func (c *Crowd) Finish(url string) Summary {
	c.t.Helper()
	c.lastRound.Store(true)
	c.tables.Wait()
	c.stopIfFailed()

	ledger := c.Acknowledged()
	c.Audit(url, ledger)
	summary := Summary{Games: len(ledger), Moves: int(c.moves.Load()), Retries: int(c.retries.Load())}
	for _, g := range ledger {
		if g.Rated {
			summary.Rated++
		}
	}
	return summary
}

func (c *Crowd) stopIfFailed() {
	if c.t.Failed() {
		c.t.FailNow()
	}
}
