package parquet

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
	"github.com/segmentio/asm/utf8"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/json"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

// renderer rebuilds the nested values of a Parquet row from its flat columns and
// their repetition and definition levels, and writes them as JSON.
type renderer struct {
	fields []*node
	texts  map[*node]bool // the leaves that are read as text, even if they are binary
	layout *batch.Layout

	columns row // what is left of the row
	size    int64
	err     error
}

// newRenderer returns a renderer of some top-level fields, for the columns that l has chosen.
func newRenderer(root *node, fields []*node, l *batch.Layout) *renderer {
	r := &renderer{fields: fields, texts: map[*node]bool{}, layout: l, columns: make(row, root.end)}
	for _, column := range l.Text {
		r.markText(root, column.Path)
	}
	if l.Label != nil {
		r.markText(root, l.Label.Path)
	}
	return r
}

// markText notes the leaf at a path. Hive and Impala store strings as plain bytes.
func (r *renderer) markText(n *node, path []string) {
	if n.is(format.Repeated) && len(path) > 0 {
		path = path[1:] // an index or a key
	}
	switch {
	case n.isLeaf():
		r.texts[n] = true
	case n.isWrapper || n.isEntry:
		for _, child := range n.children {
			r.markText(child, path)
		}
	case len(path) > 0 && n.child(path[0]) != nil:
		r.markText(n.child(path[0]), path[1:])
	}
}

// appendRow appends an object even if the row is broken, with what can be kept of it.
func (r *renderer) appendRow(dst []byte, values row) ([]byte, error) {
	r.size, r.err = 0, nil
	dst = append(dst, '{')
	for _, field := range r.fields {
		size, limit := r.size, r.layout.Options.MaxRecordSize
		for leaf := field.first; leaf < field.end; leaf++ {
			r.columns[leaf] = values[leaf]
			for _, v := range values[leaf] {
				r.size += int64(sizeOf(v))
			}
		}
		if r.size <= limit {
			dst = r.appendMember(dst, field)
		} else {
			dst = append(result.AppendString(json.AppendComma(dst), field.Name), ":null"...)
			r.size, r.err = size, batch.TooLong(limit)
		}
	}
	return append(dst, '}'), r.err
}

func (r *renderer) appendMember(dst []byte, n *node) []byte {
	return r.appendField(append(result.AppendString(json.AppendComma(dst), n.Name), ':'), n)
}

func (r *renderer) appendField(dst []byte, n *node) []byte {
	isPresent := n.first < n.end && r.columns[n.first][0].DefinitionLevel() >= n.definition
	if !isPresent {
		for leaf := n.first; leaf < n.end; leaf++ {
			r.columns[leaf] = r.columns[leaf][1:]
		}
	}
	if !n.is(format.Repeated) {
		if !isPresent {
			return append(dst, "null"...)
		}
		return r.appendValue(dst, n)
	}
	brackets := "[]"
	if n.isEntry {
		brackets = "{}"
	}
	dst = append(dst, brackets[0])
	for more := isPresent; more; {
		dst = r.appendValue(json.AppendComma(dst), n)
		left := r.columns[n.first]
		more = len(left) > 0 && left[0].RepetitionLevel() >= n.repeat
	}
	return append(dst, brackets[1])
}

func (r *renderer) appendValue(dst []byte, n *node) []byte {
	switch {
	case n.isWrapper:
		return r.appendField(dst, n.children[0])
	case n.isEntry:
		start := len(dst)
		dst = r.appendField(dst, n.children[0])
		if dst[start] != '"' {
			dst = result.AppendString(dst[:start], string(dst[start:]))
		}
		return r.appendField(append(dst, ':'), n.children[1])
	case len(n.children) > 0:
		dst = append(dst, '{')
		for _, child := range n.children {
			dst = r.appendMember(dst, child)
		}
		return append(dst, '}')
	}
	leaf := r.columns[n.first][0]
	r.columns[n.first] = r.columns[n.first][1:]
	return r.appendLeaf(dst, n, leaf)
}

