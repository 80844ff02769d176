package parquet

import (
	"encoding/base64"
	"encoding/binary"
	"maps"
	"slices"
	"time"

	flatbuffers "github.com/google/flatbuffers/go"
	"github.com/parquet-go/parquet-go/format"
)

// Arrow's schema is a FlatBuffers message, as defined in its Message.fbs and Schema.fbs.
// Offsets in one are relative, so an input's message can be embedded whole in the output's,
// whose fields then point to its types without knowing them.

// The slots of the tables, and the numbers of the types, that are used here.
const (
	messageVersion, messageKind, messageHeader = 0, 1, 2
	schemaFields, schemaMetadata               = 1, 2
	dictionaryID, dictionaryIndex, isOrdered   = 0, 1, 2

	fieldName, fieldNullable, fieldKind, fieldType = 0, 1, 2, 3
	fieldDictionary, fieldChildren, fieldMetadata  = 4, 5, 6

	arrowNull, arrowInt, arrowFloat, arrowBinary, arrowString, arrowBool, arrowDecimal = 1, 2, 3, 4, 5, 6, 7
	arrowDate, arrowTime, arrowTimestamp, arrowList, arrowStruct                       = 8, 9, 10, 12, 13
	arrowFixedBinary, arrowMap, arrowDuration                                          = 15, 17, 18
)

// arrowUnits has the units of time by their numbers.
var arrowUnits = []time.Duration{time.Second, time.Millisecond, time.Microsecond, time.Nanosecond}

// arrowField is a top-level field of an input's schema.
type arrowField struct {
	message *[]byte
	kind    byte
	tick    time.Duration // of a duration
	ordered bool
	// Where its parts lie in the message, or 0.
	typeAt, dictionaryAt, childrenAt, metadataAt flatbuffers.UOffsetT
}

func (f *arrowField) isDictionary() bool { return f != nil && f.dictionaryAt != 0 }

func slot(number int) flatbuffers.VOffsetT { return flatbuffers.VOffsetT(4 + 2*number) }

// follow returns the table or vector that a slot points to, whose position is 0 if there is none.
func follow(t *flatbuffers.Table, number int) *flatbuffers.Table {
	found := &flatbuffers.Table{Bytes: t.Bytes}
	if offset := t.Offset(slot(number)); offset != 0 {
		found.Pos = t.Indirect(t.Pos + flatbuffers.UOffsetT(offset))
		_ = t.Bytes[found.Pos]
	}
	return found
}

// readArrowFields returns nil for a schema that is missing or damaged.
func readArrowFields(encoded string) (fields []*arrowField) {
	defer func() {
		if recover() != nil { // the library checks no offset
			fields = nil
		}
	}()
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || len(data) == 0 {
		return nil
	}
	if int32(binary.LittleEndian.Uint32(data)) == -1 { // a mark that older writers lack
		data = data[4:]
	}
	data = data[4:] // the length
	message := &flatbuffers.Table{Bytes: data, Pos: flatbuffers.GetUOffsetT(data)}
	list := follow(follow(message, messageHeader), schemaFields)
	for i := range list.GetUOffsetT(list.Pos) {
		table := &flatbuffers.Table{Bytes: data, Pos: list.Indirect(list.Pos + 4 + 4*i)}
		kind, dictionary := follow(table, fieldType), follow(table, fieldDictionary)
		field := &arrowField{
			message: &data, kind: table.GetByteSlot(slot(fieldKind), 0), typeAt: kind.Pos, dictionaryAt: dictionary.Pos,
			childrenAt: follow(table, fieldChildren).Pos, metadataAt: follow(table, fieldMetadata).Pos,
		}
		field.ordered = field.isDictionary() && dictionary.GetBoolSlot(slot(isOrdered), false)
		if field.kind == arrowDuration {
			field.tick = arrowUnits[kind.GetInt16Slot(slot(0), 1)]
		}
		fields = append(fields, field)
	}
	return fields
}

type arrowBuilder struct {
	*flatbuffers.Builder
	embedded map[*[]byte]flatbuffers.UOffsetT
}

