// Package pile learns from texts that have no labels: vectors for their words and, given
// a first guess at their labels, which terms go with which.
package pile

import (
	"bytes"
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/twmb/murmur3"

	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/internal/vocab"
)

// These bound the time and memory, whatever the size of the pile.
const (
	mostTexts     = 50_000
	mostTokens    = 2_500_000
	tokensOfText  = 500 // the rest of a text is not read
	mostWords     = 30_000
	fewestHolders = 2
)

// Pile is a sample of distinct texts, as lists of words. In a script without spaces each
// character is a word, and each two neighbours are one more, which follows the second.
type Pile struct {
	// Words are those of at least two texts, the commonest first. A word's number is its place.
	Words *vocab.Table
	// Holders has the number of texts with each word.
	Holders []int32
	// Texts have the places of their words, with vocab.None for a rare one.
	Texts [][]int32
	// Offered is the number of texts that were read, of any kind.
	Offered int

	analyzer *lex.Analyzer
	hashes   []uint64 // of Texts, ascending
}

// A list of words has wordEnd after each, and a word of two characters has joint between them.
const wordEnd, joint = '\n', '\t'

// Halves returns the two characters of the word at a place, if it is made of such.
func (p *Pile) Halves(place int32) (first, second int32, ok bool) {
	a, b, ok := bytes.Cut(p.Words.Key(place), []byte{joint})
	if !ok {
		return 0, 0, false
	}
	first, second = p.Words.Find(a), p.Words.Find(b)
	return first, second, first != vocab.None && second != vocab.None
}

// Read keeps a sample of the texts that have words. Those with the same words count once.
// The sample is those with the lowest hashes, so their order does not matter.
func Read(ctx context.Context, analyzer *lex.Analyzer, texts iter.Seq2[string, error], threads int) (*Pile, error) {
	p, s := &Pile{analyzer: analyzer}, sample{seen: map[uint64]bool{}, highest: 1<<64 - 1}
	newWorker := func() func([]string) ([]wordList, error) {
		reader := p.NewReader()
		return func(batch []string) ([]wordList, error) {
			lists := make([]wordList, len(batch))
			for i, text := range batch {
				words := reader.split(text)
				lists[i] = wordList{bytes.Clone(words), hashOf(words), reader.count}
			}
			return lists, nil
		}
	}
	err := parallel.Map(ctx, threads, Batches(texts), newWorker, func(lists []wordList) error {
		p.Offered += len(lists)
		for _, list := range lists {
			s.offer(list)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	s.trim()
	p.number(s.lists)
	return p, ctx.Err()
}

// Batches groups texts for workers.
func Batches(texts iter.Seq2[string, error]) iter.Seq2[[]string, error] {
	const batchBytes, overhead = 64 << 10, 64
	return parallel.Batches(texts, batchBytes, func(text string) int { return len(text) + overhead })
}

type wordList struct {
	words []byte
	hash  uint64
	count int
}

func hashOf(words []byte) uint64 { return murmur3.Sum64(bytes.ToLower(words)) }

// sample holds at most twice what it will keep.
type sample struct {
	lists   []wordList
	seen    map[uint64]bool
	tokens  int
	highest uint64 // hash that may yet be kept
}

func (s *sample) offer(list wordList) {
	if list.count == 0 || list.hash > s.highest || s.seen[list.hash] {
		return
	}
	s.lists, s.seen[list.hash], s.tokens = append(s.lists, list), true, s.tokens+list.count
	if len(s.lists) > 2*mostTexts || s.tokens > 2*mostTokens {
		s.trim()
	}
}

func (s *sample) trim() {
	slices.SortFunc(s.lists, func(a, b wordList) int { return cmp.Compare(a.hash, b.hash) })
	for len(s.lists) > mostTexts || s.tokens > mostTokens {
		last := s.lists[len(s.lists)-1]
		delete(s.seen, last.hash)
		s.lists, s.tokens, s.highest = slices.Delete(s.lists, len(s.lists)-1, len(s.lists)), s.tokens-last.count, last.hash-1
	}
}

// number chooses the words, and makes Texts of the lists.
func (p *Pile) number(lists []wordList) {
	all := vocab.NewTable()
	var holders, lastText, common []int32
	for i, list := range lists {
		text := make([]int32, 0, list.count)
		for word := range eachWord(list.words) {
			id := all.Add(word)
			if int(id) == len(holders) {
				holders, lastText = append(holders, 0), append(lastText, -1)
			}
			if lastText[id] != int32(i) {
				holders[id], lastText[id] = holders[id]+1, int32(i)
			}
			text = append(text, id)
		}
		p.Texts, p.hashes = append(p.Texts, text), append(p.hashes, list.hash)
	}
	for id, count := range holders {
		if count >= fewestHolders {
			common = append(common, int32(id))
		}
	}
	slices.SortStableFunc(common, func(a, b int32) int { return cmp.Compare(holders[b], holders[a]) })
	common = common[:min(len(common), mostWords)]
	p.Words = vocab.Index(all.Select(common))
	places := slices.Repeat([]int32{vocab.None}, len(holders))
	for place, id := range common {
		places[id], p.Holders = int32(place), append(p.Holders, holders[id])
	}
	for i, text := range p.Texts {
		p.Texts[i] = text[:0]
		for _, id := range text {
			if places[id] != vocab.None || bytes.IndexByte(all.Key(id), joint) < 0 {
				p.Texts[i] = append(p.Texts[i], places[id])
			}
		}
	}
}

func eachWord(list []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for len(list) > 0 {
			end := bytes.IndexByte(list, wordEnd)
			if !yield(list[:end]) {
				return
			}
			list = list[end+1:]
		}
	}
}
