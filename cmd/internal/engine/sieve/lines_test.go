package sieve

import (
	"os"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
	"github.com/gramsift/gramsift/internal/testenv"
	"github.com/gramsift/gramsift/langid/full"
)

func readTagged(t *testing.T, set string) map[string][]string {
	t.Helper()
	data, err := os.ReadFile(testenv.Shared(t, "data/langid/dev/"+set+".tsv"))
	recordstest.Check(t, err)
	byTag := map[string][]string{}
	for line := range strings.Lines(string(data)) {
		tag, text, _ := strings.Cut(line, "\t")
		byTag[tag] = append(byTag[tag], text)
	}
	return byTag
}

func filter(t *testing.T, s *Sieve, tag, text string) (left string, dropped int) {
	t.Helper()
	detector, err := s.detectorOf(tag)
	recordstest.Check(t, err)
	return new(lineFilter).filter(detector, text)
}

func TestOwnLinesStayAndEnglishOnesGo(t *testing.T) {
	const perLanguage = 100
	s := &Sieve{detector: full.Detector()}
	for _, floor := range []struct {
		set                 string
		mostLost, leastGone float64
	}{{"pairs", 3, 96}, {"sentences", 1.5, 99.5}} {
		byTag := readTagged(t, floor.set)
		lost, gone, lines := 0, 0, 0
		for tag, own := range byTag {
			meant, err := s.detector.Resolve(tag)
			recordstest.Check(t, err)
			if tag == "en" {
				continue
			}
			_, ownDropped := filter(t, s, meant[0], strings.Join(own[:perLanguage], ""))
			_, englishDropped := filter(t, s, meant[0], strings.Join(byTag["en"][:perLanguage], ""))
			lost, gone, lines = lost+ownDropped, gone+englishDropped, lines+perLanguage
		}
		lostPercent, gonePercent := 100*float64(lost)/float64(lines), 100*float64(gone)/float64(lines)
		t.Logf("%s: %.1f%% of a page's own are lost, and %.1f%% of English ones go", floor.set, lostPercent, gonePercent)
		if lostPercent > floor.mostLost || gonePercent < floor.leastGone {
			t.Errorf("%s: want at most %v%% and at least %v%%", floor.set, floor.mostLost, floor.leastGone)
		}
	}
}

func TestWhatIsLeft(t *testing.T) {
	const german, english = "Das Zimmer war schön und wirklich sehr ruhig.", "We use cookies to improve this site."
	const cyrillic, latin = "Ово је веома лепа соба са погледом на реку.", "Sutra ćemo videti da li je vreme lepo za šetnju pored reke."
	s := &Sieve{detector: full.Detector()}
	for _, test := range []struct{ tag, text, want string }{
		{"de", german + "\r\n" + english + "\r\n12:30\r\n", german + "\r\n12:30\r\n"},
		{"de", german + "\n\n" + english + "\n\n" + german + "\n" + cyrillic, german + "\n\n" + german},
		{"de", strings.Repeat(english+"\n"+german+"\n", 300), strings.Repeat(german+"\n", 300)},
		{"de", english + "\n2024\n", ""},
		{"sr-Cyrl", cyrillic + "\n" + english + "\n" + latin, cyrillic + "\n" + latin},
	} {
		if got, _ := filter(t, s, test.tag, test.text); got != test.want {
			t.Errorf("%.200q leaves %.200q", test.text, got)
		}
	}
}
