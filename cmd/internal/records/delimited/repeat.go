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
// and two quotes and a space to each cell.
func mayRepeatHeader(r *batch.Row) bool {
	l := r.Layout
	if len(r.Raw) > len(l.RawHeader)+len(byteOrderMark)+3*len(l.Header) || l.RawHeader == "" {
		return false
	}
	// In one column, only the mark tells a header from a text of that word.
	if strings.HasPrefix(r.Raw, byteOrderMark) {
		return true
	}
	count := filled(r.Cells)
	if count < 2 {
		return false
	}
	last := strings.TrimSpace(r.Cells[count-1].Raw)
	return l.NameLengths&lengthBit(last) != 0 &&
		slices.ContainsFunc(l.Header, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), last) })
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
