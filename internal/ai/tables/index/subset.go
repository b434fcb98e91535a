package index

import (
	"math/bits"

	"github.com/mill-game/mill/internal/game"
)

// binomial[n][k] is the number of ways to choose k of n.
var binomial = func() (c [game.MaxPoints + 1][game.MaxPoints + 1]int) {
	for n := range c {
		c[n][0] = 1
		for k := 1; k <= n; k++ {
			c[n][k] = c[n-1][k-1] + c[n-1][k]
		}
	}
	return c
}()

// Subsets lists the numbers below 1<<n that have k bits set, in rising order.
func Subsets(n, k int) []uint32 {
	sets := make([]uint32, binomial[n][k])
	sets[0] = 1<<k - 1
	for i := 1; i < len(sets); i++ {
		last := sets[i-1]
		carried := last + last&-last
		sets[i] = carried | (last^carried)>>(2+bits.TrailingZeros32(last))
	}
	return sets
}

// rankBeside returns the place of set in Subsets, once the points of taken
// have been struck out and the rest numbered anew.
func rankBeside(set, taken uint32) int {
	rank := 0
	for k := 1; set != 0; k, set = k+1, set&(set-1) {
		below := set&-set - 1
		rank += binomial[bits.OnesCount32(below&^taken)][k]
	}
	return rank
}

const (
	// RankerBits is the number of points that each table of a Ranker covers.
	RankerBits = game.MaxPoints / 2
	halfMask   = 1<<RankerBits - 1
)

// Ranker is the inverse of Subsets for one k, as two small tables.
type Ranker struct {
	low, high [1 << RankerBits]uint32
}

// NewRanker returns the Ranker for sets of k points.
func NewRanker(k int) *Ranker {
	r := new(Ranker)
	for half := range uint32(1 << RankerBits) {
		r.low[half] = uint32(rankBeside(half, 0))
		if inLow := k - bits.OnesCount32(half); inLow >= 0 && inLow <= RankerBits {
			r.high[half] = uint32(rankBeside(half<<RankerBits|(1<<inLow-1), 0))
		}
	}
	return r
}

// Rank returns the place of set in Subsets.
func (r *Ranker) Rank(set uint32) uint32 {
	return r.low[set&halfMask] + r.high[set>>RankerBits&halfMask]
}

// Squeeze keeps those bits of set that lie in mask, and closes the gaps.
func Squeeze(set, mask uint32) (squeezed uint32) {
	for set &= mask; set != 0; set &= set - 1 {
		squeezed |= 1 << bits.OnesCount32(mask&(set&-set-1))
	}
	return squeezed
}

// Stretch is the inverse of Squeeze: it deals the low bits of set out over mask.
func Stretch(set, mask uint32) (stretched uint32) {
	for ; set != 0; set, mask = set>>1, mask&(mask-1) {
		stretched |= mask & -mask * (set & 1)
	}
	return stretched
}
