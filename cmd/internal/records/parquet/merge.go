package parquet

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"reflect"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// merge returns a new field that holds every value of a and of b exactly, or nil if there
// is none. It has a's name. A field that one side lacks is nil there.
func merge(a, b *node) (merged *node) {
	switch {
	case a == nil || b == nil:
		merged = cmp.Or(a, b).clone()
	case a.is(format.Repeated) != b.is(format.Repeated):
		return nil
	case b.isNull():
		merged = a.clone()
	case a.isNull():
		merged = b.clone()
		merged.Name = a.Name
	case a.isLeaf() && b.isLeaf():
		merged = widen(a, b)
	case !a.isLeaf() && !b.isLeaf() && a.isWrapper == b.isWrapper && a.isEntry == b.isEntry:
		merged = mergeGroups(a, b)
	}
	isAlwaysPresent := a != nil && b != nil && a.is(format.Required) && b.is(format.Required)
	if merged != nil && merged.is(format.Required) && !isAlwaysPresent {
		merged.RepetitionType.Set(format.Optional)
	}
	return merged
}

func mergeGroups(a, b *node) *node {
	merged := *a
	merged.children = nil
	for i, child := range a.children {
		merged.children = append(merged.children, merge(child, b.counterpart(i, child)))
	}
	for i, child := range b.children {
		if a.counterpart(i, child) == nil {
			merged.children = append(merged.children, merge(child, nil))
		}
	}
	if slices.Contains(merged.children, nil) {
		return nil
	}
	return &merged
}

// counterpart returns n's child that answers to the i-th of another group, or nil.
// Writers differ in what they name the parts of lists and maps.
func (n *node) counterpart(i int, child *node) *node {
	if n.isWrapper || n.isEntry || i < len(n.children) && n.children[i].Name == child.Name {
		return n.children[i]
	}
	return n.child(child.Name)
}

// isAlike reports whether two fields differ at most in being optional, and in the names
// that do not matter.
func isAlike(a, b *node) bool {
	if a.isLeaf() || b.isLeaf() {
		sameLength := a.Type.V != format.FixedLenByteArray || a.TypeLength == b.TypeLength
		return a.Type == b.Type && sameLength && a.tick == b.tick && a.period.String() == b.period.String() && reflect.DeepEqual(a.logical, b.logical)
	}
	return slices.EqualFunc(a.children, b.children, func(x, y *node) bool {
		return (a.isWrapper || a.isEntry || x.Name == y.Name) && x.RepetitionType == y.RepetitionType && isAlike(x, y)
	})
}

// widen is merge for leaves. Tools that infer types do so for each part by itself.
func widen(a, b *node) (wide *node) {
	aDecimal, _ := a.logical.(*format.DecimalType)
	bDecimal, _ := b.logical.(*format.DecimalType)
	switch {
	case isAlike(a, b):
		wide = a.clone()
	case a.period != nil || b.period != nil:
		return nil
	case a.isInteger() && b.isInteger():
		wide = newLeaf(a.Name, format.Int64)
	case a.isFloat() && b.isFloat():
		wide = newLeaf(a.Name, format.Double)
	case aDecimal != nil && bDecimal != nil:
		scale := max(aDecimal.Scale, bDecimal.Scale)
		whole := max(aDecimal.Precision-aDecimal.Scale, bDecimal.Precision-bDecimal.Scale)
		if whole+scale > decimalDigits || min(aDecimal.Scale, bDecimal.Scale) < 0 {
			return nil
		}
		wide = newLeaf(a.Name, format.FixedLenByteArray)
		wide.annotate(&format.DecimalType{Scale: scale, Precision: whole + scale}, deprecated.Decimal)
		wide.TypeLength.Set(decimalBytes)
		wide.Scale.Set(scale)
		wide.Precision.Set(whole + scale)
	case a.tick != 0 && b.tick != 0 && a.clock() == b.clock():
		wide = a.clone()
		if b.tick < a.tick {
			wide = b.clone()
		}
	default:
		return nil
	}
	wide.Name, wide.RepetitionType = a.Name, a.RepetitionType
	return wide
}

// The largest decimal that Spark reads.
const decimalDigits, decimalBytes = 38, 16

// isInteger reports whether n holds plain integers that fit an int64.
func (n *node) isInteger() bool {
	if integer, ok := n.logical.(*format.IntType); ok {
		return n.tick == 0 && (integer.IsSigned || n.Type.V == format.Int32)
	}
	return n.tick == 0 && n.logical == nil && n.isLeaf() && (n.Type.V == format.Int32 || n.Type.V == format.Int64)
}

