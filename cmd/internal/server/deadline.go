package server

import (
	"errors"
	"net"
	"sync"
	"time"
)

// lazyListener gives its TCP connections lazy deadlines.
type lazyListener struct{ net.Listener }

func (l lazyListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if tcp, ok := conn.(*net.TCPConn); ok {
		return newLazyConn(tcp, time.Second), nil
	}
	return conn, err
}

// lazyConn only notes a distant deadline, and sets it when it draws near.
// net/http moves deadlines eight times a request, and timers are slow to move.
type lazyConn struct {
	*net.TCPConn
	reviewEvery time.Duration

	mutex       sync.Mutex
	read, write deadline
	horizon     time.Time // a deadline after this can wait for the next review
	timer       *time.Timer
	closed      bool
}

type deadline struct {
	wanted, inForce time.Time
	set             func(time.Time) error
}

func (d *deadline) enforce(horizon time.Time) error {
	due := d.wanted
	if due.After(horizon) {
		due = time.Time{}
	}
	if due.Equal(d.inForce) {
		return nil
	}
	d.inForce = due
	return d.set(due)
}

func newLazyConn(tcp *net.TCPConn, reviewEvery time.Duration) *lazyConn {
	c := &lazyConn{TCPConn: tcp, reviewEvery: reviewEvery}
	c.read.set, c.write.set = tcp.SetReadDeadline, tcp.SetWriteDeadline
	c.review()
	return c
}

func (c *lazyConn) review() {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.closed {
		return
	}
	c.horizon, c.timer = time.Now().Add(2*c.reviewEvery), time.AfterFunc(c.reviewEvery, c.review)
	_, _ = c.read.enforce(c.horizon), c.write.enforce(c.horizon) // They fail only on a closed connection.
}

func (c *lazyConn) move(d *deadline, to time.Time) error {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	d.wanted = to
	return d.enforce(c.horizon)
}

func (c *lazyConn) SetReadDeadline(t time.Time) error  { return c.move(&c.read, t) }
func (c *lazyConn) SetWriteDeadline(t time.Time) error { return c.move(&c.write, t) }

func (c *lazyConn) SetDeadline(t time.Time) error {
	return errors.Join(c.SetReadDeadline(t), c.SetWriteDeadline(t))
}

func (c *lazyConn) Close() error {
	c.mutex.Lock()
	c.closed = true
	c.timer.Stop()
	c.mutex.Unlock()
	return c.TCPConn.Close()
}
