package parallel

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"reflect"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
)

func upTo(n int, last error) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		for i := range n {
			if !yield(i, nil) {
				return
			}
		}
		if last != nil {
			yield(0, last)
		}
	}
}

// unevenly returns workers that take a random time, and fail from an item on.
func unevenly(failFrom int, started *atomic.Int64) func() func(int) (int, error) {
	return func() func(int) (int, error) {
		return func(i int) (int, error) {
			started.Add(1)
			for range int(rand.New(rand.NewPCG(1, uint64(i))).ExpFloat64() * 20) {
				runtime.Gosched()
			}
			if i >= failFrom {
				return 0, fmt.Errorf("item %d", i)
			}
			return i, nil
		}
	}
}

func TestMapKeepsOrderAndBound(t *testing.T) {
	for _, test := range []struct {
		failFrom, emitted int
		last              error
		want              string
	}{
		{999, 500, nil, "<nil>"},
		{300, 300, nil, "item 300"},
		{999, 500, errors.New("input"), "input"},
		{499, 499, errors.New("input"), "item 499"},
	} {
		for _, threads := range []int{1, 2, 7} {
			var started atomic.Int64
			emitted := 0
			err := Map(t.Context(), threads, upTo(500, test.last), unevenly(test.failFrom, &started), func(i int) error {
				if held := int(started.Load()) - emitted; i != emitted || held > threads*aheadPerThread {
					t.Errorf("result %d is %d, with %d held", emitted, i, held)
				}
				emitted++
				return nil
			})
			if fmt.Sprint(err) != test.want || emitted != test.emitted {
				t.Errorf("%d threads: %d results and error %v, want %d and %s", threads, emitted, err, test.emitted, test.want)
			}
		}
	}
}

// This deadlocks if a result waits for later input.
func TestMapAnswersBeforeTheNextItem(t *testing.T) {
	for _, threads := range []int{1, 3} {
		answers := make(chan int, 1)
		dialogue := func(yield func(int, error) bool) {
			for i := 0; i < 20 && yield(i, nil); i++ {
				if answer := <-answers; answer != -i {
					t.Errorf("answer %d to %d", answer, i)
				}
			}
		}
		negate := func() func(int) (int, error) { return func(i int) (int, error) { return -i, nil } }
		if err := Map(t.Context(), threads, dialogue, negate, func(i int) error { answers <- i; return nil }); err != nil {
			t.Error(err)
		}
	}
}

func TestMapStops(t *testing.T) {
	var started atomic.Int64
	full := errors.New("full")
	err := Map(t.Context(), 2, upTo(1e9, nil), unevenly(1e9, &started), func(int) error { return full })
	if !errors.Is(err, full) {
		t.Errorf("after emit failed: %v", err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err = Map(ctx, 2, upTo(1e9, nil), unevenly(1e9, &started), func(int) error { cancel(); return nil })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestFor(t *testing.T) {
	sums := make([]int, 3)
	if err := For(t.Context(), 3, 1001, func(worker, i int) error { sums[worker] += i; return nil }); err != nil || sums[0]+sums[1]+sums[2] != 500500 {
		t.Errorf("sums %v, error %v", sums, err)
	}
	work := unevenly(40, new(atomic.Int64))()
	err := For(t.Context(), 8, 100, func(_, i int) error { _, err := work(i); return err })
	if fmt.Sprint(err) != "item 40" {
		t.Errorf("error %v, want that of item 40", err)
	}
}

func TestBatches(t *testing.T) {
	var got []any
	for batch, err := range Batches(upTo(6, context.Canceled), 4, func(i int) int { return i }) {
		got = append(got, batch, err)
	}
	want := []any{[]int{0, 1, 2}, nil, []int{3, 4}, nil, []int{5}, nil, []int(nil), context.Canceled}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func recovered(do func()) (value any) {
	defer func() { value = recover() }()
	do()
	return nil
}

func TestPanicsReachTheCaller(t *testing.T) {
	for _, threads := range []int{1, 2, 7} {
		for at := range 30 {
			for _, culprit := range []string{"iterator", "worker", "emit", "For"} {
				step := func(name string, i int) {
					runtime.Gosched()
					if name == culprit && i == at {
						panic(name)
					}
				}
				items := func(yield func(int, error) bool) {
					for i := 0; i < 100 && yield(i, nil); i++ {
						step("iterator", i)
					}
				}
				newWorker := func() func(int) (int, error) { return func(i int) (int, error) { step("worker", i); return i, nil } }
				got := recovered(func() {
					_ = Map(t.Context(), threads, items, newWorker, func(i int) error { step("emit", i); return nil })
					_ = For(t.Context(), threads, 100, func(_, i int) error { step("For", i); return nil })
				})
				if got != culprit {
					t.Fatalf("%d threads, item %d: recovered %v, want %s", threads, at, got, culprit)
				}
			}
		}
	}
}

func TestABugOnAnotherGoroutineKeepsItsPlace(t *testing.T) {
	var none []int
	got := recovered(func() { spread(2, func() {}, func(worker int) { _ = none[:worker] }) })
	if bug, ok := got.(runtime.Error); !ok || !strings.Contains(bug.Error(), "parallel_test.go") {
		t.Errorf("recovered %v", got)
	}
}
