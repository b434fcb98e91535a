//go:build !amd64 || purego

package solve

var fastest = portable
