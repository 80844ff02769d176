package subword

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/vocab"
)

// Corpus is the terms of the training texts. Words are numbered first, then
// pairs, then n-grams.
type Corpus struct {
	analyzer *lex.Analyzer
	distance int
	words    *vocab.Table
	pairs    *pairTable
	grams    *vocab.Table

	texts     lists // the distinct words and pairs of each text
	wordGrams lists // the n-grams of each word, with repeats
	df        []uint32
	holders   []uint32 // as df, without the copies
	isCopy    []bool
	distinct  int     // the texts that are no copies
	typical   float64 // novelty
	columns   columns
	values    []float32 // of each term in a text, before the norm
	masses    []float32 // the squared length of each term's vector
	reach     []float32
	idfs      []float64 // by df

	// Terms from outside the texts are numbered after their own: words, and then pairs.
	// These are nil without any.
	unseen      *vocab.Table
	unseenPairs *pairTable
	listed      []bool // by term of the texts: a Lexicon or the Guests have this word
	isGuest     []bool // by term of the texts: the Guests have it
}

// lists is many lists in one allocation.
type lists struct {
	items []int32
	ends  []int
}

func (l *lists) end() { l.ends = append(l.ends, len(l.items)) }

func (l *lists) len() int { return len(l.ends) }

func (l *lists) at(i int) []int32 {
	if i == 0 {
		return l.items[:l.ends[0]]
	}
	return l.items[l.ends[i-1]:l.ends[i]]
}

// NewCorpus finds the terms of texts. isCopy marks those that repeat an earlier one.
// More than maxWords distinct words are an error.
func NewCorpus(ctx context.Context, analyzer *lex.Analyzer, texts []string, isCopy []bool, maxWords int) (*Corpus, error) {
	c := &Corpus{analyzer: analyzer, isCopy: isCopy, words: vocab.NewTable(), pairs: newPairTable(nil, wholeDigest), grams: vocab.NewTable()}
	sequences, err := c.findWords(ctx, texts, maxWords)
	if err != nil {
		return nil, err
	}
	c.replaceByShapes(sequences)
	c.distance = 1
	if len(sequences.items) <= shortTextSize*len(texts) {
		c.distance = maxDistance
	}
	if c.words.Len()*maxGram*maxGramBytes/8+len(sequences.items)*c.distance >= math.MaxInt32 {
		return nil, fmt.Errorf("%w: %d words are too many to train on in memory; train on a part of them, or on a stream", fault.ErrLimit, len(sequences.items))
	}
	c.findPairs(sequences)
	c.findGrams()
	patterns := c.countTexts()
	c.weigh()
	c.columns = c.newColumns(patterns)
	c.measureReach()
	return c, ctx.Err()
}

// Terms returns the number of terms.
func (c *Corpus) Terms() int { return len(c.df) }

// Words returns the number of distinct words.
func (c *Corpus) Words() int { return c.words.Len() - 1 }

func (c *Corpus) firstGram() int32 { return int32(c.words.Len() + len(c.pairs.pairs)) }

// findWords returns each text as a list of words between two edges.
func (c *Corpus) findWords(ctx context.Context, texts []string, maxWords int) (*lists, error) {
	c.words.Add(nil)
	sequences, scanner, full := &lists{}, c.analyzer.NewScanner(), false
	receive := func(words []lex.Word) {
		for _, word := range words {
			if term := spelling(scanner, word); term != nil && !full {
				id := c.words.Add(term)
				sequences.items = append(sequences.items, id)
				full = id == vocab.None || int(id) > maxWords
			}
		}
	}
	for _, text := range texts {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		sequences.items = append(sequences.items, edge)
		scanner.Reset(text)
		scanner.Words(receive)
		if full {
			const option = fault.Option("max-vocabulary")
			return nil, fault.OverLimit(option, "the texts have more than %d distinct words; raise %s", maxWords, option)
		}
		sequences.items = append(sequences.items, edge)
		sequences.end()
	}
	return sequences, nil
}

