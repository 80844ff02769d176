package delimited

import (
	"errors"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

const byteOrderMark = "\uFEFF"

var errOtherHeader = batch.Fatal(errors.New("the header comes again with its columns in another order; if files were joined end to end, name each of them instead"))

// mayRepeatHeader is a cheap test that almost all records fail. A repeat may add a mark,
// and two quotes and a space to each cell. In one column, only the mark tells a header
// from a text of that word.
func mayRepeatHeader(r *batch.Row, count int) bool {
	l := r.Layout
	if len(r.Raw) > len(l.RawHeader)+len(byteOrderMark)+3*len(l.Header) {
		return false
	}
	if count < 2 {
		return strings.HasPrefix(r.Raw, byteOrderMark)
	}
	last := strings.TrimSpace(r.Cells[count-1].Raw)
	return l.NameLengths&lengthBit(last) != 0 && isName(l.Header, last)
}

func isName(header []string, cell string) bool {
	return slices.ContainsFunc(header, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), cell) })
}

func lengthBit(name string) uint64 { return 1 << (len(name) % 64) }

// repeatsHeader reports whether a row is the header again, however it is quoted, as in
// files that were joined end to end.
func repeatsHeader(r *batch.Row) (bool, error) {
	again := batch.Row{Raw: strings.TrimPrefix(r.Raw, byteOrderMark)}
	if split(&again, dialect(r.Layout.Dialect)) != nil {
		return false, nil //nolint:nilerr // It is a broken record, and is reported as one.
	}
	var cells []string
	for _, cell := range again.Cells {
		cells = append(cells, cell.Raw)
	}
	got, want := namesIn(cells), namesIn(r.Layout.Header)
	if slices.Equal(got, want) {
		return true, nil
	}
	slices.Sort(got)
	slices.Sort(want)
	if slices.Equal(got, want) {
		return false, errOtherHeader
	}
	return false, nil
}

func namesIn(cells []string) (names []string) {
	for _, cell := range cells {
		if !batch.IsBlank(cell) {
			names = append(names, strings.ToLower(strings.TrimSpace(cell)))
		}
	}
	return names
}
