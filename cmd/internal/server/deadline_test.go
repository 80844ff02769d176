package server

import (
	"errors"
	"net"
	"os"
	"testing"
	"time"
)

func TestLazyDeadlines(t *testing.T) {
	const reviewEvery = 5 * time.Millisecond
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	defer func() { _ = listener.Close() }()
	client := must(net.Dial("tcp", listener.Addr().String()))
	defer func() { _ = client.Close() }()
	conn := newLazyConn(must(listener.Accept()).(*net.TCPConn), reviewEvery)
	defer func() { _ = conn.Close() }()
	defer time.AfterFunc(30*time.Second, func() { _ = conn.Close() }).Stop() // so that a lost deadline fails

	// The client sends nothing, and takes nothing of more than a socket holds.
	buffer := make([]byte, 64<<20)
	for name, block := range map[string]func([]byte) (int, error){"read": conn.Read, "write": conn.Write} {
		for _, wait := range []time.Duration{-time.Second, reviewEvery, 20 * reviewEvery} {
			due := time.Now().Add(wait)
			_ = conn.SetDeadline(due)
			if _, err := block(buffer); !errors.Is(err, os.ErrDeadlineExceeded) || time.Now().Before(due) {
				t.Errorf("%s with a deadline in %v: %v, with %v left", name, wait, err, time.Until(due))
			}
		}
	}

	_, _ = conn.SetDeadline(time.Now().Add(4*reviewEvery)), conn.SetDeadline(time.Time{})
	time.AfterFunc(20*reviewEvery, func() { _, _ = client.Write([]byte{1}) })
	if _, err := conn.Read(buffer); err != nil {
		t.Errorf("a deadline that was lifted: %v", err)
	}
}
