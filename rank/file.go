package rank

import (
	"cmp"
	"io"
	"math"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/rank/internal/near"
	"github.com/gramsift/gramsift/rank/internal/shelf"
	"github.com/gramsift/gramsift/rank/internal/stops"
	"github.com/gramsift/gramsift/tfidf"
)

// docs/model-format.md describes the file. Only near words need the newest version.
const exactVersion, formatVersion = 2, 3

// contents is the section "index".
type contents struct {
	Config     tfidf.Config   `json:"config"`
	Columns    []string       `json:"columns,omitempty"`
	IDColumn   string         `json:"id_column,omitzero"`
	TextColumn string         `json:"text_column,omitzero"`
	OnlyTerms  bool           `json:"only_terms,omitzero"`
	NoText     bool           `json:"no_text,omitzero"`
	Source     Source         `json:"source,omitzero"`
	Near       *nearContents  `json:"near,omitzero"`
	Items      map[string]int `json:"items"` // on each shelf
}

type nearContents struct {
	Languages    []string    `json:"languages,omitempty"`
	Fields       []FieldInfo `json:"fields,omitempty"`
	FieldNumbers []string    `json:"field_numbers,omitempty"`
}

type namedShelf struct {
	name  string
	shelf **shelf.Shelf
}

func (c *Collection) shelves() []namedShelf {
	all := []namedShelf{{"terms", &c.inverted.terms}, {"postings", &c.inverted.lists}, {"values", &c.values}, {"documents", &c.documents}}
	if v := c.inverted.vocabulary; v != nil {
		all = append(all, namedShelf{"spellings", &v.Spellings}, namedShelf{"forms", &v.Forms}, namedShelf{"trigrams", &v.Trigrams})
	}
	return all
}

// WriteTo saves c. The same documents and settings give the same bytes.
func (c *Collection) WriteTo(w io.Writer) (int64, error) {
	index := contents{c.inverted.config, c.columns, c.idColumn, c.textColumn, c.onlyTerms, c.dropsText, c.source, nil, map[string]int{}}
	version := uint32(exactVersion)
	if v := c.inverted.vocabulary; v != nil {
		version, index.Near = formatVersion, &nearContents{v.Languages.Codes(), c.inverted.fields, c.fields}
	}
	for _, s := range c.shelves() {
		index.Items[s.name] = (*s.shelf).Len()
	}
	file := modelfile.NewWriter(w, modelfile.Index, version)
	c.inverted.analyzer.WriteStamp(file)
	file.JSON("index", index)
	for _, s := range c.shelves() {
		file.Copy(s.name, (*s.shelf).Section())
	}
	file.Copy("vectorizer", c.given)
	return file.Finish()
}

// ReadCollection loads what WriteTo saved into memory, and verifies all of it.
func ReadCollection(r io.Reader) (*Collection, error) {
	file, err := modelfile.Read(r, modelfile.Index, formatVersion)
	if err != nil {
		return nil, err
	}
	return collectionIn(file)
}

// OpenCollection is ReadCollection for a file of the given size that stays open and
// unchanged while it is used. A search reads and verifies only the parts that it
// needs. The long lists of common terms then stay in memory.
func OpenCollection(r io.ReaderAt, size int64) (*Collection, error) {
	file, err := modelfile.Open(r, size, modelfile.Index, formatVersion)
	if err != nil {
		return nil, err
	}
	return collectionIn(file)
}

func collectionIn(file *modelfile.File) (*Collection, error) {
	index, err := readContents(file)
	if err != nil {
		return nil, err
	}
	analyzer, err := analysis.New(index.Config.Analysis)
	if err := cmp.Or(err, index.Config.Validate()); err != nil {
		return nil, modelfile.Damaged("%v", err)
	}
	x := &inverted{config: index.Config, analyzer: lex.Of(analyzer), size: index.Items["documents"]}
	c := &Collection{inverted: x, columns: index.Columns, idColumn: index.IDColumn, textColumn: index.TextColumn, onlyTerms: index.OnlyTerms}
	c.source, c.dropsText = index.Source, index.NoText
	if index.Near != nil {
		x.vocabulary = &near.Vocabulary{Languages: stops.Only(index.Near.Languages...)}
		x.fields, c.fields = index.Near.Fields, index.Near.FieldNumbers
	}
	for _, s := range c.shelves() {
		section, err := file.Locate(s.name)
		if err != nil {
			return nil, err
		}
		*s.shelf, err = shelf.Open(section, index.Items[s.name])
		if err != nil {
			return nil, err
		}
	}
	x.lists.KeepLarge, c.values.KeepLarge = true, true
	if v := x.vocabulary; v != nil {
		v.Spellings.KeepLarge, v.Trigrams.KeepLarge = true, true
	}
	c.given, err = file.Locate("vectorizer")
	if err != nil {
		return nil, err
	}
	return c, nil
}

func readContents(file *modelfile.File) (index contents, err error) {
	index.Config.Analysis.Version, err = lex.ReadStamp(file)
	if err != nil {
		return index, err
	}
	if err := file.StrictJSON("index", &index); err != nil {
		return index, err
	}
	for _, name := range []string{"terms", "postings", "values", "documents"} {
		if items := index.Items[name]; items < 1 || items > math.MaxInt32 {
			return index, modelfile.Damaged("%d items in section %q", items, name)
		}
	}
	if index.Near != nil && (index.Items["spellings"] != index.Items["postings"]+1 || index.Config.HashColumns > 0) {
		return index, modelfile.Damaged("bad number of spellings")
	}
	if hashed := index.Config.HashColumns; hashed > 0 {
		if hashed != index.Items["postings"] {
			return index, modelfile.Damaged("bad number of hashed columns")
		}
		index.Config.MaxVocabulary = hashed // The file has a list for each, so its size is the limit.
	}
	return index, nil
}
