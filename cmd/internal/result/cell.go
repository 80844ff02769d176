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
	if escapeFormulas && isFormula(text) {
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

// isFormula follows OWASP's list of the characters that can start one.
func isFormula(text string) bool {
	if text == "" || text[0] > '@' && text[0] != "＝"[0] {
		return false
	}
	if text[0] == '\t' || text[0] == '\r' {
		return true
	}
	text = strings.TrimLeft(text, " \t\r\n")
	for _, sign := range [...]string{"=", "@", "＝", "＠", "＋", "－"} {
		if strings.HasPrefix(text, sign) {
			return true
		}
	}
	return text != "" && (text[0] == '+' || text[0] == '-') && !isPlainNumber(text[1:])
}

// isPlainNumber accepts digits with a decimal point or comma, and an exponent.
func isPlainNumber(text string) bool {
	const digits = "0123456789"
	if at := strings.IndexAny(text, "eE"); at >= 0 {
		exponent := text[at+1:]
		if strings.HasPrefix(exponent, "+") || strings.HasPrefix(exponent, "-") {
			exponent = exponent[1:]
		}
		if exponent == "" || strings.Trim(exponent, digits) != "" {
			return false
		}
		text = text[:at]
	}
	mark := strings.Trim(text, digits)
	return len(mark) < len(text) && (mark == "" || mark == "." || mark == ",")
}
