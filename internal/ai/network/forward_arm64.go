//go:build !purego

package network

// forward is forwardPortable without bounds checks, in NEON, which every arm64
// processor has. It needs at least one chosen row.
//
//go:noescape
func forward(rows []Row, chosen []uint16, head *Head) int32
