package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"runtime"
	"sync"
	"syscall"
	"time"

	"github.com/gramsift/gramsift/internal/disk"
)

// signalStatus is added to a signal's number to give the exit status, as shells do.
const signalStatus = 128

func isClosedPipe(err error) bool {
	const brokenPipe, noData, notConnected = syscall.Errno(109), syscall.Errno(232), syscall.Errno(233)
	return errors.Is(err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(err, brokenPipe) || errors.Is(err, noData) || errors.Is(err, notConnected))
}

// leavingNoFiles runs a command so that no unfinished file outlives it, however it ends.
// Until it has such files, the default action of signals is right.
func leavingNoFiles(run func(context.Context)) {
	ctx, interrupt := context.WithCancel(context.Background())
	defer interrupt()
	disk.BeforeUnfinished = sync.OnceFunc(func() { catchSignals(interrupt) })
	run(ctx)
	if ctx.Err() != nil {
		select {} // The signal ends the process.
	}
	disk.Abandon() // A reader may still be at work after an error.
}

// catchSignals makes the signals that end the process remove unfinished files first.
func catchSignals(interrupt func()) {
	// Writes to a closed pipe now fail with EPIPE, and deferred calls clean up.
	signal.Ignore(syscall.SIGPIPE)
	caught := make(chan os.Signal, 1)
	for _, ending := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(ending) { // as under nohup
			signal.Notify(caught, ending)
		}
	}
	go func() {
		ending := <-caught
		interrupt() // Windows removes a file only once its reader has closed it.
		disk.Abandon()
		// Dying by the signal itself lets a shell's loop stop too.
		signal.Reset(ending)
		if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(ending) == nil {
			time.Sleep(time.Second)
		}
		number, _ := ending.(syscall.Signal)
		os.Exit(signalStatus + int(number))
	}()
}
