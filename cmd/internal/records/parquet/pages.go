package parquet

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"math/bits"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
	"github.com/pierrec/lz4/v4"
)

// pageReader takes the pages of a chunk through the library's codecs and encodings.
// The library's own reader allocates whatever a header asks for, lacks Hadoop's LZ4 and
// fails on an empty page.
//
// Every page gets new memory, so the bytes of a value stay valid for good.
type pageReader struct {
	leaf       *parquet.Column
	codec      format.CompressionCodec
	input      *bufio.Reader
	left       int64 // values in the pages that are still to come
	dictionary parquet.Dictionary

	room *int64 // the bytes that the leaves of a row group may still take
	cost int64  // what the latest page took of that
}

// valueCost is the memory for a value beside its bytes.
const valueCost = 24

var (
	errNoRoom   = errors.New("no room")
	errPageSize = errors.New("a page's sizes do not add up")
)

func newPageReader(content *io.SectionReader, leaf *parquet.Column, c chunk, room *int64) *pageReader {
	start := c.DataAt
	if c.DictionaryAt > 0 && (c.DictionaryAt < start || start == 0) {
		start = c.DictionaryAt
	}
	input := bufio.NewReaderSize(io.NewSectionReader(content, start, content.Size()-start), 256)
	return &pageReader{leaf: leaf, codec: c.Codec, input: input, left: c.Values, room: room}
}

// next returns a page, which may be empty, or io.EOF after the last.
func (r *pageReader) next() (p page, err error) {
	if r.left == 0 {
		return p, io.EOF
	}
	header, data, err := r.read()
	if err != nil {
		return p, err
	}
	size := int(header.UncompressedPageSize)
	switch header.Type {
	case format.DictionaryPage:
		data, err = decompress(r.codec, data, size)
		if err == nil {
			r.cost = 0 // it is never given back
			r.dictionary, err = r.decode(data, format.Plain, int(header.DictionaryPageHeader.V.NumValues))
		}
	case format.DataPage:
		p, err = r.version1(&header.DataPageHeader.V, data, size)
	case format.DataPageV2:
		p, err = r.version2(&header.DataPageHeaderV2.V, data, size)
	}
	r.left -= int64(p.count)
	if r.left < 0 {
		return p, errors.New("a column's pages do not add up")
	} else if errors.Is(err, io.EOF) {
		return p, errPageSize
	}
	return p, err
}

// read returns a page as it is stored, if there is room to decode it.
func (r *pageReader) read() (header format.PageHeader, data []byte, err error) {
	if err := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(r.input)).Decode(&header); err != nil {
		return header, nil, errors.New("a page's header is unreadable")
	}
	counts := [...]int32{header.DataPageHeader.V.NumValues, header.DataPageHeaderV2.V.NumValues, header.DictionaryPageHeader.V.NumValues}
	if min(header.CompressedPageSize, header.UncompressedPageSize, counts[0], counts[1], counts[2]) < 0 {
		return header, nil, errPageSize
	}
	const decodedCost = 16 // for a value and its levels
	*r.room += r.cost
	r.cost = int64(header.CompressedPageSize) + int64(header.UncompressedPageSize) + decodedCost*int64(max(counts[0], counts[1], counts[2]))
	*r.room -= r.cost
	if *r.room < 0 {
		return header, nil, errNoRoom
	}
	data = make([]byte, header.CompressedPageSize)
	if _, err := io.ReadFull(r.input, data); err != nil {
		return header, nil, errors.New("a page lies outside the file")
	}
	if header.CRC != 0 && uint32(header.CRC) != crc32.ChecksumIEEE(data) {
		return header, nil, errors.New("a page does not match its checksum")
	}
	return header, data, nil
}

// version1 decodes a page that is compressed whole, with a length before each kind of level.
func (r *pageReader) version1(header *format.DataPageHeader, data []byte, size int) (page, error) {
	data, err := decompress(r.codec, data, size)
	if err != nil || header.NumValues == 0 {
		return page{}, err
	}
	var levels [2][]byte
	for i, most := range [...]int{r.leaf.MaxRepetitionLevel(), r.leaf.MaxDefinitionLevel()} {
		if most == 0 {
			continue
		}
		if len(data) < 4 || int64(binary.LittleEndian.Uint32(data)) > int64(len(data)-4) {
			return page{}, errPageSize
		}
		end := 4 + binary.LittleEndian.Uint32(data)
		levels[i], data = data[4:end], data[end:]
	}
	return r.newPage(int(header.NumValues), levels[0], levels[1], data, header.Encoding)
}

