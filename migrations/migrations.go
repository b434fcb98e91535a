// Package migrations embeds the database schema, one folder for each dialect.
// A released migration never changes, and both folders hold the same versions.
package migrations

import "embed"

// Files holds the folders "sqlite" and "postgres".
//
//go:embed sqlite/*.sql postgres/*.sql
var Files embed.FS
