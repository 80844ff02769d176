package records

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gramsift/gramsift/internal/parallel"
)

// Corpus is the inputs of one command. It can be read many times, one pass at a
// time, if it has no pipes or Options.Reread is set.
type Corpus struct {
	options Options
	inputs  []*input
	spare   sync.Pool // of batches

	// The bytes of this pass, and how many it has, or -1.
	read, size atomic.Int64

	allColumns    bool // the output needs more than the text, label and id
	labelsChecked bool
}

// Open checks that the files and folders exist. No paths, or "-", mean standard input.
func Open(paths []string, options Options) (*Corpus, error) {
	c := &Corpus{options: options.withDefaults()}
	c.options.Warn = eachOnce(c.options.Warn)
	if _, err := findEncoding(options.Encoding); err != nil {
		return nil, err
	}
	if options.Whole && options.Format != "" && options.Format != Text {
		return nil, optionErrorf("--whole reads each file as one text, so --input-format does not apply")
	}
	if len(paths) == 0 {
		paths = []string{stdinPath}
	}
	for _, path := range paths {
		if err := c.add(path); err != nil {
			return nil, err
		}
	}
	for _, in := range c.inputs {
		if in.isWhole {
			continue
		}
		if remedy := unreadable(in.path); remedy != "" && options.Format == "" {
			return nil, fmt.Errorf("cannot read %s in that format; %s", in.path, remedy)
		}
		in.format = cmp.Or(options.Format, formatOf(in.path))
	}
	return c, nil
}

func (c *Corpus) add(path string) error {
	in, isFolder, err := stat(path)
	switch {
	case err != nil:
		return err
	case isFolder:
		inputs, err := openFolder(path, &c.options)
		c.inputs = append(c.inputs, inputs...)
		return err
	case c.options.Whole:
		in = &input{path: path, size: in.size, isWhole: true, documents: []document{{input: in}}}
	}
	c.inputs = append(c.inputs, in)
	return nil
}

func eachOnce(warn func(string)) func(string) {
	var seen sync.Map
	return func(message string) {
		if _, repeated := seen.LoadOrStore(message, true); !repeated {
			warn(message)
		}
	}
}

// Close removes the copies of pipes.
func (c *Corpus) Close() {
	for _, in := range c.inputs {
		in.close()
	}
}

// Records is one pass over the records, without those that Options.Lenient passes
// over. An error ends it. The caller may keep the records.
func (c *Corpus) Records(ctx context.Context) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		var (
			row    Row
			labels labelSet
			total  tally
			number int
		)
		errStop := errors.New("stopped")
		visit := func(row *Row) error {
			if number++; row.Err == nil && !yield(row.record(number, &labels), nil) {
				return errStop
			}
			return nil
		}
		var failure error
		for b, err := range c.batches(ctx) {
			if failure = err; err == nil {
				failure = b.each(&row, visit)
			}
			if failure != nil {
				break
			}
			total.add(b.tally)
			c.recycle(b)
		}
		if failure == nil {
			c.report(total, "left out")
			c.reportLabels(&labels)
		} else if !errors.Is(failure, errStop) {
			yield(Record{}, failure)
		}
	}
}

func (r *Row) record(number int, labels *labelSet) Record {
	record := Record{Text: strings.Clone(r.Text), Multi: r.multi, Number: number, File: r.layout.name, Line: r.line()}
	if r.layout.syntax == wholeFile {
		record.File = r.origin.file
	}
	record.ID = strings.Clone(r.text(r.id))
	if len(r.labels) > 0 && r.layout.options.Labels != LabelsIgnored {
		record.Labels = make([]string, len(r.labels))
		for i, label := range r.labels {
			record.Labels[i] = labels.add(label)
		}
	}
	return record
}

// mostHugeBatches keeps the memory for huge records from growing with the threads.
const mostHugeBatches = 2

// groupRows lets a worker overlap its waits for memory from one row to the next.
const groupRows = 32

