package train

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/gramsift/gramsift/langid/internal/words"
)

// Wrongly decoded text is learnt from the training words, written in one encoding and read
// in another. Text in Latin letters stays legible, so its words become variants in their own
// language. All other text teaches the Other column of whichever script it seems to be in.

// commonEncodings returns those that text is often written or read in. The first is what
// most programs fall back on.
func commonEncodings() []encoding.Encoding {
	return []encoding.Encoding{
		charmap.Windows1252, unicode.UTF8, charmap.Windows1250, charmap.Windows1251, charmap.Windows1253, charmap.Windows1254,
		charmap.Windows1255, charmap.Windows1256, charmap.Windows1257, charmap.Windows874, charmap.KOI8R, charmap.CodePage866, charmap.Macintosh,
		simplifiedchinese.GBK, traditionalchinese.Big5, japanese.ShiftJIS, japanese.EUCJP, korean.EUCKR,
	}
}

// Words have a comma below for the cedilla that the code pages have.
var withCedillas = strings.NewReplacer("ș", "ş", "ț", "ţ")

// encodeAll returns the bytes of each word, which are "" if the encoding lacks one of its
// letters. It returns nil if it lacks those of many, as nobody writes the language in it.
func encodeAll(ws []*word, e encoding.Encoding) []string {
	const mostLacking = 0.1
	encoder, encoded := e.NewEncoder(), make([]string, len(ws))
	var lacking, total float64
	for i, w := range ws {
		letters := w.letters
		if e != unicode.UTF8 {
			letters = withCedillas.Replace(letters)
		}
		total++
		if bytes, err := encoder.String(letters); err == nil {
			encoded[i] = bytes
		} else {
			lacking++
		}
	}
	if lacking > mostLacking*total {
		return nil
	}
	return encoded
}

// misreader finds the words that bytes seem to hold in an encoding.
type misreader struct{ scanner words.Scanner }

func (m *misreader) read(bytes string, e encoding.Encoding) (seen []word) {
	text, _ := e.NewDecoder().String(bytes) // which puts U+FFFD for what it cannot read
	m.scanner.Reset(text)
	for m.scanner.Next() {
		for i, w := range m.scanner.Words() {
			seen = append(seen, word{hash: m.scanner.Hashes()[i], letters: string(m.scanner.Letters(w)), script: w.Script, isPair: w.Pair})
		}
	}
	return seen
}

// misreadVariants returns what a column's common words in Latin letters become in the first
// of commonEncodings, each with the share of text that is in that form.
func (c *column) misreadVariants() []word {
	const commonest, share = 15_000, 0.003
	var accented []*word
	for i := range min(int(commonest*Importance(c.prior)), len(c.words)) {
		if w := &c.words[i]; w.script == words.Latin && strings.ContainsFunc(w.letters, func(r rune) bool { return r > 'z' }) {
			accented = append(accented, w)
		}
	}
	var forms wordSet
	m, all := new(misreader), commonEncodings()
	written := all[1:]
	if encodeAll(accented, all[0]) != nil {
		written = all[1:2] // UTF-8 is all that such a language has besides
	}
	for _, e := range written {
		if _, isSingleByte := e.(*charmap.Charmap); !isSingleByte && e != unicode.UTF8 {
			continue // those of East Asia have accents only for Pinyin and for dictionaries
		}
		for i, bytes := range encodeAll(accented, e) {
			for _, form := range m.read(bytes, all[0]) {
				if form.script == words.Latin && form.hash != accented[i].hash {
					forms.add(form.hash, share*float64(accented[i].share), func() word { return form })
				}
			}
		}
	}
	for i, amount := range forms.amounts {
		forms.words[i].share, forms.words[i].confirmed = float32(amount), float32(amount)
	}
	return forms.words
}

// garbled is what wrongly decoded text seems to say in one script.
type garbled struct {
	// The amounts are counts over all pairs of encodings. A word's share is its greatest under
	// any one pair, as a text has only one, and their mean would be far too little.
	wordSet
}

// note adds a word's count among a total, under a pair of encodings of some likelihood.
func (g *garbled) note(w word, count, total, likelihood float64) {
	const fewestToList = 3
	g.add(w.hash, likelihood*count, func() word { return w })
	if own := &g.words[g.index[w.hash]]; count >= fewestToList {
		own.share = max(own.share, float32(likelihood*count/total))
	}
}

// common returns the words that have a share.
func (g *garbled) common() []word {
	return slices.DeleteFunc(slices.Clone(g.words), func(w word) bool { return w.share == 0 })
}

// running returns some of the words as they are met in the text, or none if there is little of it.
func (g *garbled) running() (letters []string) {
	const fewest, most = 2000, 60_000
	if len(g.words) < fewest {
		return nil
	}
	ws := slices.Clone(g.words)
	for i := range ws {
		ws[i].share = float32(g.amounts[i])
	}
	for w := range sample(ws, min(most, len(ws))) {
		letters = append(letters, w.letters)
	}
	return letters
}

// garble gives each script what the commonest languages of all scripts but Latin can look like in it.
func garble(scripts []*script) {
	const languagesOfScript = 3
	var into [256]*garbled
	for _, s := range scripts {
		into[s.ID()] = &s.garbled
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, s := range scripts {
		if s.ID() == words.Latin {
			continue
		}
		columns := slices.SortedStableFunc(slices.Values(s.columns), func(a, b *column) int { return cmp.Compare(a.prior, b.prior) })
		for _, c := range columns[:min(len(columns), languagesOfScript)] {
			c.garble(random, &into)
		}
	}
}

// garble notes the words of a sample of the column's text under every wrong pair of encodings.
func (c *column) garble(random *rand.Rand, into *[256]*garbled) {
	const sampleSize = 8000
	var text []*word
	ownCounts := map[uint64]float64{}
	for w := range sample(c.words, min(int(sampleSize*Importance(c.prior)), 4*len(c.words))) {
		ownCounts[w.hash]++
		if !w.isPair {
			text = append(text, w)
		}
	}
	random.Shuffle(len(text), func(i, j int) { text[i], text[j] = text[j], text[i] })
	own, space := c.words[0].script, " "
	if own == words.Han {
		space = ""
	}
	m, all := new(misreader), commonEncodings()
	for _, written := range all {
		encoded := encodeAll(text, written)
		if encoded == nil {
			continue
		}
		bytes := strings.Join(encoded, space)
		for i, read := range all {
			if read == written {
				continue
			}
			var counted wordSet
			seen := m.read(bytes, read)
			for _, w := range seen {
				counted.add(w.hash, 1, func() word { return w })
			}
			for j, w := range counted.words {
				// Most text is misread as the fallback, or in a code page of its own script.
				likelihood := 0.03
				if i == 0 || w.script == own {
					likelihood = 0.12
				}
				// Some encodings agree in part, as those of East Asia do on kana.
				isUnchanged := counted.amounts[j] <= 4*ownCounts[w.hash]
				if into[w.script] != nil && !isUnchanged {
					into[w.script].note(w, counted.amounts[j], float64(len(seen)), likelihood)
				}
			}
		}
	}
}
