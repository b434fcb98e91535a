package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/mill-game/mill/internal/ai/solve"
)

func runSolve(ctx context.Context, c solveCmd, dir string) (string, error) {
	var out strings.Builder
	err := c.run(ctx, dir, solve.FreeRoom, &out)
	return out.String(), err
}

func TestSolveGoesOnWhereItStopped(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data", "tables")
	for _, step := range []struct {
		cmd  solveCmd
		want []string
	}{
		{solveCmd{Board: 6, MaxPieces: 4}, []string{"Files to write: 3.", "of memory", "up to 4 pieces a side"}},
		{solveCmd{Board: 6, Verify: true, Sample: 90}, []string{"Checked 90 positions in 3 files"}},
		{solveCmd{Board: 6}, []string{"Files to write: 18.", "which is a draw for White"}},
		{solveCmd{Board: 6}, []string{"Nothing is left to solve", "which is a draw for White"}},
	} {
		out, err := runSolve(t.Context(), step.cmd, dir)
		for _, want := range step.want {
			if err != nil || !strings.Contains(out, want) {
				t.Fatalf("%+v: got %q and %v, want %q", step.cmd, out, err, want)
			}
		}
	}
}

func TestVerifyNamesADamagedFile(t *testing.T) {
	dir := t.TempDir()
	if _, err := runSolve(t.Context(), solveCmd{Board: 6, MaxPieces: 4}, dir); err != nil {
		t.Fatal(err)
	}
	const name = "6-moving-4v3.mill"
	if err := os.Truncate(filepath.Join(dir, name), 100); err != nil {
		t.Fatal(err)
	}
	if _, err := runSolve(t.Context(), solveCmd{Board: 6, Verify: true, Sample: 10}, dir); err == nil || !strings.Contains(err.Error(), name) {
		t.Errorf("got %v, want an error that names %s", err, name)
	}
}

func TestSolveRefusesBadRequests(t *testing.T) {
	for want, cmd := range map[string]solveCmd{
		"choose 6, 9 or 12":                  {Board: 7},
		"from 3 to 9 pieces a side, not 10":  {Board: 9, MaxPieces: 10},
		"from 3 to 12 pieces a side, not 2":  {Board: 12, MaxPieces: 2},
		"cannot solve on -1 cores":           {Board: 6, Cores: -1},
		"--sample needs --verify":            {Board: 6, Sample: 5},
		"--sample cannot be negative":        {Board: 6, Verify: true, Sample: -5},
		"no tables of the 6 board to verify": {Board: 6, Verify: true},
	} {
		if _, err := runSolve(t.Context(), cmd, t.TempDir()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", cmd, err, want)
		}
	}
}

func TestSolveRefusesWhatCannotFit(t *testing.T) {
	const small, ample = 1e9, 1e12
	for want, room := range map[string]solve.Room{
		"of memory, and 1.0 GB is free": {Memory: small, Disk: ample},
		"of disk, and 1.0 GB is free":   {Memory: ample, Disk: small},
	} {
		dir := t.TempDir()
		cmd := solveCmd{Board: 9}
		err := cmd.run(t.Context(), dir, func(string) solve.Room { return room }, new(strings.Builder))
		if files, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), want) || len(files) > 0 {
			t.Errorf("got %v and %d files, want %q and none", err, len(files), want)
		}
	}
}

func TestTimeLeft(t *testing.T) {
	if got, want := timeLeft(time.Minute, 0.25), "about 3m0s left"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
