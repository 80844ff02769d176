package records

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gramsift/gramsift/cmd/internal/heap"
	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/parquet"
	"github.com/gramsift/gramsift/cmd/internal/records/stream"
	"github.com/gramsift/gramsift/cmd/internal/records/xlsx"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/parallel"
)

// Corpus is the inputs of one command. It can be read many times, one pass at a
// time, if it has no pipes or Options.Reread is set.
type Corpus struct {
	options batch.Options
	inputs  []*input
	spare   sync.Pool // of batches

	// The bytes of this pass, and how many it has, or -1.
	read, size atomic.Int64

	keepColumns   bool
	allColumns    bool           // the output needs more than the text, label and id
	output        *parquet.Table // if it is Parquet, once its types are known
	labelsChecked bool
	first         *batch.Layout // of the first sound record
}

// Open checks that the files and folders exist. No paths, or "-", mean standard input.
func Open(paths []string, options batch.Options) (*Corpus, error) {
	c := &Corpus{options: options.WithDefaults(), first: new(batch.Layout)}
	c.options.Warn = eachOnce(c.options.Warn)
	if _, err := stream.FindEncoding(options.Encoding); err != nil {
		return nil, err
	}
	if options.Whole && options.Format != "" && options.Format != batch.Text {
		return nil, batch.OptionErrorf("%s does not apply, as %s reads each file as one text", batch.InputFormat, fault.Option("whole"))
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
	return c.records(ctx, func() bool { return true })
}

// records calls beforeWait when the next record may be long in coming, and stops if that is false.
func (c *Corpus) records(ctx context.Context, beforeWait func() bool) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		var (
			row    batch.Row
			labels labelSet
			total  batch.Tally
			number int
		)
		errStop := errors.New("stopped")
		visit := func(row *batch.Row) error {
			number++
			isSound := row.Err == nil
			if isSound && c.first.Options == nil {
				c.first = row.Layout
			}
			if isSound && !yield(c.withColumns(withFields(record(row, number, &labels), row), row), nil) {
				return errStop
			}
			return nil
		}
		var failure error
		for b, err := range c.batches(ctx) {
			failure = err
			if err == nil {
				failure = eachOfBatch(b, &row, visit)
			}
			if failure != nil {
				break
			}
			total.Add(b.Tally)
			c.recycle(b)
			if c.waits() && !beforeWait() {
				return
			}
		}
		if failure == nil {
			total.Broken.IsLeftOut, total.Undecodable.IsLeftOut = true, true
			c.report(total)
			c.reportLabels(&labels)
		} else if !errors.Is(failure, errStop) {
			yield(Record{}, failure)
		}
	}
}

