package tfidf

import (
	"encoding/binary"
	"io"
	"unicode/utf8"

	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/internal/vocab"
)

// docs/model-format.md describes the file.
const formatVersion = 2

// WriteTo saves v. The same corpus and Config give the same bytes.
func (v *Vectorizer) WriteTo(w io.Writer) (int64, error) {
	var df []byte
	for _, n := range v.corpus.df {
		df = binary.AppendUvarint(df, uint64(n))
	}
	file := modelfile.NewWriter(w, modelfile.Vectorizer, formatVersion)
	v.space.Analyzer.WriteStamp(file)
	file.JSON("config", v.config)
	file.JSON("corpus", v.corpus)
	file.Section("terms", v.space.Keys.Encode())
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
	var keys vocab.Keys
	if space == nil {
		keys, err = readTerms(file, lex.Of(analyzer))
		if err != nil {
			return nil, err
		}
	}
	c, err := readCorpus(file, max(keys.Len(), config.HashColumns))
	if err != nil {
		return nil, err
	}
	if space == nil {
		space = vocab.NewSpace(lex.Of(analyzer), keys, c.df)
	}
	return newVectorizer(config, analyzer, space, c), nil
}

func readConfig(file *modelfile.File) (config Config, err error) {
	config.Analysis.Version, err = lex.ReadStamp(file)
	if err != nil {
		return config, err
	}
	err = file.StrictJSON("config", &config)
	// The file has a byte for every column, so its size is the limit.
	if config.HashColumns > defaultMaxVocabulary {
		config.MaxVocabulary = config.HashColumns
	}
	return config, err
}

func readTerms(file *modelfile.File, analyzer *lex.Analyzer) (vocab.Keys, error) {
	inChars := false
	keys, err := vocab.ReadKeys(file, "terms", func(key []byte) bool {
		if vocab.IsMarked(key) && analyzer.Mixed() {
			key, inChars = key[1:], true
		} else if inChars {
			return false
		}
		return len(key) > 0 && utf8.Valid(key)
	})
	if err == nil && keys.Len() == 0 {
		err = modelfile.Damaged("no terms")
	}
	return keys, err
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
