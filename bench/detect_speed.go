package main

import (
	"fmt"
	"slices"
)

// detectSpeed times whole processes on one thread, from reading a file to
// writing the answers.
func detectSpeed(l *lab) {
	detectors := slices.Concat([]detector{l.ourDetector("gramsift"), l.smallDetector()}, l.peerDetectors(), l.pythonDetectors())
	sentences, pairs := l.devSet(nil, "sentences", "news"), l.devSet(nil, "pairs")
	sentenceRates, memory := l.rates(detectors, sentences)
	pairRates, _ := l.rates(detectors, slices.Repeat(pairs, 5))

	rows := [][]any{{"One thread", "Sentences, MB/s", "× CLD2", "Word pairs, MB/s", "× CLD2", "Peak memory, MB"}}
	cld2 := slices.IndexFunc(detectors, func(d detector) bool { return d.name == "CLD2" })
	var bars []bar
	for i, d := range detectors {
		bars = append(bars, bar{d.name, sentenceRates[i]})
		rows = append(rows, []any{
			d.name,
			fmt.Sprintf("%.4g", sentenceRates[i]), fmt.Sprintf("%.3g", sentenceRates[i]/sentenceRates[cld2]),
			fmt.Sprintf("%.3g", pairRates[i]), fmt.Sprintf("%.3g", pairRates[i]/pairRates[cld2]),
			fmt.Sprintf("%.0f", memory[i]),
		})
	}
	printTable(rows...)
	drawChart("detect-speed", "Detecting sentences on one thread, MB/s", bars)
}

// detectLong times an input on which starting up counts for little.
func detectLong(l *lab) {
	long, megabytes := l.writeTexts("long", slices.Repeat(l.devSet(nil, "sentences", "news"), 10))
	ours := func(flags ...string) command {
		return command{args: append([]string{l.gramsift, "detect", long}, flags...), stdout: l.temp("answers")}
	}
	runs := l.fastest(
		command{args: l.cld2().args, stdin: long, stdout: l.temp("answers")},
		ours("--threads", "1"), ours("--threads", "2"), ours("--threads", "1", "--spans"))
	rows := [][]any{{fmt.Sprintf("%.0f MB of sentences", megabytes), "MB/s", "× CLD2", "Peak memory, MB"}}
	for i, name := range []string{"CLD2", "gramsift, one thread", "gramsift, two threads", "gramsift, one thread, `--spans`"} {
		seconds := runs[i].wall.Seconds()
		rows = append(rows, []any{name, megabytes / seconds, fmt.Sprintf("%.2f", runs[0].wall.Seconds()/seconds), runs[i].peakMB})
	}
	printTable(rows...)
}

// joinIntoPages makes texts of about size bytes from runs of sentences in one language.
func joinIntoPages(sentences []labelledText, size int) (pages []labelledText) {
	var page labelledText
	for _, sentence := range sentences {
		if sentence.language != page.language {
			page = labelledText{language: sentence.language}
		}
		page.text += sentence.text + " "
		if len(page.text) >= size {
			pages, page = append(pages, page), labelledText{}
		}
	}
	return pages
}

// rates returns each detector's speed on texts in MB a CPU second, and its peak memory.
func (l *lab) rates(detectors []detector, texts []labelledText) (rates, memory []float64) {
	input, megabytes := l.writeTexts("texts", texts)
	best := make([]usage, len(detectors))
	for run := range l.runs {
		for i, d := range detectors {
			if run > 0 && d.isSlow {
				continue
			}
			if u := l.measure(command{args: d.args, stdin: input, stdout: l.temp("answers")}); run == 0 || u.cpu < best[i].cpu {
				best[i] = u
			}
		}
	}
	for _, u := range best {
		rates, memory = append(rates, megabytes/u.cpu.Seconds()), append(memory, u.peakMB)
	}
	return rates, memory
}
