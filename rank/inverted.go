package rank

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/internal/vocab"
	"github.com/gramsift/gramsift/rank/internal/near"
	"github.com/gramsift/gramsift/rank/internal/postings"
	"github.com/gramsift/gramsift/rank/internal/shelf"
	"github.com/gramsift/gramsift/tfidf"
)

// inverted is all that scoring a query needs, in memory or in a file.
type inverted struct {
	config   tfidf.Config
	analyzer *lex.Analyzer
	size     int

	terms *shelf.Shelf // a dictionary of columns; it is empty if terms are hashed
	lists *shelf.Shelf // for each column, its IDF and its postings

	// An index for near words has a vocabulary. Its lists have a term's number of
	// documents in place of the IDF, and frequencies in place of weights.
	vocabulary *near.Vocabulary
	fields     []FieldInfo

	searches sync.Pool
}

const idfBytes = 8

var errTooManyDocuments = fmt.Errorf("%w: an index holds at most 2,147,483,647 documents; split the corpus", fault.ErrLimit)

// invert may change the vectors.
func invert(v *tfidf.Vectorizer, vectors []tfidf.Vector) (*inverted, error) {
	if len(vectors) > math.MaxInt32 {
		return nil, errTooManyDocuments
	}
	space := vocab.Of(v)
	x := &inverted{config: v.Config(), analyzer: space.Analyzer, size: len(vectors), terms: listTerms(&space.Keys)}
	if x.byCosine() {
		for _, vector := range vectors {
			scaleToUnit(vector.Values)
		}
	}
	x.lists = listPostings(postings.Invert(vectors, v.Len()), v.Len(), v.IDF)
	return x, nil
}

func listTerms(keys *vocab.Keys) *shelf.Shelf {
	columns := make([]int32, keys.Len())
	for i := range columns {
		columns[i] = int32(i)
	}
	return shelf.NewDictionary(keys, columns, func(i int) int32 { return int32(i) })
}

func listPostings(columns *postings.Columns, count int, heading func(column int) float64) *shelf.Shelf {
	const shelfBytes = 12 // for each item
	lists := shelf.Builder{Data: make([]byte, 0, columns.UsualSize()+(idfBytes+shelfBytes)*count)}
	for column := range count {
		lists.Data = binary.LittleEndian.AppendUint64(lists.Data, math.Float64bits(heading(column)))
		lists.Data = columns.AppendList(lists.Data, column)
		lists.End()
	}
	return lists.Shelf()
}

func (x *inverted) byCosine() bool { return x.config.Weighting.TF != tfidf.BM25TF }

func scaleToUnit(values []float64) {
	squares := 0.0
	for _, value := range values {
		squares += value * value
	}
	scale := 1 / math.Sqrt(squares)
	for i := range values {
		values[i] *= scale
	}
}

// search is the scratch space of one query at a time.
type search struct {
	*inverted
	scanner  *lex.Scanner
	hashed   *vocab.Space // nil unless terms are hashed
	searcher postings.Searcher

	// The query's distinct terms, and by their ids what is known of them.
	keys  *vocab.Table
	found []queryTerm

	merged  []queryTerm // by column
	weights []float64
	weighed []postings.Term

	// With a vocabulary, these stand in for the terms above.
	splitter         *near.Splitter
	finder           *near.Finder
	pools            []postings.Pool
	sought           []occurrence          // the pools' terms, with no place
	soughtBySpelling map[string]occurrence // made when it is first needed
}

type queryTerm struct {
	column int32
	count  int
	isChar bool
	idf    float64
}

func (x *inverted) newSearch() *search {
	if s, ok := x.searches.Get().(*search); ok {
		return s
	}
	s := &search{inverted: x, scanner: x.analyzer.NewScanner(), keys: vocab.NewTable()}
	if x.vocabulary != nil {
		s.splitter, s.finder = near.NewSplitter(x.analyzer), near.NewFinder(x.vocabulary, x.terms)
	}
	if x.config.HashColumns > 0 {
		s.hashed = vocab.NewHashedSpace(x.analyzer, x.config.HashColumns)
	}
	return s
}

func (s *search) release() {
	// Clearing the table that a huge query left would slow every later one.
	const mostTerms = 1 << 12
	if s.keys.Len() > mostTerms {
		s.keys = vocab.NewTable()
	}
	s.searches.Put(s)
}

