package browser

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/mill-game/mill/api"
	"github.com/mill-game/mill/internal/servertest"
)

type body = servertest.JSON

// rest calls the REST API from the page, and so as the tab's player. It arranges and checks; what
// a test is about, it does by pressing and tapping.
func rest[T any](b *tab, method, path string, payload body) T {
	b.t.Helper()
	return eval[T](b, `(async (method, path, body) => {
		const response = await fetch("api/v1" + path, {method, headers: {"Content-Type": "application/json"}, body: body && JSON.stringify(body)});
		if (!response.ok) throw new Error(await response.text());
		return response.json();
	})(%s, %s, %s)`, method, path, payload)
}

// startGame creates a game on the terms of POST /games, and opens it.
func (b *tab) startGame(terms body) *tab {
	b.t.Helper()
	if !eval[bool](b, "location.href.startsWith(%s)", b.base) {
		b.open("/")
	}
	return b.goTo("/g/" + rest[api.Game](b, "POST", "/games", terms).ID)
}

// gameID waits until the tab is on a game's page.
func (b *tab) gameID() string {
	b.t.Helper()
	return await[string](b, `location.pathname.match(/\/g\/([^/]+)/)?.[1]`)
}

// game returns the server's word on the game that the tab shows.
func (b *tab) game() api.Game {
	b.t.Helper()
	return rest[api.Game](b, "GET", "/games/"+b.gameID(), nil)
}

func (b *tab) expectStatus(want string) {
	b.t.Helper()
	b.expectText("[role=status]", want)
}

// expectPieces waits until the board shows exactly these, such as "a7 white, d2 black".
func (b *tab) expectPieces(want string) {
	b.t.Helper()
	b.waitUntil("probe.pieces() === %s", want)
}

func (b *tab) expectMoves(want ...string) {
	b.t.Helper()
	if got := b.game().Moves; !slices.Equal(got, want) {
		b.t.Fatalf("the server has the moves %v, want %v", got, want)
	}
}

// awaitTurn waits until the page has reached a ply and asks for a move, or the game is over.
func (b *tab) awaitTurn(ply int) {
	b.t.Helper()
	b.waitUntil(`{place: true, move: true, fly: true, over: true}[document.querySelector("[role=status]")?.dataset.prompt] &&
		(document.querySelector(".play").dataset.ply >= %s || document.querySelector("[data-prompt=over]"))`, ply)
}

// play makes a move such as "d2-d3xa1" by tapping, each time on a point that the page offers.
func (b *tab) play(move string) {
	b.t.Helper()
	path, take, takes := strings.Cut(move, "x")
	from, to, slides := strings.Cut(path, "-")
	ply := await[[]int](b, `document.querySelector(".play") && [Number(document.querySelector(".play").dataset.ply)]`)[0]
	if slides {
		b.click(point(from) + "[data-movable]")
		b.click(point(to) + "[data-mark=target]")
	} else {
		b.click(point(path) + "[data-open]")
	}
	if takes {
		b.click(point(take) + "[data-mark=takeable]")
	}
	b.waitGone(fmt.Sprintf(`.play[data-ply="%d"]`, ply))
}

// playOut plays the game to its end by tapping. seats has a tab for each colour that a person plays.
func playOut(seats map[string]*tab, random *rand.Rand) api.Game {
	for {
		var g api.Game
		for _, b := range seats {
			g = b.game()
		}
		if g.Status == "finished" {
			return g
		}
		if mover, isPerson := seats[g.Turn]; isPerson {
			mover.awaitTurn(g.Ply)
			mover.play(greedyMove(g, random))
			continue
		}
		for _, b := range seats {
			b.awaitTurn(g.Ply + 1)
		}
	}
}

// greedyMove takes a piece whenever it can, which keeps games short.
func greedyMove(g api.Game, random *rand.Rand) string {
	moves := slices.DeleteFunc(slices.Clone(g.LegalMoves), func(move string) bool { return !strings.Contains(move, "x") })
	if len(moves) == 0 {
		moves = g.LegalMoves
	}
	return moves[random.IntN(len(moves))]
}

func seeded(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 0)) }
