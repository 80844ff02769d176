// Package corpora gathers the texts that a detector is trained on. It is apart from the
// engine as its table of names would add 2.5 MB to every program that links that.
package corpora

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"

	"github.com/gramsift/gramsift/internal/langcode"
	"github.com/gramsift/gramsift/langid"
)

// Source is some text or word counts of one language, whose tag may have any form.
type Source struct {
	Tag string
	// Name and Weight are those of a [langid.Corpus]. The name is the English one by default.
	Name   string
	Weight float64
	Source langid.Source
}

// Gather joins the sources of each language.
func Gather(sources []Source) (corpora []langid.Corpus, _ error) {
	tags := make([]string, len(sources))
	for i, s := range sources {
		tag, isTag := Tag(s.Tag)
		if !isTag {
			return nil, fmt.Errorf("%q is no language tag; give one such as fr, sr-Latn or x-mine", s.Tag)
		}
		tags[i] = tag
	}
	for i, s := range sources {
		tag := withoutNeedlessScript(tags[i], tags)
		at := slices.IndexFunc(corpora, func(c langid.Corpus) bool { return c.Tag == tag })
		if at < 0 {
			at, corpora = len(corpora), append(corpora, langid.Corpus{Tag: tag, Name: englishName(tag)})
		}
		c := &corpora[at]
		c.Name, c.Weight, c.Sources = cmp.Or(s.Name, c.Name), cmp.Or(s.Weight, c.Weight), append(c.Sources, s.Source)
	}
	return corpora, nil
}

// withoutNeedlessScript makes es-Latn one language with es, if that is among all. It
// goes by the registry's Suppress-Script, so sr-Cyrl stays apart from sr.
func withoutNeedlessScript(tag string, all []string) string {
	bare := langcode.WithoutScript(tag)
	usual, certainty := language.Make(bare).Script()
	if slices.Contains(all, bare) && certainty >= language.High && usual.String() == langcode.Script(tag) {
		return bare
	}
	return tag
}

// Tag gives a tag its usual form. It accepts one that is not in the registry,
// as a language may have no code yet.
func Tag(name string) (tag string, ok bool) {
	parts := strings.Split(strings.ToLower(strings.ReplaceAll(name, "_", "-")), "-")
	for i, part := range parts {
		if part == "" || len(part) > 8 || strings.Trim(part, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
			return "", false
		}
		if i > 0 && len(part) == 2 {
			parts[i] = strings.ToUpper(part)
		} else if i > 0 && len(part) == 4 {
			parts[i] = strings.ToUpper(part[:1]) + part[1:]
		}
	}
	isPrivate := parts[0] == "x" && len(parts) > 1
	return langcode.Canonical(strings.Join(parts, "-")), isPrivate || len(parts[0]) >= 2 && len(parts[0]) <= 3 && !strings.ContainsAny(parts[0], "0123456789")
}

func englishName(tag string) string {
	primary, _, _ := strings.Cut(tag, "-")
	base, err := language.ParseBase(primary)
	if err != nil {
		return ""
	}
	return display.English.Languages().Name(base)
}
