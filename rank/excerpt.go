package rank

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/internal/vocab"
)

const (
	excerptRunes = 120
	// The rest of an excerpt is for the words on either side.
	matchedRunes = 90
)

// occurrence is a term of the query in a text. Its place is counted in characters.
type occurrence struct {
	term       int32
	start, end int
	place      int
	weight     float64 // the same for each occurrence of the term
}

// excerpt returns the stretch of text that has most of the last query's terms, by their IDF.
// It also returns where that starts.
func excerpt(text string, occurrences []occurrence) (string, int) {
	start, end := densest(occurrences)
	end = min(end, stepOn(text, start, excerptRunes))
	spare := max(0, excerptRunes-utf8.RuneCountInString(text[start:end]))
	from := stepBack(text, start, spare/2)
	to := stepOn(text, from, excerptRunes)
	from = min(from, stepBack(text, to, excerptRunes))

	// Cut between words, where the script has spaces.
	if space := strings.IndexFunc(text[from:start], unicode.IsSpace); from > 0 && space >= 0 {
		from += space
	}
	if space := strings.LastIndexFunc(text[min(end, to):to], unicode.IsSpace); to < len(text) && space >= 0 {
		to = end + space
	}
	line := strings.Join(strings.Fields(text[from:to]), " ")
	if strings.TrimSpace(text[:from]) != "" {
		line = "…" + line
	}
	if strings.TrimSpace(text[to:]) != "" {
		line += "…"
	}
	return line, from
}

func (s *search) exactOccurrences(text string) (all []occurrence) {
	s.scanner.TrackOrigin = true
	s.scanner.Reset(text)
	s.scanner.Terms(func(key []byte, start, end int) {
		if term := s.keys.Find(key); term != vocab.None && s.found[term].column != vocab.None {
			start, end = s.scanner.Origin(start, end)
			all = append(all, occurrence{term: term, start: min(start, end), end: end, weight: s.rarity(term)})
		}
	})
	return all
}

// occurrences lists the last query's terms in text, in order.
func (s *search) occurrences(text string) (all []occurrence) {
	if s.vocabulary != nil {
		all = s.nearOccurrences(text)
	} else {
		all = s.exactOccurrences(text)
	}
	slices.SortStableFunc(all, func(a, b occurrence) int { return cmp.Compare(a.start, b.start) })
	counted, place := 0, 0
	for i := range all {
		place += utf8.RuneCountInString(text[counted:all[i].start])
		all[i].place, counted = place, all[i].start
	}
	return all
}

// matchesOf joins the occurrences that overlap or touch.
func matchesOf(occurrences []occurrence) (matches []Span) {
	for _, o := range occurrences {
		if last := len(matches) - 1; last >= 0 && o.start <= matches[last].End {
			matches[last].End = max(matches[last].End, o.end)
		} else if o.start < o.end {
			matches = append(matches, Span{o.start, o.end})
		}
	}
	return matches
}

// densest returns the first stretch of matchedRunes whose distinct terms weigh most.
func densest(all []occurrence) (start, end int) {
	inside := map[int32]int{}
	weight, heaviest, first := 0.0, 0.0, 0
	for _, latest := range all {
		inside[latest.term]++
		if inside[latest.term] == 1 {
			weight += latest.weight
		}
		for ; latest.place-all[first].place > matchedRunes; first++ {
			inside[all[first].term]--
			if inside[all[first].term] == 0 {
				weight -= all[first].weight
			}
		}
		if weight > heaviest*(1+1e-9) {
			heaviest, start, end = weight, all[first].start, latest.end
		}
	}
	return start, end
}

// rarity is above zero whatever the IDF.
func (s *search) rarity(term int32) float64 {
	i, _ := slices.BinarySearchFunc(s.merged, s.found[term].column, func(t queryTerm, column int32) int { return cmp.Compare(t.column, column) })
	return math.Max(s.merged[i].idf, 0.01)
}

func stepBack(text string, at, runes int) int {
	for ; runes > 0 && at > 0; runes-- {
		_, size := utf8.DecodeLastRuneInString(text[:at])
		at -= size
	}
	return at
}

func stepOn(text string, at, runes int) int {
	for ; runes > 0 && at < len(text); runes-- {
		_, size := utf8.DecodeRuneInString(text[at:])
		at += size
	}
	return at
}
