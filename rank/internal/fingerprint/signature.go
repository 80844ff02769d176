// Package fingerprint finds the records that are copies of earlier ones, from a small
// signature of each. Short texts must have the same wording, and long ones must share
// most of their runs of words, which MinHash estimates.
package fingerprint

import (
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/twmb/murmur3"
)

const (
	runWords = 5
	// In a shorter text, one changed word already spoils a tenth of the runs.
	longWords = 100

	// Each run falls into one bin, which keeps four bits of its least hash, or 0 if it has none.
	bins       = 512
	binsInWord = 16
	binValues  = 15

	// A band is the least hashes of a few ranges of bins. Texts that share one are compared.
	bands, mostInBand = 16, 4
)

// Digest is equal for records of the same wording, and zero for a blank one.
type Digest [4]uint32

// Signature is all that is needed of a record. Its fields are exported for encoding/binary.
type Signature struct {
	Digest Digest
	Sketch Sketch
	Bands  [bands]uint64
}

// Sketch is a one-permutation MinHash of the runs of a record's long texts.
type Sketch struct {
	Runs    uint32 // 0 if it has no long text
	Bins    [bins / binsInWord]uint64
	Details Details
}

// Signer makes signatures on one goroutine.
type Signer struct {
	wording      wording
	whole, short []byte // the hashes of all fields, and of those that must be equal
	least        [bins]uint64
	details      Details
}

// Digest is [Signer.Sign] for when only equal wordings matter.
func (s *Signer) Digest(fields, same []string) Digest {
	digest, _ := s.read(fields, same, false)
	return digest
}

// Sign makes the signature of a record, for finding those that it overlaps by so much.
// Its copies have the same wording in each of same, and in each short field.
func (s *Signer) Sign(into *Signature, fields, same []string, overlap float64) {
	into.Digest, into.Sketch.Runs = s.read(fields, same, true)
	if into.Sketch.Runs == 0 {
		return
	}
	// Mixing in what must be equal keeps other records from seeming alike.
	scope := murmur3.Sum64(s.short)
	into.Sketch.Details = s.details
	clear(into.Sketch.Bins[:])
	for bin, hash := range s.least {
		if hash != math.MaxUint64 {
			value, _ := bits.Mul64(mix(hash^scope), binValues)
			into.Sketch.Bins[bin/binsInWord] |= (value + 1) << (bin % binsInWord * 4)
		}
	}
	// With a chance of 1 in 4 for each band, 99% of the pairs at the threshold share one.
	inBand := min(max(int(math.Log(0.25)/math.Log(min(overlap, 0.99))), 1), mostInBand)
	for band := range into.Bands {
		key := scope + uint64(band)
		for i := range inBand {
			key = mix(key ^ s.leastOfRange(band*mostInBand+i))
		}
		into.Bands[band] = key
	}
}

// leastOfRange borrows from the next range if this one is empty.
func (s *Signer) leastOfRange(number int) uint64 {
	const width = bins / (bands * mostInBand)
	for bin := number * width; ; bin++ { // The bins are in order of their hashes.
		if hash := s.least[bin%bins]; hash != math.MaxUint64 {
			return hash
		}
	}
}

func (s *Signer) read(fields, same []string, sketches bool) (digest Digest, runs uint32) {
	s.whole, s.short = s.whole[:0], s.short[:0]
	isBlank := true
	for _, field := range fields {
		s.wording.read(field)
		isBlank = isBlank && len(s.wording.text) == 0
		isLong := sketches && s.wording.halves >= 2*longWords
		s.note(!isLong)
		if isLong {
			runs += s.sketch(runs == 0)
		}
	}
	for _, field := range same {
		s.wording.read(field)
		s.note(true)
	}
	if isBlank {
		return Digest{}, 0
	}
	a, b := murmur3.Sum128(s.whole)
	return Digest{uint32(a), uint32(a >> 32), uint32(b), uint32(b>>32) | 1}, runs
}

func (s *Signer) note(mustBeEqual bool) {
	a, b := murmur3.Sum128(s.wording.text)
	s.whole = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(s.whole, a), b)
	s.short = append(s.short, 0)
	if mustBeEqual {
		s.short = binary.LittleEndian.AppendUint64(s.short, a)
	}
}

// sketch adds the runs of the wording to the bins, and returns their number.
func (s *Signer) sketch(isFirst bool) uint32 {
	if isFirst {
		s.details = Details{}
		for bin := range s.least {
			s.least[bin] = math.MaxUint64
		}
	}
	text, starts := s.wording.text, s.wording.starts
	starts = append(starts, len(text))
	s.details.add(&s.wording, starts)
	field := uint64(len(s.whole)) // A run in another field is another run.
	for i, end := range starts[runWords:] {
		hash := murmur3.SeedSum64(field, text[starts[i]:end]) &^ 1
		bin := hash / (1 << 64 / bins)
		s.least[bin] = min(s.least[bin], hash)
	}
	return uint32(len(starts) - runWords)
}

func mix(x uint64) uint64 {
	high, low := bits.Mul64(x^0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93)
	return high ^ low
}

// overlap estimates the Jaccard index of two sets of runs: the share of the bins in use
// that hold the same run, less those that are equal by chance.
func (a *Sketch) overlap(b *Sketch) float64 {
	inUse := func(word uint64) uint64 { return (word | word>>1 | word>>2 | word>>3) & 0x1111111111111111 }
	var either, both, unequal int
	for i, x := range a.Bins {
		y := b.Bins[i]
		shared := inUse(x) & inUse(y)
		either += bits.OnesCount64(inUse(x | y))
		both += bits.OnesCount64(shared)
		unequal += bits.OnesCount64(shared & inUse(x^y))
	}
	return (float64(both) - float64(unequal)*binValues/(binValues-1)) / float64(either)
}
