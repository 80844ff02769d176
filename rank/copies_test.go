package rank_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/rank"
)

func rowOf(fields ...string) rank.Row { return rank.Row{Fields: fields} }

func judge(t *testing.T, config rank.CopyConfig, rows ...rank.Row) (verdicts []rank.Verdict) {
	t.Helper()
	finder, err := rank.NewCopyFinder(config)
	must(t, err)
	for _, row := range rows {
		verdicts = append(verdicts, finder.Add(row))
	}
	return verdicts
}

func isCopy(t *testing.T, original, text string) bool {
	t.Helper()
	return judge(t, rank.CopyConfig{}, rowOf(original), rowOf(text))[1].IsCopy
}

// drawWords returns words that hardly ever repeat.
func drawWords(random *rand.Rand, n int) []string {
	words := make([]string, n)
	for i := range words {
		words[i] = strings.Map(func(rune) rune { return 'a' + random.Int32N(26) }, "abcdef")
	}
	return words
}

func prose(parts ...[]string) string { return strings.Join(slices.Concat(parts...), " ") }

func TestCopiesDifferOnlyInForm(t *testing.T) {
	for _, pair := range []string{
		"Café|CAFE\u0301", "ＡＢＣ　１２|abc 12", "ﬁne day|Fine day!", "ΟΔΟΣ|οδος", "Coca-Cola|Coca Cola", "McDonald’s|McDonalds",
		"J. R. Smith|J.R. Smith", "Fund, L.P.|Fund LP", "5kg|5 kg", `"Hello," she said.|Hello she said`, "a\tbig\r\ndog|a big dog",
		"你好，世界。|你好 世界", "soft\u00ADware|software", "Paris — France|Paris, France", "Room 5.|Room 5", "R&D|R & D", "?!|? !",
	} {
		if a, b, _ := strings.Cut(pair, "|"); !isCopy(t, a, b) {
			t.Errorf("%q is no copy of %q", b, a)
		}
	}
	for _, pair := range []string{
		"-500|500", "−500|500", "- 500|500", "500-|500", "(500)|500", "-$5|$5", "1e-5|1e5", "UTC-5|UTC 5", "1.5|1,5", "1.5|15", "1 5|15", ".5|5", "5%|5",
		`5'|5"`, "10⁵|105", "1/2|12", "007|7", "C++|C", "C#|C", "A-|A", ".NET|NET", "rm -r|rm r", "a != b|a = b", "a < b|a > b", "fine :)|fine :(", "👍|👎",
		"!!!|???", "jo.ann@x.org|joann@x.org", "jo.ann@x.org|jo-ann@x.org", "the rapist|therapist", "má|mà", "año|ano", "Maße|Masse", "कम|काम",
		"Rh -|Rh", "great (:|great ):", "x = []|x = {}", "int[] a|int a", "allergic|not allergic", "2 GB|8 GB", "|", " | ",
	} {
		if a, b, _ := strings.Cut(pair, "|"); isCopy(t, a, b) {
			t.Errorf("%q is a copy of %q", b, a)
		}
	}
}

func TestEveryFieldOfACopyAgrees(t *testing.T) {
	long := prose(drawWords(rand.New(rand.NewPCG(1, 1)), 400))
	for _, rows := range [][]rank.Row{
		{rowOf("12", ""), rowOf("", "12")},
		{rowOf("Ann", long), rowOf("Bob", long)},
		{{Fields: []string{long}, Same: []string{"N1"}}, {Fields: []string{long}, Same: []string{"N2"}}},
	} {
		if judge(t, rank.CopyConfig{}, rows...)[1].IsCopy {
			t.Errorf("%.20q are copies", rows)
		}
	}
	if !judge(t, rank.CopyConfig{}, rowOf("Ann", long), rowOf("ANN", long+" Sent from my phone"))[1].IsCopy {
		t.Error("a footer makes another record")
	}
}

func TestArticlesThatShareMenusAreNoCopies(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, menuWords := range []int{200, 1000, 3000} {
		menu := drawWords(random, menuWords)
		var pages []rank.Row
		for range 40 {
			pages = append(pages, rowOf(prose(menu[:100], drawWords(random, 150), menu[100:])))
		}
		for i, verdict := range judge(t, rank.CopyConfig{}, slices.Concat(pages, pages)...) {
			if verdict.IsCopy != (i >= len(pages)) || verdict.Original != i%len(pages) {
				t.Errorf("with menus of %d words, page %d gets %+v", menuWords, i, verdict)
			}
		}
	}
}

