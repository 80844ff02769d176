package cli

import (
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// sorter is the outputs of a command that keeps some records and rejects others.
type sorter struct {
	kept     *records.Writer
	rejected *records.Writer // nil if they go nowhere
}

// newSorter writes rejected records to a path, unless that is "", with the fields of sample.
func (t *tableFlags) newSorter(inv *invocation, corpus *records.Corpus, to records.Destination, rejected string, sample *result.Result) (s sorter, err error) {
	to.OnePass = true
	s.kept, err = inv.newWriter(corpus, to)
	if err != nil || rejected == "" {
		return s, err
	}
	s.rejected, err = inv.newWriter(corpus, records.Destination{Path: rejected, Results: sample, NoFormulaEscape: t.noFormulaEscape, OnePass: true})
	return s, err
}

func (s sorter) write(part *records.Part) error {
	if err := s.kept.Write(part); err != nil || s.rejected == nil {
		return err
	}
	return s.rejected.Write(part.Aside())
}

// sortEncoder is one goroutine's way into a sorter.
type sortEncoder struct{ kept, rejected *records.Encoder }

func (s sorter) newEncoder() sortEncoder {
	e := sortEncoder{kept: s.kept.NewEncoder()}
	if s.rejected != nil {
		e.rejected = s.rejected.NewEncoder()
	}
	return e
}

// keep takes a group for a folder of files.
func (e sortEncoder) keep(part *records.Part, row *records.Row, fields *result.Result, group string) error {
	return e.kept.Add(part, row, fields, group)
}

func (e sortEncoder) reject(part *records.Part, row *records.Row, fields *result.Result) error {
	e.kept.Skip(part, row)
	if e.rejected == nil {
		return nil
	}
	return e.rejected.Add(part.Aside(), row, fields, "")
}
