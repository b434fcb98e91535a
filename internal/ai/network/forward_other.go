//go:build !(amd64 || arm64) || purego

package network

func forward(rows []Row, chosen []uint16, head *Head) int32 {
	return forwardPortable(rows, chosen, head)
}
