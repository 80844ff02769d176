package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sort"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/bench/internal/timed"
)

var oneThread = []string{"GOMAXPROCS=1", "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1"}

// similarPeer returns the command for a function of peers/similar.py.
func (l *lab) similarPeer(args ...string) command {
	venv := l.once("similar-peers", func(dir string) {
		setUp(l.python(), "-m", "venv", "--system-site-packages", dir)
		setUp(filepath.Join(dir, "bin", "pip"), "install", "--quiet", "bm25s==0.3.17", "PyStemmer==3.1.0", "rensa==0.5.0", "string_grouper==0.8.0", "yake==0.7.3")
	})
	return command{args: append([]string{filepath.Join(venv, "bin", "python"), "peers/similar.py"}, args...), env: oneThread}
}

// tantivy returns the command that times it, through its own bindings for Python.
func (l *lab) tantivy(args ...string) []string {
	venv := l.once("tantivy", func(dir string) {
		setUp(l.python(), "-m", "venv", dir)
		setUp(filepath.Join(dir, "bin", "pip"), "install", "--quiet", "tantivy==0.27.0")
	})
	return append([]string{filepath.Join(venv, "bin", "python"), "peers/search_tantivy.py"}, args...)
}

// wordDrawer returns a function that draws English words as often as the web has them, but for the commonest few.
func (l *lab) wordDrawer(random *rand.Rand, skip int) func() string {
	var words []string
	var reached []float64
	total := 0.0
	for i, line := range strings.Split(strings.TrimSpace(string(l.read("langid/train/words/webwords/en-Latn.tsv.zst"))), "\n") {
		word, count, _ := strings.Cut(line, "\t")
		if i >= skip {
			total += must(strconv.ParseFloat(count, 64))
			words, reached = append(words, word), append(reached, total)
		}
	}
	return func() string { return words[sort.SearchFloat64s(reached, random.Float64()*total)] }
}

// drawLines returns n lines, each of fewest to most words.
func drawLines(random *rand.Rand, word func() string, n, fewest, most int) []byte {
	var text []byte
	for range n {
		for range fewest + random.IntN(most-fewest+1) {
			text = append(append(text, word()...), ' ')
		}
		text[len(text)-1] = '\n'
	}
	return text
}

// drawSearches returns the files of a million documents and of their queries.
func (l *lab) drawSearches() (corpus, asked string) {
	const documents = 1_000_000
	random := rand.New(rand.NewPCG(1, 1))
	word := l.wordDrawer(random, 0)
	corpus = l.write("documents.txt", drawLines(random, word, documents, 8, 24))
	return corpus, l.write("queries.txt", drawLines(random, word, searchQueries, 2, 6))
}

const searchQueries = 500

// searcher is a program that prints a timed.SearchReport.
type searcher struct {
	name string
	args []string
}

func (l *lab) timeSearchers(searchers ...searcher) {
	rows := [][]any{{"One thread", "Index s", "CPU s", "Query µs", "CPU µs", "Hits", "Peak MB"}}
	for _, s := range searchers {
		output, used := l.output(command{args: s.args, env: oneThread})
		var r timed.SearchReport
		check(json.Unmarshal(output, &r))
		rows = append(rows, []any{s.name, r.IndexSeconds, r.IndexCPU, int(r.QuerySeconds * 1e6 / searchQueries), int(r.QueryCPU * 1e6 / searchQueries), r.Hits, int(used.peakMB)})
	}
	printTable(rows...)
}

func benchSearch(l *lab) {
	corpus, asked := l.drawSearches()
	ours := l.goPeer("search")
	l.timeSearchers(
		searcher{"gramsift", []string{ours, corpus, asked, "exact"}},
		searcher{"bm25s", l.similarPeer("time_bm25s", corpus, asked).args},
		searcher{"gramsift, without stop words", []string{ours, corpus, asked, "en"}},
		searcher{"bm25s, without stop words", l.similarPeer("time_bm25s", corpus, asked, "en_plus").args},
		searcher{"Bleve, without stop words", []string{l.goPeer("bleve"), corpus, asked, l.temp("bleve.index")}},
	)
}

