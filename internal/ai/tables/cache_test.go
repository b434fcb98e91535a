package tables

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/mill-game/mill/internal/ai/tables/tablefile"
)

func TestCacheForgetsTheOldestBlocks(t *testing.T) {
	const extra = 10
	var c cache
	places, block := make([]cached, cacheBlocks+extra), new(tablefile.Block)
	for i := range places {
		c.add(&places[i], block)
	}
	for i := range places {
		if kept := places[i].Load() != nil; kept != (i >= extra) {
			t.Fatalf("block %d is kept: %t", i, kept)
		}
	}
}

func TestCacheEmptiesOnlyWhenIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c cache
		var place cached
		c.add(&place, new(tablefile.Block))
		for _, used := range []bool{true, true, false} {
			time.Sleep(cacheIdle + time.Second)
			if used {
				c.markUsed()
			}
			c.emptyIfIdle()
			if kept := place.Load() != nil; kept != used {
				t.Fatalf("used: %t, but kept: %t", used, kept)
			}
		}
	})
}