// arrowSchema describes the output and repeats its metadata.
func (t *Table) arrowSchema(metadata map[string]string) string {
	b := arrowBuilder{flatbuffers.NewBuilder(0), map[*[]byte]flatbuffers.UOffsetT{}}
	var fields, entries []flatbuffers.UOffsetT
	for at, c := range t.columns {
		fields = append(fields, b.field(c.field, c.ownNotes().arrow, at))
	}
	for _, name := range slices.Sorted(maps.Keys(metadata)) {
		key, value := b.CreateString(name), b.CreateString(metadata[name])
		b.StartObject(2)
		b.PrependUOffsetTSlot(0, key, 0)
		b.PrependUOffsetTSlot(1, value, 0)
		entries = append(entries, b.EndObject())
	}
	fieldList, entryList := b.CreateVectorOfTables(fields), b.CreateVectorOfTables(entries)
	b.StartObject(schemaMetadata + 1)
	b.PrependUOffsetTSlot(schemaFields, fieldList, 0)
	b.PrependUOffsetTSlot(schemaMetadata, entryList, 0)
	schema := b.EndObject()

	const version5, holdsSchema = 4, 1
	b.StartObject(messageHeader + 1)
	b.PrependInt16Slot(messageVersion, version5, 0)
	b.PrependByteSlot(messageKind, holdsSchema, 0)
	b.PrependUOffsetTSlot(messageHeader, schema, 0)
	message := b.EndObject()
	b.Prep(8, 0)
	b.Finish(message)
	data := binary.LittleEndian.AppendUint32([]byte{0xFF, 0xFF, 0xFF, 0xFF}, uint32(len(b.FinishedBytes())))
	return base64.StdEncoding.EncodeToString(append(data, b.FinishedBytes()...))
}

// field adds a field with the type of an input's, if there is one, or else with that of n.
func (b arrowBuilder) field(n *node, old *arrowField, number int) flatbuffers.UOffsetT {
	var kind byte
	var details, dictionary, children, metadata flatbuffers.UOffsetT
	if old != nil {
		kind, details, children, metadata = old.kind, b.embed(old, old.typeAt), b.embed(old, old.childrenAt), b.embed(old, old.metadataAt)
	} else {
		kind, details, children = b.typeOf(n)
	}
	if children == 0 {
		children = b.CreateVectorOfTables(nil)
	}
	if old.isDictionary() {
		// Parts together may have more categories than the first one's indexes can count.
		index := b.details(int32(32), true)
		b.StartObject(isOrdered + 1)
		b.PrependInt64Slot(dictionaryID, 1<<32+int64(number), 0) // beyond those of nested fields
		b.PrependUOffsetTSlot(dictionaryIndex, index, 0)
		b.PrependBoolSlot(isOrdered, old.ordered, false)
		dictionary = b.EndObject()
	}
	name := b.CreateString(n.Name)
	b.StartObject(fieldMetadata + 1)
	b.PrependUOffsetTSlot(fieldName, name, 0)
	b.PrependBoolSlot(fieldNullable, n.is(format.Optional), false)
	b.PrependByteSlot(fieldKind, kind, 0)
	b.PrependUOffsetTSlot(fieldType, details, 0)
	b.PrependUOffsetTSlot(fieldDictionary, dictionary, 0)
	b.PrependUOffsetTSlot(fieldChildren, children, 0)
	b.PrependUOffsetTSlot(fieldMetadata, metadata, 0)
	return b.EndObject()
}

// embed returns the offset of what lies at a position of a field's message.
func (b arrowBuilder) embed(f *arrowField, position flatbuffers.UOffsetT) flatbuffers.UOffsetT {
	if position == 0 {
		return 0
	}
	if b.embedded[f.message] == 0 {
		b.Prep(8, len(*f.message))
		b.embedded[f.message] = b.CreateByteVector(*f.message) - flatbuffers.SizeUOffsetT
	}
	return b.embedded[f.message] - position // offsets count back from the end
}
