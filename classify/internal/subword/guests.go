package subword

import (
	"math"

	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/internal/vocab"
)

// Guests brings the terms of other texts into a corpus. Each must be in two of those
// texts, as a model will spell it. All words must come before the first pair.
type Guests struct {
	corpus  *Corpus
	folding *linear.Matrix
	cutter  gramCutter

	sequence, terms []int32
	lastText        []int32 // in which each term was seen, from 1
	texts           int32
}

// Invite returns Guests whose new terms get rows in folding, as in Adopt. It must come after that.
func (c *Corpus) Invite(folding *linear.Matrix) *Guests {
	c.pairs.index()
	c.isGuest, c.unseenPairs = make([]bool, c.Terms()), newPairTable(nil, wholeDigest)
	if c.unseen == nil {
		c.unseen, c.listed = vocab.NewTable(), make([]bool, c.Terms())
	}
	return &Guests{corpus: c, folding: folding}
}

// Word returns the term for a word as it is spelt, or vocab.None if a shape stands for it.
func (g *Guests) Word(word []byte) int32 {
	c := g.corpus
	if term := c.words.Find(word); term != vocab.None {
		c.isGuest[term], c.listed[term] = true, true
		return term
	}
	if len(word) > maxWordBytes || formOf(word) != ordinary {
		return vocab.None
	}
	before := c.unseen.Len()
	id := c.unseen.Add(word)
	if int(id) == before {
		c.addUnseen(word, 0, &g.cutter, g.folding)
	}
	return int32(c.Terms()) + id
}

// Pair returns the term for two words as neighbours.
func (g *Guests) Pair(first, second int32) int32 {
	c, p := g.corpus, makePair(first, second, false)
	if id := c.pairs.find(p); id != vocab.None {
		c.isGuest[c.words.Len()+int(id)] = true
		return int32(c.words.Len()) + id
	}
	before := len(c.unseenPairs.pairs)
	id := c.unseenPairs.add(p)
	if int(id) == before {
		g.folding.EndRow()
		c.masses, c.reach = append(c.masses, c.rareMass()), append(c.reach, 0)
	}
	return c.firstUnseenPair() + id
}

// CommonPairs makes terms of the neighbours in at least two of some texts, and returns them.
// If that is more than most, only the commoner count. The texts are as for Terms.
func (g *Guests) CommonPairs(texts [][]int32, most int) (terms []int32) {
	table := newPairTable(nil, wholeDigest)
	var holders, lastText []int32
	for i, words := range texts {
		sequence := g.betweenEdges(words)
		for at := 1; at < len(sequence); at++ {
			if sequence[at-1] == vocab.None || sequence[at] == vocab.None || len(words) == 0 {
				continue
			}
			id := table.add(makePair(sequence[at-1], sequence[at], false))
			if int(id) == len(holders) {
				holders, lastText = append(holders, 0), append(lastText, -1)
			}
			holders[id] += int32(oneIf(lastText[id] != int32(i)))
			lastText[id] = int32(i)
		}
	}
	withHolders := make([]int, len(texts)+fewestHolders+1)
	for _, count := range holders {
		withHolders[count]++
	}
	fewest, left := int32(0), len(holders)
	for ; fewest < fewestHolders || left > most; fewest++ {
		left -= withHolders[fewest]
	}
	for id, p := range table.pairs {
		if holders[id] >= fewest {
			terms = append(terms, g.Pair(p.first(), p.second()))
		}
	}
	return terms
}

func (g *Guests) betweenEdges(words []int32) []int32 {
	g.sequence = append(append(append(g.sequence[:0], edge), words...), edge)
	return g.sequence
}

// Terms is about what an Encoder makes of a text, given its words' terms, with vocab.None
// for those that have none. The terms last until the next call.
func (g *Guests) Terms(words []int32) (terms []int32, value float32) {
	c := g.corpus
	if len(g.lastText) < len(c.masses) {
		g.lastText = make([]int32, len(c.masses))
	}
	g.terms, g.texts = g.terms[:0], g.texts+1
	mass := float32(0)
	note := func(term int32, massOfUnknown float32) {
		if term == vocab.None {
			mass += massOfUnknown
		} else if g.lastText[term] != g.texts {
			g.lastText[term], g.terms, mass = g.texts, append(g.terms, term), mass+c.masses[term]
		}
	}
	const gramsOfWord = 20
	sequence, rare := g.betweenEdges(words), c.rareMass()
	for i := 1; i < len(sequence) && len(words) > 0; i++ {
		if sequence[i] != edge {
			note(sequence[i], rare*(1+gramsOfWord*gramValue*gramValue))
		}
		for d := 1; d <= min(i, c.distance); d++ {
			p := makePair(sequence[i-d], sequence[i], d > 1)
			note(c.findPair(p), rare*float32(p.value()*p.value()))
		}
	}
	return g.terms, float32(1 / math.Sqrt(float64(max(mass, 1))))
}

func (c *Corpus) findPair(p pair) int32 {
	if id := c.pairs.find(p); id != vocab.None {
		return int32(c.words.Len()) + id
	}
	if p.gapped() {
		return vocab.None
	}
	if id := c.unseenPairs.find(p); id != vocab.None {
		return c.firstUnseenPair() + id
	}
	return vocab.None
}

// firstUnseenPair is the term after the unseen words.
func (c *Corpus) firstUnseenPair() int32 {
	if c.unseen == nil {
		return int32(c.Terms())
	}
	return int32(c.Terms() + c.unseen.Len())
}

// pairOf returns the pair that a term is, if it is one.
func (c *Corpus) pairOf(term int32) (_ pair, isPair bool) {
	switch firstPair := int32(c.words.Len()); {
	case term >= c.firstUnseenPair():
		return c.unseenPairs.pairs[term-c.firstUnseenPair()], true
	case term >= firstPair && term < c.firstGram():
		return c.pairs.pairs[term-firstPair], true
	}
	return 0, false
}
