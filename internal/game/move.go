package game

// Move is a whole turn. From is NoPoint when placing, and Take without a mill.
type Move struct {
	From, To, Take Point
}

// MaxMoves bounds the legal moves of any position, so that a buffer of this
// size never grows.
const MaxMoves = 192

// Targets returns where the side to move may put its piece from the given
// point, or from its hand if that is NoPoint.
func (p Position) Targets(from Point) Bitboard {
	if from == NoPoint || p.Flies(p.turn) {
		return p.Empty()
	}
	return p.board.adjacent[from] & p.Empty()
}

// ClosesMill reports whether the side to move completes a line by going from
// one point, or NoPoint for its hand, to another.
func (p Position) ClosesMill(from, to Point) bool {
	return p.board.ClosesMill(p.Pieces(p.turn)&^from.Bit(), to)
}

// Takeable returns the enemy pieces that a mill of the side to move may take.
func (p Position) Takeable() Bitboard { return p.board.Takeable(p.Pieces(p.turn.Other())) }

// Moves returns the legal moves. A finished game has none.
func (p Position) Moves() []Move {
	var buffer [MaxMoves]Move
	return append([]Move(nil), p.AppendMoves(buffer[:0])...)
}

// AppendMoves appends the legal moves to dst. With room for MaxMoves it allocates nothing.
func (p Position) AppendMoves(dst []Move) []Move {
	if p.Total(p.turn) < MinPieces || p.counter >= DrawCounter {
		return dst
	}
	if p.Placing() {
		return p.appendMovesFrom(dst, NoPoint)
	}
	for from := range p.Pieces(p.turn).Points() {
		dst = p.appendMovesFrom(dst, from)
	}
	return dst
}

func (p Position) appendMovesFrom(dst []Move, from Point) []Move {
	for to := range p.Targets(from).Points() {
		if !p.ClosesMill(from, to) {
			dst = append(dst, Move{from, to, NoPoint})
			continue
		}
		for take := range p.Takeable().Points() {
			dst = append(dst, Move{from, to, take})
		}
	}
	return dst
}

// Play returns the position after m, or an *IllegalMove.
func (p Position) Play(m Move) (Position, error) {
	if err := p.check(m); err != nil {
		return p, err
	}
	return p.PlayUnchecked(m), nil
}

// PlayUnchecked returns the position after m, which must be legal: any other
// move gives a position that breaks the rules.
func (p Position) PlayUnchecked(m Move) Position {
	us, them := p.turn&1, p.turn.Other()&1
	p.pieces[us] ^= m.From.Bit() | m.To.Bit()
	p.pieces[them] &^= m.Take.Bit()
	switch {
	case m.From == NoPoint:
		p.hand[us]--
	case m.Take == NoPoint:
		p.counter++
	default:
		p.counter = 0
	}
	p.turn = them
	return p
}
