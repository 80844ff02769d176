package batch

import (
	"cmp"
	"errors"
)

// Tally counts what is reported at the end of a pass.
type Tally struct {
	Records int
	Broken  Finding
	Spilled Finding // rows whose text runs on into unnamed columns
	Margins Finding // rows with other cells in unnamed columns
	Headers Finding // rows that repeat the header
	Escaped Finding // rows with what may be a database's escapes

	Undecodable Finding // pages
}

// Finding counts rows of one kind.
type Finding struct {
	Count int
	First string // the place of the first; for a broken one, with its cause
	// IsLeftOut is for rows that could not be read, and that the output lacks.
	IsLeftOut bool
}

// Note counts a row.
func (f *Finding) Note(r *Row) {
	f.Count++
	if f.Count == 1 {
		f.First = r.Place(0)
	}
}

func (f *Finding) add(later Finding) {
	f.Count, f.First = f.Count+later.Count, cmp.Or(f.First, later.First)
	f.IsLeftOut = f.IsLeftOut || later.IsLeftOut
}

// Unread returns the finding for a row that could not be read for the given cause.
func (t *Tally) Unread(cause error) *Finding {
	if errors.Is(cause, ErrUndecodable) {
		return &t.Undecodable
	}
	return &t.Broken
}

// Add adds the tally of a later batch.
func (t *Tally) Add(later Tally) {
	t.Records += later.Records
	t.Broken.add(later.Broken)
	t.Undecodable.add(later.Undecodable)
	t.Spilled.add(later.Spilled)
	t.Headers.add(later.Headers)
	t.Margins.add(later.Margins)
	t.Escaped.add(later.Escaped)
}