func (r *renderer) appendLeaf(dst []byte, n *node, v parquet.Value) []byte {
	if n.period != nil {
		return result.AppendString(dst, n.period.name(v.Int64()))
	}
	switch logical := n.logical.(type) {
	case *format.DateType:
		return appendTime(dst, time.Unix(int64(v.Int32())*secondsPerDay, 0), time.DateOnly)
	case *format.TimeType:
		return appendTime(dst, sinceEpoch(wholeNumber(v), logical.Unit.Value.Duration()), "15:04:05.999999999")
	case *format.TimestampType:
		if logical.IsAdjustedToUTC {
			return appendTime(dst, sinceEpoch(v.Int64(), n.tick), time.RFC3339Nano)
		}
		return appendTime(dst, sinceEpoch(v.Int64(), n.tick), localTime)
	case *format.DecimalType:
		return appendDecimal(dst, v, int(logical.Scale))
	case *format.UUIDType:
		id := v.ByteArray()
		return fmt.Appendf(dst, `"%x-%x-%x-%x-%x"`, id[:4], id[4:6], id[6:8], id[8:10], id[10:])
	case *format.Float16Type:
		return appendFloat(dst, float16(binary.LittleEndian.Uint16(v.ByteArray())), 64)
	case *format.IntType:
		if !logical.IsSigned && v.Kind() == parquet.Int32 {
			return strconv.AppendUint(dst, uint64(v.Uint32()), 10)
		} else if !logical.IsSigned {
			return strconv.AppendUint(dst, v.Uint64(), 10)
		}
	}
	switch v.Kind() {
	case parquet.Boolean:
		return strconv.AppendBool(dst, v.Boolean())
	case parquet.Int32, parquet.Int64:
		return strconv.AppendInt(dst, wholeNumber(v), 10)
	case parquet.Float:
		return appendFloat(dst, float64(v.Float()), 32)
	case parquet.Double:
		return appendFloat(dst, v.Double(), 64)
	case parquet.Int96: // Spark's timestamps: nanoseconds, then a Julian day
		const julianEpoch = 2440588
		parts := v.Int96()
		return appendTime(dst, time.Unix((int64(parts[2])-julianEpoch)*secondsPerDay, int64(parts[1])<<32|int64(parts[0])), localTime)
	}
	data := v.ByteArray()
	if !n.isString() && !r.texts[n] {
		return append(base64.StdEncoding.AppendEncode(append(dst, '"'), data), '"')
	}
	if !utf8.Valid(data) {
		r.err = fmt.Errorf("%s holds bytes that are not UTF-8; export it again as text", batch.Excerpt(n.Name))
		data = bytes.ToValidUTF8(data, []byte("\uFFFD"))
	}
	return result.AppendString(dst, batch.View(data))
}

const (
	secondsPerDay = 24 * 60 * 60
	localTime     = "2006-01-02T15:04:05.999999999"
)

func wholeNumber(v parquet.Value) int64 {
	if v.Kind() == parquet.Int32 {
		return int64(v.Int32())
	}
	return v.Int64()
}

func sinceEpoch(count int64, tick time.Duration) time.Time {
	perSecond := int64(time.Second / tick)
	return time.Unix(count/perSecond, count%perSecond*int64(tick))
}

func appendTime(dst []byte, t time.Time, layout string) []byte {
	return append(t.UTC().AppendFormat(append(dst, '"'), layout), '"')
}

// float16 reads IEEE 754's half precision: a sign, five bits of exponent and ten of fraction.
func float16(bits uint16) float64 {
	sign, exponent, fraction := 1-2*float64(bits>>15), int(bits>>10&31), float64(bits&1023)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 31:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return sign * math.Inf(1)
	}
	return math.NaN()
}

// appendFloat spells an infinity, which JSON lacks, as Spark does. NaN is pandas' null.
func appendFloat(dst []byte, number float64, bits int) []byte {
	switch size := math.Abs(number); {
	case math.IsNaN(number):
		return append(dst, "null"...)
	case math.IsInf(number, 1):
		return append(dst, `"Infinity"`...)
	case math.IsInf(number, -1):
		return append(dst, `"-Infinity"`...)
	case size != 0 && (size < 1e-6 || size >= 1e21):
		return strconv.AppendFloat(dst, number, 'e', -1, bits)
	}
	return strconv.AppendFloat(dst, number, 'f', -1, bits)
}

// decimalUnits returns a decimal without its point.
func decimalUnits(v parquet.Value) *big.Int {
	if v.Kind() == parquet.Int32 || v.Kind() == parquet.Int64 {
		return big.NewInt(wholeNumber(v))
	}
	data := v.ByteArray()
	units := new(big.Int).SetBytes(data)
	if units.BitLen() == 8*len(data) && len(data) > 0 {
		units.Sub(units, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data)))) // two's complement
	}
	return units
}

func appendDecimal(dst []byte, v parquet.Value, scale int) []byte {
	units := decimalUnits(v)
	if scale < 0 || scale > 100 {
		return fmt.Appendf(dst, "%ve%d", units, -scale)
	}
	if units.Sign() < 0 {
		dst = append(dst, '-')
	}
	digits := units.Abs(units).String()
	digits = strings.Repeat("0", max(scale+1-len(digits), 0)) + digits
	point := len(digits) - scale
	return append(dst, strings.TrimSuffix(digits[:point]+"."+digits[point:], ".")...)
}
