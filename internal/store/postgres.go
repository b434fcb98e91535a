package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

const (
	postgresConnections = 16
	postgresTimeout     = 5 * time.Second
	deadlockRetries     = 3
	relistenPause       = 250 * time.Millisecond
	// listenerPing is how long the listening connection may be silent before it is tested.
	listenerPing = 5 * time.Second
	lobbyLockKey = 0x6d696c6c // "mill"

	codeDuplicate = "23505"
	codeDeadlock  = "40P01"
	codeDiskFull  = "53100"
)

var postgresDialect = &dialect{
	nowMillis:   `CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)`,
	skipLocked:  ` FOR UPDATE SKIP LOCKED`,
	notify:      `SELECT pg_notify('mill', $1)`,
	isDuplicate: func(err error) bool { return sqlState(err) == codeDuplicate },
}

// sqlState returns PostgreSQL's code for an error that it raised, or "".
func sqlState(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.Code
	}
	return ""
}

type postgresBackend struct {
	config *pgx.ConnConfig
	db     *sql.DB
}

// OpenPostgres connects to a database and migrates it. Nodes may do so at the same time.
func OpenPostgres(ctx context.Context, databaseURL string) (*Store, error) {
	config, err := pgx.ParseConfig(databaseURL)
	if err != nil {
		// The parser's own message can quote the password.
		return nil, errors.New("cannot read the database URL: write it as postgres://USER:PASSWORD@HOST/DATABASE")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = postgresTimeout
	}
	// A node that freezes in mid-transaction must not keep its locks.
	config.RuntimeParams["idle_in_transaction_session_timeout"] = fmt.Sprint(2 * postgresTimeout.Milliseconds())

	b := &postgresBackend{config, stdlib.OpenDB(*config)}
	b.db.SetMaxOpenConns(postgresConnections)
	b.db.SetMaxIdleConns(postgresConnections)
	if err := b.migrate(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("cannot open the database %s on %s: %w", config.Database, config.Host, err), b.Close())
	}
	return &Store{b}, nil
}

func (b *postgresBackend) migrate(ctx context.Context) error {
	const everySecond, forTenMinutes = 1, 600
	locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(everySecond, forTenMinutes))
	if err != nil {
		return err
	}
	s, err := newSchema(b.db, goose.DialectPostgres, "postgres", goose.WithSessionLocker(locker))
	if err != nil {
		return err
	}
	if err := s.refuseNewer(ctx, `SELECT COUNT(to_regclass('goose_db_version'))`); err != nil {
		return err
	}
	return s.migrate(ctx)
}

// bounded ignores the caller's cancellation, which would cost a connection and
// leave a commit's fate unknown.
func bounded(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.WithoutCancel(ctx), postgresTimeout)
}

func (b *postgresBackend) read(ctx context.Context, queries func(*conn) error) error {
	ctx, cancel := bounded(ctx)
	defer cancel()
	return explainPostgres(queries(&conn{dialect: postgresDialect, ctx: ctx, runner: b.db}))
}

func (b *postgresBackend) write(ctx context.Context, transaction func(*conn) error) error {
	for retries := 0; ; retries++ {
		err := b.attempt(ctx, transaction)
		if sqlState(err) != codeDeadlock || retries == deadlockRetries {
			return explainPostgres(err)
		}
	}
}

func (b *postgresBackend) attempt(ctx context.Context, transaction func(*conn) error) error {
	ctx, cancel := bounded(ctx)
	defer cancel()
	tx, err := b.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := transaction(&conn{dialect: postgresDialect, ctx: ctx, runner: tx}); err != nil {
		return err
	}
	return tx.Commit()
}

// explainPostgres marks the errors that go away by themselves.
func explainPostgres(err error) error {
	// SQLSTATE classes: connection, invalid transaction state (a standby), rollback, resources, shutdown.
	passingClasses := []string{"08", "25", "40", "53", "57"}
	lostConnection := []error{
		context.DeadlineExceeded, driver.ErrBadConn, sql.ErrTxDone, io.EOF, io.ErrUnexpectedEOF, pgconn.ErrConnClosed,
	}

	state := sqlState(err)
	_, unreachable := errors.AsType[*pgconn.ConnectError](err)
	_, broken := errors.AsType[net.Error](err)
	switch {
	case state == codeDiskFull:
		return fmt.Errorf("%w (%w)", errDiskFull, err)
	case state != "" && slices.Contains(passingClasses, state[:2]), unreachable, broken,
		slices.ContainsFunc(lostConnection, func(lost error) bool { return errors.Is(err, lost) }):
		return fmt.Errorf("%w (%w)", errUnavailable, err)
	}
	return err
}

func (b *postgresBackend) Listen(ctx context.Context, hear func(Notice)) {
	for ctx.Err() == nil {
		b.listenUntilLost(ctx, hear)
		select {
		case <-ctx.Done():
		case <-time.After(relistenPause):
		}
	}
}

// listenUntilLost reports no error: the heartbeat already logs an outage.
func (b *postgresBackend) listenUntilLost(ctx context.Context, hear func(Notice)) {
	listener, err := pgx.ConnectConfig(ctx, b.config)
	if err != nil {
		return
	}
	defer listener.Close(ctx)
	within := func(limit time.Duration, f func(context.Context) error) error {
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		return f(ctx)
	}
	if _, err := listener.Exec(ctx, `LISTEN mill`); err != nil {
		return
	}
	hear(Notice{}) // what was sent while nobody listened is lost

	for err == nil {
		err = within(listenerPing, func(ctx context.Context) error {
			received, err := listener.WaitForNotification(ctx)
			if err == nil {
				var notice Notice
				if json.Unmarshal([]byte(received.Payload), &notice) != nil {
					notice = Notice{}
				}
				hear(notice)
			}
			return err
		})
		if pgconn.Timeout(err) && ctx.Err() == nil {
			err = within(postgresTimeout, listener.Ping)
		}
	}
}

func (b *postgresBackend) InLobby(ctx context.Context, f func() error) error {
	var outcome error
	ran := false
	err := b.attempt(ctx, func(c *conn) error {
		if err := c.run(`SELECT pg_advisory_xact_lock($1)`, lobbyLockKey); err != nil {
			return err
		}
		outcome, ran = f(), true
		return nil
	})
	if ran {
		return outcome // f commits on its own, so a failure to unlock undoes nothing
	}
	return failed("lock the lobby", explainPostgres(err))
}

func (b *postgresBackend) Close() error { return b.db.Close() }
