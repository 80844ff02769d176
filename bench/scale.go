package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

type newsArticle struct {
	Text  string `json:"text"`
	Label string `json:"label"`
}

func (l *lab) readArticles(name string) []newsArticle {
	return decodeLines[newsArticle](l.read(name))
}

func megabytes(paths ...string) (total float64) {
	for _, path := range paths {
		total += float64(must(os.Stat(path)).Size()) / 1e6
	}
	return total
}

// benchCounts counts real text with no copies, so that the vocabulary grows as it would.
func benchCounts(l *lab) {
	var multilingual []byte
	for _, path := range must(filepath.Glob(filepath.Join(l.data, "langid/train/text/*/*.txt.zst"))) {
		multilingual = append(multilingual, l.read(must(filepath.Rel(l.data, path)))...)
	}
	news := append(l.read(newsgroupsFile), l.read("classify/20ng/test.jsonl.zst")...)
	rows := [][]any{{"One core", "Input MB", "`count` MB/s", "Peak MB", "Counts MB", "8 parts MB", "`merge` MB/s", "Peak MB", "Build, CPU s", "Peak MB"}}
	add := func(name, file string, corpus []byte, build []string, flags ...string) {
		count := func(input, output string) command {
			return command{args: slices.Concat([]string{l.gramsift, "count", input, "--threads=1", "-o", output}, flags)}
		}
		input, whole, merged := l.write(file, corpus), l.temp("whole.counts"), l.temp("merged.counts")
		counting := l.measure(count(input, whole))
		var parts []string
		lines := slices.Collect(bytes.Lines(corpus))
		for part := range slices.Chunk(lines, len(lines)/8+1) {
			parts = append(parts, l.temp(fmt.Sprint(len(parts), ".counts")))
			l.measure(count(l.write("part-"+file, bytes.Join(part, nil)), parts[len(parts)-1]))
		}
		merging := l.measure(command{args: slices.Concat([]string{l.gramsift, "merge", "-o", merged}, parts)})
		if !bytes.Equal(must(os.ReadFile(whole)), must(os.ReadFile(merged))) {
			log.Fatalf("%s: the merged parts differ from the whole", name)
		}
		building := l.measure(command{args: slices.Concat([]string{l.gramsift}, build, []string{l.temp("built.model"), "--counts", merged})})
		rows = append(rows, []any{
			name, megabytes(input), megabytes(input) / counting.cpu.Seconds(), int(counting.peakMB), megabytes(whole),
			megabytes(parts...), megabytes(parts...) / merging.cpu.Seconds(), int(merging.peakMB), building.cpu.Seconds(), int(building.peakMB),
		})
	}
	vectorize := []string{"vectorize", "--min-df=2", "--max-features=1000000", "--save-model"}
	add("20 Newsgroups, words", "news.jsonl", news, vectorize, "--no-labels")
	add("20 Newsgroups, word 1-2-grams", "news.jsonl", news, vectorize, "--no-labels", "--ngrams=1-2")
	add("20 Newsgroups, labelled, for naive Bayes", "news.jsonl", news, []string{"train", "-o"})
	add("226 languages, words", "many.txt", multilingual, vectorize)
	add("226 languages, word 1-2-grams", "many.txt", multilingual, vectorize, "--ngrams=1-2")
	printTable(rows...)
}

func benchStream(l *lab) {
	news, rows := l.write("train.jsonl", l.read(newsgroupsFile)), [][]any{trainingHeader}
	for _, algorithm := range []string{"svm", "logistic"} {
		rows = append(rows,
			l.trainOnNews(algorithm+", in memory", news, l.gramsift, "train", "--algorithm", algorithm),
			l.trainOnNews(algorithm+", `--stream`", news, l.gramsift, "train", "--algorithm", algorithm, "--stream"))
	}
	printTable(rows...)
}

func benchLargeStream(l *lab) {
	debian("util-linux")
	// The data limit makes any allocation past it fail.
	printTable(trainingHeader,
		l.trainOnNews("svm, `--stream`, 1 GB cap", l.writeVariedCopies(2e9), "prlimit", "--data=1000000000", l.gramsift, "train", "--stream"))
}

var trainingHeader = []any{"Training", "Input MB", "Accuracy %", "s", "CPU s", "Peak MB"}

// trainOnNews returns a row of the table, with the accuracy on the test half of 20 Newsgroups.
func (l *lab) trainOnNews(name, input string, args ...string) []any {
	const testFile = "classify/20ng/test.jsonl.zst"
	test, model := l.readArticles(testFile), l.temp("built.model")
	used := l.measure(command{args: append(args, input, "-o", model)})
	output, _ := l.output(command{args: []string{l.gramsift, "predict", "--model", model, l.write("test.jsonl", l.read(testFile))}})
	right := 0.0
	for i, line := range slices.Collect(bytes.Lines(output)) {
		if bytes.HasPrefix(line, []byte(test[i].Label+"\t")) {
			right++
		}
	}
	accuracy := fmt.Sprintf("%.2f", 100*right/float64(len(test)))
	return []any{name, megabytes(input), accuracy, used.wall.Seconds(), used.cpu.Seconds(), int(used.peakMB)}
}

// writeVariedCopies grows 20 Newsgroups to more than textBytes, sorted by label. Each
// copy loses a tenth of its words and has some misspelt, so new terms keep coming.
func (l *lab) writeVariedCopies(textBytes int) string {
	texts, size := l.readArticles(newsgroupsFile), 0
	for _, text := range texts {
		size += len(strings.Join(strings.Fields(text.Text), " ")) * 9 / 10
	}
	file := must(os.Create(l.temp("large.jsonl")))
	out, random := bufio.NewWriterSize(file, 1<<20), rand.New(rand.NewPCG(1, 1))
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	var copied []byte
	for _, text := range texts {
		words := strings.Fields(text.Text)
		for range textBytes/size + 1 {
			copied = copied[:0]
			for _, word := range words {
				switch chance := random.IntN(100); {
				case chance == 0:
					copied = append(append(copied, word...), byte('a'+random.IntN(26)), ' ')
				case chance <= 90:
					copied = append(append(copied, word...), ' ')
				}
			}
			check(encoder.Encode(newsArticle{string(copied), text.Label}))
		}
	}
	check(out.Flush())
	check(file.Close())
	return file.Name()
}

func benchSpark(l *lab) {
	corpus := l.write("corpus.jsonl", l.read(newsgroupsFile))
	output, _ := l.output(command{args: []string{l.python(), "peers/spark_ml.py", l.gramsift, corpus}, env: []string{"PYTHONPATH=../spark"}})
	fmt.Println(string(output))
}
