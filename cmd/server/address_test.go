package main

import (
	"net/netip"
	"strings"
	"testing"
)

func TestTheStartLineSaysHowToReachTheGameFromAPhone(t *testing.T) {
	network := []netip.Addr{netip.MustParseAddr("192.0.2.7")}
	for listening, parts := range map[string][]string{
		"127.0.0.1:8080": {"at http://127.0.0.1:8080 ", "restart with --addr :8080", "open http://192.0.2.7:8080"},
		"[::]:81":        {"at http://127.0.0.1:81 ", "phone in the same network, open http://192.0.2.7:81"},
		"192.0.2.7:80":   {"at http://192.0.2.7:80 ", "phone"},
	} {
		line := startLine(netip.MustParseAddrPort(listening), nil, network)
		for _, part := range parts {
			if !strings.Contains(line, part) {
				t.Errorf("%q lacks %q", line, part)
			}
		}
	}
}

func TestPublicURLs(t *testing.T) {
	for typed, want := range map[string]string{
		"https://Example.com:443/games/mill/": "https://example.com/games/mill",
		"http://example.com:8080":             "http://example.com:8080",
		"example.com/mill":                    "",
		"https://example.com/a b":             "",
		"https://example.com/../mill":         "",
		"https://example.com/?x=1":            "",
	} {
		var flag publicURL
		if err := flag.UnmarshalText([]byte(typed)); (err != nil) != (want == "") || err == nil && flag.URL.String() != want {
			t.Errorf("%q: got %v, %v, want %q", typed, flag.URL, err, want)
		}
	}
}