func benchNearSearch(l *lab) {
	corpus, asked := l.drawSearches()
	l.timeSearchers(
		searcher{"gramsift", []string{l.goPeer("search"), corpus, asked, "titled"}},
		searcher{"tantivy, with fuzzy terms", l.tantivy(corpus, asked, "fuzzy")},
		searcher{"tantivy, without", l.tantivy(corpus, asked)},
	)

	index := l.temp("documents.index")
	megabytes := func(flags ...string) int64 {
		setUp(append([]string{l.gramsift, "index", corpus, "-o", index}, flags...)...)
		return must(os.Stat(index)).Size() / 1e6
	}
	printTable([]any{"The saved index", "MB"}, []any{"exact words", megabytes("--stem", "none")}, []any{"near words", megabytes()})
	names, commands := []string{"`--version`"}, []command{{args: []string{l.gramsift, "--version"}}}
	for _, query := range []string{"solar panels", "the price of solar panels in the north", "to be or not to be"} {
		names = append(names, fmt.Sprintf("`search --index`, %q", query))
		commands = append(commands, command{args: []string{l.gramsift, "search", "--index", index, "--query", query}})
	}
	rows := [][]any{{"A whole process", "ms", "CPU ms", "Times start-up"}}
	used := l.fastest(commands...)
	for i, u := range used {
		rows = append(rows, []any{names[i], u.wall.Seconds() * 1000, u.cpu.Seconds() * 1000, float64(u.wall) / float64(used[0].wall)})
	}
	printTable(rows...)
}

// drawNames returns company names, a quarter of which are another with a slip, and the company of each.
func (l *lab) drawNames(n int) (names []string, companies []int) {
	random := rand.New(rand.NewPCG(2, 2))
	word := l.wordDrawer(random, 200)
	forms := []string{"", "", "Inc", "LLC", "Ltd", "Corp", "Group", "Holdings", "& Sons", "GmbH"}
	for i := range n {
		if i == 0 || random.IntN(4) > 0 {
			name := string(bytes.TrimSpace(drawLines(random, word, 1, 2, 4))) + " " + forms[random.IntN(len(forms))]
			names, companies = append(names, strings.TrimSpace(name)), append(companies, i)
			continue
		}
		first := companies[random.IntN(i)]
		name := []rune(names[first])
		at := random.IntN(len(name) - 1)
		switch random.IntN(4) {
		case 0:
			name = append(name[:at], name[at+1:]...)
		case 1:
			name[at] = 'a' + random.Int32N(26)
		case 2:
			name[at], name[at+1] = name[at+1], name[at]
		default:
			name = []rune(strings.ToUpper(string(name)) + " CO.")
		}
		names, companies = append(names, string(name)), append(companies, first)
	}
	return names, companies
}

func benchDedupe(l *lab) {
	rows := [][]any{{"One thread, a whole process", "Names", "s", "CPU s", "Peak MB", "Pairwise F1"}}
	for _, n := range []int{20_000, 200_000, 2_000_000} {
		names, companies := l.drawNames(n)
		add := func(name string, used usage, groups []int) {
			rows = append(rows, []any{name, n, fmt.Sprintf("%.2f", used.wall.Seconds()), fmt.Sprintf("%.2f", used.cpu.Seconds()), int(used.peakMB), threeDecimals(pairwiseF1(groups, companies))})
		}
		output, used := l.output(command{args: []string{l.gramsift, "dedupe", l.write("names.txt", []byte(strings.Join(names, "\n")))}, env: oneThread})
		var groups []int
		for _, row := range decodeLines[struct{ Group int }](output) {
			groups = append(groups, row.Group)
		}
		add("gramsift", used, groups)
		if n <= 200_000 {
			output, used = l.output(l.similarPeer("dedupe", l.writeStrings("names.json", names)))
			check(json.Unmarshal(output, &groups))
			add("string_grouper", used, groups)
		}
	}
	printTable(rows...)
}
