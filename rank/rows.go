package rank

import (
	"context"
	"math"
	"slices"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/rank/internal/fingerprint"
	"github.com/gramsift/gramsift/rank/internal/similar"
)

// Row is a record to compare with others.
type Row struct {
	// Fields are the texts of its columns, in the same order for every row.
	Fields []string `json:"fields"`
	// Same are values that must agree, such as a postcode, but for what copies may differ
	// in. A blank agrees only with a blank.
	Same []string `json:"same,omitzero"`
}

func rowsOf(texts []string) []Row {
	rows := make([]Row, len(texts))
	for i := range texts {
		rows[i].Fields = texts[i : i+1]
	}
	return rows
}

// wordings numbers rows so that those of the same wording share a number. A row that
// is repeated a million times then costs no more than one, nor makes its words common.
type wordings struct {
	signer  fingerprint.Signer
	numbers map[fingerprint.Digest]int32
	first   []Row // by number
}

// numberOf returns the number of each row, or -1 for a blank one.
func (w *wordings) numberOf(rows []Row) []int32 {
	if w.numbers == nil {
		w.numbers = map[fingerprint.Digest]int32{{}: -1}
	}
	numbers := make([]int32, len(rows))
	for i, row := range rows {
		digest := w.signer.Digest(row.Fields, row.Same)
		number, seen := w.numbers[digest]
		if !seen {
			number = int32(len(w.first))
			w.numbers[digest], w.first = number, append(w.first, row)
		}
		numbers[i] = number
	}
	return numbers
}

func checkComparison(texts int, minScore float64, threads int) error {
	const optionThreads fault.Option = "threads"
	switch {
	case texts > math.MaxInt32:
		return errTooManyDocuments
	case !(minScore >= 0 && minScore <= 1):
		return fault.BadOption(optionMinScore, "%s must be from 0 to 1", optionMinScore)
	case threads < 0:
		return fault.BadOption(optionThreads, "%s cannot be negative", optionThreads)
	}
	return nil
}

// readRows gives vectors to rows, of which two that differ in Same have nothing in common.
func readRows(ctx context.Context, rows []Row) (*similar.Texts, error) {
	fields := make([][]string, len(rows))
	for i, row := range rows {
		fields[i] = row.Fields
	}
	texts, err := similar.Read(ctx, fields)
	if err != nil || !slices.ContainsFunc(rows, func(row Row) bool { return len(row.Same) > 0 }) {
		return texts, err
	}
	keys := make([]Row, len(rows))
	for i, row := range rows {
		keys[i].Fields = row.Same
	}
	texts.Separate(new(wordings).numberOf(keys))
	return texts, nil
}
