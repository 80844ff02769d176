package fingerprint

import (
	"encoding/binary"
	"errors"
)

const (
	// DefaultOverlap lets a copy differ in one word of a hundred.
	DefaultOverlap = 0.9
	// By default, texts that each have so many runs of their own are two texts, however long
	// the menus that they share. It is about two sentences.
	ownPassage = 30
	// Texts that overlap by so much look alike.
	alikeOverlap = 0.5
	// NearlyOne is the highest score of two texts whose wordings differ.
	NearlyOne = 0.9999
)

// Finder remembers the originals: the records that were no copies. As only they are
// compared with, no chain of small changes can make a copy of a distinct record.
type Finder struct {
	overlap float64 // or 0 for the default

	originals int32
	byDigest  map[Digest]int32
	// A band leads to the first original that had it. So the pages of a site, which share
	// the bands of its menus, cost no more than others.
	byBand map[[2]uint32]int32
	long   []*longOriginal
}

type longOriginal struct {
	Sketch
	number int32
}

// NewFinder takes the least overlap of a long text and its copy, or 0 for the default.
func NewFinder(overlap float64) *Finder {
	return &Finder{overlap: overlap, byDigest: map[Digest]int32{}, byBand: map[[2]uint32]int32{}}
}

// Overlap returns the least overlap, for [Signer.Sign].
func (f *Finder) Overlap() float64 {
	if f.overlap == 0 {
		return DefaultOverlap
	}
	return f.overlap
}

// Verdict is what a record is. Package rank explains it.
type Verdict struct {
	Original   int
	IsCopy     bool
	Score      float64
	IsLong     bool
	LooksAlike bool
}

// Add judges the next record. The verdict depends only on the earlier ones with which
// it shares a key, at first hand or through others.
func (f *Finder) Add(s *Signature) Verdict {
	var verdict Verdict
	if original, ok := f.byDigest[s.Digest]; ok {
		verdict = Verdict{Original: int(original), IsCopy: true, Score: 1}
	} else if s.Sketch.Runs > 0 {
		verdict = f.closest(s)
	}
	if !verdict.IsCopy {
		verdict.Original, verdict.Score = int(f.originals), 1
		f.remember(s)
	}
	verdict.IsLong = s.Sketch.Runs > 0
	return verdict
}

func (f *Finder) closest(s *Signature) (best Verdict) {
	for _, band := range s.Bands {
		place, ok := f.byBand[keyOf(band)]
		if !ok {
			continue
		}
		other := f.long[place]
		overlap := min(s.Sketch.overlap(&other.Sketch), NearlyOne)
		best.LooksAlike = !best.IsCopy && (best.LooksAlike || overlap >= alikeOverlap)
		if overlap > best.Score && overlap >= f.Overlap() && (f.overlap > 0 || !seemDistinct(&s.Sketch, &other.Sketch, overlap)) {
			best = Verdict{Original: int(other.number), IsCopy: true, Score: overlap}
		}
	}
	return best
}

// seemDistinct reports whether two texts say different things, however much they share.
func seemDistinct(a, b *Sketch, overlap float64) bool {
	shared := overlap * (float64(a.Runs) + float64(b.Runs)) / (1 + overlap)
	return float64(min(a.Runs, b.Runs))-shared >= ownPassage || a.Details.conflict(&b.Details)
}

func (f *Finder) remember(s *Signature) {
	number := f.originals
	f.originals++
	if s.Digest != (Digest{}) {
		f.byDigest[s.Digest] = number
	}
	if s.Sketch.Runs == 0 {
		return
	}
	for _, band := range s.Bands {
		if _, isTaken := f.byBand[keyOf(band)]; !isTaken {
			f.byBand[keyOf(band)] = int32(len(f.long))
		}
	}
	f.long = append(f.long, &longOriginal{s.Sketch, number})
}

// keyOf halves the alignment, which takes a quarter off each entry of the map.
func keyOf(band uint64) [2]uint32 { return [2]uint32{uint32(band), uint32(band >> 32)} }

// Keys returns numbers of which a record shares at least one with its original.
func (s *Signature) Keys() []uint64 {
	if s.Digest == (Digest{}) {
		return nil
	}
	keys := []uint64{uint64(s.Digest[0])<<32 | uint64(s.Digest[1])}
	if s.Sketch.Runs > 0 {
		keys = append(keys, s.Bands[:]...)
	}
	return keys
}

// Encode returns the signature's bytes, which are only its digest if its texts are short.
func (s *Signature) Encode() []byte {
	var part any = s
	if s.Sketch.Runs == 0 {
		part = s.Digest
	}
	data, _ := binary.Append(nil, binary.LittleEndian, part) // Both have a fixed size.
	return data
}

// Decode undoes Encode.
func (s *Signature) Decode(data []byte) error {
	var part any = s
	if len(data) == binary.Size(s.Digest) {
		part, s.Sketch.Runs = &s.Digest, 0
	}
	if size, err := binary.Decode(data, binary.LittleEndian, part); err != nil || size != len(data) {
		return errors.New("this is no signature")
	}
	return nil
}
