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

// Map passes each item of in through a worker, and each result to emit, in the
// order of in. It holds at most three items a thread, so items should be batches.
//
// Each goroutine calls newWorker at most once. Calls to emit never overlap, and
// a result is emitted even while in is waiting for its next item. The error
// returned is the earliest in the order of in, after all results before it were
// emitted. Threads below 1 mean all cores; 1 uses one core. Nothing is
// still running when Map returns.
func Map[In, Out any](ctx context.Context, threads int, in iter.Seq2[In, error], newWorker func() func(In) (Out, error), emit func(Out) error) error {
	threads = count(threads)
	next, stop := iter.Pull2(in)
	defer stop()
	queue := newQueue(threads*aheadPerThread, emit)

	var reading sync.Mutex
	exhausted := false
	take := func() (item In, place int, ok bool, err error) {
		reading.Lock()
		defer reading.Unlock()
		if exhausted {
			return item, 0, false, nil
		}
		if place, ok = queue.reserve(); ok {
			if err = ctx.Err(); err == nil {
				item, err, ok = next()
			}
		}
		exhausted = !ok || err != nil
		return item, place, ok, err
	}

	spread(threads, func(int) {
		var work func(In) (Out, error)
		for {
			item, place, ok, err := take()
			if !ok {
				return
			}
			var out Out
			if err == nil {
				if work == nil {
					work = newWorker()
				}
				out, err = work(item)
			}
			queue.deliver(place, out, err)
		}
	})
	return queue.err
}

// For calls do for each i from 0 to n-1, and returns the error of the lowest i
// that fails. Calls with the same worker, which is below threads, never overlap.
func For(ctx context.Context, threads, n int, do func(worker, i int) error) error {
	var (
		next     atomic.Int64
		failure  sync.Mutex
		failedAt = n
		first    error
	)
	spread(min(count(threads), n), func(worker int) {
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
				next.Store(int64(n))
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
			if weight += max(weigh(item), 1); weight >= maxWeight {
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

func count(threads int) int {
	if threads < 1 {
		return runtime.GOMAXPROCS(0)
	}
	return threads
}

// spread runs work on the calling goroutine and on threads-1 others.
func spread(threads int, work func(worker int)) {
	var group sync.WaitGroup
	for worker := 1; worker < threads; worker++ {
		group.Go(func() { work(worker) })
	}
	work(0)
	group.Wait()
}
