//go:build unix

package cluster

import (
	"flag"
	"math/rand/v2"
	"syscall"
	"testing"
	"time"

	"github.com/mill-game/mill/internal/servertest/crowd"
)

var (
	rounds = flag.Int("rounds", 1, "how often the chaos test goes through every kind of failure")
	seed   = flag.Uint64("seed", 1, "chooses the games of the chaos test, the order of its failures and their victims")
)

const (
	pairs = 3
	// movesBetween keeps each failure in the midst of play.
	movesBetween = 40
	stall        = 300 * time.Millisecond
)

func TestChaosLosesAndDoublesNothing(t *testing.T) {
	t.Parallel()
	c := startCluster(t, 3)
	players := crowd.Start(t, *seed, pairs, c.urls()...)
	random := rand.New(rand.NewPCG(*seed, 0))

	failures := []func(node int){
		func(node int) { c.nodes[node].Kill(); players.AwaitMoves(movesBetween); c.nodes[node].Restart() },
		func(node int) { c.nodes[node].Stop(); players.AwaitMoves(movesBetween); c.nodes[node].Restart() },
		func(node int) { c.signal(node, syscall.SIGSTOP); time.Sleep(stall); c.signal(node, syscall.SIGCONT) },
		func(int) { c.db.stop(); c.db.start() },
		func(int) { c.db.crash(); c.db.start() },
		func(int) { c.db.freeze(); time.Sleep(stall); c.db.thaw() },
		func(node int) { c.db.crash(); c.nodes[node].Kill(); c.db.start(); c.nodes[node].Restart() },
	}
	for range *rounds {
		for _, i := range random.Perm(len(failures)) {
			players.AwaitMoves(movesBetween)
			failures[i](random.IntN(len(c.nodes)))
		}
	}
	players.AwaitMoves(movesBetween)

	c.awaitReady(0)
	summary := players.Finish(c.nodes[0].URL)
	if summary.Retries == 0 || summary.Rated == 0 {
		t.Errorf("the run put too little to the test: %+v", summary)
	}
	t.Logf("%d failures: %+v", *rounds*len(failures), summary)
}
