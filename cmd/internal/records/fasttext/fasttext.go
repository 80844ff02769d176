// Package fasttext reads the lines that fastText trains on.
package fasttext

import (
	"errors"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// LabelPrefix starts each word that is a label.
const LabelPrefix = "__label__"

// Parse takes the words that start with __label__ out of a line. A blank line is
// an empty text, so that answers line up, but nothing to learn from or to test on.
func Parse(r *batch.Row) (isRecord bool, err error) {
	if batch.IsBlank(r.Raw) && r.Layout.Options.Labels == batch.LabelsRequired {
		return false, nil
	}
	for rest := r.Raw; rest != ""; {
		at := labelStart(rest)
		if piece := strings.Trim(rest[:at], " \t"); piece != "" {
			if len(r.Scratch) > 0 {
				r.Scratch = append(r.Scratch, ' ')
			}
			r.Scratch = append(r.Scratch, piece...)
		}
		rest = strings.TrimPrefix(rest[at:], LabelPrefix)
		end := strings.IndexAny(rest, " \t")
		if end < 0 {
			end = len(rest)
		}
		r.AddLabel(rest[:end])
		rest = rest[end:]
	}
	if len(r.Labels) > batch.MostCells {
		return true, batch.ErrManyLabels
	}
	r.Text, r.Multi, r.Parsed = batch.View(r.Scratch), len(r.Labels) > 1, true
	if len(r.Labels) == 0 && r.Layout.Options.Labels == batch.LabelsRequired && !r.Layout.Options.KeepUnlabelled {
		return true, errors.New("the line has no label; start it with __label__NAME")
	}
	return true, nil
}

// labelStart returns the offset of the first word that is a label, or len(line).
func labelStart(line string) int {
	for from := 0; ; from += len(LabelPrefix) {
		at := strings.Index(line[from:], LabelPrefix)
		if at < 0 {
			return len(line)
		}
		from += at
		if from == 0 || line[from-1] == ' ' || line[from-1] == '\t' {
			return from
		}
	}
}
