package parquet

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// Arrow, pandas and Spark each describe the columns again in a file's metadata, for types
// that Parquet lacks. Such a description must list the columns of the output, no more and
// no fewer.
const (
	arrowKey  = "ARROW:schema"
	pandasKey = "pandas"
	sparkKey  = "org.apache.spark.sql.parquet.row.metadata"
)

// object is JSON whose members are passed on unread.
type object map[string]any

// notes is what an input's metadata says about one of its columns. Any of it may be missing.
type notes struct {
	field         *node
	arrow         *arrowField
	pandas, spark object
	categories    []parquet.Value
}

// parseObject returns nil for metadata that is damaged, which its own tools would not use either.
func parseObject(text string) (parsed object) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if decoder.Decode(&parsed) != nil {
		return nil
	}
	return parsed
}

func (o object) list(name string) []any {
	items, _ := o[name].([]any)
	return items
}

// index returns the objects in a list of o by one of their members.
func (o object) index(list, key string) map[string]object {
	found := map[string]object{}
	for _, item := range o.list(list) {
		entry, _ := item.(map[string]any)
		if name, ok := entry[key].(string); ok {
			found[name] = entry
		}
	}
	return found
}

func (f *file) readNotes() {
	arrow := readArrowFields(f.metadata[arrowKey])
	pandas := parseObject(f.metadata[pandasKey]).index("columns", "field_name")
	spark := parseObject(f.metadata[sparkKey]).index("fields", "name")
	for i, field := range f.root.children {
		found := notes{field: field, pandas: pandas[field.Name], spark: spark[field.Name]}
		if len(arrow) == len(f.root.children)-len(f.ranges) && i < len(arrow) {
			found.arrow = arrow[i]
		}
		if field.isInteger() && field.Type.V == format.Int64 {
			field.period = periodOf(found.pandas)
			if found.arrow != nil {
				field.tick = found.arrow.tick
			}
		}
		f.notes = append(f.notes, found)
	}
}

func (c *column) addNotes(added notes) {
	at := slices.IndexFunc(c.notes, func(known notes) bool { return isAlike(known.field, added.field) })
	if at < 0 {
		c.notes = append(c.notes, added)
	} else if c.notes[at].arrow == nil && added.arrow != nil {
		c.notes[at] = added
	}
}

// ownNotes returns those of an input in which c has the type that it has in the output.
func (c *column) ownNotes() notes {
	at := slices.IndexFunc(c.notes, func(known notes) bool { return c.isCarried() && isAlike(known.field, c.field) })
	if at < 0 {
		return notes{}
	}
	return c.notes[at]
}

func (t *Table) addMetadata(metadata map[string]string) {
	if t.shared == nil {
		t.shared = maps.Clone(metadata)
	}
	maps.DeleteFunc(t.shared, func(key, value string) bool { return metadata[key] != value })
	t.addDescriptions(metadata)
}

func (t *Table) addDescriptions(metadata map[string]string) {
	for _, key := range []string{arrowKey, pandasKey, sparkKey} {
		t.first[key] = cmp.Or(t.first[key], metadata[key])
	}
}

// metadata returns that of an output with so many rows.
func (t *Table) metadata(rows int64) (map[string]string, error) {
	metadata := map[string]string{}
	for key, value := range t.shared {
		// These are the schemas of Avro, Protocol Buffers, Thrift and Iceberg, which would hide the results.
		isStale := slices.Contains([]string{"parquet", "avro", "thrift", "iceberg", "writer"}, strings.Split(key, ".")[0])
		if _, isRewritten := t.first[key]; !isStale && !isRewritten {
			metadata[key] = value
		}
	}
	descriptions := map[string]object{}
	if pandas := parseObject(t.first[pandasKey]); pandas != nil {
		t.amendPandas(pandas, rows)
		descriptions[pandasKey] = pandas
	}
	if spark := parseObject(t.first[sparkKey]); spark != nil && t.amendSpark(spark) {
		descriptions[sparkKey] = spark
	}
	for key, description := range descriptions {
		text, err := json.Marshal(description)
		if err != nil {
			return nil, err
		}
		metadata[key] = string(text)
	}
	if t.first[arrowKey] != "" {
		metadata[arrowKey] = t.arrowSchema(metadata)
	}
	return metadata, nil
}

var sparkTypes = map[format.Type]string{format.Boolean: "boolean", format.Int64: "long", format.Double: "double", format.ByteArray: "string"}

// amendSpark reports whether every column can be described. If not, Spark infers them all.
func (t *Table) amendSpark(description object) bool {
	var fields []any
	for _, c := range t.columns {
		entry := maps.Clone(c.ownNotes().spark)
		if entry == nil && c.field.isPlain() {
			entry = object{"type": sparkTypes[c.field.Type.V], "metadata": object{}}
		} else if entry == nil {
			return false
		}
		entry["name"], entry["nullable"] = c.field.Name, !c.field.is(format.Required)
		fields = append(fields, entry)
	}
	description["fields"] = fields
	return true
}

// isPlain reports whether n has a type that newLeaf gives to cells.
func (n *node) isPlain() bool {
	return sparkTypes[n.Type.V] != "" && !n.is(format.Repeated) && isAlike(n, newLeaf("", n.Type.V))
}
