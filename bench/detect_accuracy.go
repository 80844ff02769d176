package main

import (
	"fmt"
	"log"
	"slices"
	"strings"
)

func detectAccuracy(l *lab) {
	table := newAccuracyTable(l, "words", "pairs", "sentences", "news", "wide")
	table.compare(l.peerDetectors())
	printTable(table.rows...)
	drawChart("detect-accuracy", "Single words right, %, in the test languages that each peer knows", table.bars)
}

// accuracyTable has a column for each of some sets.
type accuracyTable struct {
	*lab
	sets []string
	rows [][]any
	bars []bar // of single words
}

func newAccuracyTable(l *lab, sets ...string) *accuracyTable {
	t := &accuracyTable{lab: l, sets: sets, rows: [][]any{{"Mean accuracy of a language, %"}}}
	for _, set := range sets {
		t.rows[0] = append(t.rows[0], set)
	}
	t.add(l.ourDetector("gramsift"), "**All languages:** gramsift", nil)
	t.add(l.smallDetector(), "gramsift, small model", nil)
	return t
}

// compare adds each peer, after ourselves on its languages.
func (t *accuracyTable) compare(peers []detector) {
	var compared []string
	for _, peer := range peers {
		title := fmt.Sprintf("**%d languages:** gramsift", len(peer.languages))
		if peer.isLimited {
			t.add(t.ourDetector("gramsift", "--languages", strings.Join(peer.languages, ",")), title+" with `--languages`", peer.languages)
		} else if !slices.Equal(compared, peer.languages) {
			t.add(t.ourDetector("gramsift"), title, peer.languages)
			t.add(t.smallDetector(), "gramsift, small model", peer.languages)
		}
		compared = peer.languages
		t.add(peer, peer.name, peer.languages)
	}
}

func (t *accuracyTable) add(d detector, title string, languages []string) {
	row := []any{title}
	for _, set := range t.sets {
		byLanguage, sum := t.accuracies(d, t.devSet(languages, set)), 0.0
		for _, accuracy := range byLanguage {
			sum += accuracy
		}
		row = append(row, fmt.Sprintf("%.2f", sum/float64(len(byLanguage))))
		if set == "words" && languages != nil {
			t.bars = append(t.bars, bar{fmt.Sprintf("%s, %d languages", d.name, len(byLanguage)), sum / float64(len(byLanguage))})
		}
	}
	t.rows = append(t.rows, row)
}

// accuracies returns the percentage of each language's texts that d gets right.
func (l *lab) accuracies(d detector, texts []labelledText) map[string]float64 {
	input, _ := l.writeTexts("texts", texts)
	output, _ := l.output(command{args: d.args, stdin: input})
	answers := strings.Split(strings.TrimSuffix(string(output), "\n"), "\n")
	if len(answers) != len(texts) {
		log.Fatalf("%s gave %d answers to %d texts", d.args[0], len(answers), len(texts))
	}
	right, total := map[string]float64{}, map[string]float64{}
	for i, t := range texts {
		total[t.language]++
		if primaryTag(answers[i]) == t.language {
			right[t.language]++
		}
	}
	for language := range total {
		right[language] *= 100 / total[language]
	}
	return right
}
