package ops

import (
	"errors"
	"io"
	"net"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/mill-game/mill/api"
	"github.com/mill-game/mill/internal/servertest"
)

func dial(t *testing.T, server *servertest.Process) net.Conn {
	t.Helper()
	conn, err := net.Dial("tcp", addressOf(server))
	must(t, err)
	t.Cleanup(func() { conn.Close() })
	return conn
}

// readToEnd returns all that the server sends, which must then hang up.
func readToEnd(t *testing.T, conn net.Conn) string {
	t.Helper()
	_ = conn.SetReadDeadline(time.Now().Add(servertest.Patience)) // the read reports a broken connection
	received, err := io.ReadAll(conn)
	if errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("the server never hung up, after sending %.200q", received)
	}
	return string(received)
}

// The cases share one test so that they wait side by side, whatever -parallel is.
func TestSlowAndSilentClientsAreDropped(t *testing.T) {
	t.Parallel()
	server := servertest.Start(t)
	player := servertest.NewPlayer(t, server.URL, "")
	g := player.Create(servertest.JSON{"opponent": "local"})

	attentive, _ := player.Dial(g.ID)
	next := make(chan api.State, 1)
	go func() { // a client answers pings while it reads
		var state api.State
		_ = attentive.SetReadDeadline(time.Time{})
		_ = attentive.ReadJSON(&state) // a dropped socket leaves the state empty
		next <- state
	}()
	deaf, _ := player.Dial(g.ID)

	var cases sync.WaitGroup
	expectDrop := func(name string, conn net.Conn) {
		cases.Go(func() { t.Run(name, func(t *testing.T) { readToEnd(t, conn) }) })
	}
	expectDrop("no request", dial(t, server))
	expectDrop("a socket that answers no ping", deaf.NetConn())
	for name, opening := range map[string]string{
		"headers byte by byte": "GET /healthz HTTP/1.1\r\nHost: mill\r\nX-Slow: ",
		"a body byte by byte":  "POST /api/v1/players HTTP/1.1\r\nHost: mill\r\nContent-Type: application/json\r\nContent-Length: 999\r\n\r\n",
		"an import byte by byte": "POST /api/v1/records HTTP/1.1\r\nHost: mill\r\nAuthorization: Bearer " + player.Token +
			"\r\nContent-Length: 999\r\n\r\n",
	} {
		conn := dial(t, server)
		go trickle(conn, opening)
		expectDrop(name, conn)
	}
	cases.Wait()

	player.Move(g.ID, "d2")
	if state := <-next; state.Game.Ply != 1 {
		t.Error("a quiet socket that answers pings was dropped too")
	}
}

// trickle sends an opening, and then a space each second until the connection ends.
func trickle(conn net.Conn, opening string) {
	for _, err := io.WriteString(conn, opening); err == nil; _, err = io.WriteString(conn, " ") {
		time.Sleep(time.Second)
	}
}
