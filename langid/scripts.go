package langid

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// scriptTally measures how much of a text is in each script.
type scriptTally struct {
	amounts [256]int64
	present []words.Script
	// touches counts the places where letters of two alphabets meet, as look-alikes do.
	touches int
}

func (t *scriptTally) reset() {
	for _, id := range t.present {
		t.amounts[id] = 0
	}
	t.present, t.touches = t.present[:0], 0
}

// tallyMixed tallies a text of one batch and several scripts.
func (s *scorer) tallyMixed(d *Detector) {
	const sentence = 40 // words
	if len(s.scanner.Words()) <= sentence && d.model.Scripts[0].HasBackground() {
		s.tallyByRole(d)
	} else {
		s.scripts.add(&s.scanner)
	}
}

// role is the part that a word plays in a sentence, going by how common it is.
type role int

const (
	rare role = iota
	common
	grammar
)

// roleOf returns that of the scanner's i-th word.
func (s *scorer) roleOf(d *Detector, i int) role {
	c := d.contestOf(s.scanner.Words()[i].Script)
	if c == nil || !c.HasTables() {
		return rare
	}
	var row [1]uint16
	switch kernel.Find(row[:], c.Words, s.scanner.Hashes()[i:i+1]); {
	case row[0] == 0 || row[0] > c.LastCommonRow:
		return rare
	case row[0] > c.LastGrammarRow:
		return common
	}
	return grammar
}

// A name of several words counts for little more than one of a single word.
const wholeWordAmount, laterWordAmount = 40, 16

// tallyByRole finds the script that carries a sentence. Names and brands keep their
// own script in any language's text, but grammar does not travel. Latin letters
// travel most, so its other words count for least.
func (s *scorer) tallyByRole(d *Detector) {
	latinAmounts := [...]int64{rare: 3, common: 6, grammar: 20}
	const symbolAmount, bytesOfUnspacedWord = 1, 18
	all, t := s.scanner.Words(), &s.scripts
	for i, w := range all {
		if w.Pair || isEcho(s.scanner.Hashes(), i) {
			continue
		}
		role := rare
		if w.Script != words.Han {
			role = s.roleOf(d, i)
		}
		startsRun := i == 0 || all[i-1].Script != w.Script
		if startsRun {
			t.noteTouch(all, i)
		}
		isAlone := startsRun && (i+1 == len(all) || all[i+1].Script != w.Script)
		if w.Script == words.Han {
			startsRun = startsRun || all[i-1].End < w.Start
			isAlone = startsRun && (i+1 == len(all) || !all[i+1].Pair)
		}
		amount := laterWordAmount * int64(1+(w.End-w.Start)/bytesOfUnspacedWord)
		if startsRun || role == grammar {
			amount += wholeWordAmount - laterWordAmount
		}
		switch {
		case w.Script == words.Han:
			amount = hanAmount(s.text[w.Start:w.End], startsRun, isAlone)
		case isOneLetter(s.text, w) && w.Script != words.Hangul() && (isAlone || !standsFree(s.text, w)):
			amount = symbolAmount
		case w.Script == words.Latin && !standsFree(s.text, w):
			amount = latinAmounts[rare]
		case w.Script == words.Latin:
			opensSentence := i == 0 && role == grammar && !isAlone
			amount = latinAmounts[role] * int64(1+count(opensSentence))
		}
		if isName := w.Capital && i > 0; isName {
			amount = (amount + 2) / 3
		}
		t.addAmount(w.Script, amount)
	}
}

// standsFree reports whether no digit or hyphen joins a word to a code.
func standsFree(text string, w words.Word) bool {
	joins := func(at int) bool {
		return uint(at) < uint(len(text)) && (text[at]-'0' < 10 || text[at] == '-' || text[at] == '_')
	}
	return !joins(w.Start-1) && !joins(w.End)
}

// hanAmount returns what a character counts for. Those of names are as common as any,
// so only hiragana and Chinese particles and pronouns show a sentence, and a run of
// others counts for little more than one word.
func hanAmount(character string, startsRun, isAlone bool) int64 {
	const particles = "的了是在我你他她它们們这這那吗嗎呢吧不没沒很也就把被么麼要请請怎"
	r, _ := utf8.DecodeRuneInString(character)
	switch {
	case isAlone && !unicode.Is(unicode.Han, r):
		return 1
	case unicode.Is(unicode.Hiragana, r) || strings.ContainsRune(particles, r):
		return wholeWordAmount
	case startsRun:
		return wholeWordAmount * 3 / 5
	}
	return 0
}

