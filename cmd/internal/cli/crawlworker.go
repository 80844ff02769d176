package cli

import (
	"errors"

	"github.com/gramsift/gramsift/cmd/internal/engine/sieve"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// crawlWorker is one goroutine's part in a crawl.
type crawlWorker struct {
	*crawl
	sifter *sieve.Worker
	texts  []string
	faults []sieve.Reason

	sortEncoder
	annotates bool
	fields    result.Result
}

func (c *crawl) newWorker() *crawlWorker {
	return &crawlWorker{crawl: c, sifter: c.sieve.NewWorker()}
}

// judge returns a verdict for each row, and takes the foreign lines out of it.
func (w *crawlWorker) judge(rows []records.Row) ([]sieve.Verdict, error) {
	w.texts, w.faults = w.texts[:0], w.faults[:0]
	for i := range rows {
		w.texts, w.faults = append(w.texts, rows[i].Text), append(w.faults, faultOf(&rows[i]))
	}
	verdicts, err := w.sifter.Judge(w.texts, w.faults)
	clear(w.texts)
	for i := 0; w.DropLines && err == nil && i < len(rows); i++ {
		err = records.CheckEditable(&rows[i], "drop-foreign-lines")
		if err == nil && verdicts[i].Left != "" {
			records.SetText(&rows[i], verdicts[i].Left)
		}
	}
	return verdicts, err
}

func faultOf(row *records.Row) sieve.Reason {
	switch {
	case row.Err == nil:
		return sieve.Kept
	case errors.Is(row.Err, records.ErrUndecodable):
		return sieve.Undecodable
	}
	return sieve.Broken
}

// answer is an answerer.
func (w *crawlWorker) answer(rows []records.Row) (func(int, *result.Result), error) {
	verdicts, err := w.judge(rows)
	return func(i int, fields *result.Result) { w.sifter.AddAnswer(fields, rows[i].Text, &verdicts[i]) }, err
}

// sort adds each row to the output that it belongs in, if any.
func (w *crawlWorker) sort(rows []records.Row, part *records.Part) error {
	verdicts, err := w.judge(rows)
	for i := 0; err == nil && i < len(verdicts); i++ {
		err = w.place(&rows[i], &verdicts[i], part)
	}
	return err
}

func (w *crawlWorker) place(row *records.Row, v *sieve.Verdict, part *records.Part) error {
	w.fields.Reset()
	// Unless told to set them apart, detect writes records that it cannot place as und.
	isLeftOut := v.Reason == sieve.Undecodable || v.Reason != sieve.Kept && (len(w.Keep) > 0 || w.crawl.rejected != "")
	switch {
	case isLeftOut:
		w.addRejection(&w.fields, v, row.Err)
		return w.reject(part, row, &w.fields)
	case w.annotates:
		w.sifter.AddAnswer(&w.fields, row.Text, v)
		w.addError(&w.fields, row.Err)
		return w.keep(part, row, &w.fields, w.sieve.Written(v.Answer).Language)
	}
	return w.keep(part, row, nil, w.sieve.Written(v.Answer).Language)
}
