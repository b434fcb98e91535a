package game_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/mill-game/mill/internal/game"
)

func TestBadPositionsNameTheirCause(t *testing.T) {
	for text, cause := range map[string]string{
		"":                                   "six fields",
		"7 .../.../..../.../... w 6 6 0":     "no board for 7",
		"6 .../.../.../.../... w 6 6 0":      "in the shape .../.../..../.../...",
		"6 .../.../..../.../.... w 6 6 0":    "in the shape",
		"6 ................ w 6 6 0":         "in the shape",
		"6 X../.../..../.../... w 6 6 0":     "W, B or a dot",
		"6 .../.../..../.../... x 6 6 0":     "w or b",
		"6 .../.../..../.../... w -1 6 0":    "white's hand",
		"6 .../.../..../.../... w 262 262 0": "too many pieces",
		"6 W../.../..../.../..B w 6 6 0":     "too many pieces",
		"6 W../.../..../.../..B w 4 5 0":     "hands do not fit",
		"6 W../.../..../.../..B b 5 5 0":     "hands do not fit",
		"6 W../.../..../.../..B w 5 5 1":     "0 while",
		"6 WWW/.../..../.../BBB w 0 0 51":    "from 0 to 50",
		"6 W../.../..../.../... w 5 5 0":     "black has just moved, but has no piece",
		"6 WWW/.../..../.../BB. w 0 0 0":     "already lost",
	} {
		if _, err := game.ParsePosition(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: got %v, want an error with %q", text, err, cause)
		}
	}
}

func TestBadMoveTextIsRefused(t *testing.T) {
	for _, text := range []string{"", "d4", "d2-", "-d2", "xd2", "d2x", "d2-d3-d1", "d2xa1xa4", "d2 ", "h9"} {
		if m, err := game.Nine.ParseMove(text); err == nil {
			t.Errorf("%q was read as %v", text, m)
		}
	}
}

func TestIllegalMovesNameTheirViolation(t *testing.T) {
	const placing, moving = "6 WW./BBB/..../.../..B w 2 2 0", "6 WW./BBB/B.../.../WW. w 0 0 0"
	for _, c := range []struct {
		position, move string
		want           game.Violation
	}{
		{placing, "a5-a3", game.WrongPhase},
		{placing, "a5", game.PointTaken},
		{placing, "e5", game.MustTake},
		{placing, "a3xe1", game.NoMill},
		{placing, "e5xa5", game.NotEnemy},
		{placing, "e5xb4", game.PieceInMill},
		{moving, "e5", game.WrongPhase},
		{moving, "b4-b3", game.NotYourPiece},
		{moving, "a5-e5", game.PieceBlocked},
		{moving, "c1-e5", game.NotAdjacent},
		{"6 WW./BBB/B.../.../WW. w 0 0 50", "c5-e5", game.GameOver},
	} {
		p := parse(t, c.position)
		m, err := p.Board().ParseMove(c.move)
		if err != nil {
			t.Fatal(err)
		}
		after, err := p.Play(m)
		if illegal, ok := errors.AsType[*game.IllegalMove](err); !ok || illegal.Violation != c.want || after != p {
			t.Errorf("%s in %s: got %v, want %s", c.move, c.position, err, c.want)
		}
	}
}

func FuzzParsePosition(f *testing.F) {
	for _, b := range game.Boards {
		f.Add(b.Start().String())
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := game.ParsePosition(text)
		if err != nil {
			return
		}
		for _, m := range p.Moves() {
			if next := p.PlayUnchecked(m); parse(t, next.String()) != next {
				t.Fatalf("%v does not round-trip", next)
			}
		}
	})
}
