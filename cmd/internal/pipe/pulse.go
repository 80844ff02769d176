package pipe

import (
	"fmt"
	"os"
	"time"
)

// Progress implements [engine.Host].
func (c *Call) Progress(stage string, done, total int) {
	c.progress.Store(fmt.Sprintf("%s %d%%", stage, 100*done/max(total, 1)))
}

// pulse writes a reply of no frames and then a frame with any progress, ten times a second, until
// stop returns. That also wakes Python where Ctrl-C does not end a read, as on Windows. And it ends
// this process soon after Python has gone, which the input would tell of only after the work.
func (c *Call) pulse() (stop func()) {
	const interval = 100 * time.Millisecond
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			select {
			case <-stopping:
				return
			case <-time.After(interval):
				progress, _ := c.progress.Load().(string)
				c.writeNumber(0)
				c.writeFrame(pieces{[]byte(progress)})
				if c.out.Flush() != nil {
					os.Exit(1)
				}
			}
		}
	}()
	return func() {
		close(stopping)
		<-stopped
	}
}
