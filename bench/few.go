package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const vectorsFile = "vectors/en.vec.zst"

// fewSet is a data set, and how many samples of it are tried.
type fewSet struct {
	name      string
	seeds     int
	isEnglish bool
}

// fewTask is a folder with train.jsonl and test.jsonl.
type fewTask struct {
	set    fewSet
	size   int // examples a label
	folder string
}

var fewSizes = []int{10, 50}

func (l *lab) fewTasks(sets []fewSet) (tasks []fewTask) {
	const testRows = 2500
	debian("zstd")
	for _, size := range fewSizes {
		for _, set := range sets {
			for seed := range set.seeds {
				folder := l.temp(fmt.Sprint(set.name, "-", size, "-", seed))
				setUp(l.python(), filepath.Join(l.data, "../tools/make-splits"), "few", filepath.Join(l.data, "classify", set.name), folder, strconv.Itoa(size), strconv.Itoa(seed+1))
				for name, most := range map[string]int{"train.jsonl": math.MaxInt, "test.jsonl": testRows} {
					path := filepath.Join(folder, name)
					check(os.WriteFile(path, openings(decodeLines[setRecord](must(os.ReadFile(path))), most), 0o644))
				}
				tasks = append(tasks, fewTask{set, size, folder})
			}
		}
	}
	return tasks
}

// openings returns the lines of the first records, with their texts cut to 1,000 characters.
func openings(records []setRecord, most int) (lines []byte) {
	const characters = 1000
	for _, record := range records[:min(len(records), most)] {
		runes := []rune(record.Text)
		record.Text = string(runes[:min(len(runes), characters)])
		lines = append(append(lines, must(json.Marshal(record))...), '\n')
	}
	return lines
}

// pileOf returns a file of up to 10,000 of a set's training texts.
func (l *lab) pileOf(set string) string {
	const size = 10_000
	path := l.temp(set + "-pile.jsonl")
	if _, err := os.Stat(path); err == nil {
		return path
	}
	records := decodeLines[setRecord](l.readSet(set, "train"))
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
	return l.write(filepath.Base(path), openings(records, size))
}

// method has an accuracy for each task that it applies to.
type method struct {
	name       string
	accuracies map[fewTask]float64
}

func (l *lab) scoreFew(name string, tasks []fewTask, flagsFor func(set string) []string) method {
	m := method{name, map[fewTask]float64{}}
	for _, task := range tasks {
		train, test := filepath.Join(task.folder, "train.jsonl"), filepath.Join(task.folder, "test.jsonl")
		m.accuracies[task] = l.trainAndScore(train, test, l.temp("few.model"), flagsFor(task.set.name)...).Accuracy
	}
	return m
}

// scorePiles trains with no pile, with the set's own, and with TREC's questions or, for those, film reviews.
func (l *lab) scorePiles(tasks []fewTask) []method {
	return []method{
		l.scoreFew("gramsift", tasks, func(string) []string { return nil }),
		l.scoreFew("`--unlabelled`", tasks, func(set string) []string { return []string{"--unlabelled", l.pileOf(set)} }),
		l.scoreFew("with a pile on another subject", tasks, func(set string) []string {
			if set == "trec6" {
				return []string{"--unlabelled", l.pileOf("sst2")}
			}
			return []string{"--unlabelled", l.pileOf("trec6")}
		}),
	}
}

// cell averages over each set's seeds, and then over the sets. It is blank if the method lacks one.
func (m method) cell(tasks []fewTask, sets ...fewSet) string {
	means := map[int]float64{}
	for _, task := range tasks {
		if !slices.Contains(sets, task.set) {
			continue
		}
		accuracy, applies := m.accuracies[task]
		if !applies {
			return ""
		}
		means[task.size] += 100 * accuracy / float64(task.set.seeds*len(sets))
	}
	return fmt.Sprintf("%.1f / %.1f", means[fewSizes[0]], means[fewSizes[1]])
}

func printFew(sets []fewSet, tasks []fewTask, methods []method) {
	head := []any{fmt.Sprintf("Accuracy %%, %d / %d a label", fewSizes[0], fewSizes[1])}
	for _, set := range sets {
		head = append(head, set.name)
	}
	rows := [][]any{append(head, "mean")}
	for _, m := range methods {
		row := []any{m.name}
		for _, set := range sets {
			row = append(row, m.cell(tasks, set))
		}
		rows = append(rows, append(row, m.cell(tasks, sets...)))
	}
	printTable(rows...)
}

