package cli

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// labelNumbers gives labels the numbers that LIBSVM files need. If every label
// is a number of its own already, it stays as it is.
type labelNumbers struct {
	isClosed   bool // by a file of the user's
	numbers    map[string]string
	names      []string // by number; empty if labels stay as they are
	unnumbered []string
	labelled   bool
	unlabelled string // the place of the first record without a label
}

func newLabelNumbers(names []string) *labelNumbers {
	l := &labelNumbers{numbers: map[string]string{}}
	for _, name := range names {
		l.add(name)
	}
	return l
}

func (l *labelNumbers) add(name string) {
	l.numbers[name], l.names = strconv.Itoa(len(l.names)), append(l.names, name)
}

func readLabelNumbers(path string) (*labelNumbers, error) {
	l := newLabelNumbers(nil)
	l.isClosed = true
	for line, err := range records.Lines(path, records.Options{}) {
		if err != nil {
			return nil, err
		}
		name, ok := result.Unescape(strings.Clone(line.Text))
		if !ok || l.numbers[name] != "" {
			return nil, fmt.Errorf("%s:%d: the label is repeated or has a bad escape; give a file that --save-labels wrote", path, line.Number)
		}
		l.add(name)
	}
	return l, nil
}

func (l *labelNumbers) note(record records.Record) error {
	if len(record.Labels) == 0 && !record.Multi && l.unlabelled == "" {
		l.unlabelled = record.Place()
	}
	for _, label := range record.Labels {
		if l.numbers[label] != "" {
			continue
		}
		if l.isClosed {
			return fmt.Errorf("%s: the label %q is not in the --labels file; add it as the last line", record.Place(), label)
		}
		label = strings.Clone(label)
		l.numbers[label], l.unnumbered = label, append(l.unnumbered, label)
	}
	if record.Multi || len(record.Labels) > 0 {
		l.labelled = true
	}
	return nil
}

// settle fixes the numbers, once every record has been noted.
func (l *labelNumbers) settle(alwaysNumber bool) error {
	if l.unlabelled != "" && l.labelled {
		return fmt.Errorf("%s: the record has no label, and others have; label it or remove it", l.unlabelled)
	}
	if len(l.names) == 0 && !alwaysNumber && areDistinctNumbers(l.unnumbered) {
		return nil
	}
	for _, name := range slices.Sorted(slices.Values(l.unnumbered)) {
		l.add(name)
	}
	return nil
}

// areDistinctNumbers reports whether a reader, which takes labels as floats, tells them all apart.
func areDistinctNumbers(labels []string) bool {
	seen := map[float64]bool{}
	for _, label := range labels {
		number, err := strconv.ParseFloat(label, 64)
		if err != nil || strings.Trim(label, "+-.0123456789") != "" || seen[number] {
			return false
		}
		seen[number] = true
	}
	return true
}

func (l *labelNumbers) target(record records.Record) string {
	if !l.labelled {
		return "0"
	}
	numbers := make([]string, len(record.Labels))
	for i, label := range record.Labels {
		numbers[i] = l.numbers[label]
	}
	return strings.Join(numbers, ",")
}

func (l *labelNumbers) write(out io.Writer) error {
	w := bufio.NewWriter(out)
	for _, name := range l.names {
		fmt.Fprintln(w, result.Escape(name))
	}
	return w.Flush()
}
