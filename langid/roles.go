package langid

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/noise"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// role is the part that a word plays in a sentence, going by how common it is.
type role int

const (
	rare role = iota
	common
	grammar
)

// roleOf returns that of the scanner's i-th word.
func (d *Detector) roleOf(scanner *words.Scanner, i int) role {
	c := d.contestOf(scanner.Words()[i].Script)
	if c == nil || !c.HasTables() {
		return rare
	}
	var row [1]uint16
	kernel.Find(row[:], c.Words, scanner.Hashes()[i:i+1])
	switch {
	case row[0] == 0 || row[0] > c.LastCommonRow:
		return rare
	case row[0] > c.LastGrammarRow:
		return common
	}
	return grammar
}

// isPlainWord reports whether the scanner's i-th word is listed, and is no brand or name. In
// Latin letters, those are about as likely in a quarter of the languages as in the best one.
func (d *Detector) isPlainWord(scanner *words.Scanner, i int) bool {
	c := d.contestOf(scanner.Words()[i].Script)
	if c == nil || !c.HasTables() {
		return false
	}
	var row [1]uint16
	kernel.Find(row[:], c.Words, scanner.Hashes()[i:i+1])
	const nearCost = 3 * model.PerNat
	near := 0
	for _, cost := range c.Row(row[0])[:c.Other()] {
		near += count(cost <= nearCost)
	}
	return row[0] != 0 && (c.id != words.Latin || 4*near < c.Other())
}

// A name of several words counts for little more than one of a single word.
const wholeWordAmount, laterWordAmount = 40, 16

// addMixed tallies a text of one batch and several scripts.
func (t *scriptTally) addMixed(d *Detector, scanner *words.Scanner) {
	const sentence = 40 // words
	if len(scanner.Words()) <= sentence && d.model.Scripts[0].HasBackground() {
		t.addByRole(d, scanner)
	} else {
		t.add(scanner)
	}
}

// addByRole finds the script that carries a sentence. Names and brands keep their
// own script in any language's text, but grammar does not travel.
func (t *scriptTally) addByRole(d *Detector, scanner *words.Scanner) {
	text, all := scanner.Text(), scanner.Words()
	for i, w := range all {
		if w.Pair || noise.IsEcho(scanner.Hashes(), i) {
			continue
		}
		place := placeInRun(all, i)
		if place.startsRun {
			t.noteTouch(all, i)
		}
		var amount int64
		switch {
		case w.Script == words.Han:
			amount = hanAmount(text[w.Start:w.End], place)
		case isSymbol(text, w, place):
			amount = 1
		case w.Script == words.Latin:
			amount = latinAmount(text, w, d.roleOf(scanner, i), i == 0 && !place.isAlone)
		default:
			amount = otherAmount(text, w, place)
		}
		if isName := w.Capital && i > 0; isName {
			amount = (amount + 2) / 3
		}
		t.addAmount(w.Script, amount)
	}
}

// runPlace is where a word stands in a run of its script. In Han, any gap ends a run.
type runPlace struct{ startsRun, isAlone bool }

func placeInRun(all []words.Word, i int) runPlace {
	w, isLast := &all[i], i+1 == len(all)
	starts := i == 0 || all[i-1].Script != w.Script
	if w.Script == words.Han {
		starts = starts || all[i-1].End < w.Start
		return runPlace{starts, starts && (isLast || !all[i+1].Pair)}
	}
	return runPlace{starts, starts && (isLast || all[i+1].Script != w.Script)}
}

// isSymbol reports whether a word is a letter among another script's words, or in a code.
func isSymbol(text string, w words.Word, place runPlace) bool {
	return noise.IsOneLetter(text, w) && w.Script != words.Hangul() && (place.isAlone || !noise.StandsFree(text, w))
}

// latinAmount returns what a word in Latin letters counts for. Those travel most, so
// all but grammar count for little.
func latinAmount(text string, w words.Word, r role, opensText bool) int64 {
	amounts := [...]int64{rare: 3, common: 6, grammar: 20}
	switch {
	case !noise.StandsFree(text, w):
		return amounts[rare]
	case opensText && r == grammar:
		return 2 * amounts[grammar]
	}
	return amounts[r]
}

// otherAmount returns what a word counts for in any script but Latin and Han.
func otherAmount(text string, w words.Word, place runPlace) int64 {
	const bytesOfUnspacedWord = 18
	// Korean has its grammar in endings, and these close a sentence.
	if last, _ := utf8.DecodeLastRuneInString(text[:w.End]); w.Script == words.Hangul() && !place.isAlone && strings.ContainsRune("요다까죠", last) {
		return 2 * wholeWordAmount
	}
	amount := laterWordAmount * int64(1+(w.End-w.Start)/bytesOfUnspacedWord)
	if place.startsRun {
		amount += wholeWordAmount - laterWordAmount
	}
	return amount
}

// hanAmount returns what a character counts for. Those of names are as common as any,
// so only hiragana and Chinese particles and pronouns show a sentence, and a run of
// others counts for little more than one word.
func hanAmount(character string, place runPlace) int64 {
	const particles = "的了是在我你他她它们們这這那吗嗎呢吧不没沒很也就把被么麼要请請怎"
	r, _ := utf8.DecodeRuneInString(character)
	switch {
	case place.isAlone && !unicode.Is(unicode.Han, r):
		return 1
	case unicode.Is(unicode.Hiragana, r) || strings.ContainsRune(particles, r):
		return wholeWordAmount
	case place.startsRun:
		return wholeWordAmount * 3 / 5
	}
	return 0
}
