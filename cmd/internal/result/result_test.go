package result

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"unicode"
)

func fill(r *Result) {
	r.Reset()
	r.Show(InJSON)
	r.String("label", "a\tb")
	r.Show(Everywhere)
	r.List("top")
	for range 2 {
		r.Object("")
		r.String("label", "a\tb")
		r.Probability("p", 0.99996)
		r.End()
	}
	r.End()
	r.Show(InText)
	r.List("hidden")
	r.Int("", -3)
	r.End()
	r.Show(Everywhere)
	r.Null("none")
	r.Bool("", true)
	r.Key(`"`)
}

func TestEncodings(t *testing.T) {
	var r Result
	fill(&r)
	const top = `[{"label":"a\tb","p":1.0000},{"label":"a\tb","p":1.0000}]`
	if got, want := string(r.AppendJSON(nil)), `{"label":"a\tb","top":`+top+`,"none":null,"\"":true}`; got != want {
		t.Errorf("JSON %s, want %s", got, want)
	}
	if got, want := string(r.AppendText(nil)), "a\\tb\t1.0000\ta\\tb\t1.0000\t-3\t\ttrue"; got != want {
		t.Errorf("text %q, want %q", got, want)
	}
	if fields := r.Fields(nil); len(fields) != 4 || string(fields[1].AppendJSON(nil)) != top {
		t.Errorf("fields %v", fields)
	}
	buffer := make([]byte, 0, 1000)
	if allocations := testing.AllocsPerRun(10, func() { fill(&r); r.AppendText(r.AppendJSON(buffer)) }); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func TestNumbersMatchStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		number := random.NormFloat64() * math.Pow(10, float64(random.IntN(9)-3))
		want := strings.Replace(strconv.FormatFloat(number, 'f', 4, 64), "-0.0000", "0.0000", 1)
		if got := string(appendDecimal(nil, number)); got != want {
			t.Fatalf("%v is written %s, want %s", number, got, want)
		}
	}
	var r Result
	r.Float("x", math.Inf(-1))
	if got := string(r.AppendJSON(nil)); got != `{"x":null}` {
		t.Errorf("infinity is written %s", got)
	}
}

func TestNoCharacterBreaksALine(t *testing.T) {
	var all strings.Builder
	for char := range rune(0x3000) {
		all.WriteRune(char)
	}
	var back string
	if err := json.Unmarshal(AppendString(nil, all.String()+"\xff"), &back); err != nil || back != all.String()+"\uFFFD" {
		t.Errorf("JSON does not read back: %v", err)
	}
	if strings.ContainsFunc(Escape(all.String()), func(char rune) bool { return unicode.In(char, unicode.Cc, unicode.Zl, unicode.Zp) }) {
		t.Error("Escape left a control character")
	}
}

func TestLongTextIsEscapedAsItsPiecesAre(t *testing.T) {
	pieces := []string{"a", "word ", "é", "я", "語", "😀", "\"", `\`, "\n", "\x1f", "\x7f", "\u0085", "\u00a0", "\u2028", "’"}
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var text, want string
		for range 100 {
			piece := pieces[random.IntN(1+random.IntN(len(pieces)))]
			quoted := string(AppendString(nil, piece))
			text, want = text+piece, want+quoted[1:len(quoted)-1]
		}
		if got := string(AppendString(nil, text)); got != `"`+want+`"` {
			t.Fatalf("%q is written %s", text, got)
		}
	}
}
