package main

import (
	"math"
	"math/rand/v2"

	"github.com/mill-game/mill/internal/ai/network"
)

// weights is a network.Network in floating point, or the gradient of one. It
// is all vectors, so that the optimiser need not know what they mean.
type weights []vector

// headVectors is the size of a head: one vector for each hidden unit, and one of small parts.
const headVectors = network.HeadWidth + 1

// head is a view of one head's weights.
type head struct {
	hidden             []vector
	hiddenBias, output []float32
	outputBias         *float32
}

func newWeights(rows int) weights { return make(weights, network.Heads*headVectors+rows) }

func (w weights) rows() []vector { return w[network.Heads*headVectors:] }

func (w weights) head(i int) head {
	const n = network.HeadWidth
	small := &w[i*headVectors+n]
	return head{w[i*headVectors:][:n], small[:n], small[n : 2*n], &small[2*n]}
}

// randomise sets the weights from which learning starts. The heads start alike,
// so that they ask the same of the first layer.
func (w weights) randomise(random *rand.Rand) {
	const rowSpread, hiddenSpread, outputSpread = 0.05, 0.12, 0.3
	fill := func(values []float32, spread float64) {
		for i := range values {
			values[i] = float32(random.NormFloat64() * spread)
		}
	}
	for i := range w.rows() {
		fill(w.rows()[i][:], rowSpread)
	}
	first := w.head(0)
	for j := range first.hidden {
		fill(first.hidden[j][:], hiddenSpread)
	}
	fill(first.output, outputSpread)
	for i := 1; i < network.Heads; i++ {
		copy(w[i*headVectors:], w[:headVectors])
	}
}

// store rounds the weights into n.
func (w weights) store(n *network.Network) {
	w.pair(n,
		func(weight *float32, stored *int16, scale float32) {
			*stored = int16(rounded(*weight*scale, math.MaxInt16))
		},
		func(weight *float32, stored *int32, scale float32) {
			*stored = int32(rounded(*weight*scale, math.MaxInt32))
		})
}

// load takes the weights of n.
func (w weights) load(n *network.Network) {
	w.pair(n,
		func(weight *float32, stored *int16, scale float32) { *weight = float32(*stored) / scale },
		func(weight *float32, stored *int32, scale float32) { *weight = float32(*stored) / scale })
}

func rounded(value float32, limit float64) float64 {
	return min(max(math.Round(float64(value)), -limit), limit)
}

// pair visits each weight together with its place in n.
func (w weights) pair(n *network.Network, narrow func(*float32, *int16, float32), wide func(*float32, *int32, float32)) {
	for r := range n.Rows {
		for i := range network.Width {
			narrow(&w.rows()[r][i], &n.Rows[r][i], network.RowScale)
		}
	}
	for k := range n.Heads {
		h, stored := w.head(k), &n.Heads[k]
		for j := range network.HeadWidth {
			for i := range network.Width {
				narrow(&h.hidden[j][i], &stored.Hidden[i/2][j][i%2], network.HiddenScale)
			}
			wide(&h.hiddenBias[j], &stored.HiddenBias[j], network.SumScale)
			wide(&h.output[j], &stored.Output[j], network.OutputScale)
		}
		wide(h.outputBias, &stored.OutputBias, network.SumScale)
	}
}
