//go:build !purego

package network

import "golang.org/x/sys/cpu"

func forward(rows []Row, chosen []uint16, head *Head) int32 {
	if cpu.X86.HasAVX2 {
		return forwardAVX2(rows, chosen, head)
	}
	return forwardPortable(rows, chosen, head)
}

// forwardAVX2 is forwardPortable without bounds checks. It needs at least one chosen row.
//
//go:noescape
func forwardAVX2(rows []Row, chosen []uint16, head *Head) int32
