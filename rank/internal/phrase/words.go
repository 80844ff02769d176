package phrase

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/internal/lex"
)

// spelt is a stretch's spelling, and where in that each cluster starts, and the last ends.
type spelt struct {
	stretch
	text   string
	bounds []int
}

func spellAll(stretches []stretch) []spelt {
	all := make([]spelt, len(stretches))
	for i, s := range stretches {
		all[i] = spelt{s, s.spell(), make([]int, 1, len(s)+1)}
		end := 0
		for _, cluster := range s {
			for _, t := range cluster {
				end += len(t.terms[0])
			}
			all[i].bounds = append(all[i].bounds, end)
		}
	}
	return all
}

func (s *spelt) part(start, end int) string { return s.text[s.bounds[start]:s.bounds[end]] }

// Words is whole words of scripts without spaces.
type Words map[string]bool

// wholeWords returns the sequences that recur, and not mostly within one longer sequence.
// It counts them a length at a time, and only where both shorter ones recurred.
func wholeWords(stretches []spelt) Words {
	type place struct{ stretch, start int32 }
	var places []place
	for i, s := range stretches {
		for start := range s.stretch {
			places = append(places, place{int32(i), int32(start)})
		}
	}
	words, shorter := Words{}, map[string]int{}
	for n := 1; len(places) > 0; n++ {
		counts := map[string]int{}
		places = slices.DeleteFunc(places, func(p place) bool {
			s, start := &stretches[p.stretch], int(p.start)
			if start+n > len(s.stretch) || n > s.stretch[start:].mostClusters()+1 ||
				n > 1 && min(shorter[s.part(start, start+n-1)], shorter[s.part(start+1, start+n)]) < 2 {
				return true
			}
			counts[s.part(start, start+n)]++
			return false
		})
		for _, p := range places {
			s, start := &stretches[p.stretch], int(p.start)
			word := s.part(start, start+n)
			if counts[word] < 2 || n == 1 {
				continue
			}
			if clusters := s.stretch[start : start+n]; clusters.mayBeWord() && n <= clusters.mostClusters() {
				words[word] = true
			}
			for _, part := range [...]string{s.part(start, start+n-1), s.part(start+1, start+n)} {
				if 3*counts[word] > 2*shorter[part] {
					delete(words, part)
				}
			}
		}
		shorter = counts
	}
	return words
}

// addWords adds each occurrence of the words, but for those within a longer one's.
func (f *finder) addWords(s *spelt, words Words, isOwn bool) (found bool) {
	covered := 0
	for start := range s.stretch {
		for end := min(len(s.stretch), start+s.stretch[start:].mostClusters()); end > max(start+1, covered); end-- {
			if !words[s.part(start, end)] {
				continue
			}
			f.addWord(s.stretch[start:end])
			found = true
			if isOwn { // Across texts, the parts of a phrase must be counted wherever they are.
				covered = end
			}
		}
	}
	return found
}

// addWord weighs a word by its pairs of characters, which are the analysis's terms.
func (f *finder) addWord(word stretch) {
	tokens, sum := slices.Concat(word...), 0.0
	for i := 1; i < len(tokens); i++ {
		sum += f.weightOf(tokens[i-1].terms[0] + tokens[i].terms[0])
	}
	f.add(word.spell(), sum/math.Sqrt(float64(len(tokens)-1)), tokens)
}

// addUnspaced adds the words of scripts without spaces. Given none, it takes those that
// recur in the text; in a stretch with none of them, those that recur in the corpus; and
// failing those too, the stretch itself, if it is short enough to be a word.
func (f *finder) addUnspaced(tokens []token, given Words) {
	stretches, words := spellAll(stretchesOf(tokens)), given
	if given == nil {
		words = wholeWords(stretches)
	}
	for i := range stretches {
		s := &stretches[i]
		if f.addWords(s, words, given == nil) || given != nil || f.addCohesive(s) {
			continue
		}
		if s.mayBeWord() && !strings.ContainsAny(s.text, chineseLinks) && (2*len(s.stretch) <= s.mostClusters() || isIn(unicode.Katakana, s.stretch[0][0])) {
			f.addWord(s.stretch)
		}
	}
}

// addCohesive adds the short runs of Han characters in which each pair is in several
// documents, and in at least half of those that have the rarer of the two.
func (f *finder) addCohesive(s *spelt) (found bool) {
	const longest = 4
	documents := func(start, end int) int64 {
		if column, ok := f.v.Column(s.part(start, end)); ok {
			return f.v.DF(column)
		}
		return 0
	}
	coheres := func(at int) bool {
		both := documents(at-1, at+1)
		isHan := isIn(unicode.Han, s.stretch[at-1][0]) && isIn(unicode.Han, s.stretch[at][0])
		return isHan && both > 1 && 2*both >= min(documents(at-1, at), documents(at, at+1)) && !strings.ContainsAny(s.part(at-1, at+1), chineseLinks)
	}
	for start, end := 0, 1; start < len(s.stretch); start, end = end, end+1 {
		for end < len(s.stretch) && coheres(end) {
			end++
		}
		if 1 < end-start && end-start <= longest {
			f.addWord(s.stretch[start:end])
			found = true
		}
	}
	return found
}

// LearnWords returns the whole words that recur among texts. It reads an even sample of
// a large corpus, as the words that set groups apart are common ones.
func LearnWords(analyzer *lex.Analyzer, texts []string) Words {
	const sampleBytes = 2 << 20
	size := 0
	for _, text := range texts {
		size += len(text)
	}
	var stretches []stretch
	seen := map[string]bool{} // A copy of a text would make words of its clauses.
	for i := 0; i < len(texts); i += 1 + size/sampleBytes {
		if !seen[texts[i]] {
			seen[texts[i]] = true
			stretches = append(stretches, stretchesOf(tokenize(analyzer, texts[i]))...)
		}
	}
	return wholeWords(spellAll(stretches))
}

// IsUnspaced reports whether text has a letter of a script without spaces.
func IsUnspaced(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf && lex.IsUnspaced(r) })
}
