package store

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// table is a table that both databases have.
type table struct {
	name    string
	columns []string
}

func quoted(name string) string { return pgx.Identifier{name}.Sanitize() }

func (t table) selectAll() string {
	columns := make([]string, len(t.columns))
	for i, column := range t.columns {
		columns[i] = quoted(column)
	}
	return `SELECT ` + strings.Join(columns, ", ") + ` FROM ` + quoted(t.name)
}

// nextRow returns the values of the next row, or nil after the last.
type nextRow func() ([]any, error)

type anyRows interface {
	Next() bool
	Scan(into ...any) error
	Err() error
}

func (t table) reader(rows anyRows) nextRow {
	return func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		values, pointers := make([]any, len(t.columns)), make([]any, len(t.columns))
		for i := range values {
			pointers[i] = &values[i]
		}
		return values, rows.Scan(pointers...)
	}
}

// readSource hands f the rows in SQLite.
func (t table) readSource(ctx context.Context, source *sql.Tx, f func(nextRow) error) error {
	rows, err := source.QueryContext(ctx, t.selectAll())
	if err != nil {
		return err
	}
	defer rows.Close()
	if err := f(t.reader(rows)); err != nil {
		return err
	}
	return rows.Err()
}

func (t table) copy(ctx context.Context, source *sql.Tx, target pgx.Tx) error {
	shape, err := target.Prepare(ctx, "", t.selectAll())
	if err != nil {
		return err
	}
	err = t.readSource(ctx, source, func(next nextRow) error {
		_, err := target.CopyFrom(ctx, pgx.Identifier{t.name}, t.columns, pgx.CopyFromFunc(func() ([]any, error) {
			values, err := next()
			for i, value := range values {
				// SQLite keeps a boolean as a number.
				if number, ok := value.(int64); ok && shape.Fields[i].DataTypeOID == pgtype.BoolOID {
					values[i] = number != 0
				}
			}
			return values, err
		}))
		return err
	})
	if err != nil {
		return err
	}
	return t.advanceSequences(ctx, target)
}

// advanceSequences makes new rows take numbers above those that were copied.
func (t table) advanceSequences(ctx context.Context, target pgx.Tx) error {
	for _, column := range t.columns {
		var sequence *string
		err := target.QueryRow(ctx, `SELECT pg_get_serial_sequence($1, $2)`, quoted(t.name), column).Scan(&sequence)
		if err == nil && sequence != nil {
			_, err = target.Exec(ctx, `SELECT setval($1, MAX(`+quoted(column)+`)) FROM `+quoted(t.name), *sequence)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// compare reads the table from both databases, and returns its number of rows if every value agrees.
func (t table) compare(ctx context.Context, source *sql.Tx, target pgx.Tx) (int64, error) {
	var sent, arrived digest
	if err := t.readSource(ctx, source, sent.add); err != nil {
		return 0, err
	}
	rows, err := target.Query(ctx, t.selectAll())
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	switch err := arrived.add(t.reader(rows)); {
	case err != nil:
		return 0, err
	case arrived.rows != sent.rows:
		return 0, fmt.Errorf("SQLite has %d rows, and PostgreSQL %d", sent.rows, arrived.rows)
	case arrived.sum != sent.sum:
		return 0, errors.New("some values differ between SQLite and PostgreSQL")
	}
	return sent.rows, nil
}

// digest is a checksum of rows in any order, since the databases sort text differently.
type digest struct {
	rows int64
	sum  uint64
}

func (d *digest) add(next nextRow) error {
	var text []byte
	for {
		values, err := next()
		if values == nil || err != nil {
			return err
		}
		text = text[:0]
		for _, value := range values {
			text = append(appendValue(text, value), ',')
		}
		hash := sha256.Sum256(text)
		d.rows++
		d.sum += binary.LittleEndian.Uint64(hash[:])
	}
}

// appendValue spells a value alike, whichever database it came from.
func appendValue(text []byte, value any) []byte {
	switch value := value.(type) {
	case bool:
		if value {
			return append(text, '1')
		}
		return append(text, '0')
	case string, []byte:
		return fmt.Appendf(text, "%q", value)
	}
	return fmt.Append(text, value)
}
