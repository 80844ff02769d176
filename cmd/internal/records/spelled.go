package records

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
)

// integerList leaves out [0,5], which is how R names an interval.
var integerList = regexp.MustCompile(`^\[ *\d+(,? +\d+)* *\]$`)

// spelledList returns the items of a list that JSON, Python or NumPy has written into one
// cell: ["a","b"], ['a', 'b'], ['a' 'b'] or [1, 2].
func spelledList(cell string) (items []string, isList bool) {
	if len(cell) < len("[]") || cell[0] != '[' || cell[len(cell)-1] != ']' {
		return nil, false
	}
	rest := strings.TrimSpace(cell[1 : len(cell)-1])
	if integerList.MatchString(cell) {
		return strings.Fields(strings.ReplaceAll(rest, ",", " ")), true
	}
	var decoded []string
	if strings.HasPrefix(rest, `"`) && json.Unmarshal([]byte(cell), &decoded) == nil {
		return decoded, true
	}
	for rest != "" {
		item, after, isString := cutPythonString(rest)
		if !isString {
			return nil, false
		}
		items, rest = append(items, item), strings.TrimLeft(after, ", \r\n")
	}
	return items, true
}

func cutPythonString(text string) (value, rest string, isString bool) {
	quote := text[0]
	if quote != '\'' && quote != '"' {
		return "", "", false
	}
	var chars []rune
	for rest = text[1:]; rest != "" && rest[0] != quote; {
		char, _, tail, err := strconv.UnquoteChar(rest, quote)
		if err != nil {
			return "", "", false
		}
		chars, rest = append(chars, char), tail
	}
	if rest == "" {
		return "", "", false
	}
	return string(chars), rest[1:], true
}
