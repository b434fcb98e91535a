package browser

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// In the first two, White closes the top line on g7, and Black's mill on the sixth rank is safe.
const (
	millToPlace = "9 WW./BBB/.W./B.W..W/.B./W../B.. w 2 2 0"
	millToSlide = "9 WW./BBB/.W./B.W..W/.B./W../B.. w 0 0 12"
	winInOne    = "9 WW./BB./.../.....W/.../.../B.. w 0 0 0"
	// millToSuffer lets Black close a mill on f6, unless White goes there.
	millToSuffer = "9 W../BB./.../....../.../.../..W w 7 7 0"
)

func (b *tab) expectMarked(selector, want string) {
	b.t.Helper()
	b.waitUntil(`[...document.querySelectorAll(%s)].map((each) => each.dataset.point).sort().join(" ") === %s`, selector, want)
}

func TestTheBoardGuidesATurn(t *testing.T) {
	t.Parallel()
	b, _ := visit(t, device{language: "ru"})
	b.startGame(body{"opponent": "local", "position": millToSlide})
	b.see("Без мельницы", "12/50")

	b.tap("d5")
	b.expectMarked("[data-mark=target]", "c5 e5")
	b.tap("g1")
	b.see("Фишка ходит по линии на соседний пункт.")
	b.tap("g4")
	b.expectMarked("[data-mark=selected]", "g4")
	b.expectMarked("[data-mark=target]", "f4 g1 g7")

	b.tap("g7")
	b.expectStatus("МЕЛЬНИЦА! ЗАБЕРИТЕ ФИШКУ")
	b.expectMarked("[data-mark=takeable]", "a1 a4 d3")
	b.waitFor(".mills path")
	b.tap("d6")
	b.see("Эту фишку забрать нельзя: она в мельнице.")

	b.tap("d3")
	b.expectText("[data-total=black]", "5")
	b.see("0/50")
	b.reload()
	b.expectMarked("[data-last]", "g4 g7")
	b.expectMarked("[data-captured]", "d3")

	b.startGame(body{"position": winInOne})
	b.expectStatus("ЛЕТИТЕ НА ЛЮБОЙ ПУНКТ")
}

func TestTheLastCaptureStaysMarked(t *testing.T) {
	t.Parallel()
	b, _ := visit(t, device{})
	b.startGame(body{"opponent": "local", "position": millToPlace})
	b.play("g7xd3")
	b.play("g1")
	b.expectMarked("[data-last]", "g1")
	b.expectMarked("[data-captured]", "d3")
}

func TestADoubleClickMakesOneMove(t *testing.T) {
	t.Parallel()
	b, _ := visit(t, device{})
	b.startGame(body{"opponent": "local", "position": millToPlace})
	b.play("g7xd3")
	at := b.locate(point("d3") + "[data-open]")
	b.do(chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(2)))
	b.play("g1")
	b.expectMoves("g7xd3", "g1")
}

func TestThePieceThatHasJustMovedCanBeTappedAtOnce(t *testing.T) {
	t.Parallel()
	b, _ := visit(t, device{})
	b.startGame(body{"level": "easy", "position": "6 W.W/.../..../B.B/W.B w 0 0 0"}).play("a5-c5")
	b.awaitTurn(2)
	at := b.locate(point("c5") + "[data-movable]")
	b.do(chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(2)))
	b.waitFor("[data-mark=target]")
}

func TestTheComputersMoveAndCaptureAreTwoSteps(t *testing.T) {
	t.Parallel()
	const followable = 300 // milliseconds
	for name, motion := range map[string]bool{"with motion": true, "with reduced motion": false} {
		t.Run(name, func(t *testing.T) {
			b, _ := visit(t, device{motion: motion})
			b.startGame(body{"level": "easy", "position": millToSuffer})
			eval[bool](b, `probe.countGlides(), probe.record(() => ["white", "black"].map((color) => document.querySelectorAll(".piece." + color).length).join(":")), true`)
			b.play("d2")
			b.awaitTurn(2)

			var counts []string
			var times []float64
			for _, note := range eval[[]struct {
				Value string  `json:"value"`
				At    float64 `json:"at"`
			}](b, "probe.notes") {
				counts, times = append(counts, note.Value), append(times, note.At)
			}
			if want := []string{"2:2", "3:2", "3:3", "2:3"}; !slices.Equal(counts, want) {
				t.Fatalf("the board showed %v pieces, want %v", counts, want)
			}
			if apart := times[3] - times[2]; apart < followable {
				t.Errorf("the capture came %.0f ms after the move", apart)
			}
			// Two pieces come from the hands, and one leaves the board.
			if got, want := eval[int](b, "probe.glides"), map[bool]int{true: 3}[motion]; got != want {
				t.Errorf("%d pieces glided, want %d", got, want)
			}
			b.waitUntil(`/White places on d2\.Black places on f6\.Mill! The piece on \w\d is taken\./.test(document.querySelector("[role=log]").textContent)`)
		})
	}
}

func TestDragging(t *testing.T) {
	t.Parallel()
	for name, touch := range map[string]bool{"mouse": false, "finger": true} {
		t.Run(name, func(t *testing.T) {
			b, _ := visit(t, device{touch: touch})
			b.startGame(body{"opponent": "local"})
			b.drag("[data-hand=white]", point("d2"))
			b.expectPieces("d2 white")

			b.startGame(body{"opponent": "local", "position": millToSlide})
			b.drag(point("d5"), point("g1"))
			b.see("A piece slides one step along a line.")
			b.waitGone(".dragged")
			b.drag(point("g4"), point("g7"))
			b.click(point("a1") + "[data-mark=takeable]")
			b.awaitTurn(1)
			b.tap("d3")
			b.drag(point("d3")+"[data-mark=selected]", point("e3"))
			b.awaitTurn(2)
			b.expectMoves("g4-g7xa1", "d3-e3")
		})
	}
}

func TestWholeGameByKeyboard(t *testing.T) {
	t.Parallel()
	b, _ := visit(t, device{size: laptop})
	tabTo := func(condition string) {
		t.Helper()
		const mostStops = 20
		for range mostStops {
			if b.keys(kb.Tab); eval[bool](b, "Boolean(document.activeElement."+condition+")") {
				return
			}
		}
		t.Fatalf("Tab never reached an element with %s", condition)
	}
	expectFocus := func(label string) {
		t.Helper()
		b.waitUntil("document.activeElement.ariaLabel === %s", label)
	}

	tabTo(`value === "9"`)
	b.keys(kb.ArrowLeft)
	tabTo(`textContent === "PLAY"`)
	b.keys(kb.Enter)
	b.awaitTurn(0)
	tabTo("dataset.point")
	expectFocus("a5, empty")
	b.keys(kb.ArrowRight + kb.ArrowDown + " ")
	expectFocus("c4, white piece")

	random := seeded(1)
	for ply := 2; ; ply += 2 {
		b.awaitTurn(ply)
		g := b.game()
		if g.Result != nil {
			break
		}
		move := greedyMove(g, random)
		for i := 0; i < len(move); i += len("a1-") {
			b.keys(move[i:i+len("a1")] + kb.Enter)
		}
	}
	b.waitUntil(`document.activeElement.closest(".results")`)
	b.keys(kb.Escape)
	b.waitGone("dialog")
}
