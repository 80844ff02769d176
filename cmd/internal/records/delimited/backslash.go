package delimited

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// Backslashes are used in two ways. Spark and R put cells in quotes, with \" inside
// (batch.QuotingBackslashQuotes). PostgreSQL and MySQL use no quotes, and escape
// delimiters and line ends (batch.QuotingBackslash).

var errBackslashQuote = errors.New(`a cell has \" inside quotes, as Spark and R write; give --quoting backslash, or --quoting none if quotes are ordinary text`)

var errEscapes = errors.New(`there are escapes such as \n or \N, as a database writes; give --quoting backslash to undo them, or --quoting none or csv if backslashes are ordinary text`)

// backslashQuoting tells the two ways apart: a database separates with tabs, and
// quotes nothing, whereas R quotes its first row.
func backslashQuoting(delimiter byte, head string) batch.Quoting {
	if first, _ := batch.CutLine(head); delimiter == '\t' && !strings.HasSuffix(first, `"`) && !strings.HasPrefix(first, `"`) {
		return batch.QuotingBackslash
	}
	return batch.QuotingBackslashQuotes
}

// nextUnescaped returns the offset of the next a or b with no backslash to escape it, or len(data).
func nextUnescaped(data string, at int, a, b byte) int {
	for ; at < len(data); at++ {
		if char := data[at]; char == a || char == b {
			return at
		} else if char == '\\' {
			at++
		}
	}
	return len(data)
}

// isBackslashQuoted reports whether the cell at the offset is in quotes that only
// backslashes make well formed.
func (d dialect) isBackslashQuoted(data string, at int) bool {
	d.Quoting = batch.QuotingBackslashQuotes
	form, inside, _ := d.quotedCell(data, at, true)
	return form == quoted && strings.Contains(inside, `\"`)
}

// unescapeQuoted undoes \" and \\. R leaves other backslashes as they are.
func unescapeQuoted(r *batch.Row, inside string) string {
	start := len(r.Scratch)
	for at := 0; at < len(inside); at++ {
		if strings.HasPrefix(inside[at:], `\"`) || strings.HasPrefix(inside[at:], `\\`) {
			at++
		}
		r.Scratch = append(r.Scratch, inside[at])
	}
	return batch.View(r.Scratch[start:])
}

// null is how databases write a missing value.
const null = `\N`

// controls has what the letters that databases write after a backslash stand for.
var controls = map[byte]byte{'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v', '0': 0, 'Z': 0x1a, '\\': '\\', '\n': '\n'}

// unescape reads a database's cell. An escape that none writes is an error, as it
// shows that the file is in another dialect.
func (d dialect) unescape(r *batch.Row, cell string) (batch.Value, error) {
	if cell == null {
		return batch.Value{Kind: batch.Null}, nil
	}
	start := len(r.Scratch)
	for {
		before, after, found := strings.Cut(cell, `\`)
		r.Scratch = append(r.Scratch, before...)
		if !found {
			return batch.PlainValue(batch.View(r.Scratch[start:])), nil
		}
		char, isKnown := d.escapedBy(after)
		if !isKnown {
			return batch.Value{}, fmt.Errorf(`the backslash before %s is no escape of PostgreSQL or MySQL; if the file is from Spark or R, give --quoting backslash-quotes`, batch.Excerpt(after))
		}
		r.Scratch, cell = append(r.Scratch, char), after[1:]
	}
}

// escapedBy returns the byte for an escape, given what follows the backslash.
func (d dialect) escapedBy(after string) (char byte, isKnown bool) {
	if after == "" {
		return 0, false
	} else if after[0] == d.Delimiter {
		return d.Delimiter, true
	}
	char, isKnown = controls[after[0]]
	return char, isKnown
}

// looksEscaped reports whether some rows have backslashes, all of them as a database
// writes them.
func looksEscaped(raw string) bool {
	_, rest, found := strings.Cut(raw, `\`)
	for more := found; more; _, rest, more = strings.Cut(rest[1:], `\`) {
		if rest == "" || !strings.ContainsAny(rest[:1], `Nnrt\`) {
			return false
		}
	}
	return found
}

// mayBeDump reports whether the start of a TSV file, whose quoting was not given, could be
// a database's: it has escapes, and no other backslash or cell in quotes. One that comes
// only later is far likelier to be text, such as \theta.
func (d dialect) mayBeDump(head string) bool {
	rows := head[:strings.LastIndexByte(head, '\n')+1]
	if d.Quoting != batch.QuotingAuto || !looksEscaped(rows) {
		return false
	}
	for at := range len(rows) {
		if startsCell := at == 0 || rows[at-1] == '\t' || rows[at-1] == '\n'; startsCell {
			if form, _, _ := d.quotedCell(rows, at, true); form == quoted {
				return false
			}
		}
	}
	return true
}
