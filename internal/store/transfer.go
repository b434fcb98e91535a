package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
)

// Transferred is a table that has arrived whole.
type Transferred struct {
	Table string
	Rows  int64
}

// Transfer copies a SQLite database that no server is using into an empty
// PostgreSQL, and compares the two. Only then does it commit, so a failure
// leaves the target empty. It finds the tables in the database itself.
func Transfer(ctx context.Context, sqlitePath, databaseURL string) ([]Transferred, error) {
	config, err := parsePostgresURL(databaseURL)
	if err != nil {
		return nil, err
	}
	target, err := pgx.ConnectConfig(ctx, config.patient)
	if err != nil {
		return nil, config.cannotOpen(err)
	}
	defer target.Close(ctx)

	source, err := openUpToDate(ctx, sqlitePath)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	// One snapshot, since a subcommand can write even while no server runs.
	snapshot, err := source.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = snapshot.Rollback() }() // it has only read
	tables, err := sqliteTables(&conn{dialect: sqliteDialect, ctx: ctx, runner: snapshot})
	if err != nil {
		return nil, failed("list the tables", err)
	}

	if err := refuseOccupied(ctx, target, tables); err != nil {
		return nil, err
	}
	if err := migratePostgres(ctx, config.patient); err != nil {
		return nil, config.cannotOpen(err)
	}
	return fill(ctx, target, snapshot, tables)
}

// openUpToDate migrates a SQLite database as a server would, and opens it for reading.
func openUpToDate(ctx context.Context, path string) (*sql.DB, error) {
	s, err := OpenSQLite(ctx, path)
	if err != nil {
		return nil, err
	}
	if err := s.Close(); err != nil {
		return nil, err
	}
	return openSQLiteFile(path, readOnly)
}

// sqliteTables returns the tables, each after those that it refers to.
func sqliteTables(c *conn) (ordered []table, _ error) {
	seen := map[string]bool{}
	var add func(query string, args ...any) error
	add = func(query string, args ...any) error {
		names, err := all(c, scanValue[string], query, args...)
		if err != nil {
			return err
		}
		for _, name := range names {
			if seen[name] {
				continue
			}
			seen[name] = true
			if err := add(`SELECT "table" FROM pragma_foreign_key_list($1)`, name); err != nil {
				return err
			}
			columns, err := all(c, scanValue[string], `SELECT name FROM pragma_table_info($1)`, name)
			if err != nil {
				return err
			}
			ordered = append(ordered, table{name, columns})
		}
		return nil
	}
	err := add(`SELECT name FROM sqlite_schema
		WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name <> 'goose_db_version' ORDER BY name`)
	return ordered, err
}

// refuseOccupied accepts a database without tables, or with Mill's and no
// player, as a failed transfer or a server's first start leaves it. All that is
// worth keeping belongs to some player.
func refuseOccupied(ctx context.Context, target *pgx.Conn, ours []table) error {
	var present []string
	var served, played bool
	err := target.QueryRow(ctx, `
		SELECT ARRAY(SELECT tablename::text FROM pg_tables WHERE schemaname = current_schema() AND tablename <> 'goose_db_version'),
			EXISTS (SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND application_name = $1)`,
		listenerName).Scan(&present, &served)
	if err == nil && slices.Contains(present, "players") {
		err = target.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM players)`).Scan(&played)
	}
	foreign := slices.DeleteFunc(present, func(name string) bool {
		return slices.ContainsFunc(ours, func(t table) bool { return t.name == name })
	})
	switch {
	case err != nil:
		return failed("look at the target", err)
	case len(foreign) > 0:
		return fmt.Errorf("the PostgreSQL database is not empty: it has the table %q. Create a new one for Mill", slices.Min(foreign))
	case played:
		return errors.New("the PostgreSQL database is not empty: it already has players. Create a new one")
	case served:
		return errors.New("a server is running on the PostgreSQL database: stop it first")
	}
	return nil
}

func fill(ctx context.Context, target *pgx.Conn, source *sql.Tx, tables []table) (arrived []Transferred, err error) {
	names := make([]string, len(tables))
	for i, t := range tables {
		names[i] = quoted(t.name)
	}
	everyTable := strings.Join(names, ", ")

	err = pgx.BeginFunc(ctx, target, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `LOCK TABLE `+everyTable); err != nil {
			return err
		}
		// Someone may have come since the first look.
		if err := refuseOccupied(ctx, tx.Conn(), tables); err != nil {
			return err
		}
		// The rows that migrations insert give way to the source's.
		if _, err := tx.Exec(ctx, `TRUNCATE `+everyTable); err != nil {
			return err
		}
		for _, t := range tables {
			if err := t.copy(ctx, source, tx); err != nil {
				return fmt.Errorf("cannot copy the table %s: %w", t.name, err)
			}
		}
		for _, t := range tables {
			rows, err := t.compare(ctx, source, tx)
			if err != nil {
				return fmt.Errorf("the table %s did not arrive whole: %w", t.name, err)
			}
			arrived = append(arrived, Transferred{t.name, rows})
		}
		_, err := tx.Exec(ctx, `ANALYZE `+everyTable)
		return err
	})
	if err != nil {
		return nil, err
	}
	return arrived, nil
}
