package parquet

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"slices"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
)

// A file ends with its footer, the footer's length in four bytes, and magic.
const (
	magic       = "PAR1"
	trailerSize = 8
)

// footer is what we read of format.FileMetaData, which refuses a key without a value.
type footer struct {
	Schema    []format.SchemaElement `thrift:"2,required"`
	Rows      int64                  `thrift:"3,required"`
	RowGroups []rowGroup             `thrift:"4,required"`
	Metadata  []struct {
		Key   string `thrift:"1,required"`
		Value string `thrift:"2"`
	} `thrift:"5"`
}

type rowGroup struct {
	Columns []struct {
		FilePath string `thrift:"1"`
		Chunk    chunk  `thrift:"3,required"`
	} `thrift:"1,required"`
	Rows int64 `thrift:"3,required"`
}

// chunk is the pages of one leaf in one row group.
type chunk struct {
	Codec        format.CompressionCodec `thrift:"4,required"`
	Values       int64                   `thrift:"5,required"`
	DataAt       int64                   `thrift:"9,required"`
	DictionaryAt int64                   `thrift:"11"`
}

// readFooter decodes the end of a file into a footer or a format.FileMetaData.
func readFooter(content *io.SectionReader, into any) error {
	var trailer [trailerSize]byte
	_, _ = content.ReadAt(trailer[:], content.Size()-trailerSize)
	length := int64(binary.LittleEndian.Uint32(trailer[:]))
	switch {
	case string(trailer[4:]) == "PARE":
		return errors.New("it is encrypted")
	case string(trailer[4:]) != magic || length > content.Size()-trailerSize:
		return errors.New("it is cut short, or in another format")
	}
	data := make([]byte, length)
	if _, err := content.ReadAt(data, content.Size()-trailerSize-length); err != nil {
		return err
	}
	return thrift.NewDecoder(new(thrift.CompactProtocol).NewReaderFromBytes(data)).Decode(into)
}

func appendFooter(dst []byte, metadata *format.FileMetaData) ([]byte, error) {
	data, err := thrift.Marshal(new(thrift.CompactProtocol), metadata)
	dst = binary.LittleEndian.AppendUint32(append(dst, data...), uint32(len(data)))
	return append(dst, magic...), err
}

// openSchema returns an empty file of the given schema, which is the library's only
// way to make columns of one. They have no codec or encoding of their own.
func openSchema(elements []format.SchemaElement) (*parquet.File, error) {
	elements = slices.Clone(elements)
	for i, element := range elements {
		// The library's own type for these has no kind, and so no encoding.
		if _, isNull := element.LogicalType.Value.(*format.NullType); isNull {
			elements[i].LogicalType = format.LogicalType{}
		}
	}
	data, err := appendFooter([]byte(magic), &format.FileMetaData{Schema: elements})
	if err != nil {
		return nil, err
	}
	return parquet.OpenFile(bytes.NewReader(data), int64(len(data)))
}
