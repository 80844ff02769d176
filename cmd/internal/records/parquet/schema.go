package parquet

import (
	"slices"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// node is a field of a schema. Values are stored by leaf, each with a definition
// level, which counts the optional and repeated fields above it that are present, and
// a repetition level, which says which of the repeated ones starts a new item.
type node struct {
	format.SchemaElement
	children []*node
	logical  format.LogicalTypeValue // also where the file has only a converted type
	tick     time.Duration           // the unit of a timestamp or a duration
	period   *period                 // if its integers count those of pandas

	isWrapper bool // it stands for its only child
	isEntry   bool // it is the key and value of a map

	// These are set by number.
	definition, repeat int // the levels at which it is present, and repeats
	first, end         int // its leaves
}

// newTree returns the root of a schema, and the library's column for each leaf.
func newTree(elements []format.SchemaElement) (root *node, leaves []*parquet.Column, err error) {
	file, err := openSchema(elements)
	if err != nil {
		return nil, nil, err
	}
	var build func(column *parquet.Column) *node
	build = func(column *parquet.Column) *node {
		n := &node{SchemaElement: elements[0], logical: elements[0].LogicalType.Value}
		elements = elements[1:]
		if implied := column.Type().LogicalType(); n.logical == nil && implied != nil {
			n.logical = implied.Value
		}
		if timestamp, ok := n.logical.(*format.TimestampType); ok {
			n.tick = timestamp.Unit.Value.Duration()
		}
		for _, child := range column.Columns() {
			n.children = append(n.children, build(child))
		}
		n.findWrappers()
		return n
	}
	root = build(file.Root())
	root.RepetitionType = thrift.Null[format.FieldRepetitionType]{}
	root.number(&node{})
	return root, leavesOf(file.Root()), nil
}

func leavesOf(column *parquet.Column) (leaves []*parquet.Column) {
	if column.Leaf() {
		return append(leaves, column)
	}
	for _, child := range column.Columns() {
		leaves = append(leaves, leavesOf(child)...)
	}
	return leaves
}

// findWrappers knows lists and maps, in the old layouts of the specification too.
func (n *node) findWrappers() {
	if len(n.children) != 1 || !n.children[0].is(format.Repeated) {
		return
	}
	item := n.children[0]
	_, isList := n.logical.(*format.ListType)
	_, isMap := n.logical.(*format.MapType)
	switch {
	case isList:
		n.isWrapper = true
		isElement := len(item.children) != 1 || item.children[0].is(format.Repeated) || item.Name == "array" || item.Name == n.Name+"_tuple"
		item.isWrapper = item.isWrapper || !isElement
	case isMap || n.ConvertedType == thrift.New(deprecated.MapKeyValue):
		n.isWrapper = true
		item.isEntry = len(item.children) == 2
		item.isWrapper = len(item.children) == 1 // keys alone are a list
	}
}

// number sets the levels and leaves of n, which follow those that parent has so far.
func (n *node) number(parent *node) {
	n.definition, n.repeat, n.first, n.end = parent.definition, parent.repeat, parent.end, parent.end
	if !n.is(format.Required) {
		n.definition++
	}
	if n.is(format.Repeated) {
		n.repeat++
	}
	if n.isLeaf() {
		n.end++
	}
	for _, child := range n.children {
		child.number(n)
		n.end = child.end
	}
}

func (n *node) is(repetition format.FieldRepetitionType) bool {
	return n.RepetitionType.V == repetition
}

func (n *node) isLeaf() bool { return n.Type.Valid }

// isNull reports whether n has the type of a column that holds nothing but nulls.
func (n *node) isNull() bool {
	_, ok := n.logical.(*format.NullType)
	return ok && !n.is(format.Repeated)
}

func (n *node) isString() bool {
	switch n.logical.(type) {
	case *format.StringType, *format.EnumType, *format.JsonType:
		return true
	}
	return false
}

// child returns the field of that name, or nil.
func (n *node) child(name string) *node {
	if at := slices.IndexFunc(n.children, func(child *node) bool { return child.Name == name }); at >= 0 {
		return n.children[at]
	}
	return nil
}

func (n *node) clone() *node {
	copied := *n
	copied.children = nil
	for _, child := range n.children {
		copied.children = append(copied.children, child.clone())
	}
	return &copied
}

// appendElements lists n and all below it, as a footer does.
func (n *node) appendElements(dst []format.SchemaElement) []format.SchemaElement {
	element := n.SchemaElement
	if !n.isLeaf() {
		element.NumChildren.Set(int32(len(n.children)))
	}
	dst = append(dst, element)
	for _, child := range n.children {
		dst = child.appendElements(dst)
	}
	return dst
}

// newLeaf returns an optional field. One of byte arrays holds strings.
func newLeaf(name string, physical format.Type) *node {
	n := &node{SchemaElement: format.SchemaElement{Name: name, Type: thrift.New(physical), RepetitionType: thrift.New(format.Optional)}}
	if physical == format.ByteArray {
		n.annotate(new(format.StringType), deprecated.UTF8)
	}
	return n
}

func (n *node) annotate(logical format.LogicalTypeValue, converted deprecated.ConvertedType) {
	n.logical, n.LogicalType.Value, n.ConvertedType = logical, logical, thrift.New(converted)
}