// version2 decodes a page whose levels come first, uncompressed.
func (r *pageReader) version2(header *format.DataPageHeaderV2, data []byte, size int) (p page, err error) {
	middle := int(header.RepetitionLevelsByteLength)
	end := middle + int(header.DefinitionLevelsByteLength)
	if middle < 0 || end < middle || end > min(len(data), size) {
		return p, errPageSize
	}
	values := data[end:]
	if !header.IsCompressed.Valid || header.IsCompressed.V {
		values, err = decompress(r.codec, values, size-end)
		if err != nil {
			return p, err
		}
	}
	return r.newPage(int(header.NumValues), data[:middle], data[middle:end], values, header.Encoding)
}

func (r *pageReader) newPage(count int, repetitions, definitions, values []byte, encoding format.Encoding) (p page, err error) {
	p = page{count: count, present: uint8(r.leaf.MaxDefinitionLevel())}
	p.repetitions, err = decodeLevels(repetitions, r.leaf.MaxRepetitionLevel(), count)
	if err != nil {
		return p, err
	}
	p.definitions, err = decodeLevels(definitions, r.leaf.MaxDefinitionLevel(), count)
	if err != nil {
		return p, err
	}
	if p.definitions != nil {
		count = bytes.Count(p.definitions, []byte{p.present})
	}
	switch {
	case count == 0:
	case encoding != format.RLEDictionary && encoding != format.PlainDictionary: //nolint:staticcheck // older files have it
		p.dictionary, err = r.decode(values, encoding, count)
	case r.dictionary == nil:
		err = errors.New("a column's dictionary is missing")
	default:
		p.dictionary = r.dictionary
		p.indexes, err = parquet.RLEDictionary.DecodeInt32(make([]int32, 0, count), values)
		if err == nil && len(p.indexes) < count {
			err = errPageSize
		}
	}
	return p, err
}

func decodeLevels(data []byte, most, count int) ([]uint8, error) {
	if most == 0 {
		return nil, nil
	}
	levels, err := (&rle.Encoding{BitWidth: bits.Len(uint(most))}).DecodeLevels(make([]uint8, 0, count), data)
	if err != nil || len(levels) < count {
		return nil, errPageSize
	}
	return levels[:count], nil
}

// decode returns values as a dictionary, which is the library's way to index them.
func (r *pageReader) decode(data []byte, encoding format.Encoding, count int) (parquet.Dictionary, error) {
	kind, decoder := r.leaf.Type(), parquet.LookupEncoding(encoding)
	into, offsets := data[:0], []uint32(nil)
	if !decoder.CanDecodeInPlace() {
		into = nil
	}
	if kind.Kind() == parquet.ByteArray {
		offsets = make([]uint32, 0, count+1)
	}
	values, err := kind.Decode(kind.NewValues(into, offsets), data, decoder)
	if err != nil {
		return nil, err
	}
	// The library would take whatever lies beyond the end of too few.
	data, offsets = values.Data()
	bitsEach := int64(kind.Length())
	if kind.Kind() == parquet.FixedLenByteArray {
		bitsEach *= 8
	}
	if kind.Kind() == parquet.ByteArray && len(offsets) <= count || 8*int64(len(data)) < bitsEach*int64(count) {
		return nil, errPageSize
	}
	return kind.NewDictionary(0, count, values), nil
}

func decompress(codec format.CompressionCodec, data []byte, size int) (expanded []byte, err error) {
	if codec == format.Uncompressed || len(data) == 0 {
		return data, nil
	}
	expanded = make([]byte, size, size+1) // a stream's reader looks for more
	switch {
	case codec == format.Lz4 && decodeHadoopLZ4(expanded, data):
	case codec == format.Lz4 || codec == format.Lz4Raw:
		var n int
		n, err = lz4.UncompressBlock(data, expanded)
		expanded = expanded[:max(n, 0)]
	default:
		expanded, err = parquet.LookupCompressionCodec(codec).Decode(expanded, data)
	}
	if err == nil && len(expanded) != size {
		err = errPageSize
	}
	return expanded, err
}

// decodeHadoopLZ4 reports whether data is in Hadoop's frames, and fills dst. A frame is
// its expanded size, then blocks that each follow their own. Other writers of the same
// codec leave the frames out.
func decodeHadoopLZ4(dst, data []byte) bool {
	number := func() int64 {
		if len(data) < 4 {
			return -1
		}
		n := binary.BigEndian.Uint32(data)
		data = data[4:]
		return int64(n)
	}
	for len(dst) > 0 {
		left := number()
		if left <= 0 || left > int64(len(dst)) {
			return false
		}
		for left > 0 {
			length := number()
			if length <= 0 || length > int64(len(data)) {
				return false
			}
			n, err := lz4.UncompressBlock(data[:length], dst[:left])
			if err != nil {
				return false
			}
			dst, data, left = dst[n:], data[length:], left-int64(n)
		}
	}
	return true
}
