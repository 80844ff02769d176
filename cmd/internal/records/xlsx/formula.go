package xlsx

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Formulas are not calculated. One whose value was never stored is passed on itself.

var (
	// A term is a string, a quoted sheet, a function with its bracket, or a name, number or address.
	formulaTerm = regexp.MustCompile(`"[^"]*"|'[^']*'|[\pL\pN_$.]+\(?`)
	cellAddress = regexp.MustCompile(`^(\$?)([A-Za-z]{1,3})(\$?)(\d{1,7})$`)
)

// address is a cell that a formula refers to, from 1.
type address struct {
	column, row           int
	columnFixed, rowFixed string // "$" or ""
}

func parseAddress(term string) (a address, ok bool) {
	parts := cellAddress.FindStringSubmatch(term)
	if parts == nil {
		return a, false
	}
	column, err := excelize.ColumnNameToNumber(parts[2])
	row, _ := strconv.Atoi(parts[4])
	return address{column, row, parts[1], parts[3]}, err == nil
}

// moveFormula returns a formula as a spreadsheet would copy it, down and to the right.
func moveFormula(formula string, rows, columns int) string {
	return formulaTerm.ReplaceAllStringFunc(formula, func(term string) string {
		a, ok := parseAddress(term)
		if !ok {
			return term
		}
		if a.columnFixed == "" {
			a.column += columns
		}
		if a.rowFixed == "" {
			a.row += rows
		}
		letters, _ := excelize.ColumnNumberToName(a.column)
		return a.columnFixed + letters + a.rowFixed + strconv.Itoa(a.row)
	})
}

var placeDependent = []string{"ROW(", "OFFSET(", "INDIRECT(", "CELL("}

// usesOnlyRow reports whether a formula reads nothing but the first cells of its own row,
// and so gives the same value wherever that row goes.
func usesOnlyRow(formula string, row, width int) bool {
	isOwn := true
	rest := formulaTerm.ReplaceAllStringFunc(formula, func(term string) string {
		a, isAddress := parseAddress(term)
		_, isNumber := parseNumber(term)
		term = strings.ToUpper(term)
		switch {
		case isAddress:
			isOwn = isOwn && a.row == row && a.rowFixed == "" && a.column <= width
			return "@"
		case strings.HasSuffix(term, "("):
			isOwn = isOwn && !slices.Contains(placeDependent, term)
		default:
			isOwn = isOwn && (isNumber || term[0] == '"' || term == "TRUE" || term == "FALSE")
		}
		return ""
	})
	// What is left of these marks is another sheet, program or table, or whole rows.
	return isOwn && !strings.ContainsAny(strings.ReplaceAll(rest, "@:@", ""), "!|[:")
}

// formulas reads those of a sheet, in which one cell may hold the formula of many.
type formulas struct {
	shared map[string]sharedFormula
	// hasResult says that some formula so far stores a value other than 0.
	hasResult bool
}

type sharedFormula struct {
	text        string
	row, column int
}

// resolve returns the formula of a cell that may share another's.
func (f *formulas) resolve(text, sharedID string, row, column int) string {
	if sharedID == "" {
		return text
	}
	if first, ok := f.shared[sharedID]; ok && text == "" {
		return moveFormula(first.text, row-first.row, column-first.column)
	}
	if f.shared == nil {
		f.shared = map[string]sharedFormula{}
	}
	f.shared[sharedID] = sharedFormula{text, row, column}
	return text
}
