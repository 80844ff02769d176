package parquet

import (
	"slices"
	"time"

	flatbuffers "github.com/google/flatbuffers/go"
	"github.com/parquet-go/parquet-go/format"
)

// typeOf adds the type that Arrow reads a field as when no schema describes it. One input
// without a schema must not cost the others their time zones and categories.
func (b arrowBuilder) typeOf(n *node) (kind byte, details, children flatbuffers.UOffsetT) {
	members := n.children
	switch {
	case n.is(format.Repeated):
		item := *n
		item.RepetitionType.Set(format.Required)
		kind, members = arrowList, []*node{&item}
		if n.isEntry {
			kind = arrowMap
		}
	case n.isWrapper:
		return b.typeOf(n.children[0])
	case n.isLeaf():
		kind, details = b.leafType(n)
		return kind, details, 0
	default:
		kind = arrowStruct
	}
	var fields []flatbuffers.UOffsetT
	for _, member := range members {
		for member.isWrapper && member.is(format.Required) && !member.children[0].is(format.Repeated) {
			member = member.children[0] // the element of a list, which may be null
		}
		fields = append(fields, b.field(member, nil, 0))
	}
	children = b.CreateVectorOfTables(fields)
	return kind, b.details(), children
}

func (b arrowBuilder) leafType(n *node) (kind byte, details flatbuffers.UOffsetT) {
	const half, single, double, days = 0, 1, 2, 0
	bits := int32(32)
	if n.Type.V == format.Int64 {
		bits = 64
	}
	switch logical := n.logical.(type) {
	case *format.NullType:
		return arrowNull, b.details()
	case *format.DecimalType:
		if logical.Precision > decimalDigits {
			return arrowDecimal, b.details(logical.Precision, logical.Scale, int32(256))
		}
		return arrowDecimal, b.details(logical.Precision, logical.Scale)
	case *format.DateType:
		return arrowDate, b.details(int16(days))
	case *format.TimeType:
		return arrowTime, b.details(arrowUnit(logical.Unit.Value.Duration()), bits)
	case *format.TimestampType:
		if logical.IsAdjustedToUTC {
			return arrowTimestamp, b.details(arrowUnit(n.tick), b.CreateString("UTC"))
		}
		return arrowTimestamp, b.details(arrowUnit(n.tick))
	case *format.Float16Type:
		return arrowFloat, b.details(int16(half))
	case *format.IntType:
		if n.tick == 0 {
			return arrowInt, b.details(int32(logical.BitWidth), logical.IsSigned)
		}
	}
	switch physical := n.Type.V; {
	case n.tick != 0:
		return arrowDuration, b.details(arrowUnit(n.tick))
	case n.isString():
		return arrowString, b.details()
	case physical == format.Boolean:
		return arrowBool, b.details()
	case physical == format.Float:
		return arrowFloat, b.details(int16(single))
	case physical == format.Double:
		return arrowFloat, b.details(int16(double))
	case physical == format.Int96:
		return arrowTimestamp, b.details(arrowUnit(time.Nanosecond))
	case physical == format.ByteArray:
		return arrowBinary, b.details()
	case physical == format.FixedLenByteArray:
		return arrowFixedBinary, b.details(n.TypeLength.V)
	}
	return arrowInt, b.details(bits, true)
}

func arrowUnit(tick time.Duration) int16 { return int16(slices.Index(arrowUnits, tick)) }

// details adds a table with the values in its first slots.
func (b arrowBuilder) details(values ...any) flatbuffers.UOffsetT {
	b.StartObject(len(values))
	for number, value := range values {
		switch value := value.(type) {
		case bool:
			b.PrependBool(value)
		case int16:
			b.PrependInt16(value)
		case int32:
			b.PrependInt32(value)
		case flatbuffers.UOffsetT:
			b.PrependUOffsetT(value)
		}
		b.Slot(number)
	}
	return b.EndObject()
}
