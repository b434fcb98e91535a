package main

import (
	"os"
	"os/exec"
	"testing"

	"github.com/mill-game/mill/api"
	st "github.com/mill-game/mill/internal/servertest"
)

// TestMain lets the test binary stand in for the bot's.
func TestMain(m *testing.M) {
	if os.Getenv("BE_THE_BOT") != "" {
		main()
	}
	os.Exit(m.Run())
}

func TestTheBotWaitsInTheLobbyAndPlaysAWholeGame(t *testing.T) {
	url := st.Start(t).URL
	bot := exec.CommandContext(t.Context(), os.Args[0], url)
	bot.Env, bot.Stderr = append(os.Environ(), "BE_THE_BOT=1", "MILL_TOKEN="), t.Output()
	if err := bot.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = bot.Wait() })

	ann := st.NewPlayer(t, url, "Ann")
	var lobby api.Lobby
	botWaits := func() bool {
		lobby = st.Call[api.Lobby](ann, "GET /lobby", nil)
		return len(lobby.Open) == 1
	}
	st.Eventually(t, "the bot is in the lobby", botWaits)
	g := ann.Do(lobby.Open[0].ID, "join")
	color, opponent := "white", g.Black
	if *opponent.ID == ann.ID {
		color, opponent = "black", g.White
	}
	if opponent.Kind != "bot" {
		t.Errorf("the bot is labelled %q", opponent.Kind)
	}

	myTurn := func(g api.Game) bool { return g.Turn == color || st.Over(g) }
	for g = ann.Await(g, myTurn); !st.Over(g); g = ann.Await(g, myTurn) {
		g = ann.Move(g.ID, g.LegalMoves[0])
	}
	if reason := g.Result.Reason; reason == "timeout" || reason == "abandonment" {
		t.Errorf("the game ended by %s", reason)
	}
	st.Eventually(t, "the bot waits for its next opponent", botWaits)
}
