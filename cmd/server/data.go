package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/mill-game/mill/internal/store"
)

func (g *globals) databasePath() string { return filepath.Join(g.Data, "mill.db") }
func (g *globals) tablesDir() string    { return filepath.Join(g.Data, "tables") }
func (g *globals) usesSQLite() bool     { return g.DatabaseURL == "" }

func (g *globals) openStore(ctx context.Context) (*store.Store, error) {
	if g.usesSQLite() {
		return store.OpenSQLite(ctx, g.databasePath())
	}
	return store.OpenPostgres(ctx, g.DatabaseURL)
}

// openExistingStore is for subcommands, where a missing database means a mistyped folder.
func (g *globals) openExistingStore(ctx context.Context) (*store.Store, error) {
	if _, err := os.Stat(g.databasePath()); g.usesSQLite() && errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("there is no database in %s: name the server's folder with --data", g.Data)
	}
	return g.openStore(ctx)
}

// claimDataFolder makes sure that the folder can be written, and keeps a second
// server off its SQLite database until release is called.
func (g *globals) claimDataFolder() (release func() error, err error) {
	if err := probeFolder(g.Data); err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err
		}
		return nil, fmt.Errorf("cannot write to the data folder %s (%w): let this user write there, or choose another with --data", g.Data, err)
	}
	if !g.usesSQLite() {
		return func() error { return nil }, nil
	}
	// SQLite would quietly open a database that it cannot write, such as one that root restored.
	if file, err := os.OpenFile(g.databasePath(), os.O_RDWR, 0); err == nil {
		_ = file.Close() // nothing was written
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot write to the database (%w): let this user write there, with chown", err)
	}
	lock := flock.New(filepath.Join(g.Data, "mill.lock"))
	if locked, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock the data folder (%w): let this user write there, or choose another with --data", err)
	} else if !locked {
		return nil, fmt.Errorf("another server is already using the data folder %s: stop it, or choose another with --data", g.Data)
	}
	return lock.Unlock, nil
}

func probeFolder(folder string) error {
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return err
	}
	probe, err := os.CreateTemp(folder, ".probe")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}
