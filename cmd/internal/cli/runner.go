package cli

import (
	"os"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// answerer is an [engine.Worker] for rows.
type answerer func(rows []records.Row) (answer func(i int, r *result.Result), err error)

func newAnswerer(job engine.Job) answerer {
	var texts []string
	answerAll := job()
	return func(rows []records.Row) (func(int, *result.Result), error) {
		clear(texts)
		texts = texts[:0]
		for i := range rows {
			texts = append(texts, rows[i].Text)
		}
		return answerAll(texts), nil
	}
}

// each returns a worker that passes each row to use, with its answer.
func (a answerer) each(use func(*records.Row, *result.Result, *records.Part) error) func([]records.Row, *records.Part) error {
	fields := new(result.Result)
	return func(rows []records.Row, part *records.Part) error {
		answer, err := a(rows)
		for i := 0; err == nil && i < len(rows); i++ {
			fields.Reset()
			answer(i, fields)
			err = use(&rows[i], fields, part)
		}
		return err
	}
}

// runner gives exactly one answer for each record, in order and on all cores.
type runner struct {
	in      input
	out     tableFlags
	threads int
}

// declare adds the flags for input, output and threads.
func (r *runner) declare(t *option.Table) {
	r.out.declare(t, "the input's columns and the results")
	engine.DeclareThreads(t, &r.threads)
	r.in.declare(t, records.LabelsIgnored)
}

func (r *runner) answerEach(inv *invocation, job engine.Job) error {
	if err := r.out.check(inv); err != nil {
		return err
	}
	r.in.NoChecksum = r.out.path == ""
	corpus, err := r.open(inv, r.out.path == "")
	if err != nil {
		return err
	}
	defer corpus.Close()
	if r.out.path == "" {
		return r.print(inv, corpus, func() answerer { return newAnswerer(job) })
	}
	return r.write(inv, corpus, job)
}

func (r *runner) open(inv *invocation, prints bool) (*records.Corpus, error) {
	r.in.noProgress = prints && fileBehind(os.Stdout) == nil
	return r.in.open(inv, inv.args)
}

// write writes the records with their results.
func (r *runner) write(inv *invocation, corpus *records.Corpus, job engine.Job) error {
	to := r.out.destination(new(result.Result))
	job()([]string{""})(0, to.Results)
	r.addError(to.Results, nil)
	writer, err := inv.newWriter(corpus, to)
	if err != nil {
		return err
	}
	newWorker := func() func([]records.Row, *records.Part) error {
		encoder := writer.NewEncoder()
		return newAnswerer(job).each(func(row *records.Row, fields *result.Result, part *records.Part) error {
			r.addError(fields, row.Err)
			return encoder.Add(part, row, fields, "")
		})
	}
	return corpus.Process(inv.ctx, r.threads, newWorker, writer.Write)
}

// addError adds the column that says why a record is broken, which --lenient asks for.
func (r *runner) addError(fields *result.Result, broken error) {
	fields.Show(result.Everywhere)
	switch {
	case !r.in.Lenient:
	case broken != nil:
		fields.String("error", broken.Error())
	default:
		fields.Null("error")
	}
}

// print writes the results alone to standard output.
func (r *runner) print(inv *invocation, corpus *records.Corpus, newAnswerer func() answerer) error {
	asJSON := r.out.format == "jsonl"
	showID := asJSON || r.in.IDColumn != ""
	newWorker := func() func([]records.Row, *records.Part) error {
		return newAnswerer().each(func(row *records.Row, fields *result.Result, part *records.Part) error {
			fields.Show(result.Everywhere)
			if name, ok := row.WholeFile(); ok {
				fields.String("file", name)
			} else if showID {
				row.AddID(fields)
			}
			if !asJSON {
				part.Data = append(fields.AppendText(part.Data), '\n')
				return nil
			}
			if row.Err != nil {
				fields.String("error", row.Err.Error())
			}
			part.Data = append(fields.AppendJSON(part.Data), '\n')
			return nil
		})
	}
	return corpus.Process(inv.ctx, r.threads, newWorker, func(part *records.Part) error { return inv.print(part.Data) })
}

// eachRow returns a worker that passes each row to use.
func eachRow(use func(*records.Row, *records.Part) error) func([]records.Row, *records.Part) error {
	return func(rows []records.Row, part *records.Part) error {
		for i := range rows {
			if err := use(&rows[i], part); err != nil {
				return err
			}
		}
		return nil
	}
}
