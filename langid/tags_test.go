package langid_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
	"github.com/gramsift/gramsift/langid/small"
)

func TestWhatATagStandsFor(t *testing.T) {
	for tag, want := range map[string]string{
		"eng": "en", "ger": "de", "spa_Latn": "es", "zho_Hant": "zh-Hant", "zh-yue": "yue yue-Hans", "yue_Hant": "yue", "no-nyn": "nn",
		"arb": "ar", "pes": "fa", "zsm": "ms", "swh": "sw", "kmr": "ku", "pa-Arab": "pnb", "ku-Arab": "ckb",
		"hi": "hi", "hi_IN": "hi", "hin_Latn": "hi-Latn", "ru": "ru", "zh": "zh-Hans zh-Hant", "zh-Latn": "zh-Latn", "sr": "sr-Cyrl sr-Latn",
		"sr_RS@latin": "sr-Latn", "sr_RS.UTF-8@latin": "sr-Latn", "sr_RS@latin.UTF-8": "sr-Latn", "sr@Latn": "sr-Latn", "sr_ME@Cyrillic": "sr-Cyrl",
		"sr@ijekavianlatin": "sr-Latn", "sr_RS.UTF-8": "sr-Cyrl sr-Latn", "hi_IN@latin": "hi-Latn", "zh_CN@hant": "zh-Hant", "pa_IN@arabic": "pnb",
		"de_DE@euro": "de", "ca_ES.UTF-8@valencia": "ca", "de_DE@latin": "de",
	} {
		if got, err := full.Detector().Resolve(tag); err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s stands for %v, %v; want %s", tag, got, err, want)
		}
	}
	for _, tag := range []string{"de-Cyrl", "de_DE@cyrillic", "@latin"} {
		if got, err := full.Detector().Resolve(tag); !errors.Is(err, langid.ErrUnknownLanguage) {
			t.Errorf("%s stands for %v, %v", tag, got, err)
		}
	}
}

func TestTheFullModelHasEveryTagOfTheSmallOne(t *testing.T) {
	for _, l := range small.Detector().Languages() {
		if got, err := full.Detector().Resolve(l.Tag); err != nil || got[0] != l.Tag {
			t.Errorf("%s stands for %v, %v", l.Tag, got, err)
		}
	}
}

func TestEveryFloresCodeLeadsBack(t *testing.T) {
	for _, l := range full.Detector().Languages() {
		code := langid.Flores.Of(l)
		if got, err := full.Detector().Resolve(code); err != nil || !slices.Equal(got, []string{l.Tag}) {
			t.Errorf("%s is written %s, which stands for %v, %v", l.Tag, code, got, err)
		}
	}
}

func TestCodes(t *testing.T) {
	for codes, want := range map[langid.Codes][2]string{langid.BCP47: {"de", "zh-Hans"}, langid.ISO6393: {"deu", "zho"}, langid.Flores: {"deu_Latn", "zho_Hans"}} {
		d := with(t, langid.Config{Codes: codes})
		expect(t, d, want[0], german)
		expect(t, d, langid.Unknown, "123")
		if spans := d.Spans(german + chinese); len(spans) != 2 || spans[1].Language != want[1] {
			t.Errorf("the spans in %s are %v", codes, spans)
		}
	}
}

func TestRomanisedText(t *testing.T) {
	const hindi = "mujhe nahi pata ki woh kab aayega, tum usse phone karke pooch lo"
	if got := full.Detect(hindi).Language; got != "hi-Latn" && got != "ur-Latn" {
		t.Errorf("got %s", got)
	}
	expect(t, full.Detector(), "ru-Latn", "privet, kak dela? ya segodnya ne smogu priyti na rabotu")
	expect(t, with(t, langid.Config{Languages: []string{"hi", "en"}}), langid.Unknown, hindi)
}
