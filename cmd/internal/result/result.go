// Package result holds what a model says about one text, as named fields, and
// encodes it the same way for the command line and the server.
package result

// Kind is the type of a field.
type Kind uint8

// The kinds of field.
const (
	Null Kind = iota
	String
	Int
	Float
	Bool
	Number
	Carried
	List
	Object
	end
)

// Audience says in which encodings a field appears.
type Audience uint8

// The audiences. Columns of tables follow JSON.
const (
	InText Audience = 1 << iota
	InJSON
	Everywhere = InText | InJSON
)

// Result is a sequence of fields. The zero value is empty, and once it has grown,
// filling and encoding it allocates nothing. Field names must need no escaping
// in JSON, except those given to Key.
type Result struct {
	tokens []token
	hidden Audience
}

type token struct {
	name     string
	text     string
	integer  int64
	float    float64
	carried  any
	kind     Kind
	hidden   Audience
	dataName bool
}

// Reset empties r.
func (r *Result) Reset() { r.tokens, r.hidden = r.tokens[:0], 0 }

// Show sets where the fields added from now on appear. It starts as Everywhere.
func (r *Result) Show(where Audience) { r.hidden = Everywhere &^ where }

func (r *Result) add(name string, kind Kind) *token {
	if len(r.tokens) == cap(r.tokens) {
		r.tokens = append(r.tokens, token{})
	} else {
		r.tokens = r.tokens[:len(r.tokens)+1]
	}
	t := &r.tokens[len(r.tokens)-1]
	t.name, t.kind, t.hidden, t.dataName = name, kind, r.hidden, false
	return t
}

// Key names the field just added after data, such as a label, which may hold
// any character.
func (r *Result) Key(name string) {
	t := &r.tokens[len(r.tokens)-1]
	t.name, t.dataName = name, true
}

// String adds text, which must stay unchanged until r is encoded.
func (r *Result) String(name, value string) { r.add(name, String).text = value }

// Null adds a missing string: null in JSON, and nothing in text.
func (r *Result) Null(name string) { r.add(name, Null) }

// Int adds a whole number.
func (r *Result) Int(name string, value int) { r.add(name, Int).integer = int64(value) }

// Float adds a number, written with four decimals.
func (r *Result) Float(name string, value float64) { r.add(name, Float).float = value }

// Number adds a number that is already written as JSON.
func (r *Result) Number(name, digits string) { r.add(name, Number).text = digits }

// Probability adds a number from 0 to 1, written with four decimals.
func (r *Result) Probability(name string, value float64) { r.Float(name, min(max(value, 0), 1)) }

// Bool adds true or false.
func (r *Result) Bool(name string, value bool) {
	t := r.add(name, Bool)
	t.text = "false"
	if value {
		t.text = "true"
	}
}

// Carry adds a cell of another table, or its column, for the writer of a table alone.
func (r *Result) Carry(name string, cell any) { r.add(name, Carried).carried = cell }

// List starts a list, which End ends. The names of its items are ignored.
func (r *Result) List(name string) { r.add(name, List).text = "" }

// EncodedList adds a whole list for JSON alone, whose items are already written
// with commas between them. That is quicker for a long one.
func (r *Result) EncodedList(name, items string) {
	r.add(name, List).text = items
	r.End()
}

// Object starts a group of fields, which End ends.
func (r *Result) Object(name string) { r.add(name, Object) }

// End ends the innermost list or object.
func (r *Result) End() { r.add("", end) }

// Lookup returns the first string of the given name, at any depth.
func (r *Result) Lookup(name string) string {
	for i := range r.tokens {
		if t := &r.tokens[i]; t.kind == String && t.name == name {
			return t.text
		}
	}
	return ""
}

// Field is a top-level field of a Result, valid until that changes.
type Field struct{ tokens []token }

// Fields appends the top-level fields that appear in JSON.
func (r *Result) Fields(dst []Field) []Field {
	for rest := r.tokens; len(rest) > 0; {
		n := extent(rest)
		if rest[0].hidden&InJSON == 0 {
			dst = append(dst, Field{rest[:n]})
		}
		rest = rest[n:]
	}
	return dst
}

// Name returns the field's name.
func (f Field) Name() string { return f.tokens[0].name }

// Kind returns the field's type.
func (f Field) Kind() Kind { return f.tokens[0].kind }

// Text returns the value of a String field.
func (f Field) Text() string { return f.tokens[0].text }

// Carried returns what was given to [Result.Carry], or nil for any other field.
func (f Field) Carried() any {
	if f.Kind() != Carried {
		return nil
	}
	return f.tokens[0].carried
}

// AppendJSON appends the field's value.
func (f Field) AppendJSON(dst []byte) []byte {
	dst, _ = appendValue(dst, f.tokens)
	return dst
}

// extent returns the number of tokens in the first value.
func extent(tokens []token) int {
	depth := 0
	for i := range tokens {
		switch tokens[i].kind {
		case List, Object:
			depth++
		case end:
			depth--
		}
		if depth <= 0 {
			return i + 1
		}
	}
	return len(tokens)
}
