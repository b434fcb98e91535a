package store

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"

	"github.com/mill-game/mill/migrations"
)

// schema is the migrations of one dialect, bound to a database.
type schema struct {
	db       *sql.DB
	provider *goose.Provider
}

func newSchema(db *sql.DB, dialect goose.Dialect, folder string, options ...goose.ProviderOption) (schema, error) {
	files, err := fs.Sub(migrations.Files, folder)
	if err != nil {
		return schema{}, err
	}
	provider, err := goose.NewProvider(dialect, db, files, options...)
	return schema{db, provider}, err
}

// refuseNewer fails if a later release has migrated the database. It only reads.
// hasVersions is a query that counts the tables named goose_db_version.
func (s schema) refuseNewer(ctx context.Context, hasVersions string) error {
	var tables, stored int64
	if err := s.db.QueryRowContext(ctx, hasVersions).Scan(&tables); err != nil || tables == 0 {
		return err
	}
	if err := s.db.QueryRowContext(ctx, `SELECT COALESCE(MAX(version_id), 0) FROM goose_db_version`).Scan(&stored); err != nil {
		return err
	}
	sources := s.provider.ListSources()
	if known := sources[len(sources)-1].Version; stored > known {
		return fmt.Errorf("it was written by a newer version of Mill (schema %d; this one knows %d): upgrade, or restore an older backup",
			stored, known)
	}
	return nil
}

func (s schema) migrate(ctx context.Context) error {
	_, err := s.provider.Up(ctx)
	return err
}
