package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/gramsift/gramsift/bench/internal/timed"
)

const newsgroupsFile = "classify/20ng/train.jsonl.zst"

// tfidfCase is a program that prints a timed.Report.
type tfidfCase struct {
	name    string
	threads int
	args    []string
}

func (l *lab) sklearnTFIDF(args ...string) []string {
	return append([]string{l.python(), "peers/sklearn_tfidf.py"}, args...)
}

func benchTFIDF(l *lab) {
	corpus, ours := l.read(newsgroupsFile), l.goPeer("tfidf")
	l.compareTFIDF(corpus, l.runs,
		tfidfCase{"scikit-learn", 1, l.sklearnTFIDF(`{}`)},
		tfidfCase{"james-bowman/nlp", 1, []string{l.goPeer("nlp")}},
		tfidfCase{"gramsift, `sklearn` preset", 1, []string{ours, `{}`}},
		tfidfCase{"gramsift, `sklearn` preset", 2, []string{ours, `{}`}},
		tfidfCase{"gramsift, `sklearn` preset, stemmed", 1, []string{ours, `{"analysis":{"stemmer":"en"}}`}},
		tfidfCase{"gramsift, default analysis", 1, []string{ours, `{"analysis":{"normalization":"unicode","split":"words"}}`}},
	)
}

func benchTFIDFNGrams(l *lab) {
	corpus, ours := l.read(newsgroupsFile), l.goPeer("tfidf")
	l.compareTFIDF(corpus, 1,
		tfidfCase{"scikit-learn, word 1-2-grams", 1, l.sklearnTFIDF(`{"ngram_range":[1,2]}`)},
		tfidfCase{"gramsift", 1, []string{ours, `{"analysis":{"words":{"min":1,"max":2}}}`}},
	)
	l.compareTFIDF(corpus, 1,
		tfidfCase{"scikit-learn, `char_wb` 2-5-grams", 1, l.sklearnTFIDF(`{"analyzer":"char_wb","ngram_range":[2,5]}`)},
		tfidfCase{"gramsift", 1, []string{ours, `{"analysis":{"chars":{"min":2,"max":5}}}`}},
	)
}

// compareTFIDF prints each case's fastest run, and its speed relative to the first case.
func (l *lab) compareTFIDF(corpus []byte, runs int, cases ...tfidfCase) {
	file, textBytes := l.write("corpus.jsonl", corpus), 0
	for _, record := range decodeLines[struct{ Text string }](corpus) {
		textBytes += len(record.Text)
	}
	best, peakMB := make([]timed.Report, len(cases)), make([]float64, len(cases))
	for run := range runs {
		for i, c := range cases {
			output, used := l.output(command{args: c.args, stdin: file, env: []string{fmt.Sprint("GOMAXPROCS=", c.threads)}})
			var report timed.Report
			check(json.Unmarshal(output, &report))
			if run == 0 || report.Seconds < best[i].Seconds {
				best[i] = report
			}
			peakMB[i] = max(peakMB[i], used.peakMB)
		}
	}
	rows := [][]any{{"Fit and transform", "Threads", "Columns", "ms", "CPU ms", "MB/s", "Speed", "Peak MB"}}
	for i, c := range cases {
		r := best[i]
		rows = append(rows, []any{
			c.name, c.threads, r.Columns, int(r.Seconds * 1000), int(r.CPUSeconds * 1000),
			float64(textBytes) / 1e6 / r.Seconds, fmt.Sprintf("%.1f×", best[0].Seconds/r.Seconds), int(peakMB[i]),
		})
	}
	printTable(rows...)
}

// benchVectorize measures whole processes, from a file to an .npz file.
func benchVectorize(l *lab) {
	corpus, out := l.read(newsgroupsFile), l.temp("matrix.npz")
	vectorize := func(name string, data []byte, flags ...string) command {
		return command{args: append([]string{l.gramsift, "vectorize", l.write(name, data), "-o", out}, flags...)}
	}
	names := []string{"scikit-learn", "`--preset sklearn --threads 1`", "`--preset sklearn`"}
	used := l.fastest(
		command{args: l.sklearnTFIDF(`{}`, out), stdin: l.write("corpus.jsonl", corpus)},
		vectorize("corpus.jsonl", corpus, "--preset=sklearn", "--threads=1"),
		vectorize("corpus.jsonl", corpus, "--preset=sklearn"),
	)
	rows := [][]any{{"20 Newsgroups to `.npz`", "ms", "CPU ms", "Speed", "Peak MB"}}
	for i, u := range used {
		rows = append(rows, []any{names[i], u.wall.Milliseconds(), u.cpu.Milliseconds(), fmt.Sprintf("%.1f×", float64(used[0].wall)/float64(u.wall)), int(u.peakMB)})
	}
	printTable(rows...)

	rows = [][]any{{"A large file to `.npz`", "ms", "CPU ms", "Peak MB"}}
	add := func(name string, c command) {
		used := l.fastest(c)[0]
		rows = append(rows, []any{name, used.wall.Milliseconds(), used.cpu.Milliseconds(), int(used.peakMB)})
	}
	add("`--preset sklearn`, ten copies", vectorize("corpus.jsonl", bytes.Repeat(corpus, 10), "--preset=sklearn"))

	line := bytes.Repeat(bytes.ReplaceAll(corpus, []byte("\n"), []byte(" ")), 3)
	for _, size := range []int{5, 50} {
		text := bytes.ToValidUTF8(line[:size*1e6], nil)
		add(fmt.Sprintf("one line of %d MB", size), vectorize("line.txt", text, "--input-format=text"))
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []int{1, 10} {
		word := []byte(strings.Map(func(rune) rune { return 'a' + random.Int32N(10) }, strings.Repeat("a", size*1e6)))
		add(fmt.Sprintf("one word of %d MB, `--stem en --ngrams 1-2 --char-ngrams 2-5`", size),
			vectorize("word.txt", word, "--stem=en", "--ngrams=1-2", "--char-ngrams=2-5"))
	}
	printTable(rows...)
}
