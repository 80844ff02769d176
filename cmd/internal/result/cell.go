package result

import "strings"

// needsQuotes has every delimiter that a spreadsheet might split a line at.
var needsQuotes = [256]bool{'"': true, ',': true, ';': true, '\t': true, '\n': true, '\r': true}

// AppendCell appends text as one cell of CSV, in quotes if it needs them. With
// escapeFormulas, a cell that a spreadsheet would run gets a ' before it.
func AppendCell(dst []byte, text string, escapeFormulas bool) []byte {
	isPlain := true
	for i := 0; i < len(text) && isPlain; i++ {
		isPlain = !needsQuotes[text[i]]
	}
	if !isPlain {
		dst = append(dst, '"')
	}
	if escapeFormulas && IsFormula(text) {
		dst = append(dst, '\'')
	}
	if isPlain {
		return append(dst, text...)
	}
	for {
		end := strings.IndexByte(text, '"') + 1
		if end == 0 {
			return append(append(dst, text...), '"')
		}
		dst, text = append(append(dst, text[:end]...), '"'), text[end:]
	}
}