// run answers query with the terms of text. The hits last until the next call.
func (s *search) run(text string, query postings.Query) ([]postings.Hit, error) {
	if s.vocabulary != nil {
		if err := s.poolTerms(text); err != nil {
			return nil, err
		}
		query.Pools = s.pools
		return s.searcher.Search(query), nil
	}
	s.countTerms(text)
	if err := s.findColumns(); err != nil {
		return nil, err
	}
	if err := s.weighTerms(); err != nil {
		return nil, err
	}
	query.Terms, query.UnitVectors = s.weighed, s.byCosine()
	return s.searcher.Search(query), nil
}

func (s *search) countTerms(text string) {
	s.keys.Clear()
	s.found = s.found[:0]
	s.scanner.TrackOrigin = false
	s.scanner.Reset(text)
	s.scanner.Terms(func(key []byte, _, _ int) {
		id := s.keys.Add(key)
		if int(id) == len(s.found) {
			s.found = append(s.found, queryTerm{column: vocab.None, isChar: vocab.IsMarked(key)})
		}
		if id != vocab.None {
			s.found[id].count++
		}
	})
}

// findColumns lists the terms that the index has, with those that hash alike as one.
func (s *search) findColumns() error {
	known := s.merged[:0]
	for id := range s.found {
		term, key := &s.found[id], s.keys.Key(int32(id))
		if s.hashed != nil {
			term.column = s.hashed.Find(key)
		} else if columns, err := s.terms.Find(key); err != nil {
			return err
		} else if columns.Len() > 0 {
			term.column = int32(columns.At(0))
		}
		if term.column != vocab.None {
			known = append(known, *term)
		}
	}
	slices.SortFunc(known, func(a, b queryTerm) int { return cmp.Compare(a.column, b.column) })
	s.merged = known[:0]
	for _, term := range known {
		if last := len(s.merged) - 1; last >= 0 && s.merged[last].column == term.column {
			s.merged[last].count += term.count
		} else {
			s.merged = append(s.merged, term)
		}
	}
	return nil
}

// weighTerms reads the terms' lists. Under BM25 a term weighs its count; for a
// cosine, the query is weighed as a document is.
func (s *search) weighTerms() error {
	s.weighed, s.weights = s.weighed[:0], s.weights[:0]
	words := 0
	for i, term := range s.merged {
		idf, list, err := s.list(term.column)
		if err != nil {
			return err
		}
		s.merged[i].idf = idf
		weight := float64(term.count)
		if s.byCosine() {
			weight = termFrequency(s.config.Weighting, weight) * idf
		}
		if weight == 0 {
			continue
		}
		s.weighed, s.weights = append(s.weighed, postings.Term{List: list}), append(s.weights, weight)
		if !term.isChar {
			words++
		}
	}
	if s.byCosine() {
		s.normalize(words)
	}
	for i, weight := range s.weights {
		s.weighed[i].Weight = weight
	}
	return nil
}

func (x *inverted) list(column int32) (idf float64, list []byte, err error) {
	item, err := x.lists.Get(int(column))
	if err != nil {
		return 0, nil, err
	}
	if len(item) < idfBytes || !postings.Valid(item[idfBytes:], x.size) {
		return 0, nil, modelfile.Damaged("bad postings of column %d", column)
	}
	return math.Float64frombits(binary.LittleEndian.Uint64(item)), item[idfBytes:], nil
}

func termFrequency(w tfidf.Weighting, count float64) float64 {
	switch w.TF {
	case tfidf.BinaryTF:
		return 1
	case tfidf.SublinearTF:
		return 1 + math.Log(count)/math.Log(cmp.Or(w.LogBase, math.E))
	}
	return count
}

// normalize scales the weights, of which the first so many are those of words.
func (s *search) normalize(words int) {
	if w := s.config.Weighting; w.Balance {
		scale := scaleToUnit
		if w.Norm == tfidf.L1 {
			scale = scaleToUnitSum
		}
		scale(s.weights[:words])
		scale(s.weights[words:])
	}
	scaleToUnit(s.weights)
}

func scaleToUnitSum(values []float64) {
	sum := 0.0
	for _, value := range values {
		sum += math.Abs(value)
	}
	for i := range values {
		values[i] /= sum
	}
}
