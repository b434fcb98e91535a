package ai

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync/atomic"
	"time"
)

var (
	// ErrBusy means that the queue is full. Trying again later may work.
	ErrBusy = errors.New("the computer has too much to think about: try again shortly")
	// ErrClosed means that the pool has been closed.
	ErrClosed = errors.New("the computer is shutting down")
)

// idleTime is how long a worker with nothing to do keeps its search memory.
const idleTime = 30 * time.Second

// panicError is a panic that a worker survived.
type panicError struct {
	value any
	stack []byte
}

func (e *panicError) Error() string { return fmt.Sprintf("the search panicked: %v", e.value) }

// task is one piece of work in a lane.
type task struct {
	ctx  context.Context
	work func(context.Context, *Engine)
	done chan error
}

// lane is a bounded queue, served in order by workers of its own. The queue is
// the callers who wait to send, so one who gives up leaves nothing behind in it.
type lane struct {
	closing       context.Context
	queue         chan *task
	capacity      int32
	waiting, busy atomic.Int32
}

func newLane(closing context.Context, capacity int32) *lane {
	return &lane{closing: closing, queue: make(chan *task), capacity: capacity}
}

// do has a worker run work. Once it returns, work is not running and never will.
func (l *lane) do(ctx context.Context, work func(context.Context, *Engine)) error {
	if l.closing.Err() != nil {
		return ErrClosed
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	both, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(l.closing, cancel)()

	t := &task{ctx: both, work: work, done: make(chan error, 1)}
	if l.waiting.Add(1) > l.capacity {
		l.waiting.Add(-1)
		return ErrBusy
	}
	var err error
	select {
	case l.queue <- t:
		err = <-t.done
	case <-both.Done():
		l.waiting.Add(-1)
	}
	switch {
	case err != nil || both.Err() == nil:
		return err
	case ctx.Err() != nil:
		return ctx.Err()
	}
	return ErrClosed
}

// serve is the life of one worker.
func (l *lane) serve(e *Engine) {
	idle := time.NewTimer(idleTime)
	defer idle.Stop()
	for {
		select {
		case t := <-l.queue:
			l.waiting.Add(-1)
			t.done <- l.run(t, e)
			idle.Reset(idleTime)
		case <-idle.C:
			if e.searcher != nil {
				e.searcher = nil
				// An idle process makes no garbage, so nothing else would start a collection for minutes.
				debug.FreeOSMemory()
			}
		case <-l.closing.Done():
			return
		}
	}
}

func (l *lane) run(t *task, e *Engine) (err error) {
	l.busy.Add(1)
	defer func() {
		l.busy.Add(-1)
		if value := recover(); value != nil {
			err = &panicError{value, debug.Stack()}
		}
	}()
	t.work(t.ctx, e)
	return nil
}
