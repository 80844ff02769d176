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

// setRecord is a line of a data set.
type setRecord struct {
	Text  string `json:"text"`
	Label any    `json:"label"`
}

func decodeLines[T any](lines []byte) (all []T) {
	for line := range bytes.Lines(lines) {
		var item T
		check(json.Unmarshal(line, &item))
		all = append(all, item)
	}
	return all
}

// openings returns the lines of some records, with their texts cut to 1,000 characters.
func openings(records []setRecord) (lines []byte) {
	const characters = 1000
	for _, record := range records {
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
	return l.write(filepath.Base(path), openings(records[:min(len(records), size)]))
}

func benchPile(l *lab) {
	l.comparePiles([]fewSet{{"sst2", 3}, {"trec6", 3}, {"20ng", 1}, {"banking77", 1}, {"zh-waimai", 3}})
}

func benchPileMore(l *lab) {
	l.comparePiles([]fewSet{{"clinc150", 1}, {"issues", 3}, {"sms", 3}, {"id-nusax", 3}, {"th-wisesight", 3}})
}

// comparePiles trains with no pile, with the set's own, and with TREC's questions or, for those, film reviews.
func (l *lab) comparePiles(sets []fewSet) {
	methods := []method{{name: "gramsift"}, {name: "`--unlabelled`"}, {name: "with a pile on another subject"}}
	for _, task := range l.fewTasks(sets) {
		train, test := filepath.Join(task, "train.jsonl"), filepath.Join(task, "test.jsonl")
		for _, path := range []string{train, test} {
			check(os.WriteFile(path, openings(decodeLines[setRecord](must(os.ReadFile(path)))), 0o644))
		}
		set := sets[slices.IndexFunc(sets, func(s fewSet) bool { return strings.HasPrefix(filepath.Base(task), s.name+"-") })].name
		other := "trec6"
		if set == other {
			other = "sst2"
		}
		for i, flags := range [][]string{nil, {"--unlabelled", l.pileOf(set)}, {"--unlabelled", l.pileOf(other)}} {
			methods[i].accuracies = append(methods[i].accuracies, l.trainAndScore(train, test, l.temp("few.model"), flags...).Accuracy)
		}
	}
	printFew(sets, methods...)
}

// benchTopics asks for as many topics as a set has labels, on one thread.
func benchTopics(l *lab) {
	rows := [][]any{{"Ours / scikit-learn", "NMI", "CPU s", "Peak MB"}}
	for _, set := range []struct {
		name   string
		labels int
	}{{"20ng", 20}, {"banking77", 77}} {
		lines := l.readSet(set.name, "train")
		input, count := l.write("texts.jsonl", lines), strconv.Itoa(set.labels)
		outputs := [2]string{l.temp("ours.jsonl"), l.temp("theirs.jsonl")}
		ours := l.measure(command{args: []string{l.gramsift, "topics", input, "-n", count, "-o", outputs[0]}, env: oneThread})
		theirs := l.measure(command{args: []string{l.python(), "peers/sklearn_topics.py", input, count}, env: oneThread, stdout: outputs[1]})
		records := decodeLines[setRecord](lines)
		rows = append(rows, []any{
			set.name, fmt.Sprintf("%.2f / %.2f", topicNMI(outputs[0], records), topicNMI(outputs[1], records)),
			fmt.Sprintf("%.1f / %.1f", ours.cpu.Seconds(), theirs.cpu.Seconds()), fmt.Sprintf("%.0f / %.0f", ours.peakMB, theirs.peakMB),
		})
	}
	printTable(rows...)

	const million = 1_000_000
	comments, random := decodeLines[setRecord](l.readSet("goemotions", "train")), rand.New(rand.NewPCG(2, 2))
	var many []byte
	for range million {
		many = fmt.Appendln(many, comments[random.IntN(len(comments))].Text, comments[random.IntN(len(comments))].Text)
	}
	used := l.measure(command{args: []string{l.gramsift, "topics", l.write("many.txt", many), "-o", l.temp("many.csv")}})
	printTable([]any{"A million texts", "s", "CPU s", "Peak MB"}, []any{"two random comments each", used.wall.Seconds(), used.cpu.Seconds(), int(used.peakMB)})
}

// topicNMI is the mutual information of a file's topics and the labels, over the mean of their entropies.
func topicNMI(path string, records []setRecord) float64 {
	found := decodeLines[struct{ Topic int }](must(os.ReadFile(path)))
	entropy := func(key func(row int) any) (sum float64) {
		counts := map[any]float64{}
		for row := range records {
			counts[key(row)]++
		}
		for _, count := range counts {
			share := count / float64(len(records))
			sum -= share * math.Log(share)
		}
		return sum
	}
	apart := entropy(func(row int) any { return found[row] }) + entropy(func(row int) any { return records[row].Label })
	return 2 * (apart - entropy(func(row int) any { return [2]any{found[row], records[row].Label} })) / apart
}
