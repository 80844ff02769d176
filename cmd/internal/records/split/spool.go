package split

import (
	"bytes"
	"cmp"
	"slices"
	"sync"

	"github.com/gramsift/gramsift/cmd/internal/records/stream"
	"github.com/gramsift/gramsift/internal/disk"
)

const (
	// A chunk of this size compresses nearly as well as a whole file.
	chunkSize = 1 << 20
	// mostHeld bounds what all files hold back together.
	mostHeld = 16 << 20
	// mostWriters bounds the open files, and the compressors.
	mostWriters = 16
)

// spool gathers each file's bytes into chunks, which other goroutines compress and
// append. In gzip and Zstandard, streams joined end to end are one stream.
type spool struct {
	files   []*spooledFile
	held    int
	writers chan *chunkWriter // those that are free
	working sync.WaitGroup

	mu  sync.Mutex
	err error // the first
}

type spooledFile struct {
	spool   *spool
	staged  *disk.Staged
	pending *bytes.Buffer
	written chan struct{} // closed once the latest chunk is in the file; nil before the first
}

type chunkWriter struct {
	extension  string
	compressor stream.Compressor
	compressed bytes.Buffer
}

func newSpool(extension string, threads int) *spool {
	s := &spool{writers: make(chan *chunkWriter, min(max(threads, 1), mostWriters))}
	for range cap(s.writers) {
		s.writers <- &chunkWriter{extension: extension}
	}
	return s
}

func (s *spool) add(staged *disk.Staged) *spooledFile {
	file := &spooledFile{spool: s, staged: staged, pending: new(bytes.Buffer)}
	s.files = append(s.files, file)
	return file
}

func (f *spooledFile) Write(data []byte) (int, error) {
	s := f.spool
	f.pending.Write(data)
	s.held += len(data)
	if f.pending.Len() >= chunkSize {
		s.send(f, false)
	} else if s.held > mostHeld {
		s.sendLargest()
	}
	return len(data), s.failure()
}

func (s *spool) sendLargest() {
	largestFirst := func(a, b *spooledFile) int { return cmp.Compare(b.pending.Len(), a.pending.Len()) }
	for _, file := range slices.SortedStableFunc(slices.Values(s.files), largestFirst) {
		if s.held <= mostHeld*3/4 {
			return
		}
		s.send(file, false)
	}
}

// send hands a file's pending bytes to a writer, and waits until one is free.
func (s *spool) send(file *spooledFile, isLast bool) {
	chunk, before, done := file.pending.Bytes(), file.written, make(chan struct{})
	file.pending, file.written, s.held = new(bytes.Buffer), done, s.held-len(chunk)
	writer := <-s.writers
	s.working.Go(func() {
		data, err := writer.compress(chunk, before == nil)
		if before != nil {
			<-before
		}
		if err == nil {
			err = file.staged.Append(data, isLast)
		}
		s.mu.Lock()
		s.err = cmp.Or(s.err, err)
		s.mu.Unlock()
		close(done)
		s.writers <- writer
	})
}

func (w *chunkWriter) compress(chunk []byte, isFirst bool) (data []byte, err error) {
	if !stream.IsCompressedName(w.extension) || len(chunk) == 0 && !isFirst {
		return chunk, nil
	}
	if w.compressor == nil {
		w.compressor, err = stream.NewCompressor(w.extension, chunkSize)
		if err != nil {
			return nil, err
		}
	}
	w.compressed.Reset()
	w.compressor.Reset(&w.compressed)
	_, err = w.compressor.Write(chunk)
	if err == nil {
		err = w.compressor.Close()
	}
	return w.compressed.Bytes(), err
}

func (s *spool) finish() error {
	for _, file := range s.files {
		s.send(file, true)
	}
	return s.wait()
}

func (s *spool) wait() error {
	s.working.Wait()
	return s.failure()
}

func (s *spool) failure() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.err
}