// Two texts of n words that start with the same k share k-4 of their 2(n-4)-(k-4) runs.
func TestOverlapIsTheJaccardIndexOfRuns(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, n := range []int{120, 500, 4000} {
		for _, k := range []int{n * 8 / 10, n * 9 / 10, n * 98 / 100} {
			want, sum := float64(k-4)/float64(2*(n-4)-(k-4)), 0.0
			for range 20 {
				words := drawWords(random, n)
				rows := []rank.Row{rowOf(prose(words)), rowOf(prose(words[:k], drawWords(random, n-k)))}
				sum += judge(t, rank.CopyConfig{MinOverlap: 0.5}, rows...)[1].Score
				if judge(t, rank.CopyConfig{MinOverlap: min(want+0.1, 1)}, rows...)[1].IsCopy {
					t.Errorf("texts that overlap by %.2f pass 0.1 more", want)
				}
			}
			if got := sum / 20; math.Abs(got-want) > 0.015 {
				t.Errorf("%d of %d words: got %.3f, want %.3f", k, n, got, want)
			}
		}
	}
}

func TestSmallChangesMakeNoChainOfCopies(t *testing.T) {
	words := drawWords(rand.New(rand.NewPCG(1, 1)), 900)
	var rows []rank.Row
	for start := 0; start < 500; start += 5 {
		rows = append(rows, rowOf(prose(words[start:start+400])))
	}
	var originals []int
	for i, verdict := range judge(t, rank.CopyConfig{}, rows...) {
		if !verdict.IsCopy {
			originals = append(originals, i)
		} else if steps := i - originals[verdict.Original]; steps > 7 {
			t.Errorf("text %d is a copy of one %d steps before", i, steps)
		}
	}
	if len(originals) > len(rows)/3 {
		t.Errorf("%d of %d are kept", len(originals), len(rows))
	}
}

func TestSignaturesStandForTheirRows(t *testing.T) {
	words := drawWords(rand.New(rand.NewPCG(1, 1)), 300)
	rows := []rank.Row{rowOf(prose(words)), rowOf("Acme"), rowOf(""), rowOf(prose(words[3:])), rowOf("ACME"), rowOf("")}
	finder, err := rank.NewCopyFinder(rank.CopyConfig{})
	must(t, err)
	for i, want := range judge(t, rank.CopyConfig{}, rows...) {
		signature, _ := finder.Sign(rows[i])
		if got, err := finder.AddSigned(signature); got != want || err != nil || got.IsCopy != (i == 3 || i == 4) {
			t.Errorf("row %d: got %+v (%v), want %+v", i, got, err, want)
		}
	}
	if _, err := finder.AddSigned([]byte("a text")); err == nil {
		t.Error("a text passes for a signature")
	}
	if _, err := rank.NewCopyFinder(rank.CopyConfig{MinOverlap: math.NaN()}); err == nil {
		t.Error("NaN is accepted")
	}
}

func TestLettersFromOneTemplateAreNoCopies(t *testing.T) {
	template := prose(drawWords(rand.New(rand.NewPCG(1, 1)), 400))
	var letters []rank.Row
	for number := range 200 {
		letters = append(letters, rowOf("Invoice "+strconv.Itoa(number)+" for $20 "+template))
	}
	letters = append(letters, rowOf("Invoice 0 for €20 "+template))
	count := func(config rank.CopyConfig) int {
		return len(slices.DeleteFunc(judge(t, config, letters...), func(v rank.Verdict) bool { return v.IsCopy }))
	}
	if kept, loosely := count(rank.CopyConfig{}), count(rank.CopyConfig{MinOverlap: 0.9}); kept != len(letters) || loosely != 1 {
		t.Errorf("%d are kept, and %d with an overlap", kept, loosely)
	}
	if !isCopy(t, template, template+" Printed in 2026") {
		t.Error("a date that only one has makes another text")
	}
}

func TestOneTellingWordMakesAnotherText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	atAnyLength := []string{"Anna|Maria", "Иван|Пётр", "allergic|not allergic", "can go|can’t go", "500|-500", "1.5|5.1", "👍|👎"}
	inAFewSentences := []string{"approved|denied", "erlaubt|nicht erlaubt", "喜欢|不喜欢", "má|mà", "here to there|there to here"}
	for n, pairs := range map[int][]string{110: slices.Concat(atAnyLength, inAFewSentences), 190: inAFewSentences, 199: {"a|b c d"}, 900: atAnyLength} {
		words := drawWords(rand.New(rand.NewPCG(1, uint64(n))), n-1)
		letter := func(middle string) string { return prose(words[:50], []string{middle}, words[50:]) }
		for _, pair := range pairs {
			if a, b, _ := strings.Cut(pair, "|"); isCopy(t, letter(a), letter(b)) || isCopy(t, letter(b), letter(a)) {
				t.Errorf("among %d words, %q is a copy of %q", n, b, a)
			}
		}
	}
	words := drawWords(random, 900)
	if !isCopy(t, prose(words[:150]), "Fwd: "+prose(words[:150])+" Thanks") {
		t.Error("a forwarded message is no copy")
	}
	if !isCopy(t, prose(words), prose(words[:50], []string{"slip"}, words[51:])) {
		t.Error("an article with a word corrected is no copy")
	}
}
