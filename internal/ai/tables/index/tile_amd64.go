//go:build !purego

package index

import "golang.org/x/sys/cpu"

var useAssembly = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

func (s *Scratch) sendTile() {
	if useAssembly {
		sendTileAVX2(s, &pickSet)
	} else {
		s.sendTilePortably()
	}
}

//go:noescape
func sendTileAVX2(s *Scratch, pickSet *[256][16]byte)

// pickSet holds, for each byte, the shuffle that packs the chosen ones of eight bytes into 16-bit numbers.
var pickSet = func() (shuffles [256][16]byte) {
	const zero = 0x80
	for chosen := range shuffles {
		shuffle := shuffles[chosen][:0]
		for i := range byte(8) {
			if chosen>>i&1 != 0 {
				shuffle = append(shuffle, i, zero)
			}
		}
	}
	return shuffles
}()
