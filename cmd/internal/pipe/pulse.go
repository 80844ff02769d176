package pipe

import (
	"os"
	"time"
)

// pulse writes a reply of no frames ten times a second, until stop returns. That wakes
// Python where Ctrl-C does not end a read, as on Windows. And it ends this process
// soon after Python has gone, which the input would tell of only after the work.
func (w wire) pulse() (stop func()) {
	const interval = 100 * time.Millisecond
	stopping, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		for {
			select {
			case <-stopping:
				return
			case <-time.After(interval):
				if w.writeReply(nil) != nil {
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
