package solve

import (
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	"github.com/shirou/gopsutil/v4/disk"
	"github.com/shirou/gopsutil/v4/mem"

	"github.com/mill-game/mill/internal/ai/tables/tablefile"
)

// Room is an amount of memory and of disk, in bytes.
type Room struct{ Memory, Disk uint64 }

// Bits for each position.
const (
	// solvingBits is an entry and the eight planes of a side.
	solvingBits = 16
	// outcomeBits is a won and a lost plane.
	outcomeBits = 2
	// passingBits is what the largest table of a step needs for a moment: the
	// outcomes that it loads, and those on their way from one layout to the other.
	passingBits = 4 * outcomeBits

	// What the files of the large tables come to, rounded up.
	movingFileBits  = 1.4
	placingFileBits = 0.7
)

const (
	// spareMemory covers the geometry, and leaves the garbage collector some air.
	spareMemory  = 256 << 20
	workerMemory = 32 << 20
)

// Needs estimates the peak of memory, and the disk that the new files take.
func (p *Plan) Needs() (needs Room) {
	var peakBits, fileBits float64
	for _, part := range p.steps {
		all, largest := count(part)
		if part.Placing() {
			// The layer after this one dwindles as this one grows, but it is a little larger.
			if next := (tablefile.Part{Board: part.Board, Ply: part.Ply + 1}); next.Placing() {
				all, largest = count(next)
			}
			peakBits = max(peakBits, outcomeBits*all+passingBits*largest)
		} else {
			peakBits = max(peakBits, solvingBits*all+passingBits*largest)
		}
	}
	for _, part := range p.missing {
		if all, _ := count(part); part.Placing() {
			fileBits += placingFileBits * all
		} else {
			fileBits += movingFileBits * all
		}
	}
	return Room{uint64(peakBits/8) + spareMemory + uint64(p.job.Workers)*workerMemory, uint64(fileBits / 8)}
}

func count(part tablefile.Part) (all, largest float64) {
	for _, t := range part.Tables() {
		all, largest = all+positions(t.Shape), max(largest, positions(t.Shape))
	}
	return all, largest
}

// FreeRoom returns the memory that this process can have, and the free disk
// under dir, which need not exist yet. What the system does not tell counts as endless.
func FreeRoom(dir string) Room {
	free := Room{math.MaxUint64, math.MaxUint64}
	if memory, err := mem.VirtualMemory(); err == nil {
		free.Memory = memory.Available
	}
	if limit, err := memlimit.FromCgroup(); err == nil {
		free.Memory = min(free.Memory, limit)
	}
	for _, err := os.Stat(dir); err != nil && dir != filepath.Dir(dir); _, err = os.Stat(dir) {
		dir = filepath.Dir(dir)
	}
	if usage, err := disk.Usage(dir); err == nil {
		free.Disk = usage.Free
	}
	return free
}

// Holds says which of the needs does not fit.
func (r Room) Holds(needs Room) error {
	switch {
	case needs.Memory > r.Memory:
		return fmt.Errorf("solving needs %s of memory, and %s is free", humanize.Bytes(needs.Memory), humanize.Bytes(r.Memory))
	case needs.Disk > r.Disk:
		return fmt.Errorf("the tables need %s of disk, and %s is free", humanize.Bytes(needs.Disk), humanize.Bytes(r.Disk))
	}
	return nil
}
