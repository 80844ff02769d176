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
	if text[0] == '-' && isPlainNumber(text[1:]) { // first, as a table may be full of these
		return false
	}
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

// isAddress accepts B7 and $XFD$7, in either case.
func isAddress(name string) bool {
	withoutRow := strings.TrimRight(name, "0123456789")
	column := strings.TrimSuffix(strings.TrimPrefix(withoutRow, "$"), "$")
	isLetters := column != "" && strings.Trim(strings.ToUpper(column), "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == ""
	return withoutRow != name && isLetters && len(column) <= len("XFD")
}

// isPlainNumber accepts digits with a decimal point or comma, and an exponent.
func isPlainNumber(text string) bool {
	rest := skipDigits(text)
	hasDigits := len(rest) < len(text)
	if rest != "" && (rest[0] == '.' || rest[0] == ',') {
		fraction := rest[1:]
		rest = skipDigits(fraction)
		hasDigits = hasDigits || len(rest) < len(fraction)
	}
	if len(rest) < 2 || rest[0] != 'e' && rest[0] != 'E' {
		return hasDigits && rest == ""
	}
	exponent := rest[1:]
	if exponent[0] == '+' || exponent[0] == '-' {
		exponent = exponent[1:]
	}
	return hasDigits && exponent != "" && skipDigits(exponent) == ""
}

func skipDigits(text string) string {
	at := 0
	for at < len(text) && text[at]-'0' <= 9 {
		at++
	}
	return text[at:]
}
