package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/mill-game/mill/internal/store"
)

type moveToPostgresCmd struct{}

func (moveToPostgresCmd) Run(ctx context.Context, g *globals) error {
	if g.usesSQLite() {
		return errors.New("name the empty PostgreSQL database with --database-url")
	}
	source := globals{Data: g.Data}
	if _, err := os.Stat(source.databasePath()); err != nil {
		return fmt.Errorf("there is no database to move (%w): name the server's folder with --data", err)
	}
	release, err := source.claimDataFolder()
	if err != nil {
		return err
	}
	defer func() { _ = release() }() // the lock ends with the process anyway

	tables, err := store.Transfer(ctx, source.databasePath(), g.DatabaseURL)
	if err != nil {
		return err
	}
	for _, t := range tables {
		fmt.Printf("%10d %s\n", t.Rows, t.Table)
	}
	fmt.Printf("Every row arrived unchanged. Start the servers with --database-url; %s is no longer needed.\n", source.databasePath())
	return nil
}
