// Package langcode converts between BCP 47 tags and the ISO 639-3 and FLORES codes
// that corpora are keyed on.
package langcode

import (
	"slices"
	"strings"

	"golang.org/x/text/language"
)

// Canonical returns a tag in the form that the BCP 47 registry prefers: eng and ger
// give en and de, spa_Latn es-Latn, and zh-yue yue. It leaves alone what the registry
// does not have, so that a new language can have a tag.
func Canonical(tag string) string {
	tag = strings.ReplaceAll(tag, "_", "-")
	primary, rest, hasRest := strings.Cut(tag, "-")
	if twoLetters, ok := second(bibliographic, strings.ToLower(primary)); ok {
		tag = twoLetters
		if hasRest {
			tag += "-" + rest
		}
	}
	if parsed, err := language.Raw.Parse(tag); err == nil {
		return parsed.String()
	}
	return tag
}

// OfLocale is Canonical for a tag or a POSIX locale. A modifier that names a script
// becomes the tag's, so that sr_RS.UTF-8@latin gives sr-Latn-RS. Any other is dropped.
func OfLocale(locale string) string {
	name, modifier, _ := strings.Cut(locale, "@")
	name, _, _ = strings.Cut(name, ".")
	modifier, _, _ = strings.Cut(modifier, ".")
	tag, script := Canonical(name), scriptOfModifier(strings.ToLower(modifier))
	if script == "" {
		return tag
	}
	primary, rest, _ := strings.Cut(WithoutScript(tag), "-")
	return strings.TrimSuffix(primary+"-"+script+"-"+rest, "-")
}

func scriptOfModifier(modifier string) string {
	for _, pair := range scripts {
		if strings.EqualFold(pair[0], modifier) || strings.EqualFold(pair[1], modifier) {
			return pair[0]
		}
	}
	script, _ := second(spellings, modifier)
	return script
}

// Broader returns the tag that text in a language usually goes by, if that is another:
// the successor of a deprecated one, or the macrolanguage that it dominates, as ar for arb.
func Broader(primary string) (tag string, ok bool) {
	primary = strings.ToLower(primary)
	if i := slices.IndexFunc(floresChoices, func(pair [2]string) bool { return pair[1] == primary }); i >= 0 {
		return floresChoices[i][0], true
	}
	if tag, ok := second(synonyms, primary); ok {
		return tag, true
	}
	parsed, err := (language.Deprecated | language.Macro).Parse(primary)
	base, _, _ := parsed.Raw()
	return base.String(), err == nil && base.String() != primary
}

// IsArabicDialect reports whether a tag is that of a spoken variety which ISO 639-3 puts
// under Arabic, and which is written in its letters.
func IsArabicDialect(tag string) bool {
	return len(tag) == 3 && slices.Contains(arabicDialects, tag)
}

// Script returns the script subtag of a tag, or "".
func Script(tag string) string {
	primary, rest, _ := strings.Cut(tag, "-")
	script, _, _ := strings.Cut(rest, "-")
	if len(script) != 4 || script[0] <= '9' || len(primary) == 1 { // a variant, or private use
		return ""
	}
	return script
}

// WithoutScript takes the script out of a tag: sr-Latn-RS gives sr-RS.
func WithoutScript(tag string) string {
	if script := Script(tag); script != "" {
		at := strings.IndexByte(tag, '-')
		return tag[:at] + tag[at+1+len(script):]
	}
	return tag
}

// ScriptName returns Unicode's name for the script with an ISO 15924 code, or "" for
// one that is not in common use. Japanese kana count as Han.
func ScriptName(code string) string {
	for _, pair := range scripts {
		if strings.EqualFold(pair[0], code) {
			return pair[1]
		}
	}
	return ""
}

// ISO6393 returns the three-letter code of a tag's language, or the tag if it has none.
func ISO6393(tag string) string {
	primary, _, _ := strings.Cut(Canonical(tag), "-")
	if base, err := language.ParseBase(primary); err == nil {
		return base.ISO3()
	}
	return WithoutScript(tag)
}

// Flores returns the code that FLORES has or would have for a tag, such as spa_Latn.
// scriptName is Unicode's name for the script, in case the tag has none.
func Flores(tag, scriptName string) string {
	primary, _, _ := strings.Cut(Canonical(tag), "-")
	code, ok := second(floresChoices, primary)
	if !ok {
		code = ISO6393(tag)
	}
	script := Script(tag)
	if i := slices.IndexFunc(scripts, func(pair [2]string) bool { return pair[1] == scriptName }); script == "" && i >= 0 {
		script = scripts[i][0]
	}
	switch {
	case primary == "ja" && scriptName == "Han":
		script = "Jpan"
	case script == "":
		script = "Zzzz" // ISO 15924's code for a script without one
	}
	return code + "_" + script
}

func second(pairs [][2]string, first string) (string, bool) {
	for _, pair := range pairs {
		if pair[0] == first {
			return pair[1], true
		}
	}
	return "", false
}
