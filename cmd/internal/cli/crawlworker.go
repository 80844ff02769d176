package cli

import (
	"github.com/gramsift/gramsift/cmd/internal/cli/sieve"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// crawlWorker is one goroutine's part in a crawl.
type crawlWorker struct {
	*crawl
	judge    *sieve.Worker
	detailed map[float64]engine.Worker // by threshold

	kept, rejected *records.Encoder
	annotates      bool
	fields         result.Result
}

func (c *crawl) newWorker() *crawlWorker {
	return &crawlWorker{crawl: c, judge: c.sieve.NewWorker(), detailed: map[float64]engine.Worker{}}
}

// answer is an answerer.
func (w *crawlWorker) answer(rows []records.Row) (func(int, *result.Result), error) {
	verdicts, err := w.judge.Judge(rows)
	return func(i int, fields *result.Result) { w.addAnswer(fields, rows[i].Text, &verdicts[i]) }, err
}

// addAnswer adds what detect would without a sieve, given the text's threshold as its minimum.
func (w *crawlWorker) addAnswer(fields *result.Result, text string, v *sieve.Verdict) {
	if !w.request.IsDetailed() {
		engine.AddLanguage(fields, w.sieve.Written(v.Answer))
		return
	}
	request := w.request
	request.MinConfidence = w.sieve.Threshold(v.Guess.Language)
	if w.detailed[request.MinConfidence] == nil {
		newWorker, _ := w.model.Prepare(&request) // The request and the thresholds were checked.
		w.detailed[request.MinConfidence] = newWorker()
	}
	w.detailed[request.MinConfidence]([]string{text})(0, fields)
}

// sort adds each row to the output that it belongs in, if any.
func (w *crawlWorker) sort(rows []records.Row, part *records.Part) error {
	verdicts, err := w.judge.Judge(rows)
	for i := 0; err == nil && i < len(verdicts); i++ {
		err = w.place(&rows[i], &verdicts[i], part)
	}
	return err
}

func (w *crawlWorker) place(row *records.Row, v *sieve.Verdict, part *records.Part) error {
	w.fields.Reset()
	// Unless told to set them apart, detect writes records that it cannot place as und.
	isLeftOut := v.Reason == sieve.Undecodable || v.Reason != sieve.Kept && (w.sieve.Keep != nil || w.rejected != nil)
	switch {
	case isLeftOut && w.rejected != nil:
		w.kept.Skip(part, row)
		w.addRejection(&w.fields, v, w.faultOf(row))
		return w.rejected.Add(part.Aside(), row, &w.fields, "")
	case isLeftOut:
		w.kept.Skip(part, row)
		return nil
	case w.annotates:
		w.addAnswer(&w.fields, row.Text, v)
		w.addError(&w.fields, row.Err)
		return w.kept.Add(part, row, &w.fields, w.sieve.Written(v.Answer).Language)
	}
	return w.kept.Add(part, row, nil, w.sieve.Written(v.Answer).Language)
}

// faultOf returns what goes in the column error, which only --lenient adds.
func (w *crawlWorker) faultOf(row *records.Row) error {
	if !w.in.Lenient {
		return nil
	}
	return row.Err
}
