package pile

import (
	"context"
	"math"
	"slices"

	"github.com/gramsift/gramsift/classify/internal/linear"
	"github.com/gramsift/gramsift/classify/internal/wordvec"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/internal/vocab"
)

// Dimensions is the length of a word's vector.
const Dimensions = 2 * axes

// Vectors returns one for each of the Words, of which there must be some. Half of it says
// which texts have the word, and so its subject. Half says which words stand near it, and so its use.
func (p *Pile) Vectors(ctx context.Context, threads int) ([][]float32, error) {
	halves := []func() *linear.Matrix{p.neighbours, p.occurrences}
	vectors := slices.Collect(slices.Chunk(make([]float32, p.Words.Len()*Dimensions), Dimensions))
	err := parallel.For(ctx, threads, len(halves), func(_, i int) error {
		columns, err := mainAxes(ctx, halves[i](), threads)
		for place := 0; err == nil && place < len(vectors); place++ {
			half := vectors[place][i*axes:][:axes]
			columns.Row(half, place)
			wordvec.Normalize(half)
		}
		return err
	})
	return vectors, err
}

// occurrences has a row of length 1 for each text, with the IDF of its words.
func (p *Pile) occurrences() *linear.Matrix {
	idfs := make([]float32, len(p.Holders))
	entries := 0
	for place, holders := range p.Holders {
		idfs[place] = float32(math.Log(float64(len(p.Texts)+1)/float64(holders+1)) + 1)
		entries += int(holders)
	}
	m, reader := &linear.Matrix{Columns: len(idfs), Entries: make([]linear.Entry, 0, entries)}, p.NewReader()
	for i, text := range p.Texts {
		for _, place := range reader.Distinct(text) {
			m.Entries = append(m.Entries, linear.Entry{Column: uint32(place), Value: idfs[place]})
		}
		m.EndRow()
		row := m.Plain(i)
		scale := float32(1 / math.Sqrt(linear.SquaredNorm(row)))
		for j := range row {
			row[j].Value *= scale
		}
	}
	return m
}

// window is how far apart neighbours may be. They count window+1 less their distance.
const window = 5

// neighbours has a row for each word as a context c, with its positive mutual information with each word w:
//
//	max(0, log(n(w,c) / n(w) / (n(c)^0.75 / Σ n^0.75)))
func (p *Pile) neighbours() *linear.Matrix {
	const smoothing = 0.75
	stream, positions := p.stream()
	words := len(positions)
	totals, smoothed := make([]float32, words), 0.0
	for word := range totals {
		total := 0
		for _, at := range positions[word] {
			for d := int32(1); d <= window; d++ {
				total += int(window+1-d) * (oneIf(int(stream[at-d]) < words) + oneIf(int(stream[at+d]) < words))
			}
		}
		totals[word], smoothed = float32(total), smoothed+math.Pow(float64(total), smoothing)
	}

	const usualEntries = 3 // for each word of the stream
	m := &linear.Matrix{Columns: words, Entries: make([]linear.Entry, 0, usualEntries*len(stream))}
	counts, found := make([]int32, words+1), make([]int32, words+2)
	for context := range totals {
		n := 0
		for _, at := range positions[context] {
			for i, word := range stream[at-window : at+window+1] {
				if i != window {
					found[n] = word
					n += oneIf(counts[word] == 0)
					counts[word] += int32(min(i, 2*window-i) + 1)
				}
			}
		}
		rarity := float32(smoothed / math.Pow(float64(totals[context]), smoothing))
		for _, word := range found[:n] {
			if int(word) < words {
				if ratio := float32(counts[word]) * rarity / totals[word]; ratio > 1 {
					m.Entries = append(m.Entries, linear.Entry{Column: uint32(word), Value: quickLog(ratio)})
				}
			}
			counts[word] = 0
		}
		m.EndRow()
	}
	return m
}

// stream returns the common words of the first texts, and where each stands. Around every
// text is a window of padding, which has the number after the last word's.
func (p *Pile) stream() (stream []int32, positions [][]int32) {
	const enough = 1 << 20 // Twice as many take most of the time, and add little.
	padding := slices.Repeat([]int32{int32(p.Words.Len())}, window)
	stream, positions = slices.Clone(padding), make([][]int32, p.Words.Len())
	for _, text := range p.Texts {
		if len(stream) >= enough {
			break
		}
		for _, place := range text {
			if place != vocab.None {
				stream, positions[place] = append(stream, place), append(positions[place], int32(len(stream)))
			}
		}
		stream = append(stream, padding...)
	}
	return stream, positions
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// quickLog is the logarithm of a positive, normal x, to 1e-5. With math.Log in its
// place, logarithms are most of the time of Spread.
func quickLog(x float32) float32 {
	// x = 2ⁿ m with m near 1, and log m = 2 artanh((m−1)/(m+1)).
	const rootOfHalf = 0x3f3504f3
	n := int32(math.Float32bits(x)-rootOfHalf) >> 23
	m := math.Float32frombits(math.Float32bits(x) - uint32(n)<<23)
	z := (m - 1) / (m + 1)
	square := float32(z * z)
	return float32(float32(n)*math.Ln2) + float32(z*(2+float32(square*(2.0/3+float32(square*0.4)))))
}
