package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"strconv"
)

// setRecord is a line of a data set.
type setRecord struct {
	Text  string `json:"text"`
	Label any    `json:"label"`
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
