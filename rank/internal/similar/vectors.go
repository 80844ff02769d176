// Package similar compares texts that should be the same, such as two spellings of a
// name or two copies of an article: it gives them vectors whose cosine says how alike
// they are, finds all the pairs that are alike enough, and groups them.
package similar

import (
	"bytes"
	"context"
	"encoding/binary"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/internal/vocab"
	"github.com/gramsift/gramsift/tfidf"
)

// A feature is one of these bytes, and then its text.
const (
	word    = 'w'
	trigram = 't' // three characters of a word, with a space on either side of it
	pair    = 'p' // two neighbouring words
)

const (
	// Trigrams forgive a slip in a name, but all long texts share most of them. So
	// between these lengths, in words, trigrams fade out and pairs of words fade in.
	shortText, longText = 30, 90

	// A slip, or a compound in two parts, counts this much as the word that it stands for.
	meantShare = 0.5

	// Numbers and their signs tell models, houses and years apart, and are seldom misspelt.
	digitWeight = 2
	// In a few texts, what two of them share is not common for that, so the IDF
	// counts these many others that share nothing.
	unseenTexts = 1000
)

// Texts is rows of fields, ready to compare.
type Texts struct {
	// Vectors has one for each row, of length 1 or with no columns.
	Vectors []tfidf.Vector
	// Columns is their number. The rarer a feature is, the lower its column.
	Columns int

	*corpus
}

