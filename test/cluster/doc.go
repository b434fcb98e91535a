// Package cluster tests several real servers on a PostgreSQL that the tests
// start, crash and freeze. It holds no code but tests.
//
// The chaos test is short by default. A longer run, with another seed:
//
//	go test ./test/cluster -run Chaos -v -rounds 40 -seed 7
package cluster
