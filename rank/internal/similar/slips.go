package similar

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/internal/vocab"
)

const (
	// A word that occurs more often is meant as it is written.
	mostOfASlip = 3
	// In characters. Most shorter words are a slip away from many others.
	shortestMeant, longestMeant = 4, 30
	// A changed character in a shorter word mostly makes another: Mark and Mary.
	shortestChanged = 5
)

// findSlips returns, for each word, the one that was probably meant, or vocab.None.
// A slip is a rare word, one keystroke away from a commoner one that another text
// has beside the same neighbour: "mircosoft corp" and "microsoft corp".
func (c *corpus) findSlips() []int32 {
	counts, neighbours := make([]int, c.words.Len()), pairSet{Table: vocab.NewTable()}
	for name := range c.names {
		for i, t := range name {
			counts[t.word]++
			if i > 0 {
				neighbours.Add(neighbours.key(name[i-1].word, t.word))
			}
		}
	}
	candidates, meant := c.nearWords(counts), slices.Repeat([]int32{vocab.None}, len(counts))
	for name := range c.names {
		for i, t := range name {
			for _, other := range candidates[t.word] {
				fits := i > 0 && neighbours.has(name[i-1].word, other) || i+1 < len(name) && neighbours.has(other, name[i+1].word)
				if fits && (meant[t.word] == vocab.None || counts[other] > counts[meant[t.word]]) {
					meant[t.word] = other
				}
			}
		}
	}
	return meant
}

type pairSet struct {
	*vocab.Table
	buffer [16]byte
}

func (s *pairSet) key(a, b int32) []byte {
	return binary.LittleEndian.AppendUint64(s.buffer[:0], uint64(a)<<32|uint64(b))
}

func (s *pairSet) has(a, b int32) bool { return s.Find(s.key(a, b)) != vocab.None }

// nearWords lists, for each rare word, those a keystroke away that are commoner, or
// else longer or later. Two such words are equal once either or both
// lose a character, so a table of the rare words' shortenings finds them.
func (c *corpus) nearWords(counts []int) [][]int32 {
	type entry struct{ word, before int32 }
	var entries []entry
	var latest []int32 // the entry, by shortening
	var buffer []byte
	table := vocab.NewTable()
	for word := range int32(len(counts)) {
		if spelling := c.words.Key(word); counts[word] > 0 && counts[word] <= mostOfASlip && isSpelt(spelling, shortestMeant-1) {
			buffer = eachShortening(buffer, spelling, func(key []byte) {
				id := table.Add(key)
				if int(id) == len(latest) {
					latest = append(latest, vocab.None)
				}
				if id != vocab.None {
					entries, latest[id] = append(entries, entry{word, latest[id]}), int32(len(entries))
				}
			})
		}
	}
	near := make([][]int32, len(counts))
	for word := range int32(len(counts)) {
		if spelling := c.words.Key(word); counts[word] > 0 && isSpelt(spelling, shortestMeant) {
			buffer = eachShortening(buffer, spelling, func(key []byte) {
				id := table.Find(key)
				if id == vocab.None {
					return
				}
				for at := latest[id]; at != vocab.None; at = entries[at].before {
					rare := entries[at].word
					slip := c.words.Key(rare)
					order := cmp.Or(cmp.Compare(counts[word], counts[rare]), cmp.Compare(len(spelling), len(slip)), bytes.Compare(spelling, slip))
					if order > 0 && isKeystrokeAway(string(spelling), string(slip)) {
						near[rare] = append(near[rare], word)
					}
				}
			})
		}
	}
	return near
}

// isSpelt is false of a number, a code or a Roman numeral, in which one character changes the meaning.
func isSpelt(word []byte, shortest int) bool {
	length := utf8.RuneCount(word)
	return length >= shortest && length <= longestMeant && !bytes.ContainsFunc(word, unicode.IsDigit) && len(bytes.Trim(word, "ivx")) > 0
}

// eachShortening visits word, and word without each of its characters. It returns its buffer.
func eachShortening(buffer, word []byte, visit func([]byte)) []byte {
	visit(word)
	for at := 0; at < len(word); {
		_, size := utf8.DecodeRune(word[at:])
		buffer = append(append(buffer[:0], word[:at]...), word[at+size:]...)
		visit(buffer)
		at += size
	}
	return buffer
}

// isKeystrokeAway reports whether one character was added, lost or changed, or two swapped.
func isKeystrokeAway(first, second string) bool {
	a, b := []rune(first), []rune(second)
	length := len(a)
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	changed := len(a) == 1 && len(b) == 1 && length >= shortestChanged
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return len(a)+len(b) == 1 || changed || swapped
}

// compound returns the word that some text makes of these two, as in "Wal Mart" and "Walmart", or vocab.None.
func (c *counter) compound(first, second token) int32 {
	a, b := c.words.Key(first.word), c.words.Key(second.word)
	last, _ := utf8.DecodeLastRune(a)
	next, _ := utf8.DecodeRune(b)
	if second.joined || unicode.IsDigit(last) && unicode.IsDigit(next) {
		return vocab.None
	}
	c.key = append(append(c.key[:0], a...), b...)
	return c.words.Find(c.key)
}
