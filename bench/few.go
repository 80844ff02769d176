package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const vectorsFile = "vectors/en.vec.zst"

// fewSet is a data set, and how many samples of it are tried.
type fewSet struct {
	name  string
	seeds int
}

var (
	fewSizes = []int{10, 50}
	fewSets  = []fewSet{{"sst2", 3}, {"trec6", 3}, {"20ng", 1}, {"banking77", 1}, {"clinc150", 1}}
)

// fewTasks returns a folder with train.jsonl and test.jsonl for each size, set and seed.
func (l *lab) fewTasks(sets []fewSet) (folders []string) {
	const testRows = 2500
	debian("zstd")
	for _, size := range fewSizes {
		for _, set := range sets {
			for seed := range set.seeds {
				folder := l.temp(fmt.Sprint(set.name, "-", size, "-", seed))
				setUp(l.python(), filepath.Join(l.data, "../tools/make-splits"), "few", filepath.Join(l.data, "classify", set.name), folder, strconv.Itoa(size), strconv.Itoa(seed+1))
				test := filepath.Join(folder, "test.jsonl")
				lines := slices.Collect(bytes.Lines(must(os.ReadFile(test))))
				check(os.WriteFile(test, slices.Concat(lines[:min(len(lines), testRows)]...), 0o644))
				folders = append(folders, folder)
			}
		}
	}
	return folders
}

// method has an accuracy for each of fewTasks.
type method struct {
	name       string
	accuracies []float64
}

func (l *lab) scoreFew(name string, tasks []string, flags ...string) method {
	m := method{name: name}
	for _, task := range tasks {
		run := l.trainAndScore(filepath.Join(task, "train.jsonl"), filepath.Join(task, "test.jsonl"), l.temp("few.model"), flags...)
		m.accuracies = append(m.accuracies, run.Accuracy)
	}
	return m
}

// printFew averages over each set's seeds, and then over the sets.
func printFew(sets []fewSet, methods ...method) {
	for _, size := range fewSizes {
		rows := [][]any{{fmt.Sprintf("Accuracy %%, %d a label", size)}}
		for _, set := range sets {
			rows[0] = append(rows[0], set.name)
		}
		rows[0] = append(rows[0], "mean")
		for i := range methods {
			m := &methods[i]
			row, mean := []any{m.name}, 0.0
			for _, set := range sets {
				accuracy := 0.0
				for _, ofSeed := range m.accuracies[:set.seeds] {
					accuracy += 100 * ofSeed / float64(set.seeds)
				}
				row, mean, m.accuracies = append(row, accuracy), mean+accuracy/float64(len(sets)), m.accuracies[set.seeds:]
			}
			rows = append(rows, append(row, mean))
		}
		printTable(rows...)
	}
}

// encoder runs peers/encoder.py, which downloads its model from Hugging Face.
func (l *lab) encoder(args ...string) command {
	dir := l.once("encoder", func(dir string) {
		setUp(l.python(), "-m", "venv", dir)
		setUp(filepath.Join(dir, "bin", "pip"), "install", "--quiet", "onnxruntime==1.32.0", "tokenizers==0.22.2", "scikit-learn==1.9.1")
	})
	return command{args: append([]string{filepath.Join(dir, "bin", "python"), "peers/encoder.py"}, args...), env: []string{"OMP_NUM_THREADS=1"}}
}

func benchFew(l *lab) {
	tasks, encoder := l.fewTasks(fewSets), method{name: "MiniLM and logistic regression"}
	scores, _ := l.output(l.encoder(append([]string{"score"}, tasks...)...))
	for score := range strings.FieldsSeq(string(scores)) {
		encoder.accuracies = append(encoder.accuracies, must(strconv.ParseFloat(score, 64)))
	}
	printFew(fewSets, l.scoreFew("gramsift", tasks), l.scoreFew("gramsift `--vectors`", tasks, "--vectors", filepath.Join(l.data, vectorsFile)), encoder)
}

// benchFewTables gives the words of vectorsFile other vectors.
func benchFewTables(l *lab) {
	var words []byte
	for _, line := range slices.Collect(bytes.Lines(l.read(vectorsFile)))[1:] {
		words = append(words, line[:bytes.IndexByte(line, ' ')+1]...)
	}
	tasks := l.fewTasks(fewSets)
	var methods []method
	for _, from := range []string{"words", "pieces"} {
		maker := l.encoder(from)
		maker.stdin, maker.stdout = l.write("words.txt", words), l.temp("made.vec")
		l.measure(maker)
		methods = append(methods, l.scoreFew("`--vectors` from MiniLM's "+from, tasks, "--vectors", maker.stdout))
	}
	printFew(fewSets, methods...)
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
