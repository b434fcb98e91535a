package store

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// postgresTimeout bounds the wait for a connection and an answer.
	postgresTimeout = 5 * time.Second
	// statementTimeout is shorter, so that a database that is alive says so before the node gives up on it.
	statementTimeout = 4 * time.Second
	// frozenNodeTime is how long a node that stalls in mid-transaction keeps its locks.
	frozenNodeTime = 2 * time.Second
	// vanishedNodeTime is about how long the connections of a machine that has dropped off the network stay open.
	vanishedNodeTime = 30 * time.Second

	// poolParameter is the URL parameter for the size of the pool, named as in pgxpool.
	poolParameter      = "pool_max_conns"
	defaultConnections = "16"
	// minConnections leaves one to work with beside the one that holds the lobby's lock.
	minConnections = 2
)

type postgresConfig struct {
	// patient sets no limit on a statement, for migrations and other long jobs.
	patient     *pgx.ConnConfig
	connections int
}

func parsePostgresURL(databaseURL string) (c postgresConfig, err error) {
	if c.patient, err = pgx.ParseConfig(databaseURL); err != nil {
		// The parser's own message can quote the password.
		return c, errors.New("cannot read the database URL: write it as postgres://USER:PASSWORD@HOST/DATABASE")
	}
	settings := c.patient.RuntimeParams
	c.connections, err = strconv.Atoi(cmp.Or(settings[poolParameter], defaultConnections))
	if err != nil || c.connections < minConnections {
		return c, fmt.Errorf("%s in the database URL must be a number from %d up", poolParameter, minConnections)
	}
	delete(settings, poolParameter)

	c.patient.ConnectTimeout = cmp.Or(c.patient.ConnectTimeout, postgresTimeout)
	settings["application_name"] = cmp.Or(settings["application_name"], "mill")
	// The version check of a game relies on seeing the latest commit, whatever the host's default.
	settings["default_transaction_isolation"] = "read committed"
	settings["tcp_keepalives_idle"] = inMillis(vanishedNodeTime / 2)
	settings["tcp_keepalives_interval"] = inMillis(vanishedNodeTime / 4)
	settings["tcp_user_timeout"] = inMillis(vanishedNodeTime)
	return c, nil
}

// serving returns the settings for work that a player waits for.
func (c postgresConfig) serving() *pgx.ConnConfig {
	config := c.patient.Copy()
	config.RuntimeParams["statement_timeout"] = inMillis(statementTimeout)
	config.RuntimeParams["idle_in_transaction_session_timeout"] = inMillis(frozenNodeTime)
	return config
}

func (c postgresConfig) cannotOpen(err error) error {
	return fmt.Errorf("cannot open the database %s on %s: %w", c.patient.Database, c.patient.Host, err)
}

// inMillis spells a duration as the value of a setting.
func inMillis(d time.Duration) string { return fmt.Sprintf("%dms", d.Milliseconds()) }
