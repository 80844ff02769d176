package langid

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/langcode"
	"github.com/gramsift/gramsift/internal/suggest"
	"github.com/gramsift/gramsift/langid/internal/model"
)

// ErrUnknownLanguage matches the error for a tag that names none of a model's languages.
var ErrUnknownLanguage = errors.New("unknown language")

// Resolve returns the answers that a tag or a locale stands for, whatever is in
// Config.Languages: "pt_BR" gives pt, "zh" gives zh-Hans and zh-Hant, and "ar" gives
// ar and its dialects. An answer meets a label, as in a test set, if it is among those of the label.
func (d *Detector) Resolve(tag string) ([]string, error) {
	matches, err := d.find(tag)
	var tags []string
	for _, i := range append(matches, d.dialectsOf(tag, matches)...) {
		if !slices.Contains(tags, d.code(i)) {
			tags = append(tags, d.code(i))
		}
	}
	return tags, err
}

// answers returns, for each of the model's languages, whether it is an answer.
func (x *index) answers() []bool {
	answers := make([]bool, len(x.model.Languages))
	for i, l := range x.model.Languages {
		answers[i] = !l.Rival
	}
	return answers
}

// dialectsOf returns the languages that a tag stands for besides its matches. Those who
// ask for Arabic mean all of it, unless they name Standard Arabic by its own code.
func (x *index) dialectsOf(tag string, matches []int) (dialects []int) {
	if len(matches) != 1 || x.model.Languages[matches[0]].Tag != "ar" || strings.HasPrefix(strings.ToLower(strings.TrimSpace(tag)), "arb") {
		return nil
	}
	for i, l := range x.model.Languages {
		if !l.Rival && langcode.IsArabicDialect(l.Tag) {
			dialects = append(dialects, i)
		}
	}
	return dialects
}

// choose returns, for each of the model's languages, whether tags stand for it. No tags
// stand for all its answers. A dialect that they do not name is a key of standards, whose
// value is the language that they do.
func (x *index) choose(tags []string) (chosen []bool, standards map[int]int, _ error) {
	if len(tags) == 0 {
		return x.answers(), nil, nil
	}
	chosen, standards = make([]bool, len(x.model.Languages)), map[int]int{}
	for _, tag := range tags {
		matches, err := x.find(tag)
		if err != nil {
			return nil, nil, fault.BadOption("languages", "%w", err)
		}
		for _, i := range matches {
			chosen[i] = true
			delete(standards, i)
		}
		for _, i := range x.dialectsOf(tag, matches) {
			if !chosen[i] {
				chosen[i], standards[i] = true, matches[0]
			}
		}
	}
	return chosen, standards, nil
}

// elsewhere holds locales whose text is not under the tag that they start with.
var elsewhere = [...][2]string{
	{"zh-TW", "zh-Hant"}, {"zh-HK", "zh-Hant"}, {"zh-MO", "zh-Hant"}, {"zh-CN", "zh-Hans"}, {"zh-SG", "zh-Hans"},
	{"pa-Arab", "pnb"}, {"pa-PK", "pnb"}, {"ku-Arab", "ckb"},
}

// find returns the languages that a tag or a locale stands for.
func (x *index) find(tag string) ([]int, error) {
	given := strings.ReplaceAll(strings.TrimSpace(tag), "_", "-")
	if own, _, _ := strings.Cut(given, "."); !strings.Contains(given[len(own):], "@") {
		if matches := x.under(own); matches != nil {
			return matches, nil
		}
	}
	canonical := langcode.OfLocale(given)
	primary, _, _ := strings.Cut(canonical, "-")
	// A user's model may have any of a language's codes for its tag.
	codes := []string{primary, langcode.ISO6393(primary)}
	if broader, ok := langcode.Broader(primary); ok {
		codes = append(codes, broader)
	}
	for _, code := range codes {
		if matches := x.nearest(code + canonical[len(primary):]); matches != nil {
			return x.inScript(matches, tag, langcode.Script(canonical))
		}
	}
	primary = given[:strings.IndexAny(given+"-", "-.@")]
	return nil, fmt.Errorf("%w %q; %s", ErrUnknownLanguage, tag, x.advice(strings.ToLower(primary)))
}

// nearest returns the answers under the longest start of a tag that has any.
func (x *index) nearest(tag string) []int {
	for ; tag != ""; tag = tag[:max(0, strings.LastIndexByte(tag, '-'))] {
		matches := x.under(tag)
		for _, pair := range elsewhere {
			if matches == nil && strings.EqualFold(pair[0], tag) {
				matches = x.under(pair[1])
			}
		}
		if matches != nil {
			return matches
		}
	}
	return nil
}

