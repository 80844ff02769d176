package cli

import (
	"fmt"
	"iter"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/records"
)

// trainingRecords is the records that train learns from, in one pass.
type trainingRecords struct {
	cmd    *cobra.Command
	names  []string
	corpus *records.Corpus
	// With keep, all has every example, so that messages can point into the files.
	keep bool
	all  []records.Record

	next    func() (records.Record, error, bool)
	stop    func()
	first   *records.Record
	weighed bool
	readErr error

	unlabelled, weightless int
}

// readTraining reads as far as the first example, so that the columns are known.
func readTraining(cmd *cobra.Command, in *input, names []string, keep bool) (*trainingRecords, error) {
	corpus, err := in.open(cmd, names)
	if err != nil {
		return nil, err
	}
	t := &trainingRecords{cmd: cmd, names: names, corpus: corpus, keep: keep, weighed: in.WeightColumn != ""}
	t.next, t.stop = iter.Pull2(corpus.Records(cmd.Context()))
	if t.first = t.read(); t.readErr != nil {
		t.Close()
		return nil, t.readErr
	}
	return t, nil
}

func (t *trainingRecords) Close() {
	t.stop()
	t.corpus.Close()
}

// read returns the next record to learn from, or nil at the end or on an error.
func (t *trainingRecords) read() *records.Record {
	for {
		record, err, more := t.next()
		switch t.readErr = err; {
		case !more:
			t.reportPassedOver()
			return nil
		case err != nil:
			return nil
		case len(record.Labels) == 0 && !record.Multi:
			t.unlabelled++
		case t.weighed && record.Weight == 0:
			t.weightless++
		default:
			return &record
		}
	}
}

func (t *trainingRecords) reportPassedOver() {
	clearProgress(t.cmd.ErrOrStderr())
	if t.unlabelled > 0 {
		t.cmd.PrintErrf("Passed over %s with no label yet\n", english.Plural(t.unlabelled, "row", ""))
	}
	if t.weightless > 0 {
		t.cmd.PrintErrf("Passed over %s with a weight of 0\n", english.Plural(t.weightless, "row", ""))
	}
}

func (t *trainingRecords) examples(yield func(classify.Example, error) bool) {
	for record := t.first; record != nil; record = t.read() {
		if t.keep {
			t.all = append(t.all, *record)
		}
		if !yield(exampleOf(*record), nil) {
			return
		}
	}
	if t.readErr != nil {
		yield(classify.Example{}, t.readErr)
	}
}

func exampleOf(record records.Record) classify.Example {
	if record.Labels == nil {
		record.Labels = []string{}
	}
	return classify.Example{Text: record.Text, Labels: record.Labels, Group: record.Group, Weight: record.Weight}
}

// blame names the input in an error, unless it came from reading and so has its place.
func (t *trainingRecords) blame(err error) error {
	if t.readErr != nil {
		return err
	}
	return fmt.Errorf("%s: %w", inputName(t.names), err)
}

// readValidation reads the whole of --validation, as the training files are read.
func (c *trainCommand) readValidation(cmd *cobra.Command) (examples []classify.Example, err error) {
	in := *c.in
	in.GroupColumn, in.WeightColumn = "", ""
	read, err := readTraining(cmd, &in, []string{c.validation}, false)
	if err != nil {
		return nil, err
	}
	defer read.Close()
	for example, err := range read.examples {
		if err != nil {
			return nil, err
		}
		examples = append(examples, example)
	}
	if len(examples) == 0 {
		return nil, fmt.Errorf("%s: there are no examples to estimate on", c.validation)
	}
	return examples, nil
}
