package ai

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
)

func TestACallerWhoGivesUpLeavesNoPlaceTaken(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const capacity = 2
		l := newLane(t.Context(), capacity) // no worker serves it
		for range capacity + 1 {
			ctx, giveUp := context.WithCancel(t.Context())
			outcome := make(chan error)
			go func() { outcome <- l.do(ctx, func(context.Context, *Engine) {}) }()
			synctest.Wait()
			giveUp()
			if err := <-outcome; !errors.Is(err, context.Canceled) {
				t.Fatalf("got %v", err)
			}
		}
	})
}