// scoreEncoder runs peers/encoder.py, which downloads its model from Hugging Face.
func (l *lab) scoreEncoder(tasks []fewTask) method {
	dir := l.once("encoder", func(dir string) {
		setUp(l.python(), "-m", "venv", dir)
		setUp(filepath.Join(dir, "bin", "pip"), "install", "--quiet", "onnxruntime==1.32.0", "tokenizers==0.22.2", "scikit-learn==1.9.1")
	})
	encoder := command{args: []string{filepath.Join(dir, "bin", "python"), "peers/encoder.py"}, env: []string{"OMP_NUM_THREADS=1"}}
	for _, task := range tasks {
		encoder.args = append(encoder.args, task.folder)
	}
	scores, _ := l.output(encoder)
	m := method{"MiniLM and logistic regression", map[fewTask]float64{}}
	for i, score := range strings.Fields(string(scores)) {
		m.accuracies[tasks[i]] = must(strconv.ParseFloat(score, 64))
	}
	return m
}

func benchFew(l *lab) {
	sets := []fewSet{{"sst2", 3, true}, {"trec6", 3, true}, {"20ng", 1, true}, {"banking77", 1, true}, {"zh-waimai", 3, false}}
	tasks := l.fewTasks(sets)
	english := slices.DeleteFunc(slices.Clone(tasks), func(task fewTask) bool { return !task.set.isEnglish })
	vectors := l.scoreFew("`--vectors`", english, func(string) []string { return []string{"--vectors", filepath.Join(l.data, vectorsFile)} })
	printFew(sets, tasks, append(l.scorePiles(tasks), vectors, l.scoreEncoder(english)))
}

func benchFewMore(l *lab) {
	sets := []fewSet{{"clinc150", 1, true}, {"issues", 3, true}, {"sms", 3, true}, {"id-nusax", 3, false}, {"th-wisesight", 3, false}}
	tasks := l.fewTasks(sets)
	printFew(sets, tasks, l.scorePiles(tasks))
}

// benchVectors shows each figure without / with vectors.
func benchVectors(l *lab) {
	predictor, models := l.goPeer("classify"), [2]string{l.temp("plain.model"), l.temp("vectors.model")}
	rows := [][]any{{"Without / with vectors", "Accuracy %", "Macro-F1", "File MB", "Training CPU s", "Speed of prediction"}}
	for set := range strings.SplitSeq(l.sets, ",") {
		train, test := l.write("train.jsonl", l.readSet(set, "train")), l.write("test.jsonl", l.readSet(set, "test"))
		runs := [2]classifierRun{l.trainAndScore(train, test, models[0]), l.trainAndScore(train, test, models[1], "--vectors", filepath.Join(l.data, vectorsFile))}
		for range l.runs {
			for i, model := range models {
				l.timePredictions(&runs[i], command{args: []string{predictor, model}, stdin: test, env: []string{"GOMAXPROCS=1"}})
			}
		}
		was, now := runs[0], runs[1]
		rows = append(rows, []any{
			set, fmt.Sprintf("%.2f / %.2f", 100*was.Accuracy, 100*now.Accuracy), fmt.Sprintf("%.3f / %.3f", was.MacroF1, now.MacroF1),
			fmt.Sprintf("%.1f / %.1f", float64(was.Bytes)/1e6, float64(now.Bytes)/1e6),
			fmt.Sprintf("%.1f / %.1f", was.TrainCPUSeconds, now.TrainCPUSeconds), fmt.Sprintf("%.2f×", was.BatchSeconds/now.BatchSeconds),
		})
	}
	printTable(rows...)

	used := l.measure(command{args: []string{l.gramsift, "train", "../examples/tickets.csv", "-o", models[1], "--vectors", l.manyVectors()}})
	printTable([]any{"Training on 48 examples", "CPU s", "Peak MB"}, []any{"with more vectors than are read", used.cpu.Seconds(), int(used.peakMB)})
}

// manyVectors writes a file that passes the default of --vector-words, by respelling the words.
func (l *lab) manyVectors() string {
	_, lines, _ := bytes.Cut(l.read(vectorsFile), []byte("\n"))
	var file []byte
	for _, prefix := range []string{"", "x", "z"} {
		for line := range bytes.Lines(lines) {
			file = append(append(file, prefix...), line...)
		}
	}
	return l.write("many.vec", file)
}
