package model

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/words"
)

func gramHash(letters []rune) uint64 {
	hash := uint64(words.Seed)
	for _, letter := range slices.Backward(letters) {
		hash = words.Absorb(hash, uint64(letter))
	}
	return hash
}

// A spelling costs, at each letter, the row of the longest n-gram that has one and the lists of longer ones.
func TestSpellFollowsItsDefinition(t *testing.T) {
	const buckets, rowCount = 1024, 5
	random, speller := rand.New(rand.NewPCG(1, 2)), new(Speller)
	for range 300 {
		m, script := &Model{Order: 1 + random.IntN(MaxOrder)}, &Script{Languages: make([]int, random.IntN(MaxColumns))}
		width := script.Width()
		for range rowCount * width {
			script.Grams.Rows = append(script.Grams.Rows, byte(random.Uint32()))
		}
		letters := make([]rune, 1+random.IntN(words.MaxLetters))
		for i := range letters {
			letters[i] = 'a' + rune(i)
		}

		var grams []Gram
		padded, want, wantRows, rowShare := pad(nil, letters), make([]uint16, width), 0, random.Float64()/2
		for end := 2; end <= len(padded); end++ {
			hasRow := false
			for start := max(0, end-m.Order); start < end; start++ {
				hash := gramHash(padded[start:end])
				gram := Gram{Bucket: kernel.Bucket(hash, buckets), Fingerprint: uint16(hash)}
				if random.Float64() < rowShare {
					gram.Row = uint16(1 + random.IntN(rowCount-1))
				} else {
					gram.List = randomList(random, width)
				}
				if gram.Row == 0 && gram.List == nil {
					continue
				}
				grams = append(grams, gram)
				if hasRow {
					continue
				}
				for weight := range slices.Chunk(gram.List, 2) {
					want[weight[0]] += uint16(int8(weight[1]))
				}
				hasRow = gram.Row != 0
				if hasRow {
					wantRows++
					for column := range want {
						want[column] += uint16(script.Grams.Rows[int(gram.Row)*width+column])
					}
				}
			}
		}
		script.Grams.Pack(buckets, slices.Values(grams))
		if got, rows := speller.Spell(m, script, letters); !slices.Equal(got, want) || rows != wantRows {
			t.Fatalf("%d letters of order %d cost %v in %d rows, want %v in %d", len(letters), m.Order, got, rows, want, wantRows)
		}
	}
}

func randomList(random *rand.Rand, width int) (list []byte) {
	for range random.IntN(MaxList + 1) {
		list = append(list, byte(random.IntN(width)), byte(random.Uint32()))
	}
	return list
}
