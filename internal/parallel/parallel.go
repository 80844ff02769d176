// Package parallel spreads work over goroutines without losing its order. It
// imports only the standard library, since public packages depend on it.
package parallel

import (
	"context"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// aheadPerThread bounds how far the other workers run ahead of a slow item.
const aheadPerThread = 3

// spareWorkers is how many may be asked for where there are fewer cores. More than
// the cores gain no speed, but let a small machine reproduce the run of a larger one.
const spareWorkers = 16

// Workers returns the number of workers for a Threads option, which is all cores if
// it is below 1. Whatever is allocated for each worker must be sized by this.
func Workers(threads int) int {
	cores := runtime.GOMAXPROCS(0)
	if threads < 1 {
		return cores
	}
	return min(threads, max(cores, spareWorkers))
}

// Map passes each item of in through a worker, and each result to emit, in the
// order of in. It holds at most three items a thread, so items should be batches.
//
// The caller's goroutine runs in, and is one of the workers. Each goroutine calls
// newWorker at most once. Calls to emit never overlap, and a result is emitted even
// while in is waiting for its next item. The error returned is the earliest in the
// order of in, after all results before it were emitted. A panic on any goroutine
// reaches the caller. Threads are as in Workers; 1 uses one core. Nothing is
// still running when Map returns.
func Map[In, Out any](ctx context.Context, threads int, in iter.Seq2[In, error], newWorker func() func(In) (Out, error), emit func(Out) error) error {
	threads = Workers(threads)
	m := &mapping[In, Out]{
		newWorker: newWorker,
		waiting:   make(chan job[In], threads*aheadPerThread),
		results:   newQueue(threads*aheadPerThread, emit),
	}
	m.run(ctx, threads, in)
	return m.results.err
}

// mapping is the state of one call of Map.
type mapping[In, Out any] struct {
	newWorker func() func(In) (Out, error)
	waiting   chan job[In]
	results   *queue[Out]
}

type job[In any] struct {
	item  In
	place int
}

func (m *mapping[In, Out]) run(ctx context.Context, threads int, in iter.Seq2[In, error]) {
	others := crew{halt: m.results.abandon}
	for range threads - 1 {
		others.start(func() {
			work := m.worker()
			for job := range m.waiting {
				work(job)
			}
		})
	}
	finished := false
	defer func() {
		if !finished {
			m.results.abandon()
		}
		close(m.waiting)
		others.wait()
	}()
	work := m.worker()
	backlog := 2 * (threads - 1) // for the others, while the reader is at work
	m.read(ctx, in, func() { m.workDownTo(min(backlog, threads), work) })
	m.workDownTo(0, work)
	finished = true
}

// read takes an item only once there is room for its result, and calls help after each.
func (m *mapping[In, Out]) read(ctx context.Context, in iter.Seq2[In, error], help func()) {
	var none Out
	reserve := func() (place int, ok bool) {
		place, ok = m.results.reserve()
		if ok && ctx.Err() != nil {
			m.results.deliver(place, none, ctx.Err())
			return place, false
		}
		return place, ok
	}
	place, ok := reserve()
	if !ok {
		return
	}
	for item, err := range in {
		if err != nil {
			m.results.deliver(place, none, err)
			return
		}
		m.waiting <- job[In]{item, place}
		help()
		place, ok = reserve()
		if !ok {
			return
		}
	}
}

// workDownTo works until no more than backlog jobs are waiting.
func (m *mapping[In, Out]) workDownTo(backlog int, work func(job[In])) {
	for len(m.waiting) > backlog {
		select {
		case job := <-m.waiting:
			work(job)
		default:
		}
	}
}

func (m *mapping[In, Out]) worker() func(job[In]) {
	var work func(In) (Out, error)
	return func(job job[In]) {
		if m.results.failed() {
			return
		}
		if work == nil {
			work = m.newWorker()
		}
		out, err := work(job.item)
		m.results.deliver(job.place, out, err)
	}
}

// For calls do for each i from 0 to n-1, and returns the error of the lowest i
// that fails. Calls with the same worker, which is below Workers(threads), never overlap.
// A panic in any call reaches the caller.
func For(ctx context.Context, threads, n int, do func(worker, i int) error) error {
	var (
		next     atomic.Int64
		failure  sync.Mutex
		failedAt = n
		first    error
	)
	halt := func() { next.Store(int64(n)) }
	spread(min(Workers(threads), n), halt, func(worker int) {
		for {
			i := int(next.Add(1) - 1)
			if i >= n {
				return
			}
			err := ctx.Err()
			if err == nil {
				err = do(worker, i)
			}
			if err != nil {
				halt()
				failure.Lock()
				if i < failedAt {
					failedAt, first = i, err
				}
				failure.Unlock()
			}
		}
	})
	return first
}

// Batches groups items into new slices, each ending once its weight reaches
// maxWeight. An item weighs at least 1. Items before an error come before it.
func Batches[T any](in iter.Seq2[T, error], maxWeight int, weigh func(T) int) iter.Seq2[[]T, error] {
	return func(yield func([]T, error) bool) {
		var batch []T
		weight := 0
		for item, err := range in {
			if err != nil {
				if len(batch) == 0 || yield(batch, nil) {
					yield(nil, err)
				}
				return
			}
			batch = append(batch, item)
			weight += max(weigh(item), 1)
			if weight >= maxWeight {
				if !yield(batch, nil) {
					return
				}
				batch, weight = make([]T, 0, len(batch)), 0
			}
		}
		if len(batch) > 0 {
			yield(batch, nil)
		}
	}
}

// spread runs work on the calling goroutine and on threads-1 others. It calls halt
// when one of them panics, and when the first has no more to do.
func spread(threads int, halt func(), work func(worker int)) {
	others := crew{halt: halt}
	for worker := 1; worker < threads; worker++ {
		others.start(func() { work(worker) })
	}
	defer others.wait()
	defer halt()
	work(0)
}
