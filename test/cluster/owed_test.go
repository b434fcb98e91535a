//go:build unix

package cluster

import (
	"strconv"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/mill-game/mill/api"
	"github.com/mill-game/mill/internal/servertest"
)

// setThinking leaves a node in mid-search, in a position where no table or book has the answer.
func (c *cluster) setThinking(node int) (client, api.Game) {
	c.t.Helper()
	player := c.player(node)
	return player, player.Create(body{"level": "insane", "color": "black", "position": "9 .B./.WB/.B./.WB.W./.../W.B/..W w 4 4 0"})
}

// haltInMidSearch tries again if, on a slow machine, the move came first.
func (c *cluster) haltInMidSearch(node int) (player client, g api.Game) {
	c.t.Helper()
	servertest.Eventually(c.t, "the node halts before its move", func() bool {
		c.signal(node, syscall.SIGCONT)
		player, g = c.setThinking(node)
		c.signal(node, syscall.SIGSTOP)
		return c.db.number(`SELECT version FROM games WHERE id = $1`, g.ID) == g.Version
	})
	return player, g
}

// awaitPresent waits until that many connections of players are on record.
func (c *cluster) awaitPresent(connections int64) {
	c.t.Helper()
	servertest.Eventually(c.t, "the players are present", func() bool {
		return c.db.number(`SELECT COUNT(*) FROM presence WHERE left_ms IS NULL`) == connections
	})
}

func (c *cluster) checkOneReply(player client, before api.Game) {
	c.t.Helper()
	if g := player.Game(before.ID); g.Ply != 1 || g.Version != before.Version+1 {
		c.t.Errorf("the game has the moves %v at version %d, after none at version %d", g.Moves, g.Version, before.Version)
	}
}

func TestOthersTakeOverFromANodeThatFails(t *testing.T) {
	t.Parallel()
	c := startCluster(t, 3)
	survivor := c.nodes[2].URL
	white, black := c.player(2), c.player(0)
	timed := startMatch(black, white, body{"clock": body{"initial_seconds": 600}})
	watching, _ := white.Dial(timed.ID)
	black.Dial(timed.ID)
	c.awaitPresent(2)

	first, orphaned := c.haltInMidSearch(0)
	c.nodes[0].Kill()
	second, stalled := c.haltInMidSearch(1)
	first.At(survivor).Await(orphaned, servertest.AtPly(1))
	second.At(survivor).Await(stalled, servertest.AtPly(1))
	watching.Until(opponentAway)

	// The stalled node wakes with a move of its own in hand. Its stop waits for that search.
	c.signal(1, syscall.SIGCONT)
	c.awaitReady(1)
	c.nodes[1].Stop()
	c.checkOneReply(first.At(survivor), orphaned)
	c.checkOneReply(second.At(survivor), stalled)

	// The shortest clock that the API allows would make for a long wait.
	c.db.exec(`UPDATE games SET white_ms = 1, due_ms = turn_ms + 1, version = version + 1 WHERE initial_ms > 0`)
	lost := watching.Until(func(s api.State) bool { return s.Game.Result != nil }).Game
	if lost.Result.Reason != "timeout" || *lost.Result.Winner != "black" {
		t.Errorf("the game ended as %+v, not by White's flag", lost.Result)
	}
}

func TestPlayersOfANodeGivenUpForDeadComeBackWithIt(t *testing.T) {
	t.Parallel()
	c := startCluster(t, 2)
	white, black := c.player(0), c.player(1)
	g := startMatch(white, black, body{})
	watching, _ := white.Dial(g.ID)
	black.Dial(g.ID)
	c.awaitPresent(2)

	c.signal(1, syscall.SIGSTOP)
	servertest.Eventually(t, "the node is given up", func() bool { return c.db.number(`SELECT COUNT(*) FROM nodes`) == 1 })
	watching.Until(opponentAway)
	c.signal(1, syscall.SIGCONT)
	watching.Until(opponentPresent)
}

func TestANodeThatStopsHandsItsSearchesOn(t *testing.T) {
	t.Parallel()
	c := startCluster(t, 1)
	player, g := c.setThinking(0)
	c.nodes[0].Stop()
	if held := c.db.number(`SELECT COUNT(*) FROM games WHERE leased_ms > 0`); held != 0 {
		t.Error("the stopped node kept its lease")
	}
	c.nodes[0].Restart()
	player.Await(g, servertest.AtPly(1))
	c.checkOneReply(player, g)
}

// BenchmarkComputerMoves gives each node one core. The ratio means something
// while the machine has a core for each node.
func BenchmarkComputerMoves(b *testing.B) {
	b.Setenv("GOMAXPROCS", "1")
	for _, nodes := range []int{1, 2} {
		b.Run("nodes="+strconv.Itoa(nodes), func(b *testing.B) {
			const playersPerNode = 2
			c := startCluster(b, nodes)
			var asked atomic.Int64
			var playing sync.WaitGroup
			b.ResetTimer()
			for i := range nodes * playersPerNode {
				playing.Go(func() {
					for player := c.player(i % nodes); asked.Add(1) <= int64(b.N); {
						player.Await(player.Create(body{"level": "hard", "board": 12, "color": "black"}), servertest.AtPly(1))
					}
				})
			}
			playing.Wait()
			b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "moves/s")
		})
	}
}
