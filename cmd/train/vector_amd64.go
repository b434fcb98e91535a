//go:build !purego

package main

import "golang.org/x/sys/cpu"

func addScaled(sum, v *vector, factor float32) {
	if cpu.X86.HasFMA {
		addScaledFMA(sum, v, factor)
	} else {
		addScaledPortable(sum, v, factor)
	}
}

func dot(a, b *vector) float32 {
	if cpu.X86.HasFMA {
		return dotFMA(a, b)
	}
	return dotPortable(a, b)
}

func gate(v, by *vector) {
	if cpu.X86.HasAVX {
		gateAVX(v, by)
	} else {
		gatePortable(v, by)
	}
}

//go:noescape
func addScaledFMA(sum, v *vector, factor float32)

//go:noescape
func dotFMA(a, b *vector) float32

//go:noescape
func gateAVX(v, by *vector)
