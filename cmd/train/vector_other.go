//go:build !amd64 || purego

package main

func addScaled(sum, v *vector, factor float32) { addScaledPortable(sum, v, factor) }
func dot(a, b *vector) float32                 { return dotPortable(a, b) }
func gate(v, by *vector)                       { gatePortable(v, by) }
