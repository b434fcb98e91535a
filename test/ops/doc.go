// Package ops tests the real binary as its host meets it: starting, crashing,
// stopping, backing up, running out of disk, and standing behind a proxy.
package ops
