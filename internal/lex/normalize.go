package lex

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

const (
	// A character and those attached to it are a cluster. Longer ones are cut.
	maxClusterBytes = 96
	maxClusterCache = 1 << 14

	everyByte = 0x0101010101010101
	highBits  = 0x80 * everyByte
)

// normalize writes the normal form of w.source. ASCII goes many bytes at a
// time, a character by itself comes from a table, and a cluster from a cache.
func (s *Scanner) normalize(w *rewriter) {
	text, caseBit := w.source, byte(0x20*oneIf(!s.KeepCase))
	w.out = slices.Grow(w.out, len(text)+keySlack)
	for s.onlyASCII = true; w.done < len(text); s.onlyASCII = false {
		copied := 0
		if text[w.done] < utf8.RuneSelf {
			rest, n := text[w.done:], len(w.out)
			w.out = slices.Grow(w.out, len(rest)+keySlack)
			copied = copyASCII(w.out[n:n+len(rest)], rest, caseBit)
			w.out = w.out[:n+copied]
			w.done += copied
			if w.done == len(text) {
				return
			}
		}
		if end := s.runes.skipSettled(text, w.done); end > w.done {
			w.out, w.done = append(w.out, text[w.done:end]...), end
		}
		info, size := s.runes.at(text, w.done)
		start, end, alone := w.done, w.done+size, true
		if info.attaches && copied > 0 {
			w.out, w.done = w.out[:len(w.out)-1], start-1
			start, alone = start-1, false
		}
		for end < len(text) && text[end] >= utf8.RuneSelf && end-start < maxClusterBytes {
			next, size := s.runes.at(text, end)
			if !next.attaches {
				break
			}
			end, alone = end+size, false
		}
		switch {
		case !alone:
			w.replace(start, end, s.normalCluster(text[start:end]))
		case info.settled:
			w.replace(start, end, text[start:end])
		case !s.Normalize && info.normal == "σ" && isFinalSigma(text, start):
			w.replace(start, end, "ς")
		default:
			w.replace(start, end, info.normal)
		}
	}
}

// copyASCIIPortable copies the ASCII that text starts with, sets caseBit in its
// capitals, and returns its length. It may write as much of dst as text is long.
func copyASCIIPortable(dst []byte, text string, caseBit byte) int {
	n := 0
	for ; n+8 <= len(text); n += 8 {
		chunk := binary.LittleEndian.Uint64([]byte(text[n : n+8]))
		upper := (chunk + (0x80-'A')*everyByte) &^ (chunk + (0x7F-'Z')*everyByte)
		binary.LittleEndian.PutUint64(dst[n:], chunk|upper>>2&(uint64(caseBit)*everyByte))
		if high := chunk & highBits; high != 0 {
			return n + bits.TrailingZeros64(high)/8
		}
	}
	for ; n < len(text) && text[n] < utf8.RuneSelf; n++ {
		dst[n] = text[n]
		if 'A' <= text[n] && text[n] <= 'Z' {
			dst[n] |= caseBit
		}
	}
	return n
}

func (s *Scanner) normalCluster(cluster string) string {
	normal, ok := s.clusters[cluster]
	if !ok {
		if s.clusters == nil || len(s.clusters) >= maxClusterCache {
			s.clusters = map[string]string{}
		}
		cluster = strings.Clone(cluster)
		normal = s.normalForm(cluster)
		s.clusters[cluster] = normal
	}
	return normal
}

// normalForm defines normalisation, for one character or cluster.
func (o *Options) normalForm(text string) string {
	if !o.Normalize {
		return o.pythonForm(text)
	}
	if text == "™" { // NFKC would add its letters to the word before.
		return text
	}
	text = norm.NFKD.String(strings.Map(tidy, text))
	if !o.KeepCase {
		text = norm.NFKD.String(cases.Fold().String(text))
		text = strings.Map(foldCherokee, strings.ReplaceAll(text, "i\u0307", "i")) // Turkish İ
	}
	if (o.StripAccents || o.OnlyASCII) && o.Version >= looseSpelling {
		text = plainLetters(text)
	}
	if o.StripAccents {
		text = without(text, isAccent)
	}
	if o.OnlyASCII {
		return without(text, isNotASCII)
	}
	return norm.NFC.String(text)
}

// pythonForm is scikit-learn's preprocessing, but for the final sigma.
func (o *Options) pythonForm(text string) string {
	if !o.KeepCase {
		text = strings.ToLower(strings.ReplaceAll(text, "İ", "i\u0307"))
	}
	switch {
	case o.StripAccents:
		return without(norm.NFKD.String(text), func(r rune) bool { return norm.NFD.PropertiesString(string(r)).CCC() != 0 })
	case o.OnlyASCII:
		return without(norm.NFKD.String(text), isNotASCII)
	}
	return text
}

// tidy unifies what typists use for an apostrophe, and drops what cannot be seen.
func tidy(r rune) rune {
	switch {
	case r == '’', r == 'ʼ', r == '´':
		return '\''
	case r == '\u200B': // zero-width space
		return ' '
	case isInvisible(r):
		return -1
	}
	return r
}

// foldCherokee settles on one case for a script whose cases cases.Fold swaps.
func foldCherokee(r rune) rune {
	if unicode.Is(unicode.Cherokee, r) {
		return unicode.ToUpper(r)
	}
	return r
}

func isInvisible(r rune) bool {
	if r == zeroWidthJoiner || r == zeroWidthNonJoiner || r == '\u200B' {
		return false
	}
	const tatweel = '\u0640' // It stretches an Arabic word.
	return r == tatweel || unicode.In(r, unicode.Cf, unicode.Variation_Selector)
}

func attaches(r rune) bool {
	return isInvisible(r) || !norm.NFC.PropertiesString(norm.NFKD.String(string(r))).BoundaryBefore()
}

// isAccent is true of the marks that writers often leave out: those of Latin,
// Greek and Cyrillic, and Hebrew and Arabic points. Indic vowel signs and
// Japanese voicing marks are spelling.
func isAccent(r rune) bool {
	return unicode.Is(unicode.Mn, r) && (r < 0x0700 || 0x1AB0 <= r && r <= 0x1AFF || 0x1DC0 <= r && r <= 0x1DFF)
}

func isNotASCII(r rune) bool { return r >= utf8.RuneSelf }

func without(text string, drop func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if drop(r) {
			return -1
		}
		return r
	}, text)
}

// isFinalSigma is Unicode's Final_Sigma condition for the character at text[i]:
// a capital sigma with a cased letter before it and none after.
func isFinalSigma(text string, i int) bool {
	rest, ok := strings.CutPrefix(text[i:], "Σ")
	if !ok {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(text[:i], isCaseIgnorable))
	after, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(rest, isCaseIgnorable))
	return isCased(before) && !isCased(after)
}

func isCased(r rune) bool {
	return unicode.In(r, unicode.Lu, unicode.Ll, unicode.Lt, unicode.Other_Lowercase, unicode.Other_Uppercase)
}

func isCaseIgnorable(r rune) bool {
	const insideWords = "'.:\u00B7\u0387\u055F\u05F4\u2018\u2019\u2024\u2027\uFE13\uFE52\uFE55\uFF07\uFF0E\uFF1A"
	return unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Lm, unicode.Sk) || strings.ContainsRune(insideWords, r)
}
