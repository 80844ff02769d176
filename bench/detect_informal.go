package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// detectInformal compares us with the peers that are best, and quickest, on what people really write.
func detectInformal(l *lab) {
	table := newAccuracyTable(l, "words", "pairs", "sentences", "news", "wide", "posts", "tweets", "commands")
	table.compare(l.pythonDetectors())
	printTable(table.rows...)
	l.compareCPUTime()
}

// compareCPUTime sets our whole process against that of CLD2, and against ELDC's calls alone.
func (l *lab) compareCPUTime() {
	eldc, cld2, sentences := l.pythonDetector("ELDC"), l.cld2(), l.devSet(nil, "sentences", "news")
	rows := [][]any{{"One thread, MB a CPU second", "gramsift", "ELDC", "× ELDC", "CLD2", "× CLD2"}}
	for _, input := range []struct {
		name  string
		texts []labelledText
	}{
		{"`posts`, `tweets`, `commands`", l.devSet(nil, "posts", "tweets", "commands")},
		{"`pairs`", l.devSet(nil, "pairs")},
		{"`sentences`, `news`, `wide`", l.devSet(nil, "sentences", "news", "wide")},
		{"pages of 3 kB", joinIntoPages(sentences, 3000)},
		{"pages of 20 kB", joinIntoPages(sentences, 20_000)},
	} {
		const leastMegabytes = 20 // so that starting counts for little
		_, once := l.writeTexts("texts", input.texts)
		path, megabytes := l.writeTexts("texts", slices.Repeat(input.texts, 1+int(leastMegabytes/once)))
		process := func(d detector) float64 {
			return l.measure(command{args: d.args, stdin: path, stdout: l.temp("answers")}).cpu.Seconds()
		}
		ours, ofELDC, ofCLD2 := math.Inf(1), math.Inf(1), math.Inf(1)
		for range l.runs {
			ours, ofCLD2 = min(ours, process(l.ourDetector("gramsift"))), min(ofCLD2, process(cld2))
			seconds, _ := l.output(command{args: append(slices.Clone(eldc.args), "time"), stdin: path})
			ofELDC = min(ofELDC, must(strconv.ParseFloat(strings.TrimSpace(string(seconds)), 64)))
		}
		rows = append(rows, []any{
			input.name, megabytes / ours,
			megabytes / ofELDC, fmt.Sprintf("%.2f", ofELDC/ours), megabytes / ofCLD2, fmt.Sprintf("%.2f", ofCLD2/ours),
		})
	}
	printTable(rows...)
}
