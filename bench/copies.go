package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
)

type page struct {
	ID   int    `json:"id"`
	Text string `json:"text"`
}

// drawPages returns n pages as JSON Lines, and each one's overlap with the page that it
// was made from, or 0. A fifth are an earlier page with up to 7% of its words changed.
func (l *lab) drawPages(n int) (lines []byte, overlaps []float64) {
	random := rand.New(rand.NewPCG(3, 3))
	word := l.wordDrawer(random, 0)
	var uncopied []string
	for id := range n {
		var text string
		var overlap float64
		if len(uncopied) > 0 && random.IntN(5) == 0 {
			at := random.IntN(len(uncopied))
			original := strings.Fields(uncopied[at])
			words := strings.Fields(uncopied[at])
			uncopied[at], uncopied = uncopied[len(uncopied)-1], uncopied[:len(uncopied)-1]
			for range random.IntN(len(words) * 7 / 100) {
				words[random.IntN(len(words))] = word()
			}
			text, overlap = strings.Join(words, " "), overlapOf(original, words)
		} else {
			text = string(bytes.TrimSpace(drawLines(random, word, 1, 250, 650)))
			uncopied = append(uncopied, text)
		}
		lines, overlaps = append(append(lines, must(json.Marshal(page{id, text}))...), '\n'), append(overlaps, overlap)
	}
	return lines, overlaps
}

// overlapOf returns the exact Jaccard index of the runs of five words.
func overlapOf(a, b []string) float64 {
	sides := map[[5]string]int{}
	for side, words := range [][]string{a, b} {
		for i := range len(words) - 4 {
			sides[[5]string(words[i:])] |= 1 << side
		}
	}
	shared := 0
	for _, in := range sides {
		if in == 3 {
			shared++
		}
	}
	return float64(shared) / float64(len(sides))
}

func benchCopies(l *lab) {
	const threshold = 0.75
	pages := int(100_000 * l.share)
	lines, overlaps := l.drawPages(pages)
	file, empty := l.write("pages.jsonl", lines), l.write("empty.jsonl", nil)
	rows := [][]any{{fmt.Sprintf("One thread, %d MB", len(lines)/1e6), "Precision", "Recall", "CPU s", "Peak MB", "Bytes a page"}}
	add := func(name string, of func(file string) command) {
		output, used := l.output(of(file))
		precision, recall := scoreDropped(output, overlaps, threshold)
		grown := int((used.peakMB - l.measure(of(empty)).peakMB) * 1e6 / float64(pages))
		rows = append(rows, []any{name, threeDecimals(precision), threeDecimals(recall), used.cpu.Seconds(), int(used.peakMB), grown})
	}
	add("gramsift", func(file string) command {
		return command{args: []string{l.gramsift, "dedupe", file, "--keep-one", "--min-overlap", fmt.Sprint(threshold)}, env: oneThread}
	})
	add("rensa", func(file string) command { return l.similarPeer("drop_copies", fmt.Sprint(threshold), file) })
	printTable(rows...)
}

// scoreDropped takes the pages that were kept. One should go if its overlap reaches the threshold.
func scoreDropped(kept []byte, overlaps []float64, threshold float64) (precision, recall float64) {
	isKept := make([]bool, len(overlaps))
	for _, p := range decodeLines[page](kept) {
		isKept[p.ID] = true
	}
	var dropped, wanted, right float64
	for id, overlap := range overlaps {
		if !isKept[id] {
			dropped++
		}
		if overlap >= threshold {
			wanted++
			if !isKept[id] {
				right++
			}
		}
	}
	return right / dropped, right / wanted
}
