//go:build !amd64 || purego

package index

func (s *Scratch) sendTile() { s.sendTilePortably() }
