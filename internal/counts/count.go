package counts

import (
	"bytes"
	"cmp"
	"context"
	"io"
	"iter"
	"sync"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/internal/disk"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/parallel"
)

// Document is a text to count. Its Labels are distinct, and nil if it is not labelled.
type Document struct {
	Text   string
	Labels []string
}

// Job says how to count.
type Job struct {
	Tables  []Settings // as in Header
	Threads int
	// runEntries is how many terms and cells a worker gathers before it writes them out.
	runEntries int
}

// An entry takes about 100 bytes in memory.
const allRunEntries, fewestRunEntries = 1 << 21, 1 << 18

// Count writes the counts file of documents. Each worker sorts what it has gathered
// into a run whenever its memory is full, and the runs are merged at the end.
func (job Job) Count(ctx context.Context, w io.Writer, documents iter.Seq2[Document, error]) error {
	job.Threads = parallel.Workers(job.Threads)
	job.runEntries = cmp.Or(job.runEntries, max(allRunEntries/job.Threads, fewestRunEntries))
	c := &counting{Job: job}
	defer c.spill.Close()
	for _, table := range job.Tables {
		analyzer, err := analysis.New(table.Analysis)
		if err != nil {
			return err
		}
		c.analyzers = append(c.analyzers, lex.Of(analyzer))
	}
	if err := parallel.Map(ctx, job.Threads, batches(documents), c.newWorker, c.spillRun); err != nil {
		return err
	}
	if len(c.workers) == 0 {
		c.newWorker() // Its empty run has the settings.
	}
	if len(c.workers) == 1 && len(c.runs) == 0 {
		return c.workers[0].writeTo(w)
	}
	lastRuns := make([]bytes.Buffer, len(c.workers))
	err := parallel.For(ctx, job.Threads, len(c.workers), func(_, i int) error { return c.workers[i].writeTo(&lastRuns[i]) })
	if err != nil {
		return err
	}
	for i := range lastRuns {
		c.runs = append(c.runs, ReaderPart(runName, &lastRuns[i]))
	}
	_, err = merger{fanIn: fanIn, numbered: true}.merge(ctx, w, c.runs)
	return err
}

const runName = "a temporary file"

// counting is the state of one call of Count.
type counting struct {
	Job
	analyzers []*lex.Analyzer
	spill     disk.Scratch
	runs      []Part

	mutex   sync.Mutex
	workers []*tally
}

// batch is documents, and the number of the first.
type batch struct {
	first     int64
	documents []Document
}

func batches(documents iter.Seq2[Document, error]) iter.Seq2[batch, error] {
	const batchBytes, overhead = 128 << 10, 64
	return func(yield func(batch, error) bool) {
		var first int64
		for some, err := range parallel.Batches(documents, batchBytes, func(d Document) int { return len(d.Text) + overhead }) {
			if !yield(batch{first, some}, err) {
				return
			}
			first += int64(len(some))
		}
	}
}

// newWorker returns a function that counts a batch, and gives a run if that fills its memory.
func (c *counting) newWorker() func(batch) ([]byte, error) {
	t := newTally(c.Tables, c.analyzers)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.workers = append(c.workers, t)
	return func(b batch) ([]byte, error) {
		for i, document := range b.documents {
			t.add(b.first+int64(i), document)
		}
		if t.entries() < c.runEntries {
			return nil, nil
		}
		var run bytes.Buffer
		err := t.writeTo(&run)
		*t = *newTally(c.Tables, c.analyzers)
		return run.Bytes(), err
	}
}

func (c *counting) spillRun(run []byte) error {
	if run == nil {
		return nil
	}
	start := c.spill.Size()
	_, err := c.spill.Write(run)
	c.runs = append(c.runs, ReaderPart(runName, c.spill.Section(start, c.spill.Size())))
	return err
}
