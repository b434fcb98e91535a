package index

import (
	"math/bits"
	"sync"

	"github.com/mill-game/mill/internal/game"
)

const (
	ringStates = 1 << game.RingSize
	ringMask   = ringStates - 1
	// turns counts the symmetries that leave the rings in their places.
	turns = game.Symmetries / 2
	// notLeast marks a middle ring that a symmetry of its shell makes smaller.
	notLeast = 255
)

// Pack reorders a set of points so that the middle ring is the lowest byte.
// The two bytes above it are the shell: the outer and the inner ring.
func Pack(b *game.Board, set game.Bitboard) uint32 {
	if b.Rings() == 2 {
		return uint32(set) << game.RingSize
	}
	return swapLowBytes(uint32(set))
}

// Unpack is the inverse of Pack.
func Unpack(b *game.Board, set uint32) game.Bitboard {
	if b.Rings() == 2 {
		return game.Bitboard(set >> game.RingSize)
	}
	return game.Bitboard(swapLowBytes(set))
}

func swapLowBytes(set uint32) uint32 { return set&^0xffff | uint32(bits.ReverseBytes16(uint16(set))) }

// symmetries sorts one side's pieces into classes. A class is named by its
// least member, so the shell alone mostly decides which symmetry leads there.
type symmetries struct {
	ring    [turns][ringStates]uint8
	shells  [ringStates * ringStates]shell
	classes []shellClass
}

type shell struct {
	class uint16
	ways  uint16 // a bit for each symmetry that maps the shell to the least of its class
}

type shellClass struct {
	least   uint16
	middles *middles
}

// middles tells apart the middle rings that go with one shell.
type middles struct {
	place [ringStates]uint8 // among those with as many pieces, or notLeast
	least [game.RingSize + 1][]uint8
}

var sharedSymmetries = sync.OnceValue(func() *symmetries {
	s := new(symmetries)
	for turn := range s.ring {
		for ring := range ringStates {
			s.ring[turn][ring] = uint8(game.Six.Transform(game.Bitboard(ring), game.Symmetry(turn)))
		}
	}
	byWays := map[uint16]*middles{}
	for set := range s.shells {
		least, ways := s.leastShell(uint16(set))
		if int(least) < set {
			s.shells[set] = shell{s.shells[least].class, ways}
			continue
		}
		if byWays[ways] == nil {
			byWays[ways] = s.newMiddles(ways)
		}
		s.shells[set] = shell{uint16(len(s.classes)), ways}
		s.classes = append(s.classes, shellClass{least, byWays[ways]})
	}
	return s
})

func (s *symmetries) shellImage(set uint16, symmetry int) uint16 {
	ring := &s.ring[symmetry&(turns-1)]
	image := uint16(ring[set>>game.RingSize])<<game.RingSize | uint16(ring[uint8(set)])
	return bits.RotateLeft16(image, symmetry&turns)
}

func (s *symmetries) image(set uint32, symmetry int) uint32 {
	shell := s.shellImage(uint16(set>>game.RingSize), symmetry)
	return uint32(shell)<<game.RingSize | uint32(s.ring[symmetry&(turns-1)][uint8(set)])
}

func (s *symmetries) leastShell(set uint16) (least, ways uint16) {
	least = set
	for symmetry := range game.Symmetries {
		switch image := s.shellImage(set, symmetry); {
		case image < least:
			least, ways = image, 1<<symmetry
		case image == least:
			ways |= 1 << symmetry
		}
	}
	return least, ways
}

// newMiddles serves a shell that the given symmetries leave as it is.
func (s *symmetries) newMiddles(ways uint16) *middles {
	m := new(middles)
	for ring := range ringStates {
		for rest := ways; rest != 0; rest &= rest - 1 {
			if int(s.ring[bits.TrailingZeros16(rest)%turns][ring]) < ring {
				m.place[ring] = notLeast
			}
		}
		if m.place[ring] != notLeast {
			list := &m.least[bits.OnesCount(uint(ring))]
			m.place[ring] = uint8(len(*list))
			*list = append(*list, uint8(ring))
		}
	}
	return m
}
