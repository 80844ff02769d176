package rank

import (
	"context"
	"fmt"
	"iter"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/internal/vocab"
	"github.com/gramsift/gramsift/rank/internal/near"
	"github.com/gramsift/gramsift/rank/internal/postings"
	"github.com/gramsift/gramsift/tfidf"
)

// BM25's usual parameters.
const bm25K1, bm25B = 1.2, 0.75

// corpus is documents as the numbers of their terms.
type corpus struct {
	terms   *vocab.Table
	fields  numbering
	batches []*batch
	size    int
}

// batch is the terms of some documents.
type batch struct {
	terms   []int32
	pieces  []piece
	names   []string   // of each piece's field
	speller *speller   // whose numbers the terms have, until the corpus takes them
	fresh   vocab.Keys // the terms that were new to it
}

// piece is a field of one document.
type piece struct {
	end    int // in batch.terms
	length int // in words
	field  int32
	isLast bool // of its document
}

// speller numbers the terms that one goroutine meets.
type speller struct {
	splitter *near.Splitter
	terms    *vocab.Table
	inCorpus []int32 // each term's number there; only the corpus uses it
}

var errTooManyTerms = fmt.Errorf("%w: the distinct words pass 4 GiB; split the corpus", fault.ErrLimit)

func (s *speller) read(documents []Document) (*batch, error) {
	size := 0
	for _, document := range documents {
		size += len(document.Text)
	}
	const bytesPerTerm = 5
	b, known, length := &batch{speller: s, terms: make([]int32, 0, size/bytesPerTerm), pieces: make([]piece, 0, len(documents))}, s.terms.Len(), 0
	add := func(term near.Term) {
		b.terms = append(b.terms, s.terms.Add(term.Key))
		if !term.Spans {
			length++
		}
	}
	for _, document := range documents {
		fields := document.Fields
		if len(fields) == 0 {
			fields = []Field{{Text: document.Text}}
		}
		for i, field := range fields {
			length = 0
			s.splitter.Split(field.Text, add)
			b.pieces, b.names = append(b.pieces, piece{end: len(b.terms), length: length, isLast: i == len(fields)-1}), append(b.names, field.Name)
		}
	}
	for term := known; term < s.terms.Len(); term++ {
		b.fresh.Append(s.terms.Key(int32(term)))
	}
	if s.terms.Overflowed() {
		return nil, errTooManyTerms
	}
	return b, nil
}

// add takes batches in order, so that terms are numbered as they appear, however many spellers there are.
func (c *corpus) add(b *batch) error {
	for term := range int32(b.fresh.Len()) {
		b.speller.inCorpus = append(b.speller.inCorpus, c.terms.Add(b.fresh.Key(term)))
	}
	if c.terms.Overflowed() {
		return errTooManyTerms
	}
	for i, term := range b.terms {
		b.terms[i] = b.speller.inCorpus[term]
	}
	for i := range b.pieces {
		b.pieces[i].field = int32(c.fields.number(b.names[i]))
		if b.pieces[i].isLast {
			c.size++
		}
	}
	c.batches = append(c.batches, &batch{terms: b.terms, pieces: b.pieces})
	return nil
}

// documents yields the terms of each document, and its pieces, the first of which starts at start.
func (c *corpus) documents(visit func(number int32, terms []int32, pieces []piece, start int)) {
	number := int32(0)
	for _, b := range c.batches {
		first, start := 0, 0
		for i, p := range b.pieces {
			if p.isLast {
				visit(number, b.terms[start:p.end], b.pieces[first:i+1], start)
				number, first, start = number+1, i+1, p.end
			}
		}
	}
}

// meanLengths returns that of each field, where it is not empty.
func (c *corpus) meanLengths() []float64 {
	sums, counts := make([]float64, len(c.fields.names)), make([]float64, len(c.fields.names))
	for _, b := range c.batches {
		for _, p := range b.pieces {
			sums[p.field] += float64(p.length)
			counts[p.field] += float64(min(p.length, 1))
		}
	}
	for field := range sums {
		sums[field] /= max(counts[field], 1)
	}
	return sums
}

// survey returns how many documents have each term, and the terms' vocabulary.
func (c *corpus) survey() ([]int32, *near.Vocabulary) {
	type count struct{ documents, after int32 }
	counts, vocabulary := make([]count, c.terms.Len()), near.NewBuilder(&c.terms.Keys)
	c.documents(func(number int32, terms []int32, _ []piece, _ int) {
		vocabulary.AddDocument(terms)
		for _, term := range terms {
			if count := &counts[term]; count.after <= number {
				count.documents, count.after = count.documents+1, number+1
			}
		}
	})
	documents := make([]int32, len(counts))
	for term, count := range counts {
		documents[term] = count.documents
	}
	return documents, vocabulary.Vocabulary()
}

// frequencies lists each term's documents with BM25F's frequency: the sum, over the
// fields, of weight × count / (1 − B + B × length / mean length).
func (c *corpus) frequencies(documents []int32, weights, meanLengths []float64) *postings.Columns {
	columns, sums := postings.NewColumns(documents), make([]float64, len(documents))
	c.documents(func(number int32, terms []int32, pieces []piece, start int) {
		from := 0
		for _, p := range pieces {
			once := weights[p.field] / (1 - bm25B + bm25B*float64(p.length)/meanLengths[p.field])
			for _, term := range terms[from : p.end-start] {
				sums[term] += once
			}
			from = p.end - start
		}
		for _, term := range terms {
			if sums[term] != 0 {
				columns.Add(term, number, sums[term])
				sums[term] = 0
			}
		}
	})
	return columns
}

// invertNear indexes documents for near words. version is that of the analysis.
func invertNear(ctx context.Context, documents iter.Seq2[Document, error], config CollectionConfig, version int) (*inverted, error) {
	x := &inverted{config: tfidf.Config{Analysis: analysis.Config{Version: version}, Weighting: tfidf.Weighting{TF: tfidf.BM25TF}}}
	analyzer, err := analysis.New(x.config.Analysis)
	if err != nil {
		return nil, err
	}
	x.analyzer = lex.Of(analyzer)
	c := &corpus{terms: vocab.NewTable()}
	const batchBytes, overhead = 256 << 10, 32
	batches := parallel.Batches(documents, batchBytes, func(d Document) int { return len(d.Text) + overhead })
	newWorker := func() func([]Document) (*batch, error) {
		return (&speller{splitter: near.NewSplitter(x.analyzer), terms: vocab.NewTable()}).read
	}
	if err := parallel.Map(ctx, config.Threads, batches, newWorker, c.add); err != nil {
		return nil, err
	}
	switch {
	case c.size == 0:
		return nil, fmt.Errorf("%w: there are no documents", tfidf.ErrNoTerms)
	case c.terms.Len() == 0:
		return nil, fmt.Errorf("%w: the documents (%d) are empty or have no words", tfidf.ErrNoTerms, c.size)
	}
	if err := checkFieldsExist(config.FieldWeights, c.fields.names); err != nil {
		return nil, err
	}
	meanLengths := c.meanLengths()
	weights := weighFields(c.fields.names, meanLengths, config.FieldWeights)
	counts, vocabulary := c.survey()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	x.size, x.vocabulary, x.terms = c.size, vocabulary, listTerms(&c.terms.Keys)
	for i, name := range c.fields.names {
		if name != "" {
			_, isGiven := config.FieldWeights[name]
			x.fields = append(x.fields, FieldInfo{name, weights[i], isGiven})
		}
	}
	x.lists = listPostings(c.frequencies(counts, weights, meanLengths), len(counts), func(term int) float64 { return float64(counts[term]) })
	return x, nil
}
