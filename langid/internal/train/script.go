package train

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// script is a writing system with the languages that compete in it.
type script struct {
	*model.Script
	columns    []*column
	other      spelling // of text in no language
	garbled    garbled
	background spelling
	lexicon    lexicon
}

// column is one language in one script, whether in its rows or in a tail.
type column struct {
	vocabulary
	language, script int // places in the model's lists
	prior            uint8
	spelling         spelling
	relatives        []relative
}

// rareShare returns the share of a typical rare word in the language's data.
func (c *column) rareShare() float32 { return c.words[len(c.words)*3/4].share }

// A language is written in each script that has this share of its letters.
const minScriptShare = 0.25

// place adds languages to m, and any scripts that are new to it. It returns those
// scripts, and the columns for which there is no room in any rows.
func place(m *model.Model, languages []Language, vocabularies []vocabulary) (scripts []*script, tail []*column, err error) {
	byName := map[string][]*column{}
	for i, v := range vocabularies {
		language := addLanguage(m, languages[i].Language)
		for _, id := range scriptsOf(v.words) {
			c := &column{vocabulary: v, language: language, prior: m.Languages[language].Prior}
			c.words = wordsIn(v.words, id, 1-v.unseen)
			m.Languages[language].Words += len(c.words)
			byName[id.String()] = append(byName[id.String()], c)
		}
		vocabularies[i].words = nil
	}
	m.Scripts = slices.Grow(m.Scripts, len(byName)) // so that pointers to them last
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		columns := byName[name]
		at := slices.IndexFunc(m.Scripts, func(s model.Script) bool { return s.Name == name })
		if at < 0 {
			at, m.Scripts = len(m.Scripts), append(m.Scripts, model.Script{Name: name})
			s := &script{Script: &m.Scripts[at]}
			columns, scripts = s.takeCommonest(columns), append(scripts, s)
		}
		for _, c := range columns {
			c.script, tail = at, append(tail, c)
		}
	}
	if len(tail) > model.MaxMembers || len(tail) > 0 && len(m.Tails) == model.MaxTails {
		return nil, nil, fmt.Errorf("%w: a model can be added to %d times, with up to %d languages each time; add them in other groups", fault.ErrLimit, model.MaxTails, model.MaxMembers)
	}
	return scripts, tail, nil
}

// addLanguage returns the place of a language in m. One that m has keeps its place,
// name and prior.
func addLanguage(m *model.Model, l model.Language) int {
	at := slices.IndexFunc(m.Languages, func(known model.Language) bool { return strings.EqualFold(known.Tag, l.Tag) })
	if at < 0 {
		m.Languages = append(m.Languages, l)
		return len(m.Languages) - 1
	}
	m.Languages[at].Rival = false
	return at
}

// takeCommonest gives the script as many of columns as its rows hold, and returns the rest.
func (s *script) takeCommonest(columns []*column) (rest []*column) {
	if len(columns) > model.MaxColumns {
		slices.SortStableFunc(columns, func(a, b *column) int { return cmp.Compare(a.prior, b.prior) })
		columns, rest = columns[:model.MaxColumns], columns[model.MaxColumns:]
	}
	s.columns, s.UsualGains = columns, make([]uint8, len(columns))
	for _, c := range columns {
		s.Languages = append(s.Languages, c.language)
	}
	return rest
}

func scriptsOf(ws []word) (ids []words.Script) {
	var bytes [256]float64
	total := 0.0
	for _, w := range ws {
		if !w.isPair {
			bytes[w.script] += float64(w.share) * float64(len(w.letters))
			total += float64(w.share) * float64(len(w.letters))
		}
	}
	for id, n := range bytes {
		if n >= min(minScriptShare*total, slices.Max(bytes[:])) {
			ids = append(ids, words.Script(id))
		}
	}
	return ids
}

// wordsIn returns the words of one script, with shares that add up to total.
func wordsIn(all []word, id words.Script, total float64) []word {
	ws := slices.DeleteFunc(slices.Clone(all), func(w word) bool { return w.script != id })
	sum := 0.0
	for _, w := range ws {
		sum += float64(w.share)
	}
	for i := range ws {
		ws[i].share *= float32(total / sum)
		ws[i].confirmed *= float32(total / sum)
	}
	return ws
}
