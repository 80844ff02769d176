package rank

import (
	"encoding/binary"
	"maps"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/fault"
)

// Field is a named part of a document's text, such as its title.
type Field struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

const optionFieldWeight fault.Option = "field-weight"

// joined returns d with the text of its fields, if it has any.
func (d Document) joined() (Document, error) {
	if len(d.Fields) == 0 {
		return d, nil
	}
	texts := make([]string, 0, len(d.Fields))
	for _, field := range d.Fields {
		if field.Text != "" {
			texts = append(texts, field.Text)
		}
	}
	text := strings.Join(texts, " ")
	if d.Text != "" && d.Text != text {
		return d, fault.BadOption("fields", "the document %q has a text that is not that of its fields; give only one of them", d.ID)
	}
	d.Text = text
	return d, nil
}

// numbering numbers names from 0, in order of appearance.
type numbering struct {
	names    []string
	numberOf map[string]int
}

func (n *numbering) number(name string) int {
	number, ok := n.numberOf[name]
	if !ok {
		if n.numberOf == nil {
			n.numberOf = map[string]int{}
		}
		number, n.numberOf[name], n.names = len(n.names), len(n.names), append(n.names, name)
	}
	return number
}

// appendFields appends the number and size of each field.
func appendFields(dst []byte, fields []Field, names *numbering) []byte {
	for _, field := range fields {
		dst = binary.AppendUvarint(binary.AppendUvarint(dst, uint64(names.number(field.Name))), uint64(len(field.Text)))
	}
	return dst
}

// cutFields is the inverse of appendFields, given the fields' joined text.
func cutFields(data []byte, text string, names []string) (fields []Field, ok bool) {
	for len(data) > 0 {
		number, width := binary.Uvarint(data)
		if width <= 0 || number >= uint64(len(names)) {
			return nil, false
		}
		size, sizeWidth := binary.Uvarint(data[width:])
		if sizeWidth <= 0 || size > uint64(len(text)) {
			return nil, false
		}
		fields, data = append(fields, Field{names[number], text[:size]}), data[width+sizeWidth:]
		if size > 0 {
			text = strings.TrimPrefix(text[size:], " ")
		}
	}
	return fields, true
}

// weighFields returns the weight of each field, given its mean length where it is not empty.
// Without one in given, a field weighs as many times more as it is shorter than the longest,
// so that all say as much of a document. A text that has no fields is one with no name, and weighs 1.
func weighFields(names []string, meanLengths []float64, given map[string]float64) []float64 {
	weights, longest := make([]float64, len(names)), slices.Max(meanLengths)
	for i, name := range names {
		weight, ok := given[name]
		switch {
		case ok:
			weights[i] = weight
		case name == "" || meanLengths[i] == 0:
			weights[i] = 1
		default:
			weights[i] = longest / meanLengths[i]
		}
	}
	return weights
}

func checkFieldWeights(weights map[string]float64) error {
	for _, name := range slices.Sorted(maps.Keys(weights)) {
		if weight := weights[name]; !(weight >= 1e-6 && weight <= 1e6) {
			return fault.BadOption(optionFieldWeight, "the %s of %q is %v; give one from 0.000001 to 1000000", optionFieldWeight, name, weight)
		}
	}
	return nil
}

func checkFieldsExist(weights map[string]float64, names []string) error {
	named := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
	for _, name := range slices.Sorted(maps.Keys(weights)) {
		switch {
		case len(named) == 0:
			return fault.BadOption(optionFieldWeight, "%s cannot apply, as the documents have one text each; give them several fields, such as a title and a body", optionFieldWeight)
		case !slices.Contains(named, name):
			return fault.BadOption(optionFieldWeight, "there is no field %q; give %s one of %q", name, optionFieldWeight, named)
		}
	}
	return nil
}