// under returns the answers that have a tag, or a longer one that starts with it.
// If one has just that tag, it stands for its own script: hi is not hi-Latn.
// Nor is zh, which has no such answer, zh-Latn.
func (x *index) under(tag string) (matches []int) {
	n, isExact := len(tag), false
	for i := range x.model.Languages {
		if l := &x.model.Languages[i]; !l.Rival && len(l.Tag) >= n && (len(l.Tag) == n || l.Tag[n] == '-') && strings.EqualFold(l.Tag[:n], tag) {
			matches, isExact = append(matches, i), isExact || len(l.Tag) == n
		}
	}
	switch {
	case isExact && langcode.Script(tag) == "":
		// Simplified characters are no other script, as Latin letters are for Hindi.
		return slices.DeleteFunc(matches, func(i int) bool {
			script := langcode.Script(x.model.Languages[i].Tag)
			return script != "" && script != "Hans"
		})
	case strings.EqualFold(tag, "zh") && len(matches) > 1:
		return slices.DeleteFunc(matches, func(i int) bool { return x.model.Languages[i].Tag == "zh-Latn" })
	}
	return matches
}

// inScript returns those of the matches for a tag that are written in its script, if it has one.
func (x *index) inScript(matches []int, tag, script string) ([]int, error) {
	name := langcode.ScriptName(script)
	if name == "" {
		return matches, nil
	}
	scripts, first := x.scriptsOfLanguages(), matches[0]
	matches = slices.DeleteFunc(matches, func(i int) bool {
		isSimplified := langcode.Script(x.model.Languages[i].Tag) == "Hans"
		return !slices.Contains(scripts[i], name) || isSimplified && strings.EqualFold(script, "Hant")
	})
	if len(matches) > 0 {
		return matches, nil
	}
	known := x.model.Languages[first]
	return nil, fmt.Errorf("%w %q; this model does not know %s in the %s script, and %s is in %s",
		ErrUnknownLanguage, tag, known.Name, name, known.Tag, strings.Join(scripts[first], " and "))
}

// scriptsOfLanguages returns the names of each language's scripts.
func (x *index) scriptsOfLanguages() [][]string {
	names := make([][]string, len(x.model.Languages))
	for _, script := range x.model.Scripts {
		for _, i := range script.Languages {
			names[i] = append(names[i], script.Name)
		}
	}
	for _, m := range x.members {
		if name := x.scripts[m.Script].Name; !slices.Contains(names[m.Language], name) {
			names[m.Language] = append(names[m.Language], name)
		}
	}
	return names
}

// countries holds the country codes that people give for a language.
var countries = [...][2]string{{"jp", "ja"}, {"cn", "zh"}, {"kr", "ko"}, {"gr", "el"}, {"cz", "cs"}, {"dk", "da"}, {"ua", "uk"}, {"vn", "vi"}}

// advice names the languages that a mistaken tag was likeliest meant for.
func (x *index) advice(tag string) string {
	const mostSuggested, fewEnoughToList = 4, 12
	languages := slices.DeleteFunc(slices.Clone(x.model.Languages), func(l model.Language) bool { return l.Rival })
	slices.SortStableFunc(languages, func(a, b model.Language) int { return cmp.Compare(a.Prior, b.Prior) })
	var tags, names []string
	for _, l := range languages {
		tags, names = append(tags, l.Tag), append(names, l.Name)
	}
	if tag == Unknown {
		return "it stands for no language, and is always a possible answer"
	}
	if len(tags) <= fewEnoughToList {
		return "this model has " + strings.Join(tags, ", ")
	}
	nearTags, nearNames := suggest.Nearest(tag, tags), suggest.Nearest(tag, names)
	for _, isNear := range []func(model.Language) bool{
		func(l model.Language) bool {
			bare := langcode.WithoutScript(l.Tag)
			return slices.Contains(countries[:], [2]string{tag, bare}) || len(tag) > 2 && strings.HasPrefix(strings.ToLower(l.Name), tag)
		},
		func(l model.Language) bool { return len(tag) > 3 && slices.Contains(nearNames, l.Name) },
		func(l model.Language) bool { return slices.Contains(nearTags, l.Tag) },
	} {
		var near []string
		for _, l := range languages {
			if len(near) < mostSuggested && isNear(l) {
				near = append(near, fmt.Sprintf("%s (%s)", l.Tag, l.Name))
			}
		}
		if near != nil {
			return "did you mean " + strings.Join(near, " or ") + "?"
		}
	}
	return "give a tag such as " + tags[0]
}
