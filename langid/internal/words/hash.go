package words

import (
	"math/bits"
	"unicode/utf8"
)

// Models store these hashes, so they can never change.
const (
	// Seed is the hash of no letters.
	Seed       = 0x243F6A8885A308D3
	multiplier = 0x9E3779B97F4A7C15
)

// Absorb returns the hash of what hash covers, followed by block.
func Absorb(hash, block uint64) uint64 {
	high, low := bits.Mul64(hash^block, multiplier)
	return high ^ low
}

// absorbLetter sets a bit that no block of ASCII letters has.
func absorbLetter(hash uint64, letter rune) uint64 { return Absorb(hash, uint64(letter)<<8|0x80) }

// Hash returns the hash of a word's folded letters. ASCII letters are absorbed
// up to eight at a time, as the scanner loads them, and others one by one.
func Hash(letters []rune) uint64 {
	hash := uint64(Seed)
	for i := 0; i < len(letters); {
		if letters[i] >= utf8.RuneSelf {
			hash = absorbLetter(hash, letters[i])
			i++
			continue
		}
		var block uint64
		for shift := 0; shift < 64 && i < len(letters) && letters[i] < utf8.RuneSelf; shift += 8 {
			block |= uint64(letters[i]) << shift
			i++
		}
		hash = Absorb(hash, block)
	}
	return hash
}
