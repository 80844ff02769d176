package tfidf

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/internal/features"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/modelfile"
)

// docs/model-format.md describes the file.
const formatVersion = 1

// analyzerStamp says which code and tables made a model's terms.
type analyzerStamp struct {
	Version int    `json:"version"`
	Unicode string `json:"unicode"`
}

// WriteTo saves v. The same corpus and Config give the same bytes.
func (v *Vectorizer) WriteTo(w io.Writer) (int64, error) {
	var df []byte
	for _, n := range v.corpus.df {
		df = binary.AppendUvarint(df, uint64(n))
	}
	file := modelfile.NewWriter(w, modelfile.Vectorizer, formatVersion)
	file.JSON("analyzer", analyzerStamp{lex.Version, unicode.Version})
	file.JSON("config", v.config)
	file.JSON("corpus", v.corpus)
	file.Section("terms", encodeTerms(&v.space.Keys))
	file.Section("df", df)
	return file.Finish()
}

// Read loads what WriteTo saved. It reads r to its end.
func Read(r io.Reader) (*Vectorizer, error) {
	file, err := modelfile.Read(r, modelfile.Vectorizer, formatVersion)
	if err != nil {
		return nil, err
	}
	config, err := readConfig(file)
	if err != nil {
		return nil, err
	}
	analyzer, space, err := config.prepare()
	if err != nil {
		return nil, modelfile.Damaged("%v", err)
	}
	var keys features.Keys
	if space == nil {
		if keys, err = readTerms(file, lex.Of(analyzer)); err != nil {
			return nil, err
		}
	}
	c, err := readCorpus(file, max(keys.Len(), config.HashColumns))
	if err != nil {
		return nil, err
	}
	if space == nil {
		space = features.NewSpace(lex.Of(analyzer), keys, c.df)
	}
	return newVectorizer(config, analyzer, space, c), nil
}

func readConfig(file *modelfile.File) (config Config, err error) {
	var stamp analyzerStamp
	if err := file.JSON("analyzer", &stamp); err != nil {
		return config, err
	}
	if stamp.Version > lex.Version {
		return config, fmt.Errorf("%w (analyzer %d; this version has %d); upgrade gramsift", modelfile.ErrNewer, stamp.Version, lex.Version)
	}
	err = file.JSON("config", &config)
	// The file has a byte for every column, so its size is the limit.
	if config.HashColumns > defaultMaxVocabulary {
		config.MaxVocabulary = config.HashColumns
	}
	return config, err
}

// encodeTerms writes each key as the length of the start that it shares with the
// one before, the length of the rest, and the rest.
func encodeTerms(keys *features.Keys) []byte {
	var data, previous []byte
	for id := range int32(keys.Len()) {
		key, shared := keys.Key(id), 0
		for shared < min(len(key), len(previous), math.MaxUint8) && key[shared] == previous[shared] {
			shared++
		}
		data = binary.AppendUvarint(append(data, byte(shared)), uint64(len(key)-shared))
		data, previous = append(data, key[shared:]...), key
	}
	return data
}

func readTerms(file *modelfile.File, analyzer *lex.Analyzer) (keys features.Keys, err error) {
	data, err := file.Section("terms")
	if err != nil {
		return keys, err
	}
	var key []byte
	for inChars := false; len(data) > 0; inChars = features.IsMarked(key) {
		shared := int(data[0])
		rest, size := binary.Uvarint(data[1:])
		if size <= 0 || shared > len(key) || rest > uint64(len(data)-1-size) {
			return keys, modelfile.Damaged("term %d is cut short", keys.Len())
		}
		data = data[1+size:]
		key, data = append(key[:shared], data[:rest]...), data[rest:]
		spelling := key
		if features.IsMarked(key) && analyzer.Mixed() {
			spelling = key[1:]
		}
		if len(spelling) == 0 || !utf8.Valid(spelling) || inChars && !features.IsMarked(key) || !keys.Append(key) {
			return keys, modelfile.Damaged("term %d is not valid", keys.Len())
		}
	}
	if keys.Len() == 0 {
		return keys, modelfile.Damaged("no terms")
	}
	return keys, nil
}

func readCorpus(file *modelfile.File, columns int) (c corpus, err error) {
	if err := file.JSON("corpus", &c); err != nil {
		return c, err
	}
	data, err := file.Section("df")
	if err != nil {
		return c, err
	}
	if c.Documents < 1 || c.Occurrences < 0 || len(data) < columns {
		return c, modelfile.Damaged("too few documents or document frequencies")
	}
	c.df = make([]int64, columns)
	for column := range c.df {
		df, size := binary.Uvarint(data)
		if size <= 0 || df > uint64(c.Documents) {
			return c, modelfile.Damaged("bad document frequency in column %d", column)
		}
		c.df[column], data = int64(df), data[size:]
	}
	if len(data) > 0 {
		return c, modelfile.Damaged("more document frequencies than columns")
	}
	return c, nil
}
