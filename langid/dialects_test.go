package langid_test

import (
	"slices"
	"testing"

	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

const (
	standardArabic = "أعلنت الوزارة أن الامتحانات ستبدأ في الأسبوع المقبل"
	egyptian       = "انا مش عارف هو عايز ايه دلوقتي بس هنشوف بكرة"
	moroccan       = "واش غادي تجي معانا دابا حيت بغيت نمشي بكري بزاف"
)

func TestArabicStandsForItsDialects(t *testing.T) {
	for languages, want := range map[[2]string][3]string{
		{"ar", "en"}:  {"ar", "ar", "ar"},
		{"ar", "arz"}: {"ar", "arz", "ar"},
		{"arz", "ar"}: {"ar", "arz", "ar"},
	} {
		d, err := full.Detector().With(langid.Config{Languages: languages[:], MinConfidence: 0.9})
		if err != nil {
			t.Fatal(err)
		}
		for i, text := range []string{standardArabic, egyptian, moroccan} {
			expect(t, d, want[i], text)
			checkAnswers(t, d, text)
		}
		if got := d.Languages(); len(got) != 2 {
			t.Errorf("%v may answer %v", languages, got)
		}
	}
	expect(t, full.Detector(), "ar", standardArabic)
	expect(t, full.Detector(), "arz", egyptian)
	expect(t, full.Detector(), "ary", moroccan)
}

func TestTagsOfSeveralAnswers(t *testing.T) {
	for tag, want := range map[string][]string{
		"ar":       {"aeb", "apc", "apd", "ar", "arq", "ary", "arz", "ayl"},
		"arb_Arab": {"ar"},
		"arz":      {"arz"},
		"yue":      {"yue", "yue-Hans"},
		"yue-Hans": {"yue-Hans"},
	} {
		got, err := full.Detector().Resolve(tag)
		slices.Sort(got)
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s stands for %v, %v", tag, got, err)
		}
	}
}
