package weights

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func rowOf(table *Table, row int32) []float64 {
	sums := make([]float64, table.width)
	table.Add(sums, []int32{row}, []float64{1})
	return sums
}

func TestQuantizedRowsAreClose(t *testing.T) {
	const terms, gain = 100, 1.5
	random := rand.New(rand.NewPCG(1, 1))
	for _, width := range []int{1, 2, 3, 4, 7, 16, 21, 150, 255, 256, 700} {
		var cells []Cell
		all, want := make([]int32, terms), make([][]float64, terms)
		for term := range int32(terms) {
			all[term], want[term] = term, make([]float64, width)
			density, size := random.Float64(), math.Exp(-10*random.Float64())
			for label := range int32(width) {
				if random.Float64() < density {
					cells = append(cells, Cell{term, label, float32(size * random.NormFloat64())})
					want[term][label] = gain * float64(cells[len(cells)-1].Weight)
				}
			}
		}
		table, err := NewExact([][]Cell{cells}, slices.Repeat([]float32{1}, terms), width).Quantize(all, 0, gain)
		if err != nil {
			t.Fatal(err)
		}
		total, together := make([]float64, width), make([]float64, width)
		for term := range int32(terms) {
			// Half a step, where 127 steps pass the largest weight by at most 2^(1/8).
			allowed := max(slices.Max(want[term]), -slices.Min(want[term])) * 0.5 / 127 * 1.091
			for label, got := range rowOf(table, term) {
				total[label] += got
				if math.Abs(got-want[term][label]) > allowed {
					t.Fatalf("width %d, term %d, label %d: got %g, want %g", width, term, label, got, want[term][label])
				}
			}
		}
		table.Add(together, all, slices.Repeat([]float64{1}, terms))
		if !slices.Equal(together, total) {
			t.Errorf("width %d: adding all rows at once gives another sum", width)
		}
		if width > 1 {
			checkPortableVersion(t, table, all, random)
		}
		for size := range min(len(table.Bytes()), 400) {
			if _, err := Parse(table.Bytes()[:size], terms, width); err == nil {
				t.Fatalf("width %d: the first %d bytes parse", width, size)
			}
		}
	}
}

func checkPortableVersion(t *testing.T, table *Table, rows []int32, random *rand.Rand) {
	t.Helper()
	got, want, factors := make([]float64, table.width), make([]float64, table.width), make([]float64, len(rows))
	for i := range factors {
		factors[i] = random.NormFloat64()
	}
	table.Add(got, rows, factors)
	table.addRowsGo(want, table.offsets[:len(rows)], factors)
	if !slices.Equal(got, want) {
		t.Errorf("width %d: got %v, and the portable version %v", table.width, got, want)
	}
}

func TestPruningWeighsByReach(t *testing.T) {
	cells := []Cell{{0, 0, 1}, {1, 0, 1}, {1, 4, 0.01}, {2, 3, -0.1}}
	exact := NewExact([][]Cell{cells}, []float32{0.001, 1, 100}, 10)
	terms := exact.Terms(0.1)
	if !slices.Equal(terms, []int32{1, 2}) {
		t.Fatalf("kept terms %v", terms)
	}
	table, err := exact.Quantize(terms, 0.1, 1)
	if err != nil {
		t.Fatal(err)
	}
	if row := rowOf(table, 0); math.Abs(row[0]-1) > 1e-9 || row[4] != 0 {
		t.Errorf("got the row %v", row)
	}
}

func TestLead(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		sums, kinds := make([]float64, 1+random.IntN(40)), 1+random.IntN(60)
		for i := range sums {
			sums[i] = math.Log(float64(random.IntN(kinds)) / 20) // with ties, and -Inf
		}
		sorted := slices.Sorted(slices.Values(append([]float64{math.Inf(-1)}, sums...)))
		want := [2]float64{sorted[len(sums)], sorted[len(sums)-1]}
		if place, top, second := Lead(sums); place != slices.Index(sums, want[0]) || [2]float64{top, second} != want {
			t.Fatalf("%v: got %v at %d and %v, want %v", sums, top, place, second, want)
		}
		if top, second := topTwoGo(sums); [2]float64{top, second} != want {
			t.Fatalf("%v: the portable version gives %v and %v, want %v", sums, top, second, want)
		}
	}
}