// add tallies the scanner's batch, one run of words in the same script at a time.
func (t *scriptTally) add(scanner *words.Scanner) {
	text, batch, hashes := scanner.Text(), scanner.Words(), scanner.Hashes()
	isLater := len(t.present) > 0
	for start, end := 0, 0; start < len(batch); start = end {
		id, amount := batch[start].Script, 0
		for ; end < len(batch) && batch[end].Script == id; end++ {
			// The words that open a later batch may echo those of the last.
			at := end
			if end < 2 && isLater && end+2 < len(batch) {
				at += 2
			}
			if !isEcho(hashes, at) {
				amount += wordAmount(&batch[end], end == 0)
			}
		}
		if isAlone := end == start+1; isAlone && isOneLetter(text, batch[start]) {
			amount = (amount + fullAmount - 1) / fullAmount // a symbol, or part of a face
		}
		t.addAmount(id, int64(amount)*byteWeight(id, text[batch[start].Start]))
		t.noteTouch(batch, start)
	}
}

func (t *scriptTally) addAmount(id words.Script, amount int64) {
	if t.amounts[id] == 0 && amount > 0 {
		t.present = append(t.present, id)
	}
	t.amounts[id] += amount
}

// noteTouch looks at where the run of words at start meets the one before it.
func (t *scriptTally) noteTouch(batch []words.Word, start int) {
	if start > 0 && batch[start-1].End == batch[start].Start && hasLookAlikes(batch[start-1].Script) && hasLookAlikes(batch[start].Script) {
		t.touches++
	}
}

// isEntwined reports whether there are enough look-alike letters to sway the answer.
func (s *scorer) isEntwined() bool {
	const wordsPerTouch = 12
	return s.scripts.touches > 0 && s.scripts.touches*wordsPerTouch >= s.wordCount
}

var lookAlikeScripts = sync.OnceValue(func() [3]words.Script {
	return [...]words.Script{words.Latin, words.ScriptNamed("Cyrillic"), words.ScriptNamed("Greek")}
})

func hasLookAlikes(id words.Script) bool {
	scripts := lookAlikeScripts()
	return slices.Contains(scripts[:], id)
}

// Names and brands keep their own script in any language's text, so their bytes count for less.
const fullAmount, nameAmount = 4, 1

// wordAmount has no branches, which would be mispredicted for many words.
func wordAmount(w *words.Word, isFirst bool) int {
	isName := count(w.Capital) &^ count(isFirst)
	perByte := fullAmount - isName*(fullAmount-nameAmount)
	newBytes := (w.End - w.Start) * count(!w.Pair)
	return newBytes * perByte
}

// byteWeight returns what a byte counts for in a word that starts with lead.
// Latin turns up in other scripts' text far more than they do in Latin text, so
// another alphabet's letter counts double, and a syllable nearly four times.
func byteWeight(id words.Script, lead byte) int64 {
	const threeByteLead = 0xE0
	switch {
	case id == words.Latin || lead < threeByteLead:
		return 4
	case id == words.Han || id == words.Hangul():
		return 5
	}
	return 3
}

// share returns the probability that the text's language is in a script. It
// rises steeply with the script's amount: 70% of a text gives 0.97.
func (t *scriptTally) share(id words.Script) float64 {
	if len(t.present) == 1 {
		return 1
	}
	total := 0.0
	for _, other := range t.present {
		ratio := float64(t.amounts[other]) / float64(t.amounts[id])
		total += ratio * ratio * ratio * ratio
	}
	return 1 / total
}

func (d *Detector) contestOf(id words.Script) *contest {
	if i := d.scriptOf[id]; i >= 0 {
		return &d.contests[i]
	}
	return nil
}

// mainContest returns the contest for the script that most of a text is in,
// among those with an allowed language. Without Force it returns nil if another
// script has more than twice as much.
func (d *Detector) mainContest(t *scriptTally) *contest {
	var main *contest
	var mainAmount, most int64
	for _, id := range t.present {
		if c := d.contestOf(id); c != nil && c.anyAllowed && t.amounts[id] > mainAmount {
			main, mainAmount = c, t.amounts[id]
		}
		most = max(most, t.amounts[id])
	}
	if most > 2*mainAmount && !d.config.Force {
		return nil
	}
	return main
}
