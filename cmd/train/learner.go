package main

import (
	"math"
	"math/rand/v2"

	"github.com/mill-game/mill/internal/ai/network"
	"github.com/mill-game/mill/internal/ai/search"
	"github.com/mill-game/mill/internal/game"
)

const (
	batchSize = 2048

	// Adam's usual terms.
	momentumDecay = 0.9
	varianceDecay = 0.995
	epsilon       = 1e-8

	// Among clear wins the expectation is flat, so there the logit itself is
	// learned too, weakly. It tells the search which win is nearer.
	clearWin    = 0.9
	logitWeight = 0.01
)

// label is what a position is worth to the side to move.
type label struct {
	expectation float32 // from -1 to 1
	logit       float32
}

type sample struct {
	position game.Position
	label
}

// learner fits one network to the latest samples that it was given.
type learner struct {
	weights, gradient  weights
	momentum, variance weights
	steps              int

	samples []sample
	added   int
	memory  int // the most samples kept
}

func newLearner(rows, memory int) *learner {
	return &learner{
		weights: newWeights(rows), gradient: newWeights(rows), momentum: newWeights(rows), variance: newWeights(rows),
		memory: memory,
	}
}

func (l *learner) add(s sample) {
	if len(l.samples) < l.memory {
		l.samples = append(l.samples, s)
	} else {
		l.samples[l.added%l.memory] = s
	}
	l.added++
}

// learn shows the network that many samples, each under a random symmetry, and
// returns the mean squared error of its expectations.
func (l *learner) learn(count int, rate float64, random *rand.Rand) float64 {
	batches, sum := max(count/batchSize, 1), 0.0
	batch := make([]sample, batchSize)
	for range batches {
		// Fetched apart from their use, the samples' cache misses overlap.
		for i := range batch {
			batch[i] = l.samples[random.IntN(len(l.samples))]
		}
		for _, s := range batch {
			s.position = s.position.Transform(game.Symmetry(random.IntN(game.Symmetries)))
			miss := l.backpropagate(s)
			sum += float64(miss * miss)
		}
		l.step(rate)
	}
	return sum / float64(batches*batchSize)
}

// backpropagate adds one sample's gradient, and returns how far off the network was.
// That miss is also the slope of the log loss, if wins and losses are ordered outcomes of one logit.
func (l *learner) backpropagate(s sample) (miss float32) {
	var in network.Inputs
	in.Set(s.position)
	rows, h := l.weights.rows(), l.weights.head(in.Head)

	var first vector
	for _, r := range in.Rows() {
		addScaled(&first, &rows[r], 1)
	}
	gate(&first, &first)
	var hidden [network.HeadWidth]float32
	logit := *h.outputBias
	for j := range hidden {
		hidden[j] = max(dot(&first, &h.hidden[j])+h.hiddenBias[j], 0)
		logit += hidden[j] * h.output[j]
	}

	miss = float32(search.Score(logit*float32(search.Logit)).Expectation()) - s.expectation
	slope := miss
	if s.expectation > clearWin || s.expectation < -clearWin {
		slope += logitWeight * (logit - s.logit)
	}

	rowGradients, g := l.gradient.rows(), l.gradient.head(in.Head)
	*g.outputBias += slope
	var firstSlope vector
	for j, activity := range hidden {
		if activity == 0 {
			continue
		}
		hiddenSlope := slope * h.output[j]
		g.output[j] += slope * activity
		g.hiddenBias[j] += hiddenSlope
		addScaled(&g.hidden[j], &first, hiddenSlope)
		addScaled(&firstSlope, &h.hidden[j], hiddenSlope)
	}
	gate(&firstSlope, &first)
	for _, r := range in.Rows() {
		addScaled(&rowGradients[r], &firstSlope, 1)
	}
	return miss
}

// step moves the weights against the gathered gradient, by Adam's rule.
func (l *learner) step(rate float64) {
	l.steps++
	n := float64(l.steps)
	stride := float32(rate * math.Sqrt(1-math.Pow(varianceDecay, n)) / (1 - math.Pow(momentumDecay, n)))
	for k := range l.weights {
		w, g, m, v := &l.weights[k], &l.gradient[k], &l.momentum[k], &l.variance[k]
		for i, slope := range g {
			if slope == 0 {
				continue // or idle weights would decay into slow denormal numbers
			}
			m[i] = momentumDecay*m[i] + (1-momentumDecay)*slope
			v[i] = varianceDecay*v[i] + (1-varianceDecay)*slope*slope
			w[i] -= stride * m[i] / (float32(math.Sqrt(float64(v[i]))) + epsilon)
		}
	}
	clear(l.gradient)
}
