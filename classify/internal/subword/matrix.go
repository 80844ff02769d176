package subword

import (
	"cmp"
	"context"

	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/internal/vocab"
)

// Matrix returns the vector of each text. Column 0 is the constant intercept. If it
// would have more than mostPlain entries, it is packed.
func (c *Corpus) Matrix(ctx context.Context, intercept float32, mostPlain, threads int) (*linear.Matrix, error) {
	const textsPerJob = 128
	rows := c.texts.len()
	m := &linear.Matrix{Ends: make([]int, rows), Columns: len(c.columns.values)}
	if c.columns.entries > mostPlain {
		m.Packed = linear.NewPacked(rows, m.Columns)
	}
	wordColumns, counters := c.wordColumns(), make([]columnCounter, threads)
	eachText := func(visit func(text int, row []linear.Entry)) error {
		return parallel.For(ctx, threads, (m.Rows()+textsPerJob-1)/textsPerJob, func(worker, job int) error {
			for text := job * textsPerJob; text < min((job+1)*textsPerJob, m.Rows()); text++ {
				visit(text, counters[worker].row(c, wordColumns, text))
			}
			return nil
		})
	}
	packedEnds := make([]int, rows)
	err := eachText(func(text int, row []linear.Entry) {
		for _, e := range row {
			_, fits := m.Packed.Pack(e)
			packedEnds[text] += oneIf(fits)
		}
		m.Ends[text] = len(row) - packedEnds[text] + 1
	})
	if err != nil {
		return nil, err
	}
	for text := 1; text < rows; text++ {
		m.Ends[text] += m.Ends[text-1]
		packedEnds[text] += packedEnds[text-1]
	}
	m.Entries = make([]linear.Entry, m.Ends[rows-1])
	packed := cmp.Or(m.Packed, new(linear.Packed))
	packed.Cells, packed.Ends = make([]uint32, packedEnds[rows-1]), packedEnds
	return m, eachText(func(text int, row []linear.Entry) {
		plain, cells := m.Plain(text), packed.Row(text)
		plain[0].Value, plain = intercept, plain[1:]
		for _, e := range row {
			if cell, fits := m.Packed.Pack(e); fits {
				cells[0], cells = cell, cells[1:]
			} else {
				plain[0], plain = e, plain[1:]
			}
		}
	})
}

// wordColumns returns the columns that each word and its n-grams stand for, with repeats.
func (c *Corpus) wordColumns() *lists {
	l := &lists{items: make([]int32, 0, c.words.Len()+len(c.wordGrams.items))}
	add := func(term int32) {
		if c.columns.leads[term] {
			l.items = append(l.items, int32(c.columns.of[term]))
		}
	}
	for word := range int32(c.words.Len()) {
		add(word)
		for _, gram := range c.gramsOf(word) {
			add(gram)
		}
		l.end()
	}
	return l
}

// columnCounter finds the columns of one text at a time.
type columnCounter struct {
	counts  []uint32 // by column; all 0 between texts
	found   []int32
	entries []linear.Entry
}

// row returns entries that last until the next call.
func (r *columnCounter) row(c *Corpus, wordColumns *lists, text int) []linear.Entry {
	if r.counts == nil {
		r.counts, r.found = make([]uint32, len(c.columns.values)), make([]int32, len(c.columns.values))
	}
	counts, found, n := r.counts, r.found, 0
	for _, term := range c.texts.at(text) {
		if int(term) < wordColumns.len() {
			for _, column := range wordColumns.at(int(term)) {
				found[n] = column
				n += oneIf(counts[column] == 0)
				counts[column]++
			}
		} else if c.columns.leads[term] { // A pair is listed once, and needs no look at its count.
			found[n] = int32(c.columns.of[term])
			counts[found[n]] = 1
			n++
		}
	}
	scale, entries := c.scale(text), r.entries[:0]
	for _, column := range found[:n] {
		entries = append(entries, linear.Entry{Column: uint32(column), Value: scale * c.columns.values[column] * float32(counts[column])})
		counts[column] = 0
	}
	r.entries = entries
	return entries
}

// Folding returns a row for each term, whose product with the weights of Matrix's
// columns is the weight that the term has in a Vocabulary.
func (c *Corpus) Folding() *linear.Matrix {
	m := &linear.Matrix{
		Entries: make([]linear.Entry, 0, c.Terms()+len(c.wordGrams.items)),
		Ends:    make([]int, 0, c.Terms()),
		Columns: len(c.columns.values),
	}
	entry := func(term int32) linear.Entry {
		column := c.columns.of[term]
		return linear.Entry{Column: column, Value: c.values[term] * c.values[term] / c.columns.values[column]}
	}
	for term := range int32(c.Terms()) {
		m.Entries = append(m.Entries, entry(term))
		for _, gram := range c.gramsOf(term) {
			m.Entries = append(m.Entries, entry(gram))
		}
		m.EndRow()
	}
	return m
}

// Settle frees what Select does not need. No other method works after it.
func (c *Corpus) Settle() {
	c.texts.items, c.wordGrams, c.columns = nil, lists{}, columns{}
	c.words, c.grams = &vocab.Table{Keys: c.words.Keys}, &vocab.Table{Keys: c.grams.Keys}
}

// Reach returns, for each term, the sum of the squares of what its weight would be
// multiplied by in as many new texts. The words that were seen once stand in for
// the unknown words of those texts, which are all that n-grams are used for.
func (c *Corpus) Reach() []float32 { return c.reach }

func (c *Corpus) measureReach() {
	reach := make([]float32, c.Terms())
	for text := range c.texts.len() {
		scale := c.scale(text)
		for _, term := range c.texts.at(text) {
			reach[term] += scale * scale
		}
	}
	for term := range c.firstGram() {
		if df := float32(c.df[term]); df > 0 {
			for _, gram := range c.gramsOf(term) {
				reach[gram] += reach[term] / (df * df * df)
			}
		}
	}
	for term, df := range c.df {
		reach[term] *= linear.Recurrence(int64(df))
	}
	c.reach = reach
}
