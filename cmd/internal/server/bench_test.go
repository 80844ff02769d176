package server

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/internal/testenv"
)

// BenchmarkDetect sends a sentence a request. Its client is bare, so that a
// profile shows the server.
func BenchmarkDetect(b *testing.B) {
	var requests []string
	for line := range strings.Lines(string(testenv.ReadShared(b, "data/langid/dev/sentences.tsv"))) {
		_, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
		body := bodyOf(text)
		requests = append(requests, fmt.Sprintf("POST /v1/detect HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: %d\r\n\r\n%s", len(body), body))
	}
	address := start(b).address
	b.SetParallelism(16)
	b.ResetTimer()
	b.RunParallel(func(pb *testing.PB) {
		conn := must(net.Dial("tcp", address))
		defer func() { _ = conn.Close() }()
		replies := bufio.NewReader(conn)
		for i := 0; pb.Next(); i += 101 {
			must(io.WriteString(conn, requests[i%len(requests)]))
			if status := must(replies.ReadSlice('\n')); string(status) != "HTTP/1.1 200 OK\r\n" {
				b.Errorf("got %s", status)
				return
			}
			must(replies.ReadSlice('{'))
			must(replies.ReadSlice('\n')) // The body is one line.
		}
	})
}