func (c *Corpus) findPairs(sequences *lists) {
	firstPair := int32(c.words.Len())
	lastText := make([]int32, firstPair) // in which each term was seen, from 1
	note := func(term int32, text int) {
		if int(term) == len(lastText) {
			lastText = append(lastText, 0)
		}
		if lastText[term] != int32(text+1) {
			lastText[term] = int32(text + 1)
			c.texts.items = append(c.texts.items, term)
		}
	}
	for text := range sequences.ends {
		words := sequences.at(text)
		for i := 1; i < len(words) && len(words) > 2; i++ {
			if words[i] != edge {
				note(words[i], text)
			}
			for d := 1; d <= min(i, c.distance); d++ {
				note(firstPair+c.pairs.add(makePair(words[i-d], words[i], d > 1)), text)
			}
		}
		c.texts.end()
	}
	c.pairs.slots = nil
}

func (c *Corpus) findGrams() {
	var cutter gramCutter
	first := c.firstGram()
	for word := range int32(c.words.Len()) {
		for _, place := range cutter.cutShape(c.words.Key(word)) {
			if id := c.grams.Add(cutter.gram(place)); id != vocab.None {
				c.wordGrams.items = append(c.wordGrams.items, first+id)
			}
		}
		c.wordGrams.end()
	}
}

// gramsOf returns the n-grams of a term, which only a word has.
func (c *Corpus) gramsOf(term int32) []int32 {
	if int(term) >= len(c.wordGrams.ends) {
		return nil
	}
	return c.wordGrams.at(int(term))
}

// countTexts sets df and holders, and returns for each term a hash of its count in every text.
func (c *Corpus) countTexts() (patterns []uint64) {
	first := c.firstGram()
	c.df, patterns = make([]uint32, int(first)+c.grams.Len()), make([]uint64, int(first)+c.grams.Len())
	c.holders = make([]uint32, len(c.df))
	type count struct {
		df, holders, lastText uint32
		pattern               uint64
	}
	grams, random := make([]count, c.grams.Len()), rand.NewPCG(1, 2)
	for text := range c.texts.len() {
		stamp, mark := uint32(text+1), random.Uint64()
		original := uint32(oneIf(!c.isCopy[text]))
		c.distinct += int(original)
		for _, term := range c.texts.at(text) {
			c.df[term]++
			c.holders[term] += original
			patterns[term] += mark
			for _, gram := range c.gramsOf(term) {
				g := &grams[gram-first]
				isFirst := uint32(oneIf(g.lastText != stamp))
				*g = count{g.df + isFirst, g.holders + isFirst&original, stamp, g.pattern + mark}
			}
		}
	}
	for i, g := range grams {
		c.df[int(first)+i], c.holders[int(first)+i], patterns[int(first)+i] = g.df, g.holders, g.pattern
	}
	return patterns
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func (c *Corpus) weigh() {
	documents, firstPair, firstGram := c.texts.len(), c.words.Len(), int(c.firstGram())
	c.idfs = make([]float64, documents+1)
	for df := range c.idfs {
		c.idfs[df] = math.Log(float64(documents+1)/float64(df+1)) + 1
	}
	c.values, c.masses = make([]float32, len(c.df)), make([]float32, len(c.df))
	for term, df := range c.df {
		value := c.idfs[df]
		if term >= firstGram {
			value *= gramValue
		} else if term >= firstPair {
			value *= c.pairs.pairs[term-firstPair].value()
		}
		c.values[term], c.masses[term] = float32(value), float32(value*value)
	}
	for word := range int32(firstPair) {
		for _, gram := range c.gramsOf(word) {
			c.masses[word] += c.masses[gram]
		}
	}
}

// scale returns what a text's vector is multiplied by.
func (c *Corpus) scale(text int) float32 {
	mass := 0.0
	for _, term := range c.texts.at(text) {
		mass += float64(c.masses[term])
	}
	return float32(1 / math.Sqrt(max(mass, 1)))
}
