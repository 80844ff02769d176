package langid_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
	"github.com/gramsift/gramsift/langid/small"
)

// Each text ends the steps of detection in another way. Every pair is tried, as a pool
// hands a goroutine the buffers that it has just put back.
func TestNoAnswerDependsOnTheTextBefore(t *testing.T) {
	texts := []string{
		"", "25 °C", "ᚠᚢᚦᚨᚱᚲ ᚷᚹᚺ", "hotel", english, chinese, "Zwetschgenknödelei sooooo", "Ngày mai chúng tôi sẽ đi chợ",
		"sdkfjhsdkfjh skdjfh", "qwrtz = {xkcdq[zzkj]} && fjfjq(wkk);", "der = {Hund[und]} && die(Katze);", "Anna Berg, Piet Smit, Jan Novak",
		"Tou bann zanfan bizin al lekol, me ena pa kapav parski zot fami tro mizer",
		"СЂР°Р±РѕС‚Р° РѕС‚РєСЂС‹С‚Р°", asWindows1252(t, french), "g3t fr33 m0n3y n0w", "b4 r2 und", "Yоur ассоunt hаs bееn lосkеd",
		"Thank you Спасибо", english + french + russian, russian + strings.Repeat("null ", 40),
		strings.Repeat(english, 40), strings.Repeat(german, 20) + strings.Repeat(russian, 30), strings.Repeat("ᚠᚢᚦ ", 300),
	}
	calls := map[string]func(*langid.Detector, string) any{
		"Detect":     func(d *langid.Detector, text string) any { return d.Detect(text) },
		"DetectEach": func(d *langid.Detector, text string) any { return d.DetectEach([]string{text}) },
		"Rank":       func(d *langid.Detector, text string) any { return d.Rank(text, 4) },
		"Spans":      func(d *langid.Detector, text string) any { return d.Spans(text) },
	}
	detectors := []*langid.Detector{
		full.Detector(), small.Detector(),
		with(t, langid.Config{Languages: []string{"en", "ru", "mfe"}}), with(t, langid.Config{Languages: []string{"fr"}, Force: true}),
	}
	for name, call := range calls {
		for i, d := range detectors {
			for _, text := range texts {
				want := call(d, text)
				for _, before := range texts {
					call(full.Detector(), before)
					if got := call(d, text); !reflect.DeepEqual(got, want) {
						t.Fatalf("%s of %.40q with detector %d is %v after %.40q, and was %v", name, text, i, got, before, want)
					}
				}
			}
		}
	}
}
