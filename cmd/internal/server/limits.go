package server

import (
	"net/http"
	"runtime"
	"sync/atomic"
	"time"
)

// Limits bound what clients can make the server do. All are above zero.
type Limits struct {
	Body     int64 // bytes in a request's body
	Texts    int   // in one request
	Requests int   // that have arrived whole and are not yet answered
	// Timeout is how long a request may take to arrive. The client must have taken
	// the answer when twice that has passed.
	Timeout time.Duration
}

// DefaultLimits returns the limits that docs/server-reference.md states.
func DefaultLimits() Limits {
	return Limits{Body: 2 << 20, Texts: 10_000, Requests: 512, Timeout: 15 * time.Second}
}

func (l Limits) answerTimeout() time.Duration { return 2 * l.Timeout }

// explainedText is the most bytes in a text to explain, as an explanation can
// take hundreds of times the memory of its text.
func (l Limits) explainedText() int64 { return max(l.Body/16, 128<<10) }

const (
	maxHeaderBytes = 32 << 10
	// linger is how long the rest of a refused body is read and dropped.
	linger = 2 * time.Second
	// idleTimeout is longer than load balancers keep a connection, so that it is they who close it.
	idleTimeout = 2 * time.Minute

	// heldBodies is how many bodies of the largest size may be in memory at once.
	heldBodies = 32
	// smallBody is the size up to which a request costs less than its connection
	// does. It waits for no core and counts for no memory, so large ones cannot starve it.
	smallBody = 4 << 10
)

// capacity is what all requests share.
type capacity struct {
	Limits
	requests  atomic.Int64
	heldBytes atomic.Int64
	// cores has a value for each large request that is being worked on. Were they
	// all to run at once, refusals and health checks would wait behind them.
	cores chan struct{}
}

func newCapacity(limits Limits) *capacity {
	return &capacity{Limits: limits, cores: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

// claim is one request's share of the capacity.
type claim struct {
	admitted, hasCore bool
	heldBytes         int64
}

func (x *exchange) admit() error {
	x.admitted = true
	if x.capacity.requests.Add(1) > int64(x.capacity.Requests) {
		return problemf(http.StatusServiceUnavailable,
			"the server is at its limit of %d requests in progress (--max-requests); try again shortly", x.capacity.Requests)
	}
	return nil
}

// hold counts bytes as in memory, or as freed if negative, and reports whether
// the total is within the limit.
func (x *exchange) hold(bytes int64) bool {
	x.heldBytes += bytes
	return x.capacity.heldBytes.Add(bytes)/heldBodies <= x.capacity.Body
}

func (x *exchange) takeCore() error {
	select {
	case x.capacity.cores <- struct{}{}:
		x.hasCore = true
		return nil
	case <-x.r.Context().Done():
		return x.r.Context().Err()
	}
}

func (x *exchange) releaseCore() {
	if x.hasCore {
		<-x.capacity.cores
		x.hasCore = false
	}
}

// release gives back the whole claim.
func (x *exchange) release() {
	x.releaseCore()
	if x.admitted {
		x.capacity.requests.Add(-1)
	}
	if x.heldBytes != 0 {
		x.hold(-x.heldBytes)
	}
	x.claim = claim{}
}
