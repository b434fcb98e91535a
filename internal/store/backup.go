package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// BackUp writes a consistent copy of a SQLite database, which may be in use.
// The copy appears whole or not at all, and may replace an earlier backup.
func BackUp(ctx context.Context, database, target string) error {
	if _, err := os.Stat(database); err != nil {
		return fmt.Errorf("there is no database to back up: %w", err)
	}
	if err := checkReplaceable(target, database); err != nil {
		return err
	}

	partial, err := os.CreateTemp(filepath.Dir(target), filepath.Base(target)+".*.partial")
	if err != nil {
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	defer os.Remove(partial.Name())
	db, err := openSQLiteFile(database, readOnly)
	if err == nil {
		_, err = db.ExecContext(ctx, `VACUUM INTO $1`, partial.Name())
		err = errors.Join(err, db.Close())
	}
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return fmt.Errorf("cannot write the backup: %w", err)
	}
	return os.Rename(partial.Name(), target)
}

func checkReplaceable(target, database string) error {
	const magic = "SQLite format 3\x00"
	old, err := os.Open(target)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer old.Close()

	if sameFile(target, database) {
		return fmt.Errorf("%s is the live database: name another file", target)
	}
	header, err := io.ReadAll(io.LimitReader(old, int64(len(magic))))
	// An empty file is fair game, except beside the database: its lock and its journal can be empty.
	spare := len(header) == 0 && !sameFile(filepath.Dir(target), filepath.Dir(database))
	if err != nil || !spare && string(header) != magic {
		return fmt.Errorf("%s exists and is not an earlier backup: name another file", target)
	}
	return nil
}

func sameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
