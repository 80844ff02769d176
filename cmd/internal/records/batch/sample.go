package batch

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// How many values of a column are enough to judge it by, and how many bytes of each.
const (
	MostSamples = 30
	SampleSize  = 1000
)

// Sample returns the column's first value that is not blank, for a message.
func (c Column) Sample() string {
	if len(c.Samples) == 0 {
		return ""
	}
	return c.Samples[0]
}

// AddSample notes a value from one of the first records.
func (c *Column) AddSample(value string) {
	if !IsBlank(value) {
		c.Samples = append(c.Samples, value[:min(len(value), SampleSize)])
	}
}

// share returns how many of the samples pass a test, of those that are not a
// tool's word for a missing value.
func (c Column) share(test func(string) bool) (passed, of int) {
	for _, value := range c.Samples {
		value = strings.TrimSpace(value)
		switch strings.ToLower(value) {
		case "na", "n/a", "#n/a", "nan", "null", "none", `\n`, "-":
			continue
		}
		of++
		if test(value) {
			passed++
		}
	}
	return passed, of
}

// HoldsNumbers reports whether the column has numbers or booleans, but for a stray remark.
func (c Column) HoldsNumbers() bool {
	numbers, all := c.share(IsNumber)
	return c.Holds < List && numbers > 0 && 10*numbers >= 9*all
}

// holdsCategories reports whether the column repeats a few values.
func (c Column) holdsCategories() bool {
	distinct := slices.Compact(slices.Sorted(slices.Values(c.Samples)))
	return len(c.Samples) > 2 && 2*len(distinct) <= len(c.Samples)
}

// holdsProse reports whether a user might have meant the column for the text.
func (c Column) holdsProse() bool {
	test := IsProse
	if TextRole.knows(c.lastName()) || titleRole.knows(c.lastName()) {
		test = func(value string) bool { return IsProse(value) || countWords(value) > 1 }
	}
	prose, all := c.share(test)
	return c.Holds < List && prose > 0 && 2*prose >= all && !c.holdsCategories()
}

// IsNumber knows booleans, and numbers however they are written: -1.5e3, 1 234,50 €, 25%.
func IsNumber(value string) bool {
	if strings.EqualFold(value, "true") || strings.EqualFold(value, "false") {
		return true
	}
	isForeign := func(char rune) bool {
		return !unicode.In(char, unicode.Nd, unicode.Zs, unicode.Sc) && !strings.ContainsRune("+-−.,'%()/:", char)
	}
	_, err := strconv.ParseFloat(value, 64)
	return strings.ContainsFunc(value, unicode.IsDigit) && (err == nil || !strings.ContainsFunc(value, isForeign))
}

// IsProse tells a phrase from a name, an id, a URL or a date: it has four words or
// more, and little else.
func IsProse(value string) bool {
	words := countWords(value)
	return words >= 4 && 3*words >= 2*len(strings.Fields(value))
}

// countWords counts the runs of letters between spaces. In the scripts that have no
// spaces, it takes a word to be two letters.
func countWords(value string) (words int) {
	for field := range strings.FieldsSeq(value) {
		unspaced := 0
		for _, char := range field {
			if unicode.In(char, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar) {
				unspaced++
			}
		}
		if unspaced > 0 {
			words += unspaced / 2
		} else if strings.ContainsFunc(field, unicode.IsLetter) && !strings.ContainsAny(field, "0123456789/@_=") {
			words++
		}
	}
	return words
}
