package linear

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gramsift/gramsift/internal/testenv"
)

const classes = 20

// textLike returns rows of length 1 with an intercept, many rare columns, and some wrong labels.
func textLike(rows int) (m *Matrix, labels []int32) {
	random := rand.New(rand.NewPCG(1, 1))
	m = &Matrix{Columns: 4 * rows}
	zipf := rand.NewZipf(random, 1.1, 3, uint64(m.Columns-2))
	for i := range rows {
		label := i % classes
		columns := []uint32{uint32(m.Columns - 1 - label - classes*random.IntN(5))}
		for range random.IntN(150) {
			columns = append(columns, 1+uint32(zipf.Uint64()))
		}
		columns = slices.Compact(slices.Sorted(slices.Values(columns)))
		m.Entries = append(m.Entries, Entry{0, 1})
		for _, column := range columns {
			m.Entries = append(m.Entries, Entry{column, float32((0.5 + random.Float64()) / math.Sqrt(float64(len(columns))))})
		}
		m.EndRow()
		if random.IntN(10) == 0 {
			label = random.IntN(classes)
		}
		labels = append(labels, int32(label))
	}
	return m, labels
}

// oneAgainstRest has label l in lane l.
func oneAgainstRest(m *Matrix, labels []int32, loss Loss, cost float32) *Binary {
	b := &Binary{Matrix: m, Loss: loss, Tolerance: Exact, Targets: make([]Lanes, len(labels))}
	for i, label := range labels {
		for l := range Width {
			b.Targets[i][l] = -cost
			if int(label) == l {
				b.Targets[i][l] = cost
			}
		}
	}
	return b
}

func solve(t *testing.T, solver interface{ Solve(context.Context) error }) {
	t.Helper()
	if err := solver.Solve(t.Context()); err != nil {
		t.Fatal(err)
	}
}

func laneOf(table []Lanes, l int) (w []float64) {
	for j := range table {
		w = append(w, float64(table[j][l]))
	}
	return w
}

// objective is ½|w|² + cost Σ loss(scores of a row, its label).
func objective(m *Matrix, labels []int32, cost float64, weights [][]float64, loss func([]float64, int32) float64) (sum float64) {
	for _, w := range slices.Concat(weights...) {
		sum += w * w / 2
	}
	for i, label := range labels {
		scores := make([]float64, len(weights))
		for k, w := range weights {
			for _, e := range m.Row(i) {
				scores[k] += float64(e.Value) * w[e.Column]
			}
		}
		sum += cost * loss(scores, label)
	}
	return sum
}

func TestSolversReachSklearnsObjectives(t *testing.T) {
	margin := func(scores []float64, label int32) float64 {
		if label == 0 {
			return scores[0]
		}
		return -scores[0]
	}
	losses := map[string]func([]float64, int32) float64{
		"svm":      func(s []float64, y int32) float64 { return math.Pow(max(0, 1-margin(s, y)), 2) },
		"logistic": func(s []float64, y int32) float64 { return math.Log1p(math.Exp(-margin(s, y))) },
		"softmax": func(s []float64, y int32) (sum float64) {
			for _, score := range s {
				sum += math.Exp(score - s[y])
			}
			return math.Log(sum)
		},
	}
	m, labels := textLike(600)
	var values []float32
	var columns []uint32
	for _, e := range m.Entries {
		values, columns = append(values, e.Value), append(columns, e.Column)
	}
	const allowedExcess = 0.001 // as docs/methods/classification.md states
	for _, cost := range []float32{1, 50} {
		var reference map[string][][]float64
		problem := map[string]any{"values": values, "columns": columns, "ends": m.Ends, "labels": labels, "cost": cost}
		testenv.AskPython(t, "testdata/reference.py", problem, &reference)

		svm, logistic := oneAgainstRest(m, labels, SquaredHinge, cost), oneAgainstRest(m, labels, Logistic, cost)
		softmax := &Softmax{Matrix: m, Classes: classes, Tolerance: Exact, Labels: labels, Costs: slices.Repeat([]float32{cost}, len(labels))}
		solve(t, svm)
		solve(t, logistic)
		solve(t, softmax)
		ours := map[string][][]float64{"svm": {laneOf(svm.Weights, 0)}, "logistic": {laneOf(logistic.Weights, 0)}}
		for k := range classes {
			ours["softmax"] = append(ours["softmax"], laneOf(softmax.Weights[k/Width], k%Width))
		}
		for name, loss := range losses {
			got, want := objective(m, labels, float64(cost), ours[name], loss), objective(m, labels, float64(cost), reference[name], loss)
			t.Logf("%s at cost %g: %+.5f", name, cost, got/want-1)
			if !(math.Abs(got/want-1) < allowedExcess) {
				t.Errorf("%s at cost %g has the objective %g, and scikit-learn %g", name, cost, got, want)
			}
		}
	}
}

func checkClose(t *testing.T, got, want []float64) {
	t.Helper()
	var difference, size float64
	for j := range want {
		difference, size = difference+(got[j]-want[j])*(got[j]-want[j]), size+want[j]*want[j]
	}
	if relative := math.Sqrt(difference / size); !(relative < 0.03) {
		t.Errorf("the weights differ by %.3f of their length", relative)
	}
}

func TestCompactKeepsTheOptimum(t *testing.T) {
	m, labels := textLike(300)
	whole, columns := oneAgainstRest(m, labels, SquaredHinge, 1), m.Columns
	solve(t, whole)
	origins := m.Compact()
	if m.Columns >= columns || origins[0] != (Entry{0, 1}) {
		t.Fatalf("%d columns became %d, with the intercept at %v", columns, m.Columns, origins[0])
	}
	compact := oneAgainstRest(m, labels, SquaredHinge, 1)
	solve(t, compact)
	var unfolded []float64
	for _, origin := range origins {
		unfolded = append(unfolded, float64(origin.Value*compact.Weights[origin.Column][3]))
	}
	checkClose(t, unfolded, laneOf(whole.Weights, 3))
}

