package ops

import (
	"flag"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/mill-game/mill/api"
	"github.com/mill-game/mill/internal/servertest"
	"github.com/mill-game/mill/internal/servertest/crowd"
)

var (
	kills = flag.Int("kills", 12, "how often TestCrashesLoseNothing kills the server")
	seed  = flag.Uint64("seed", 1, "chooses the crowd's games and the moments of the kills")
)

func TestCrashesLoseNothing(t *testing.T) {
	t.Parallel()
	const (
		pairs            = 6
		mostMovesBetween = 200
		earlyKillOneIn   = 5
		startUpTime      = 40 * time.Millisecond
	)
	server := servertest.Start(t)
	players := crowd.Start(t, *seed, pairs, server.URL)
	random := rand.New(rand.NewPCG(*seed, 0))

	for range *kills {
		if random.IntN(earlyKillOneIn) > 0 { // the other kills hit a server that is still picking up its work
			players.AwaitMoves(1 + random.IntN(mostMovesBetween))
		}
		time.Sleep(time.Duration(random.Int64N(int64(startUpTime))))
		server.Restart()
	}

	summary := players.Finish(server.URL)
	t.Logf("%d kills: %+v", *kills, summary)
	if summary.Retries < *kills || summary.Rated == 0 {
		t.Errorf("the kills hit too little to prove anything: %+v", summary)
	}
	server.Stop()
	checkIntegrity(t, server.Data)
}

func TestTheComputerMakesTheMoveThatItOwed(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	player := servertest.NewPlayer(t, server.URL, "")

	// Insane thinks for long enough that the first kill nearly always comes before its move.
	var g api.Game
	servertest.Eventually(t, "a kill comes while a move is owed", func() bool {
		g = player.Move(player.Create(servertest.JSON{"level": "insane", "position": middleGame}).ID, "d7-g7")
		server.Kill()
		saved := query[string](t, server.Data, `SELECT moves FROM games WHERE id = $1`, g.ID)
		server.Restart()
		return saved == "d7-g7"
	})

	if g = player.Await(g, servertest.AtPly(2)); g.Ply != 2 || g.Moves[0] != "d7-g7" {
		t.Errorf("got the moves %v, want d7-g7 and one reply", g.Moves)
	}
}

// middleGame is too rich for a search to see its end.
const middleGame = "9 BW./WBW/.B./WB.WB./.W./BWB/... w 0 0 0"

func TestDownTimeIsChargedToNoClock(t *testing.T) {
	t.Parallel()
	for name, downTime := range map[string]time.Duration{"a quick restart": 1500 * time.Millisecond, "an outage": 5 * time.Second} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := servertest.Start(t)
			white, black := servertest.NewPlayer(t, server.URL, ""), servertest.NewPlayer(t, server.URL, "")
			g := white.Create(servertest.JSON{"opponent": "friend", "clock": servertest.JSON{"initial_seconds": 600}})
			black.Do(g.ID, "join")
			white.Move(g.ID, "d2")
			began := time.Now()
			before := black.Move(g.ID, "d6").Clock

			server.Kill()
			time.Sleep(downTime)
			server.Restart()

			after := white.Game(g.ID).Clock
			upTime := time.Since(began) - downTime
			if charged := time.Duration(before.WhiteMs-after.WhiteMs) * time.Millisecond; charged > upTime || after.BlackMs != before.BlackMs {
				t.Errorf("in at most %v of up time, the clocks went from %+v to %+v", upTime, before, after)
			}
			servertest.Eventually(t, "the clock runs again", func() bool { return white.Game(g.ID).Clock.WhiteMs < after.WhiteMs })
		})
	}
}
