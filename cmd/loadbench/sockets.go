package main

import (
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const kilobyte, megabyte = 1e3, 1e6

// sockets measures the idle server, and what it grows by when both players of many games connect.
func (b *bench) sockets(s *server) error {
	time.Sleep(b.Phase)
	idle, err := s.residentBytes()
	if err != nil {
		return err
	}
	tables, err := s.newTables(b.Sockets / 2)
	if err != nil {
		return err
	}
	httpClient.CloseIdleConnections()
	before, err := s.residentBytes()
	if err != nil {
		return err
	}

	sockets := make([]*websocket.Conn, 2*len(tables))
	defer func() {
		for _, socket := range sockets {
			if socket != nil {
				socket.Close()
			}
		}
	}()
	err = inParallel(len(sockets), setUpParallel, func(i int) (err error) {
		sockets[i], err = tables[i/2].connect(i % 2)
		return err
	})
	if err != nil {
		return err
	}
	// Sockets that have carried a move cost what they would in play.
	err = inParallel(len(tables), setUpParallel, func(i int) error {
		_, err := tables[i].move()
		return err
	})
	if err != nil {
		return err
	}
	time.Sleep(b.Phase)
	after, err := s.residentBytes()
	report("idle server: %.1f MB resident", idle/megabyte)
	report("%d open sockets: %.1f KB each, %.0f MB in all", len(sockets), (after-before)/float64(len(sockets))/kilobyte, after/megabyte)
	return err
}

// connect opens one side's socket, waits for its first state, and keeps reading so that pings are answered.
func (t *table) connect(side int) (*websocket.Conn, error) {
	url := strings.Replace(t.server.url, "http", "ws", 1) + "/api/v1/games/" + t.id + "/ws"
	socket, _, err := (&websocket.Dialer{}).Dial(url, http.Header{"Authorization": {"Bearer " + t.tokens[side]}})
	if err != nil {
		return nil, err
	}
	_, _, err = socket.ReadMessage()
	go func() {
		for err := error(nil); err == nil; {
			_, _, err = socket.NextReader()
		}
	}()
	return socket, err
}
