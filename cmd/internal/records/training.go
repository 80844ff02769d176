package records

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// pickMarks gives a record the name of each column of marks that is set.
func pickMarks(r *batch.Row) error {
	allBlank := true
	for i := range r.Layout.Marks {
		column := &r.Layout.Marks[i]
		mark := strings.TrimSpace(r.TextOf(find(r, column)))
		allBlank = allBlank && mark == ""
		switch strings.ToLower(numberLabel(mark)) {
		case "1", "true", "yes", "y", "x":
			r.AddLabel(column.Name)
		case "0", "false", "no", "n", "":
		default:
			return fmt.Errorf("%s holds %s, but with several --label-column flags each column is one label; give it 1 or 0",
				batch.Excerpt(column.Name), batch.Excerpt(mark))
		}
	}
	r.Multi = !allBlank || !r.Layout.Options.KeepUnlabelled
	return nil
}

func pickGroupAndWeight(r *batch.Row) (err error) {
	l := r.Layout
	if l.Group != nil {
		found := find(r, l.Group)
		r.Group = strings.TrimSpace(r.TextOf(found))
		if found.Kind == batch.Number {
			r.Group = numberLabel(r.Group)
		}
	}
	if isUnlabelled := len(r.Labels) == 0 && !r.Multi; l.Weight == nil || isUnlabelled {
		return nil
	}
	cell := strings.TrimSpace(r.TextOf(find(r, l.Weight)))
	r.Weight, err = parseWeight(cell)
	if err != nil || r.Weight != 0 && !(r.Weight >= 1e-10 && r.Weight <= 1e10) {
		return fmt.Errorf("the weight in %s is %s; give a number such as 2.5, from 1e-10 to 1e10, or 0 to leave the record out",
			batch.Excerpt(l.Weight.Name), batch.Excerpt(cell))
	}
	return nil
}

// parseWeight also takes a decimal comma, unless it could mark thousands, as in 1,250.
func parseWeight(cell string) (float64, error) {
	const groupOfDigits = 3
	if whole, fraction, hasComma := strings.Cut(cell, ","); hasComma && (len(fraction) != groupOfDigits || whole == "0") {
		cell = whole + "." + fraction
	}
	return strconv.ParseFloat(cell, 64)
}
