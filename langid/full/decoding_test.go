package full_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

type encodings = []encoding.Encoding

// misread returns those of a language's first sentences that change when they are written
// in one encoding and read in another.
func misread(t *testing.T, sentences []example, written, read encoding.Encoding) (garbled []example) {
	t.Helper()
	for _, e := range sentences[:30] {
		bytes, err := written.NewEncoder().String(e.text)
		if err != nil {
			continue // it has a character that the encoding lacks
		}
		text, err := read.NewDecoder().String(bytes)
		if err != nil {
			t.Fatal(err)
		}
		if text != e.text {
			garbled = append(garbled, example{e.language, text})
		}
	}
	return garbled
}

func TestWronglyDecodedTextIsDoubted(t *testing.T) {
	common := map[string]encodings{
		"ar": {unicode.UTF8, charmap.Windows1256}, "bg": {unicode.UTF8, charmap.Windows1251}, "el": {unicode.UTF8, charmap.Windows1253},
		"he": {charmap.Windows1255}, "hi": {unicode.UTF8}, "ja": {japanese.ShiftJIS}, "ko": {unicode.UTF8, korean.EUCKR},
		"ru": {charmap.KOI8R}, "th": {charmap.Windows874}, "zh": {unicode.UTF8, simplifiedchinese.GBK},
	}
	commonReaders := encodings{
		charmap.Windows1250, charmap.Windows1251, charmap.Windows1252, charmap.Windows1256, charmap.Macintosh,
		simplifiedchinese.GBK, traditionalchinese.Big5, japanese.ShiftJIS,
	}
	// Training uses none of these.
	rare := map[string]encodings{"ar": {charmap.ISO8859_6}, "bg": {charmap.ISO8859_5}, "ru": {charmap.ISO8859_5}}
	rareReaders := encodings{charmap.CodePage437, charmap.CodePage850, charmap.ISO8859_2, charmap.ISO8859_4, charmap.ISO8859_5, charmap.Windows1258}

	news := devSet(t, "news")
	in := func(language string) []example {
		return news[slices.IndexFunc(news, func(e example) bool { return e.language == language }):]
	}
	garble := func(writers map[string]encodings, readers encodings) (garbled []example) {
		for language, all := range writers {
			for _, written := range all {
				for _, read := range readers {
					for _, e := range misread(t, in(language), written, read) {
						garbled = append(garbled, example{langid.Unknown, e.text})
					}
				}
			}
		}
		return garbled
	}
	for name, garbled := range map[string][]example{
		"pairs that were learnt": garble(common, commonReaders),
		"other pairs":            slices.Concat(garble(common, rareReaders), garble(rare, commonReaders)),
	} {
		atLeast(t, name+": und", accuracy(full.Detector(), garbled), 96)
		atMost(t, name+": sure and wrong", sureAndWrong(full.Detector(), garbled), 1.5)
	}

	var legible []example
	for language, page := range map[string]encoding.Encoding{
		"cs": charmap.Windows1250, "fr": charmap.Windows1252, "lt": charmap.Windows1257, "pl": charmap.ISO8859_2, "tr": charmap.Windows1254,
	} {
		legible = slices.Concat(legible, misread(t, in(language), page, charmap.Windows1252), misread(t, in(language), unicode.UTF8, charmap.Windows1252))
	}
	atLeast(t, "Latin letters keep their language", accuracy(full.Detector(), legible), 99)
}

func TestWordsThatLostALetterAreNoSignOfAnotherLanguage(t *testing.T) {
	examples := devSet(t, "wide", "cs", "is", "lv", "pl", "tr", "vi")
	for i, e := range examples {
		examples[i].text = strings.Map(func(r rune) rune {
			if r > '~' {
				return '\uFFFD'
			}
			return r
		}, e.text)
	}
	atLeast(t, "right", accuracy(full.Detector(), examples), 90.6)
}
