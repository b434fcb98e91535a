package main

import "github.com/mill-game/mill/internal/ai/network"

// vector is one value for each unit of the first layer.
type vector [network.Width]float32

// addScaledPortable adds factor times v to sum.
func addScaledPortable(sum, v *vector, factor float32) {
	for i := range sum {
		sum[i] += factor * v[i]
	}
}

func dotPortable(a, b *vector) (sum float32) {
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

// gatePortable clears the units of v at which by is not positive.
func gatePortable(v, by *vector) {
	for i := range v {
		if by[i] <= 0 {
			v[i] = 0
		}
	}
}
