package parallel

import (
	"runtime"
	"runtime/debug"
	"sync"
)

// crew is goroutines that work for another, and pass their panics to it: a panic
// on a goroutine of ours would end the program, out of reach of its recover.
type crew struct {
	halt func() // makes the others return early

	group    sync.WaitGroup
	first    sync.Once
	panicked any
}

func (c *crew) start(work func()) {
	c.group.Go(func() {
		defer func() {
			if value := recover(); value != nil {
				c.first.Do(func() { c.panicked = withStack(value) })
				c.halt()
			}
		}()
		work()
	})
}

// wait returns when all have, or repeats the first panic.
func (c *crew) wait() {
	c.group.Wait()
	if c.panicked != nil {
		panic(c.panicked)
	}
}

// withStack keeps the place of a bug, which a second panic would not show.
func withStack(value any) any {
	if bug, ok := value.(runtime.Error); ok {
		return tracedError{bug, debug.Stack()}
	}
	return value
}

type tracedError struct {
	bug   runtime.Error
	stack []byte
}

func (e tracedError) Error() string { return e.bug.Error() + "\n\n" + string(e.stack) }
func (e tracedError) Unwrap() error { return e.bug }
func (tracedError) RuntimeError()   {}
