package api_test

import (
	"net"
	"sync"
)

// stall blocks the server's writes to a client, as a full buffer would, until resume is called.
func (s *server) stall(client net.Addr) (resume func()) {
	gate := make(chan struct{})
	s.stalls.Store(client.String(), gate)
	resume = sync.OnceFunc(func() { close(gate) })
	s.t.Cleanup(resume)
	return resume
}

type stallingListener struct {
	net.Listener
	stalls *sync.Map
}

func (l stallingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return stallingConn{conn.(*net.TCPConn), l.stalls}, nil
}

type stallingConn struct {
	*net.TCPConn
	stalls *sync.Map
}

func (c stallingConn) Write(data []byte) (int, error) {
	if gate, stalled := c.stalls.Load(c.RemoteAddr().String()); stalled {
		<-gate.(chan struct{})
	}
	return c.TCPConn.Write(data)
}
