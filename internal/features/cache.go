package features

import "github.com/gramsift/gramsift/internal/lex"

// A cache is emptied when it passes these, so a stream cannot make it grow for ever.
const (
	maxCachedWords = 1 << 18
	maxCachedBytes = 1 << 24
	maxCachedUnit  = 64 // bytes
)

// stemCache has the stem and the term of each word met.
type stemCache struct {
	words *Table
	stems Keys    // empty for a stop word
	terms []int32 // None where single words are not terms
}

func (c *Counter) countStems(words []lex.Word) {
	text, lengths, cache := c.scanner.Text, c.scanner.Options.Words, &c.stems
	if cache.words.Len() > maxCachedWords || len(cache.words.data) > maxCachedBytes {
		cache.words.Clear()
		cache.stems, cache.terms = Keys{}, cache.terms[:0]
	}
	ids := c.ids[:len(words)]
	cache.words.lookUpAll(ids, text, words, maxKeyBytes)
	hasNGrams := lengths.Max > 1 || c.scanner.MayJoin()
	for i, entry := range ids {
		if int(entry) == len(cache.terms) {
			c.rememberStem(text[words[i].Start:words[i].End])
		}
		if entry == None { // a word of gigabytes
			continue
		}
		ids[i] = cache.terms[entry]
		if !hasNGrams {
			continue
		}
		if stem := cache.stems.Key(entry); len(stem) > 0 {
			c.countNGrams(stem, words[i])
		} else {
			c.window.Skip()
		}
	}
	c.add(ids...)
}

func (c *Counter) rememberStem(word []byte) {
	stem, term := c.scanner.Filter(word), None
	if stem != nil && c.scanner.Options.Words.Min == 1 {
		term = c.id(stem)
	}
	if !c.stems.stems.Append(stem) {
		c.stems.stems.Append(nil)
	}
	c.stems.terms = append(grow(c.stems.terms, 1), term)
}

// gramCache has the terms of the character n-grams of each unit met.
type gramCache struct {
	units  *Table
	starts []uint32 // in terms, by unit
	terms  []int32
}

func (c *Counter) countCharUnits(units []lex.Word) {
	cache := &c.grams
	if cache.units.Len() > maxCachedWords || 4*len(cache.terms) > maxCachedBytes {
		cache.units.Clear()
		cache.starts, cache.terms = cache.starts[:0], cache.terms[:0]
	}
	if len(cache.starts) == 0 {
		cache.starts = append(cache.starts, 0)
	}
	for _, unit := range units {
		if unit.End-unit.Start > maxCachedUnit {
			for key := range c.scanner.CharGrams(unit) {
				c.add(c.id(key))
			}
			continue
		}
		entry := cache.units.Add(c.scanner.Text[unit.Start:unit.End])
		if int(entry) == len(cache.starts)-1 {
			c.rememberGrams(unit)
		}
		c.add(cache.terms[cache.starts[entry]:cache.starts[entry+1]]...)
	}
}

func (c *Counter) rememberGrams(unit lex.Word) {
	cache := &c.grams
	for key := range c.scanner.CharGrams(unit) {
		if id := c.id(key); id != None {
			cache.terms = append(grow(cache.terms, 1), id)
		}
	}
	cache.starts = append(cache.starts, uint32(len(cache.terms)))
}
