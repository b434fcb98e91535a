//go:build !linux

package solve

// allocate returns a cleared array.
func allocate[T byte | uint64](n int) []T { return make([]T, n) }