// Process is one pass that gives every row, broken ones too, to a worker, a few
// at a time. The worker adds its output to a part, and the parts reach emit in
// order, as soon as they can.
// After an error, a worker may still be waiting on a pipe.
func (c *Corpus) Process(ctx context.Context, threads int, newWorker func() func([]Row, *Part) error, emit func(*Part) error) error {
	newBatchWorker := func() func(*batch) (*batch, error) {
		rows, work := make([]Row, groupRows), newWorker()
		return func(b *batch) (*batch, error) {
			b.err = b.eachGroup(rows, func(rows []Row) error { return work(rows, &b.part) })
			return b, nil
		}
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	huge := make(chan struct{}, mostHugeBatches)
	batches := func(yield func(*batch, error) bool) {
		for b, err := range c.batches(ctx) {
			if err == nil && b.isHuge() {
				select {
				case huge <- struct{}{}:
				case <-ctx.Done():
					b, err = nil, ctx.Err()
				}
			}
			if !yield(b, err) {
				return
			}
		}
	}
	var total tally
	outcome := make(chan error, 2)
	emitBatch := func(b *batch) error {
		err := cmp.Or(emit(&b.part), b.err)
		if err != nil {
			if c.waits() {
				outcome <- err
			}
			cancel()
		}
		if b.isHuge() {
			<-huge
		}
		total.add(b.tally)
		c.recycle(b)
		return err
	}
	go func() { outcome <- parallel.Map(ctx, threads, batches, newBatchWorker, emitBatch) }()
	if err := <-outcome; err != nil {
		return err
	}
	c.report(total, "answered as empty")
	return nil
}

// waits reports whether reading may block for as long as another process likes.
func (c *Corpus) waits() bool { return c.size.Load() < 0 }

func (c *Corpus) batches(ctx context.Context) iter.Seq2[*batch, error] {
	return func(yield func(*batch, error) bool) {
		size := int64(0)
		for _, in := range c.inputs {
			if c.options.Reread || in.format == Parquet || in.format == XLSX {
				if err := in.keep(); err != nil {
					yield(nil, inFile(in.name(), err))
					return
				}
			}
			if size += in.size; in.size < 0 {
				size = -1 << 62
			}
		}
		size = max(size, -1)
		c.size.Store(size)
		c.read.Store(0)
		defer c.options.Progress(size, size)
		for _, in := range c.inputs {
			if more, err := c.readInput(ctx, in, yield); err != nil {
				yield(nil, inFile(in.name(), err))
				return
			} else if !more {
				return
			}
		}
	}
}

func (c *Corpus) readInput(ctx context.Context, in *input, yield func(*batch, error) bool) (more bool, err error) {
	var held resources
	defer held.release()
	from, _, err := c.openSource(in, &held)
	if err != nil {
		return false, err
	}
	for ctx.Err() == nil {
		b, ok := c.spare.Get().(*batch)
		if !ok {
			b = new(batch)
		}
		if err := from.fill(b); errors.Is(err, io.EOF) {
			c.recycle(b)
			return true, nil
		} else if err != nil {
			return false, err
		}
		if done, size := c.read.Load(), c.size.Load(); done < size || size < 0 {
			c.options.Progress(done, size)
		}
		if !yield(b, nil) {
			return false, nil
		}
	}
	return false, placedError{ctx.Err()}
}

func (c *Corpus) recycle(b *batch) {
	// The collector would otherwise let garbage grow as large as the largest records.
	collect := len(b.data) > 16<<20
	b.reset()
	c.spare.Put(b)
	if collect {
		runtime.GC()
	}
}

// openSource opens an input. Its layout is complete, except for JSON.
func (c *Corpus) openSource(in *input, held *resources) (source, *layout, error) {
	l := &layout{name: in.name(), options: &c.options, format: in.format}
	if in.isWhole {
		l.syntax = wholeFile
		return &documentSource{layout: l, left: in.documents, count: &c.read}, l, l.checkOptions()
	}
	file, err := in.open()
	if err != nil {
		return nil, nil, err
	}
	held.add(file.close)
	stream, err := expand(counter{file, &c.read}, &c.options)
	if err != nil {
		return nil, nil, err
	}
	held.add(stream.close)
	if in.format != Parquet && in.format != XLSX {
		from, err := openText(stream, in.size < 0, l)
		return from, l, err
	}

	if err := l.checkOptions(); err != nil {
		return nil, nil, err
	}
	content := io.NewSectionReader(file.at, 0, in.size)
	if stream.compressed {
		if content, err = unpack(stream, c.options.MaxExpandedSize, held); err != nil {
			return nil, nil, err
		}
	}
	var from source
	if in.format == Parquet {
		from, err = openParquet(content, l, c.allColumns, &c.read, held)
	} else {
		from, err = openWorkbook(content, l, held)
	}
	return from, l, err
}

// resources is what must be released once an input has been read.
type resources []func()

func (r *resources) add(release func()) { *r = append(*r, release) }

func (r *resources) release() {
	for _, release := range slices.Backward(*r) {
		release()
	}
}

// report warns of what a whole pass found.
func (c *Corpus) report(total tally, fate string) {
	if total.spilled > 0 {
		c.options.Warn(fmt.Sprintf("in %s, text spills into unnamed columns, which are not read (first at %s); to join them, give%s", plural(total.spilled, "row"), total.firstSpill, total.spillAdvice))
	}
	if total.headers > 0 {
		c.options.Warn(fmt.Sprintf("the header comes again in %s, read as data (first at %s); if files were joined end to end, name each of them instead", plural(total.headers, "row"), total.firstHeader))
	}
	if total.broken > 0 {
		c.options.Warn(fmt.Sprintf("%s of %d %s; the first is at %v", plural(total.broken, "broken record"), total.records, fate, total.firstBroken))
	}
}
