package main

import (
	"fmt"
	"log"
	"slices"
	"strings"
)

var devSets = []string{"words", "pairs", "sentences", "news", "wide"}

func detectAccuracy(l *lab) {
	rows := [][]any{{"Mean accuracy of a language, %", "words", "pairs", "sentences", "news", "wide"}}
	var bars []bar
	add := func(d detector, title string, languages []string) {
		row := []any{title}
		for _, set := range devSets {
			byLanguage, sum := l.accuracies(d, l.devSet(languages, set)), 0.0
			for _, accuracy := range byLanguage {
				sum += accuracy
			}
			row = append(row, fmt.Sprintf("%.2f", sum/float64(len(byLanguage))))
			if set == "words" && languages != nil {
				bars = append(bars, bar{fmt.Sprintf("%s, %d languages", d.name, len(byLanguage)), sum / float64(len(byLanguage))})
			}
		}
		rows = append(rows, row)
	}
	add(l.ourDetector("gramsift"), "**All languages:** gramsift", nil)
	add(l.smallDetector(), "gramsift, small model", nil)
	var compared []string
	for _, peer := range l.peerDetectors() {
		title := fmt.Sprintf("**%d languages:** gramsift", len(peer.languages))
		if peer.isLimited {
			add(l.ourDetector("gramsift", "--languages", strings.Join(peer.languages, ",")), title+" with `--languages`", peer.languages)
		} else if !slices.Equal(compared, peer.languages) {
			add(l.ourDetector("gramsift"), title, peer.languages)
			add(l.smallDetector(), "gramsift, small model", peer.languages)
		}
		compared = peer.languages
		add(peer, peer.name, peer.languages)
	}
	printTable(rows...)
	drawChart("detect-accuracy", "Single words right, %, in the test languages that each peer knows", bars)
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
