package main

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"time"
)

const healthcheckTimeout = 4 * time.Second

type healthcheckCmd struct{}

func (healthcheckCmd) Run(ctx context.Context, g *globals) error {
	host, port, err := net.SplitHostPort(g.Addr)
	if err != nil {
		return fmt.Errorf("cannot read --addr: %w", err)
	}
	if host == "" {
		host = netip.IPv4Unspecified().String()
	}
	if address, err := netip.ParseAddr(host); err == nil {
		host = reachable(address).String()
	}

	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+net.JoinHostPort(host, port)+"/healthz", nil)
	if err != nil {
		return err
	}
	// A transport of its own, so that HTTP_PROXY does not apply.
	response, err := (&http.Client{Transport: &http.Transport{}, Timeout: healthcheckTimeout}).Do(request)
	if err != nil {
		return fmt.Errorf("no server answers: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the server answers %s", response.Status)
	}
	fmt.Println("ok")
	return nil
}
