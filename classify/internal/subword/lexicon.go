package subword

import (
	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/vocab"
)

// Lexicon is the words of a list from outside the corpus, as terms. Those that no
// text has are unseen, and are numbered after the corpus's own terms.
type Lexicon struct {
	// Places has each term's first place in the list, or vocab.None.
	Places []int32
	unseen *vocab.Table
}

// Match spells each word of a list as the texts' words are. It passes over those that
// are not one word then, and those at the places to skip.
func (c *Corpus) Match(list []string, skip func(place int) bool) *Lexicon {
	l := &Lexicon{Places: make([]int32, c.Terms()), unseen: vocab.NewTable()}
	for term := range l.Places {
		l.Places[term] = vocab.None
	}
	scanner, count := c.analyzer.NewScanner(), 0
	var word []byte
	receive := func(words []lex.Word) {
		count += len(words)
		if len(words) > 0 {
			word = append(word[:0], spelling(scanner, words[0])...)
		}
	}
	for place, entry := range list {
		count = 0
		scanner.Reset(entry)
		scanner.Words(receive)
		if count != 1 || len(word) == 0 || len(word) > maxWordBytes || formOf(word) != ordinary || skip(place) {
			continue
		}
		if term := c.words.Find(word); term == vocab.None {
			if before := l.unseen.Len(); int(l.unseen.Add(word)) == before {
				l.Places = append(l.Places, int32(place))
			}
		} else if l.Places[term] == vocab.None {
			l.Places[term] = int32(place)
		}
	}
	return l
}

// TermsOf returns the distinct words and pairs of a text, and the scale of their vectors.
func (c *Corpus) TermsOf(text int) (terms []int32, scale float32) {
	return c.texts.at(text), c.scale(text)
}

// Adopt makes terms of a lexicon's unseen words, and gives them rows in folding,
// which came from Folding. Each has the weight and the mass that an Encoder would
// find for it as an unknown word, so that a caller can add to that weight.
func (c *Corpus) Adopt(l *Lexicon, folding *linear.Matrix) {
	// The words that were seen once tell how often unseen ones will come (Good and
	// Turing). Those share that out by Zipf's law, if the commonest are listed first.
	var unseenReach, shares float32
	for word := range c.words.Len() {
		if c.df[word] == 1 {
			unseenReach += c.reach[word] / linear.Recurrence(1)
		}
	}
	unseenReach = max(unseenReach, c.scale(0)*c.scale(0))
	share := func(place int32) float32 { return 1 / float32(int(place)+c.words.Len()) }
	places := l.Places[c.Terms():]
	for _, place := range places {
		shares += share(place)
	}

	var cutter gramCutter
	for i, place := range places {
		c.addUnseen(l.unseen.Key(int32(i)), unseenReach*share(place)/shares, &cutter, folding)
	}
	c.unseen, c.listed = l.unseen, make([]bool, c.Terms())
	for term := range c.listed {
		c.listed[term] = l.Places[term] != vocab.None
	}
}

// rareMass is that of a term which only one text has, or none.
func (c *Corpus) rareMass() float32 { return float32(c.idfs[1] * c.idfs[1]) }

func (c *Corpus) addUnseen(word []byte, reach float32, cutter *gramCutter, folding *linear.Matrix) {
	mass := c.rareMass()
	for _, gram := range cutter.cutShape(word) {
		if id := c.grams.Find(cutter.gram(gram)); id == vocab.None {
			mass += float32(c.rareMass() * gramValue * gramValue)
		} else {
			mass += c.masses[c.firstGram()+id]
			folding.Entries = append(folding.Entries, folding.Row(int(c.firstGram()+id))...)
		}
	}
	folding.EndRow()
	c.masses, c.reach = append(c.masses, mass), append(c.reach, reach)
}

func (c *Corpus) isListed(term int32) bool { return c.listed != nil && c.listed[term] }
