package vocab

import (
	"context"
	"iter"
	"math"
	"sync"
	"sync/atomic"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/parallel"
)

// Tally is what a corpus holds, before any pruning. Its ids depend on how the
// work was shared out; its terms and their figures do not.
type Tally struct {
	Documents int64
	Terms     *Table // nil if the ids are the columns of a given Space
	Stats     []Stat
	// First orders the terms by first appearance. It is set if Job.Ordered is.
	First []uint64
}

// Job says what to tally.
type Job struct {
	Analyzer *lex.Analyzer
	Space    *Space // if nil, every term is counted
	MaxTerms int
	Ordered  bool
	// RowBytes is the most that the rows may take as vectors. If they pass it, none is kept.
	RowBytes int
	Threads  int
}

const (
	batchBytes = 128 << 10
	// A worker with more terms hands them in, so that threads do not multiply a large vocabulary.
	maxWorkerTerms = 900_000
)

// Batches groups texts into pieces of work.
func Batches(texts iter.Seq2[string, error]) iter.Seq2[[]string, error] {
	const overhead = 32
	return parallel.Batches(texts, batchBytes, func(text string) int { return len(text) + overhead })
}

type batch struct {
	number uint64
	texts  []string
}

func numbered(batches iter.Seq2[[]string, error]) iter.Seq2[batch, error] {
	return func(yield func(batch, error) bool) {
		var number uint64
		for texts, err := range batches {
			if !yield(batch{number, texts}, err) {
				return
			}
			number++
		}
	}
}

// Run reads texts once.
func (job Job) Run(ctx context.Context, texts iter.Seq2[string, error]) (*Tally, []Rows, error) {
	job.MaxTerms = min(job.MaxTerms, math.MaxInt32-1)
	shared := &sharedTally{Job: job}
	var rows []Rows
	room := job.RowBytes
	shared.dropsRows.Store(room <= 0)
	err := parallel.Map(ctx, job.Threads, numbered(Batches(texts)), shared.newWorker, func(r Rows) error {
		shared.Documents += int64(len(r.Ends))
		if size := r.vectorBytes(); size <= room && !shared.dropsRows.Load() {
			rows, room = append(rows, r), room-size
		} else {
			rows = nil
			shared.dropsRows.Store(true)
		}
		return nil
	})
	if err != nil {
		return nil, nil, err
	}
	for _, w := range shared.workers {
		if err := w.handIn(); err != nil {
			return nil, nil, err
		}
	}
	tally := shared.Tally // A copy lets the workers be collected.
	return &tally, rows, nil
}

type sharedTally struct {
	Job
	dropsRows atomic.Bool

	mu sync.Mutex
	Tally
	workers []*worker
}

// worker tallies batches under ids of its own.
type worker struct {
	shared   *sharedTally
	counter  *Counter
	stats    runningStats
	first    []uint64
	renumber *[]int32

	ids    []int32
	counts []uint32
}

func (s *sharedTally) newWorker() func(batch) (Rows, error) {
	w := &worker{shared: s}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.workers = append(s.workers, w)
	return w.count
}

func (w *worker) start() {
	w.renumber = new([]int32)
	if job := w.shared.Job; job.Space != nil {
		w.counter = job.Space.NewCounter()
		w.stats.extend(job.Space.Columns)
	} else {
		w.counter = newGrowingCounter(job.Analyzer, job.MaxTerms+1)
	}
}

func (w *worker) count(b batch) (Rows, error) {
	if w.counter == nil {
		w.start()
	}
	job := &w.shared.Job
	rows := Rows{Ends: make([]int, len(b.texts)), renumber: w.renumber}
	w.ids, w.counts = w.ids[:0], w.counts[:0]
	for i, text := range b.texts {
		ids, counts := w.counter.Count(text)
		w.ids, w.counts = append(w.ids, ids...), append(w.counts, counts...)
		rows.Ends[i] = len(w.ids)
	}
	if job.Space == nil {
		if err := w.noteNewTerms(b.number); err != nil {
			return rows, err
		}
	}
	w.stats.add(w.ids, w.counts)
	if !w.shared.dropsRows.Load() {
		rows.keep(w.ids, w.counts)
	}
	if job.Space == nil && job.Threads != 1 && w.counter.table.Len() > maxWorkerTerms {
		return rows, w.handIn()
	}
	return rows, nil
}

func (w *worker) noteNewTerms(batch uint64) error {
	table := w.counter.table
	if err := w.shared.checkSize(table); err != nil {
		return err
	}
	// A term's first batch is counted by a worker to which it is new, so that
	// worker's ids give its place among the terms that first appear there.
	for id := len(w.first); w.shared.Ordered && id < table.Len(); id++ {
		w.first = append(grow(w.first, 1), batch<<32|uint64(id))
	}
	w.stats.extend(table.Len())
	return nil
}

func (job *Job) checkSize(table *Table) error {
	const maxVocabulary, hashColumns fault.Option = "max-vocabulary", "hash-columns"
	if table.overflowed {
		return fault.OverLimit(hashColumns, "the distinct terms pass %d bytes; use shorter n-grams, or %s", maxKeyBytes, hashColumns)
	}
	if table.Len() > job.MaxTerms {
		return fault.OverLimit(maxVocabulary, "there are more than %d distinct terms before pruning; "+
			"raise %s (allow 150 bytes of memory a term), use shorter n-grams, or use %s", job.MaxTerms, maxVocabulary, hashColumns)
	}
	return nil
}

// handIn adds the worker's figures to the shared ones, and lets it start afresh.
func (w *worker) handIn() error {
	if w.counter == nil {
		return nil
	}
	s := w.shared
	s.mu.Lock()
	defer s.mu.Unlock()
	table, stats, first := w.counter.table, w.stats.stats(), w.first
	w.counter, w.stats, w.first = nil, runningStats{}, nil
	switch {
	case s.Stats == nil:
		s.Stats, s.First = stats, first
		if s.Space == nil {
			s.Terms = table
		}
	case s.Space != nil:
		for column, stat := range stats {
			s.Stats[column].add(stat)
		}
	default:
		return s.merge(table, stats, first, w.renumber)
	}
	return nil
}

func (s *sharedTally) merge(table *Table, stats []Stat, first []uint64, renumber *[]int32) error {
	ids := s.Terms.addKeys(&table.Keys, s.MaxTerms+1)
	if err := s.checkSize(s.Terms); err != nil {
		return err
	}
	s.Stats = grow(s.Stats, s.Terms.Len()-len(s.Stats))[:s.Terms.Len()]
	for own, id := range ids {
		s.Stats[id].add(stats[own])
		switch {
		case !s.Ordered:
		case int(id) == len(s.First):
			s.First = append(grow(s.First, 1), first[own])
		default:
			s.First[id] = min(s.First[id], first[own])
		}
	}
	if !s.dropsRows.Load() {
		*renumber = ids
	}
	return nil
}
