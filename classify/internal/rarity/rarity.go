// Package rarity measures how unfamiliar a text's words are to a model.
//
// A word's rarity is 0 if every training text has it, 1 if none does, and falls with the
// logarithm of their number. A text's novelty is the mean rarity of its distinct words.
//
// Of seven measures tried on eight sets, this told other languages best from real texts
// that are full of names. The share of unknown words misses English among Thai reviews,
// which know many English words, each from a few texts.
package rarity

import (
	"math"
	"unicode"
	"unicode/utf8"
)

const (
	// unseenHolders is how many texts count as having a word that none has.
	unseenHolders = 0.2
	// typicalWords are added to every text, so that a few words say little.
	typicalWords = 2
)

// Of returns the rarity of a word that so many holders have among the texts.
func Of(holders, texts float64) float64 {
	return 1 - math.Log1p(holders/unseenHolders)/math.Log1p(max(texts, holders, 1)/unseenHolders)
}

// Applies tells the words of a language from marks, numbers and shapes.
func Applies(word []byte) bool {
	first, _ := utf8.DecodeRune(word)
	return unicode.IsLetter(first)
}

// Tally is the sum of some rarities.
type Tally struct{ Sum, Count float64 }

// Add counts one more.
func (t *Tally) Add(rarity float64) { t.Sum, t.Count = t.Sum+rarity, t.Count+1 }

// Novelty returns that of a text, given the typical rarity.
func (t Tally) Novelty(typical float64) float64 {
	return (t.Sum + float64(typicalWords*typical)) / (t.Count + typicalWords)
}

// Novelties returns the novelty of each text, and the rarity that is typical of them.
func Novelties(texts []Tally) (novelty []float32, typical float64) {
	var means Tally
	for _, text := range texts {
		if text.Count > 0 {
			means.Add(text.Sum / text.Count)
		}
	}
	typical = min(means.Sum/max(means.Count, 1), 1)
	novelty = make([]float32, len(texts))
	for i, text := range texts {
		novelty[i] = float32(text.Novelty(typical))
	}
	return novelty, typical
}
