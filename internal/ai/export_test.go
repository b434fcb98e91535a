package ai

import (
	"context"
	"log/slog"

	"github.com/mill-game/mill/internal/game"
)

const StudyQueue, StudiesPerWorker = studyQueue, studiesPerWorker

func (e *Engine) ChooseAndTell(ctx context.Context, t Turn) (m game.Move, isRandom bool) {
	return e.choose(ctx, t)
}

// NewPoolWithPause returns a pool of one worker a lane, whose live searches call pause.
func NewPoolWithPause(log *slog.Logger, pause func()) *Pool { return newPool(1, nil, log, pause) }