func (n *node) isFloat() bool { return n.Type.V == format.Float || n.Type.V == format.Double }

// clock tells apart the things that are counted in ticks.
func (n *node) clock() string {
	switch timestamp, ok := n.logical.(*format.TimestampType); {
	case !ok:
		return "duration"
	case timestamp.IsAdjustedToUTC:
		return "UTC"
	}
	return "local"
}

// converter returns what makes a value of one leaf a value of a wider one, or nil if
// they are alike.
func converter(from, to *node) func(parquet.Value) (parquet.Value, error) {
	switch decimal, isDecimal := to.logical.(*format.DecimalType); {
	case isAlike(from, to):
		return nil
	case to.isFloat():
		return func(v parquet.Value) (parquet.Value, error) { return parquet.DoubleValue(float64(v.Float())), nil }
	case isDecimal:
		places := decimal.Scale - from.logical.(*format.DecimalType).Scale
		factor := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(places)), nil)
		modulus := new(big.Int).Lsh(big.NewInt(1), 8*decimalBytes)
		return func(v parquet.Value) (parquet.Value, error) {
			units := decimalUnits(v)
			units.Mul(units, factor).Mod(units, modulus) // two's complement
			return parquet.FixedLenByteArrayValue(units.FillBytes(make([]byte, decimalBytes))), nil
		}
	case to.tick != 0:
		factor := int64(from.tick / to.tick)
		return func(v parquet.Value) (parquet.Value, error) {
			ticks := v.Int64() * factor
			if ticks/factor != v.Int64() {
				return v, fmt.Errorf("%s does not fit the finer unit of time that another input gives it; run the command on each by itself", batch.Excerpt(from.Name))
			}
			return parquet.Int64Value(ticks), nil
		}
	case from.Type.V == format.Int32 && from.isUnsigned():
		return func(v parquet.Value) (parquet.Value, error) { return parquet.Int64Value(int64(v.Uint32())), nil }
	}
	return func(v parquet.Value) (parquet.Value, error) { return parquet.Int64Value(wholeNumber(v)), nil }
}

func (n *node) isUnsigned() bool {
	integer, ok := n.logical.(*format.IntType)
	return ok && !integer.IsSigned
}

// route says how the values of an output's leaf come from those of an input's.
type route struct {
	from, to    int
	definitions []int // the output's level for each of the input's
	convert     func(parquet.Value) (parquet.Value, error)

	// A leaf that the input lacks is null once for each time that its parent occurs,
	// which any other leaf of that parent shows.
	isLacking bool
	repeat    int
}

var errChanged = errors.New("its columns changed while it was being read; run the command again once it is complete")

// appendRoutes adds a route for each leaf of out, which must hold all values of in. The
// definitions are those of in's parent.
func appendRoutes(routes []route, out, in, parent *node, definitions []int) []route {
	if in == nil || in.isNull() {
		for leaf := out.first; leaf < out.end && parent.first < parent.end; leaf++ {
			from := cmp.Or(in, parent).first
			routes = append(routes, route{from: from, to: leaf, definitions: definitions, isLacking: true, repeat: parent.repeat})
		}
		return routes
	}
	definitions = append(slices.Clone(definitions[:in.definition]), out.definition)
	if out.isLeaf() {
		return append(routes, route{from: in.first, to: out.first, definitions: definitions, convert: converter(in, out), repeat: in.repeat})
	}
	for i, child := range out.children {
		routes = appendRoutes(routes, child, in.counterpart(i, child), in, definitions)
	}
	return routes
}

// carry returns the values of a row for the leaves of an output.
func carry(r row, routes []route) (carried parquet.Row, err error) {
	count := 0
	for i := range routes {
		count += len(r[routes[i].from])
	}
	carried = make(parquet.Row, 0, count)
	for i := range routes {
		route := &routes[i]
		for _, v := range r[route.from] {
			repetition, definition := v.RepetitionLevel(), min(v.DefinitionLevel(), len(route.definitions)-1)
			switch {
			case repetition > route.repeat:
				continue
			case route.isLacking:
				v = parquet.Value{}
			case route.convert != nil && !v.IsNull():
				v, err = route.convert(v)
				if err != nil {
					return nil, err
				}
			}
			carried = append(carried, v.Level(repetition, route.definitions[definition], route.to))
		}
	}
	return carried, nil
}