func record(r *batch.Row, number int, labels *labelSet) Record {
	record := Record{Text: strings.Clone(r.Text), Multi: r.Multi, Number: number, File: r.Layout.Name, Line: r.Line()}
	if r.Layout.Syntax == batch.WholeFile {
		record.File = r.Origin.File
	}
	record.ID, record.Group, record.Weight = strings.Clone(r.TextOf(r.ID)), strings.Clone(r.Group), r.Weight
	if len(r.Labels) > 0 && r.Layout.Options.Labels != batch.LabelsIgnored {
		record.Labels = make([]string, len(r.Labels))
		for i, label := range r.Labels {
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
func (c *Corpus) Process(ctx context.Context, threads int, newWorker func() func([]batch.Row, *batch.Part) error, emit func(*batch.Part) error) error {
	newBatchWorker := func() func(*batch.Batch) (*batch.Batch, error) {
		rows, work := make([]batch.Row, groupRows), newWorker()
		return func(b *batch.Batch) (*batch.Batch, error) {
			b.Err = eachGroup(b, rows, func(rows []batch.Row) error { return work(rows, &b.Part) })
			return b, nil
		}
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	huge := make(chan struct{}, mostHugeBatches)
	batches := func(yield func(*batch.Batch, error) bool) {
		for b, err := range c.batches(ctx) {
			if err == nil && b.IsHuge() {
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
	var total batch.Tally
	outcome := make(chan error, 2)
	emitBatch := func(b *batch.Batch) error {
		err := cmp.Or(emit(&b.Part), b.Err)
		if err != nil {
			if c.waits() {
				outcome <- err
			}
			cancel()
		}
		if b.IsHuge() {
			<-huge
		}
		total.Add(b.Tally)
		c.recycle(b)
		return err
	}
	go func() { outcome <- parallel.Map(ctx, threads, batches, newBatchWorker, emitBatch) }()
	if err := <-outcome; err != nil {
		return err
	}
	c.report(total)
	return nil
}

// waits reports whether reading may block for as long as another process likes.
func (c *Corpus) waits() bool { return c.size.Load() < 0 }

func (c *Corpus) batches(ctx context.Context) iter.Seq2[*batch.Batch, error] {
	return func(yield func(*batch.Batch, error) bool) {
		size := int64(0)
		for _, in := range c.inputs {
			if c.options.Reread || in.format == batch.Parquet || in.format == batch.XLSX {
				if err := in.keep(); err != nil {
					yield(nil, batch.InFile(in.name(), err))
					return
				}
			}
			size += in.size
			if in.size < 0 {
				size = -1 << 62
			}
		}
		size = max(size, -1)
		c.size.Store(size)
		c.read.Store(0)
		defer c.options.Progress(size, size)
		for _, in := range c.inputs {
			if more, err := c.readInput(ctx, in, yield); err != nil {
				yield(nil, batch.InFile(in.name(), err))
				return
			} else if !more {
				return
			}
		}
	}
}

func (c *Corpus) readInput(ctx context.Context, in *input, yield func(*batch.Batch, error) bool) (more bool, err error) {
	var held batch.Resources
	defer held.Release()
	from, _, err := c.openSource(in, &held)
	if err != nil {
		return false, err
	}
	for ctx.Err() == nil {
		b, ok := c.spare.Get().(*batch.Batch)
		if !ok {
			b = new(batch.Batch)
		}
		if err := from.Fill(b); errors.Is(err, io.EOF) {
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
	return false, batch.Placed(ctx.Err())
}

func (c *Corpus) recycle(b *batch.Batch) {
	size := len(b.Data)
	b.Reset()
	c.spare.Put(b)
	heap.Dropped(size)
}

// openSource opens an input. Its layout is complete, except for JSON.
func (c *Corpus) openSource(in *input, held *batch.Resources) (batch.Source, *batch.Layout, error) {
	l := &batch.Layout{Name: in.name(), Options: &c.options, Format: in.format, Partitions: in.partitions}
	track := &tracker{read: &c.read, noChecksum: c.options.NoChecksum}
	seen := func() version { return track.seen }
	if in.isWhole {
		l.Syntax = batch.WholeFile
		return steadySource{&documentSource{layout: l, left: in.documents, track: track}, in, seen}, l, l.CheckOptions()
	}
	file, err := in.open()
	if err != nil {
		return nil, nil, err
	}
	held.Add(file.close)
	expanded, err := stream.Expand(io.TeeReader(file, track), in.path, &c.options)
	if err != nil {
		return nil, nil, err
	}
	held.Add(expanded.Close)
	if in.format != batch.Parquet && in.format != batch.XLSX {
		from, err := openText(expanded, in.size < 0, l)
		return steadySource{from, in, seen}, l, err
	}

	if err := cmp.Or(l.CheckOptions(), in.confirm(in.statVersion())); err != nil {
		return nil, nil, err
	}
	content := io.NewSectionReader(file.at, 0, in.size)
	if expanded.Compressed {
		content, err = unpack(expanded, c.options.MaxExpandedSize, held)
		if err != nil {
			return nil, nil, err
		}
	}
	var from batch.Source
	if in.format == batch.Parquet {
		from, err = parquet.Open(content, l, c.allColumns, c.output, &c.read)
	} else {
		from, err = xlsx.Open(content, l, held)
	}
	return steadySource{from, in, in.statVersion}, l, err
}

// report warns of what a whole pass found.
func (c *Corpus) report(total batch.Tally) {
	warn := func(found batch.Finding, noun, format string, more ...any) {
		if found.Count > 0 {
			c.options.Warn(fmt.Sprintf(format, append([]any{batch.Plural(found.Count, noun), found.First}, more...)...))
		}
	}
	warn(total.Spilled, "row", "in %s, the text spills into unnamed columns, and is read with them (first at %s)")
	warn(total.Margins, "row", "in %s, unnamed columns hold what seems no part of the text (first at %s); to read it, give --text-column for each column, by number")
	warn(total.Headers, "repeated header", "passed over %s (first at %s)")
	warn(total.Escaped, "row", `backslashes in %s are read as ordinary text (first at %s); if they are a database's escapes, give --quoting backslash`)
	warnUnread := func(found batch.Finding, noun string) {
		fate := "answered as empty"
		if found.IsLeftOut {
			fate = "left out"
		}
		warn(found, noun, "%[1]s of %[3]d %[4]s; the first is at %[2]s", total.Records, fate)
	}
	warnUnread(total.Undecodable, "undecodable page")
	warnUnread(total.Broken, "broken record")
}
