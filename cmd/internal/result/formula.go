package result

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// IsFormula reports whether a spreadsheet could compute or call a cell of CSV. An id, a
// handle or a phone number that merely starts with a sign is left alone, since an
// escape changes it for every other reader.
func IsFormula(text string) bool { return text != "" && startsFormula[text[0]] && isFormula(text) }

// East Asian spreadsheets take the full-width signs too, which all start with 0xEF.
var startsFormula = [256]bool{'=': true, '+': true, '-': true, '@': true, '\t': true, '\r': true, 0xEF: true}

func isFormula(text string) bool {
	if strings.Trim(text, "=+-") == "" { // labels such as + and --
		return false
	}
	first, size := utf8.DecodeRuneInString(text)
	switch rest := text[size:]; narrow(first) {
	case '=', '\t', '\r':
		return true
	case '+', '-', '@':
		return !isPlainNumber(rest) && computes(strings.Map(narrow, rest))
	}
	return false
}

// narrow returns the ASCII character for a full-width one.
func narrow(char rune) rune {
	if '！' <= char && char <= '～' {
		return char - '！' + '!'
	}
	return char
}

// computes reports whether text has an operator, a bracket, a link to another program or
// sheet, or the address of some cells.
func computes(text string) bool {
	if strings.ContainsAny(text, "+-*/^&=<>()[]{}|!") {
		return true
	}
	endsName := func(char rune) bool {
		return !unicode.IsLetter(char) && !unicode.IsDigit(char) && !strings.ContainsRune("_$:", char)
	}
	for name := range strings.FieldsFuncSeq(text, endsName) {
		name = strings.Trim(name, ":")
		if isRange := strings.Contains(name, ":"); isRange || isAddress(name) {
			return true
		}
	}
	return false
}

const digits = "0123456789"

// isAddress accepts B7 and $XFD$7, in either case.
func isAddress(name string) bool {
	withoutRow := strings.TrimRight(name, digits)
	column := strings.TrimSuffix(strings.TrimPrefix(withoutRow, "$"), "$")
	isLetters := column != "" && strings.Trim(strings.ToUpper(column), "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
	return withoutRow != name && isLetters && len(column) <= len("XFD")
}

// isPlainNumber accepts digits with a decimal point or comma, and an exponent.
func isPlainNumber(text string) bool {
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
