package cli

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/fault"
)

// columnPicker finds the columns that a flag names, by name or number. JSON records
// may each have other fields, so only the whole input can show that a name is wrong.
type columnPicker struct {
	flag     string
	wanted   []string
	optional []string // picked too, but not missed

	found  map[string]bool
	names  []string // of the last record
	places []int    // in names
}

// pick returns those of the wanted columns that record has.
func (p *columnPicker) pick(record records.Record) (picked []records.Column) {
	if p.found == nil || !slices.EqualFunc(p.names, record.Columns, func(name string, c records.Column) bool { return name == c.Name }) {
		p.locate(record.Columns)
	}
	for _, at := range p.places {
		picked = append(picked, record.Columns[at])
	}
	return picked
}

func (p *columnPicker) locate(columns []records.Column) {
	if p.found == nil {
		p.found = map[string]bool{}
	}
	p.names, p.places = p.names[:0], p.places[:0]
	for _, column := range columns {
		p.names = append(p.names, column.Name)
	}
	for _, given := range slices.Concat(p.optional, p.wanted) {
		at := records.FindColumn(p.names, given)
		if number, err := strconv.Atoi(given); at < 0 && err == nil && number <= len(p.names) {
			at = number - 1
		}
		p.found[given] = p.found[given] || at >= 0
		if at >= 0 && !slices.Contains(p.places, at) {
			p.places = append(p.places, at)
		}
	}
}

// missing returns those of names that no record had, if there were any records.
func (p *columnPicker) missing(names []string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return p.found == nil || p.found[name] })
}

// check is for after the last record.
func (p *columnPicker) check() error {
	if missing := p.missing(p.wanted); len(missing) > 0 {
		return usagef("there is no column %q; give --%s one of %q", missing[0], p.flag, p.names)
	}
	return nil
}

// renameFlags makes an error about a second input name that input's own column flags.
func renameFlags(err error, pairs ...string) error {
	if err == nil {
		return nil
	}
	return renamedError{err, strings.NewReplacer(pairs...).Replace(fault.Spell(err, option.Flag))}
}

type renamedError struct {
	cause   error
	message string
}

func (e renamedError) Error() string { return e.message }
func (e renamedError) Unwrap() error { return e.cause }

// hasColumns reports whether a file has the columns that options name.
func hasColumns(ctx context.Context, path string, options records.Options) bool {
	options.Warn = nil
	corpus, err := records.Open([]string{path}, options)
	if err != nil {
		return false
	}
	defer corpus.Close()
	for _, err = range corpus.Records(ctx) {
		break
	}
	_, isBroken := errors.AsType[*records.BrokenError](err)
	return err == nil || isBroken
}