// Read gives each row its vector. A word is the same feature in any field.
func Read(ctx context.Context, rows [][]string) (*Texts, error) {
	corpus, err := split(ctx, rows)
	if err != nil {
		return nil, err
	}
	c := &counter{words: corpus.words, meant: corpus.findSlips(), features: vocab.NewTable(), starts: []int{0}}
	for _, spelling := range corpus.spellings {
		c.learn(spelling)
		c.starts = append(c.starts, len(c.wordFeatures))
	}
	fields := 0
	for _, row := range rows {
		fields = max(fields, len(row))
	}
	c.fieldWeights = corpus.weighFields(min(fields, math.MaxUint16+1))
	vectors := make([]tfidf.Vector, len(rows))
	for i, text := range corpus.texts {
		vectors[i] = c.count(text)
		if c.features.Overflowed() {
			return nil, errTooManyWords
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	c.weigh(vectors)
	return &Texts{vectors, c.features.Len(), corpus}, nil
}

// counter numbers features as it meets them.
type counter struct {
	features *vocab.Table
	texts    []int32 // how many have each feature

	// The features of a word are from starts[id] to starts[id+1]: the word, and its trigrams.
	words        *vocab.Table
	meant        []int32 // see findSlips
	starts       []int
	wordFeatures []int32

	fieldWeights fieldWeights

	// The current text.
	weight float64   // of its current field
	counts []float64 // by feature; zero between texts
	found  []int32
	key    []byte
}

// count returns the square of each feature's weight in text, before its IDF.
func (c *counter) count(text []token) tfidf.Vector {
	c.found = c.found[:0]
	for field := range fieldsOf(text) {
		c.weight = c.fieldWeights.of(field)
		c.countField(field)
	}
	vector := tfidf.Vector{Columns: slices.Clone(c.found), Values: make([]float64, len(c.found))}
	for i, feature := range c.found {
		vector.Values[i], c.counts[feature] = c.counts[feature], 0
		c.texts[feature]++
	}
	return vector
}

func (c *counter) countField(text []token) {
	long := min(max(float64(len(text)-shortText)/(longText-shortText), 0), 1)
	previous, endsCompound := vocab.None, false
	for i, t := range text {
		compound := vocab.None
		if long < 1 && !endsCompound && i+1 < len(text) {
			compound = c.compound(t, text[i+1])
		}
		meant, lent := c.meant[t.word], 0.0
		if compound != vocab.None || endsCompound {
			meant = compound
		}
		if meant != vocab.None || endsCompound {
			lent = meantShare * (1 - long)
		}
		endsCompound = compound != vocab.None
		c.addWord(meant, lent, long)
		feature := c.addWord(t.word, 1-lent, long)
		if feature == vocab.None {
			continue
		}
		// In a script without spaces a word is one character, so pairs stand in for trigrams too.
		if share := max(long, float64(oneIf(t.joined))); share > 0 && previous != vocab.None {
			c.add(c.pairOf(previous, feature), share)
		}
		previous = feature
	}
}

func (c *counter) add(feature int32, count float64) {
	if count == 0 || feature == vocab.None {
		return
	}
	if c.counts[feature] == 0 {
		c.found = append(c.found, feature)
	}
	c.counts[feature] += count * c.weight
}

// addWord counts a word and its trigrams, and returns its feature, or vocab.None.
func (c *counter) addWord(word int32, count, long float64) int32 {
	if word == vocab.None || c.starts[word] == c.starts[word+1] {
		return vocab.None
	}
	features := c.wordFeatures[c.starts[word]:c.starts[word+1]]
	c.add(features[0], count)
	for _, feature := range features[1:] {
		c.add(feature, count*(1-long))
	}
	return features[0]
}

func (c *counter) learn(spelling string) {
	if spelling == "" {
		return
	}
	c.wordFeatures = append(c.wordFeatures, c.number(word, spelling))
	if utf8.RuneCountInString(spelling) == 1 {
		return
	}
	for padded := " " + spelling + " "; ; {
		_, first := utf8.DecodeRuneInString(padded)
		_, second := utf8.DecodeRuneInString(padded[first:])
		_, third := utf8.DecodeRuneInString(padded[first+second:])
		if third == 0 {
			return
		}
		c.wordFeatures = append(c.wordFeatures, c.number(trigram, padded[:first+second+third]))
		padded = padded[first:]
	}
}

func (c *counter) number(kind byte, text string) int32 {
	c.key = append(append(c.key[:0], kind), text...)
	return c.numberKey()
}

func (c *counter) pairOf(first, second int32) int32 {
	c.key = binary.LittleEndian.AppendUint64(append(c.key[:0], pair), uint64(first)<<32|uint64(uint32(second)))
	return c.numberKey()
}

func (c *counter) numberKey() int32 {
	feature := c.features.Add(c.key)
	if int(feature) == len(c.counts) {
		c.counts, c.texts = append(c.counts, 0), append(c.texts, 0)
	}
	return feature
}

// weigh turns counts into weights, √count × IDF, and features into columns.
func (c *counter) weigh(vectors []tfidf.Vector) {
	columnOf := c.rarestFirst(len(vectors))
	idfs := make([]float64, len(columnOf)) // by column
	for feature, column := range columnOf {
		idfs[column] = math.Log(float64(len(vectors)+unseenTexts) / float64(1+c.texts[feature]))
		if key := c.features.Key(int32(feature)); key[0] != pair && bytes.ContainsFunc(key[1:], unicode.IsDigit) || key[0] == word && isSign(string(key[1:])) {
			idfs[column] *= digitWeight
		}
	}
	var sorter vocab.Sorter
	weights := c.counts
	for _, vector := range vectors {
		squares := 0.0
		for i, feature := range vector.Columns {
			column := columnOf[feature]
			vector.Columns[i], weights[column] = column, math.Sqrt(vector.Values[i])*idfs[column]
			squares += weights[column] * weights[column]
		}
		sorter.Sort(vector.Columns, len(columnOf))
		scale := 1 / math.Sqrt(squares)
		for i, column := range vector.Columns {
			vector.Values[i] = weights[column] * scale
		}
	}
}

// rarestFirst returns the place of each feature in order of how many texts have it.
func (c *counter) rarestFirst(texts int) []int32 {
	next := make([]int32, texts+2)
	for _, n := range c.texts {
		next[n+1]++
	}
	for n := range texts {
		next[n+1] += next[n]
	}
	places := make([]int32, len(c.texts))
	for feature, n := range c.texts {
		places[feature] = next[n]
		next[n]++
	}
	return places
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
