package game

import (
	"errors"
	"fmt"
)

const (
	// MinPieces is the fewest pieces with which a side plays on.
	MinPieces = 3
	// DrawCounter is the number of plies without a mill that draws the game.
	DrawCounter = 50
)

// Position is a valid state of a game. It is a small value that compares with ==.
type Position struct {
	board   *Board
	pieces  [2]Bitboard
	hand    [2]uint8
	turn    Color
	counter uint8
}

// Start returns the empty board with both hands full.
func (b *Board) Start() Position {
	return Position{board: b, hand: [2]uint8{uint8(b.pieces), uint8(b.pieces)}}
}

// Setup describes a position that has not been checked yet. Arrays are indexed by Color.
type Setup struct {
	Board   *Board
	Pieces  [2]Bitboard
	Hand    [2]int
	Turn    Color
	Counter int
}

// Position checks the setup, and names the first rule that it breaks.
func (s Setup) Position() (Position, error) {
	if err := s.check(); err != nil {
		return Position{}, err
	}
	return Position{
		board:   s.Board,
		pieces:  s.Pieces,
		hand:    [2]uint8{uint8(s.Hand[White]), uint8(s.Hand[Black])},
		turn:    s.Turn,
		counter: uint8(s.Counter),
	}, nil
}

func (s Setup) check() error {
	if s.Pieces[White]&s.Pieces[Black] != 0 || (s.Pieces[White]|s.Pieces[Black])&^s.Board.all != 0 {
		return errors.New("every piece needs a point of its own on the board")
	}
	for _, c := range Colors {
		if s.Hand[c] < 0 {
			return fmt.Errorf("%s's hand cannot be negative", c)
		}
		if onBoard := s.Pieces[c].Count(); s.Hand[c] > s.Board.pieces-onBoard {
			return fmt.Errorf("too many pieces: %s has %d on the board and %d in hand, and this board allows %d in all",
				c, onBoard, s.Hand[c], s.Board.pieces)
		}
	}

	placing := s.Hand != [2]int{}
	mover := s.Turn.Other()
	switch {
	case placing && s.Turn == White && s.Hand[White] != s.Hand[Black]:
		return errors.New("the hands do not fit the side to move: with white to move they must be equal")
	case placing && s.Turn == Black && s.Hand[Black] != s.Hand[White]+1:
		return errors.New("the hands do not fit the side to move: with black to place, black must hold one more than white")
	case s.Counter < 0 || s.Counter > DrawCounter:
		return fmt.Errorf("the counter must be from 0 to %d", DrawCounter)
	case placing && s.Counter > 0:
		return errors.New("the counter must be 0 while pieces are being placed")
	case s.Pieces[mover] == 0 && s.Hand[mover] < s.Board.pieces:
		return fmt.Errorf("%s has just moved, but has no piece on the board", mover)
	case s.Pieces[mover].Count()+s.Hand[mover] < MinPieces:
		return fmt.Errorf("%s has just moved, but had already lost with fewer than three pieces", mover)
	}
	return nil
}

// Setup returns the position's parts, for building a similar one.
func (p Position) Setup() Setup {
	return Setup{p.board, p.pieces, [2]int{p.Hand(White), p.Hand(Black)}, p.turn, p.Counter()}
}

// Board returns the board that the position is on.
func (p Position) Board() *Board { return p.board }

// Turn returns the side to move.
func (p Position) Turn() Color { return p.turn }

// Pieces returns the points that c occupies.
func (p Position) Pieces(c Color) Bitboard { return p.pieces[c&1] }

// Empty returns the free points.
func (p Position) Empty() Bitboard { return p.board.all &^ (p.pieces[White] | p.pieces[Black]) }

// Hand returns how many pieces c has yet to place.
func (p Position) Hand(c Color) int { return int(p.hand[c&1]) }

// Total returns how many pieces c has, board and hand together.
func (p Position) Total(c Color) int { return p.Pieces(c).Count() + p.Hand(c) }

// Counter returns the moving-phase plies since the last mill.
func (p Position) Counter() int { return int(p.counter) }

// Placing reports whether the side to move puts a piece on the board.
func (p Position) Placing() bool { return p.Hand(p.turn) > 0 }

// Flies reports whether c may move a piece to any free point.
func (p Position) Flies(c Color) bool {
	return p.board.flying && p.Hand(c) == 0 && p.Pieces(c).Count() == MinPieces
}