func TestPackedEntriesAreClose(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for _, columns := range []int{1, 1000, 1 << 19, 1 << 22} {
		p := NewPacked(1, columns)
		var want []Entry
		for range 1001 {
			e := Entry{uint32(random.IntN(columns)), float32(math.Exp2(20*random.Float64() - 16))}
			if cell, fits := p.Pack(e); fits {
				p.Cells, want = append(p.Cells, cell), append(want, e)
			} else if e.Value > 1e-4 && e.Value < 3.9 {
				t.Fatalf("%v does not fit", e)
			}
		}
		p.Ends[0] = len(p.Cells)
		got, portable := (&Matrix{Ends: []int{0}, Packed: p}).Row(0), make([]Entry, len(want))
		unpackGo(portable, p.Cells, p.mask)
		allowed := max(float64(columns), 1024) / (1 << 29) // half of the fraction's last bit
		for i, e := range want {
			if got[i] != portable[i] || got[i].Column != e.Column || math.Abs(float64(got[i].Value/e.Value-1)) > allowed+1e-7 {
				t.Fatalf("of %d columns, %v became %v, and in Go %v", columns, e, got[i], portable[i])
			}
		}
	}
	for _, value := range []float32{0, -1, 4} {
		if _, fits := NewPacked(1, 9).Pack(Entry{Value: value}); fits {
			t.Errorf("%v fits", value)
		}
	}
}

func everyRow(int) bool { return true }

func TestLaneIgnoresItsHeldOutRows(t *testing.T) {
	m, labels := textLike(300)
	const kept = 200
	for _, bayes := range []bool{false, true} {
		all := oneAgainstRest(m, labels, SquaredHinge, 1)
		for i := kept; i < len(labels); i++ {
			all.Targets[i][5] = 0
		}
		part := oneAgainstRest(&Matrix{Entries: m.Entries, Ends: m.Ends[:kept], Columns: m.Columns}, labels[:kept], SquaredHinge, 1)
		all.Bayes, part.Bayes = bayes, bayes
		all.Censuses[0], part.Censuses[0] = m.Census(everyRow), part.Matrix.Census(everyRow)
		all.Censuses[5] = m.Census(func(row int) bool { return row >= kept }).Outside(all.Censuses[0])
		solve(t, all)
		solve(t, part)
		checkClose(t, laneOf(all.Weights, 5), laneOf(part.Weights, 5))
	}
}

func TestBayesIsTrainingOnScaledColumns(t *testing.T) {
	m, labels := textLike(300)
	bayes := oneAgainstRest(m, labels, SquaredHinge, 1)
	bayes.Bayes, bayes.Censuses[0] = true, m.Census(everyRow)
	solve(t, bayes)
	scale := laneOf(bayes.scale, 0)
	if telling, common := scale[m.Columns-1], scale[1]; telling < 10*common {
		t.Errorf("a column of the label has the scale %g, and a common one %g", telling, common)
	}
	for i, e := range m.Entries {
		m.Entries[i].Value *= float32(math.Sqrt(scale[e.Column]))
	}
	plain := oneAgainstRest(m, labels, SquaredHinge, 1)
	solve(t, plain)
	want := laneOf(plain.Weights, 0)
	for j := range want {
		want[j] *= math.Sqrt(scale[j])
	}
	checkClose(t, laneOf(bayes.Weights, 0), want)
}

func TestSolveStopsWhenCancelled(t *testing.T) {
	m, labels := textLike(40)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := oneAgainstRest(m, labels, SquaredHinge, 1).Solve(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestKernelsMatchTheirPortableVersions(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	newTable := func(n int) []Lanes {
		table := make([]Lanes, n)
		for j := range n * Width {
			table[j/Width][j%Width] = float32(random.NormFloat64())
		}
		return table
	}
	for length := range 140 {
		table, scale, step := newTable(50), newTable(50), &newTable(1)[0]
		row := make([]Entry, length)
		for i := range row {
			row[i] = Entry{random.Uint32N(50), random.Float32()}
		}
		var got, want Lanes
		portable := slices.Clone(table)
		dot(&got, row, table)
		dotGo(&want, row, portable)
		add(table, row, step)
		addGo(portable, row, step)
		addScaled(table, row, step, scale)
		addScaledGo(portable, row, step, scale)
		if got != want || !slices.Equal(table, portable) {
			t.Fatalf("they differ on a row of %d", length)
		}
	}
}

func TestFunctionsSolveTheirEquations(t *testing.T) {
	for x := -19.0; x < 1000; x += 0.37 {
		if w := omega(x); math.Abs(w+math.Log(w)-x) > 1e-4 {
			t.Errorf("omega(%g) = %g", x, w)
		}
		if y := math.Exp(x / 20); math.Abs(float64(roughLog(float32(y)))-math.Log(y)) > 0.01 {
			t.Errorf("roughLog(%g) = %g", y, roughLog(float32(y)))
		}
	}
	for _, q := range []float64{0, 0.5, 30, 1e4} {
		for _, want := range []float64{1e-9, 0.01, 0.5, 0.7, 0.9999} {
			if got := solveLogit(q, math.Log(want/(1-want))+q*want); math.Abs(got/want-1) > 1e-5 {
				t.Errorf("solveLogit with q = %g gives %g, want %g", q, got, want)
			}
		}
	}
}
