// Package compat holds each release to two promises: a program written against
// it keeps working, and the data that it stored opens whole. It holds no code but tests.
//
// Each folder in testdata was recorded by one release, and never changes:
//
//	api.jsonl     a client's exchanges with a new server, over every route
//	mill.db       the database that they left, with a row in every table
//	stored.jsonl  exchanges with a server started on that database
//	tables/       the smallest solved tables
//
// An answer may gain fields, but must keep every recorded one. To add a
// release, extend script_test.go by what is new, and record it:
//
//	go test ./test/compat -run Record -release v1.2.3
package compat
