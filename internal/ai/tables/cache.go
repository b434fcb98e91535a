package tables

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/mill-game/mill/internal/ai/tables/tablefile"
)

const (
	// cacheBlocks holds all the small tables of one board. The garbage
	// collector may let it take twice its 96 MB.
	cacheBlocks = 96 << 20 / tablefile.BlockSize
	// cacheIdle is how long an unused cache is kept, so that a quiet server is small.
	cacheIdle = 2 * time.Minute
)

// cached is the place of one block. A block never changes once it is there, so reading takes no lock.
type cached = atomic.Pointer[tablefile.Block]

// cache bounds the number of unpacked blocks, and forgets the oldest first.
type cache struct {
	used atomic.Bool

	mu       sync.Mutex
	places   []*cached
	oldest   int
	lastUsed time.Time
}

func (c *cache) markUsed() {
	if !c.used.Load() { // a plain store would make the cores fight over the flag
		c.used.Store(true)
	}
}

func (c *cache) add(place *cached, block *tablefile.Block) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !place.CompareAndSwap(nil, block) {
		return
	}
	if len(c.places) < cacheBlocks {
		c.places = append(c.places, place)
		return
	}
	c.places[c.oldest].Store(nil)
	c.places[c.oldest] = place
	c.oldest = (c.oldest + 1) % cacheBlocks
}

func (c *cache) empty() {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, place := range c.places {
		place.Store(nil)
	}
	c.places, c.oldest = nil, 0
}

func (c *cache) emptyIfIdle() {
	c.mu.Lock()
	if c.used.Swap(false) {
		c.lastUsed = time.Now()
	}
	idle := time.Since(c.lastUsed) > cacheIdle
	c.mu.Unlock()
	if idle {
		c.empty()
	}
}
