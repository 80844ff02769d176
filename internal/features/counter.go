package features

import (
	"slices"

	"github.com/gramsift/gramsift/internal/lex"
)

// Counter counts the terms of one text at a time, on one goroutine. It gives the
// terms of lex.Scanner.Terms, but remembers what each distinct word came to.
type Counter struct {
	scanner *lex.Scanner
	window  lex.Window

	hashed *Space // or else:
	table  *Table
	limit  int // table gains the terms that it lacks until it has this many

	stems stemCache
	grams gramCache

	tally  []uint32 // by id+1, so that None has a place and needs no branch
	seen   []int32
	counts []uint32
	sorter Sorter

	ids                            [lex.BatchSize]int32
	receiveWords, receiveCharUnits func([]lex.Word)
}

// NewCounter returns a Counter of the terms in s.
func (s *Space) NewCounter() *Counter {
	c := newCounter(s.Analyzer)
	if s.Hashed() {
		c.hashed = s
	} else {
		c.table = s.table()
	}
	c.tally = make([]uint32, s.Columns+1)
	return c
}

// newGrowingCounter returns a Counter that numbers up to limit terms as it meets them.
func newGrowingCounter(analyzer *lex.Analyzer, limit int) *Counter {
	c := newCounter(analyzer)
	c.table, c.limit, c.tally = NewTable(), limit, make([]uint32, 1)
	return c
}

func newCounter(analyzer *lex.Analyzer) *Counter {
	c := &Counter{scanner: analyzer.NewScanner()}
	c.receiveWords, c.receiveCharUnits = c.countWords, c.countCharUnits
	if analyzer.Filters() {
		c.stems.words = NewTable()
		c.receiveWords = c.countStems
	}
	if analyzer.Chars.Max > 0 {
		c.grams.units = NewTable()
	}
	return c
}

// Count returns the distinct columns of text, in no set order, and how often
// each occurs. Both slices last until the next call.
func (c *Counter) Count(text string) (columns []int32, counts []uint32) {
	c.scan(text)
	return c.drain()
}

// CountSorted is Count with the columns ascending.
func (c *Counter) CountSorted(text string) (columns []int32, counts []uint32) {
	c.scan(text)
	c.sorter.Sort(c.seen, len(c.tally))
	return c.drain()
}

func (c *Counter) scan(text string) {
	c.seen = c.seen[:0]
	c.scanner.Reset(text)
	if c.scanner.Options.Words.Max > 0 {
		c.window.Reset()
		c.scanner.Words(c.receiveWords)
	}
	if c.scanner.Chars.Max > 0 {
		c.scanner.CharUnits(c.receiveCharUnits)
	}
}

func (c *Counter) drain() ([]int32, []uint32) {
	counts, tally := slices.Grow(c.counts[:0], len(c.seen))[:len(c.seen)], c.tally
	for i, id := range c.seen {
		counts[i], tally[id+1] = tally[id+1], 0
	}
	c.counts = counts
	return c.seen, counts
}

func (c *Counter) id(key []byte) int32 {
	if c.hashed != nil {
		return c.hashed.Find(key)
	}
	return c.table.lookUp(key, c.limit)
}

func (c *Counter) add(ids ...int32) {
	if c.limit > 0 && c.table.Len() >= len(c.tally) {
		c.tally = grow(c.tally, c.table.Len()+1-len(c.tally))[:c.table.Len()+1]
	}
	n := len(c.seen)
	seen, tally := grow(c.seen, len(ids))[:n+len(ids)], c.tally
	tally[None+1] = 1
	for _, id := range ids {
		count := tally[id+1]
		tally[id+1] = count + 1
		seen[n] = id
		n += oneIf(count == 0)
	}
	c.seen = seen[:n]
}

func (c *Counter) countWords(words []lex.Word) {
	text, lengths := c.scanner.Text, c.scanner.Options.Words
	if lengths.Max == 1 && c.hashed == nil && !c.scanner.MayJoin() {
		c.table.lookUpAll(c.ids[:], text, words, c.limit)
		c.add(c.ids[:len(words)]...)
		return
	}
	for _, word := range words {
		spelling := text[word.Start:word.End]
		if lengths.Min == 1 {
			c.add(c.id(spelling))
		}
		c.countNGrams(spelling, word)
	}
}

func (c *Counter) countNGrams(spelling []byte, word lex.Word) {
	for due := c.window.Push(spelling, word, c.scanner.Options.Words); due.Min <= due.Max; due.Min++ {
		term, _ := c.window.Last(due.Min)
		c.add(c.id(term))
	}
}
