package pile

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/tfidf"
)

func read(t *testing.T, texts ...string) *Pile {
	t.Helper()
	analyzer, err := analysis.New(analysis.Config{})
	if err != nil {
		t.Fatal(err)
	}
	p, err := Read(t.Context(), lex.Of(analyzer), tfidf.Texts(texts), 0)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestALargePileIsSampledInAnyOrder(t *testing.T) {
	texts := make([]string, 2*mostTexts+5000)
	for i := range texts {
		texts[i] = fmt.Sprint(i/300, " ", i%300)
	}
	p := read(t, texts...)
	slices.Reverse(texts)
	if len(p.Texts) != mostTexts || p.Offered != len(texts) || !reflect.DeepEqual(read(t, texts...).Texts, p.Texts) {
		t.Errorf("%d of %d texts were kept, or their order matters", len(p.Texts), p.Offered)
	}
}

func TestMutualInformation(t *testing.T) {
	p := read(t, "a b c", "c rare a b")
	// Neighbours count 5, and those two apart 4: a-b has 10, a-c 9 and b-c 9.
	smoothed := 2*math.Pow(19, 0.75) + math.Pow(18, 0.75)
	want := map[string]float64{
		"a": math.Log(9.0 / 19 * smoothed / math.Pow(18, 0.75)),
		"b": math.Log(9.0 / 19 * smoothed / math.Pow(18, 0.75)),
	}
	row := p.neighbours().Row(int(p.Words.Find([]byte("c"))))
	for _, e := range row {
		if word := string(p.Words.Key(int32(e.Column))); math.Abs(float64(e.Value)-want[word]) > 1e-5 {
			t.Errorf("%s beside c has %v, want %v", word, e.Value, want[word])
		}
	}
	if len(row) != len(want) {
		t.Errorf("c has the neighbours %v", row)
	}
}

// A diagonal matrix has its own values for singular values, and the unit vectors for axes.
func TestMainAxes(t *testing.T) {
	const size = 300
	value := func(i int) float64 { return math.Pow(0.95, float64(i)) }
	a := &linear.Matrix{Columns: size}
	for i := range size {
		a.Entries = append(a.Entries, linear.Entry{Column: uint32(i), Value: float32(value(i))})
		a.EndRow()
	}
	found, err := mainAxes(t.Context(), a, 0)
	if err != nil {
		t.Fatal(err)
	}
	row := make([]float32, axes)
	for i := range axes {
		found.Row(row, i)
		if got := math.Abs(float64(row[i])); !(math.Abs(got/value(i)-1) < 0.02) {
			t.Errorf("axis %d has %v, want %v", i, got, value(i))
		}
	}
}

func TestQuickLog(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		x := float32(math.Exp(50*random.Float64() - 30))
		if got, want := float64(quickLog(x)), math.Log(float64(x)); math.Abs(got-want) > 1e-5 {
			t.Fatalf("log %v is %v, want %v", x, got, want)
		}
	}
}
