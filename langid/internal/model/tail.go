package model

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/words"
)

// Tail holds languages that were added to a finished model. They have no columns,
// so they cost nothing until a text fits the columns' languages poorly.
type Tail struct {
	// Members holds a Member in memberSize bytes for each language.
	Members []byte `json:"-"`
	// Words is a hash table of Listings, four bytes each. Starts holds the uint32
	// place of each bucket's first one, and then their number.
	Starts []byte `json:"-"`
	Words  []byte `json:"-"`
	// Profiles holds ProfileSize bytes for each member: a hash table from a
	// letter n-gram to its weight, plus ProfileBias.
	Profiles []byte `json:"-"`
}

const (
	// MaxTails is the most tails in a model.
	MaxTails = 64
	// MaxMembers is the most languages in a tail.
	MaxMembers = 1 << memberBits

	// ProfileOrder is the length of the longest n-gram in a profile.
	ProfileOrder = 3
	// ProfileSize is the size of one in bytes.
	ProfileSize = 96 * kernel.BucketSize
	// ProfileBias keeps its weights above zero, which means none.
	ProfileBias = 1 << 10

	// GainStep is how finely a Listing holds its gain.
	GainStep = 5

	memberSize, listingSize = 8, 4
	memberBits, gainBits    = 12, 4
)

// Member is a language of a tail, in one script.
type Member struct {
	// Language and Script are places in the model's lists.
	Language, Script int
	// UsualGain is the mean gain of a word of its own text.
	UsualGain uint8
	// PerLetter is what each letter, and the end of a word, costs beside its n-grams.
	PerLetter uint8
}

// Len returns the number of members.
func (t *Tail) Len() int { return len(t.Members) / memberSize }

// Member returns the i-th member.
func (t *Tail) Member(i int) Member {
	b := t.Members[i*memberSize:][:memberSize]
	return Member{Language: int(binary.LittleEndian.Uint32(b) % (1 << 31)), Script: int(b[4]), UsualGain: b[5], PerLetter: b[6]}
}

// AddMember appends a member with its profile.
func (t *Tail) AddMember(m Member, profile []byte) {
	t.Members = append(binary.LittleEndian.AppendUint32(t.Members, uint32(m.Language)), byte(m.Script), m.UsualGain, m.PerLetter, 0)
	t.Profiles = append(t.Profiles, profile...)
}

func (t *Tail) profile(member int) []byte { return t.Profiles[member*ProfileSize:][:ProfileSize] }

// Listing says what a word gains for a member. From its top bits down, it holds
// the word's fingerprint, the member, and the gain in steps less one.
type Listing uint32

// NewListing returns the listing with the nearest gain that it can hold.
func NewListing(hash uint64, member, gain int) Listing {
	steps := min(max((gain+GainStep/2)/GainStep, 1), 1<<gainBits)
	return Listing(uint32(hash)<<16 | uint32(member)<<gainBits | uint32(steps-1))
}

// Member returns the member's place in the tail, which a damaged file may put past the last.
func (l Listing) Member() int { return int(l>>gainBits) % MaxMembers }

// Gain returns the word's gain.
func (l Listing) Gain() int { return (int(l%(1<<gainBits)) + 1) * GainStep }

// Buckets returns the number of buckets in Words.
func (t *Tail) Buckets() int { return len(t.Starts)/4 - 1 }

// Bucket returns the part of Words where a word's listings are.
func (t *Tail) Bucket(hash uint64) []byte { return t.bucket(kernel.Bucket(hash, t.Buckets())) }

func (t *Tail) bucket(i int) []byte {
	start, end := uint64(binary.LittleEndian.Uint32(t.Starts[4*i:])), uint64(binary.LittleEndian.Uint32(t.Starts[4*i+4:]))
	if start > end || end*listingSize > uint64(len(t.Words)) {
		return nil
	}
	return t.Words[start*listingSize : end*listingSize]
}

// GainIn returns a word's gain for a member from its bucket, or 0 if it is not listed.
func GainIn(bucket []byte, hash uint64, member int) int {
	key := uint32(NewListing(hash, member, 0)) >> gainBits
	if at := firstFrom(bucket, key<<gainBits); len(at) >= listingSize && binary.LittleEndian.Uint32(at)>>gainBits == key {
		return Listing(binary.LittleEndian.Uint32(at)).Gain()
	}
	return 0
}

// firstFrom returns a bucket, whose listings are in order, without those below least.
// It halves by arithmetic, as a branch would be mispredicted half of the time.
func firstFrom(bucket []byte, least uint32) []byte {
	first := 0
	for n := len(bucket) / listingSize; n > 0; n /= 2 {
		isBelow := (int64(binary.LittleEndian.Uint32(bucket[(first+(n-1)/2)*listingSize:])) - int64(least)) >> 63
		first += (n + 1) / 2 & int(isBelow)
	}
	return bucket[first*listingSize:]
}

// AddGains adds a word's gain, from its bucket, to each member that lists it. It returns
// the greatest of the sums that it changed.
//
//go:noinline
func AddGains(gains []int16, bucket []byte, hash uint64) (most int) {
	// With the word's fingerprint taken off, any other word's listing has a member past the last.
	word, greatest := uint32(hash)<<16, int16(0)
	listings := firstFrom(bucket, word)
	for at := 0; at <= len(listings)-listingSize; at += listingSize {
		l := binary.LittleEndian.Uint32(listings[at:at+listingSize]) - word
		member := uint(l >> gainBits)
		if member >= uint(len(gains)) {
			break
		}
		sum := gains[member] + int16(Listing(l).Gain())
		gains[member], greatest = sum, max(greatest, sum)
	}
	return int(greatest)
}

// Placed is a listing with its bucket.
type Placed struct {
	Bucket  uint32
	Listing Listing
}

// TailBuckets returns how many buckets suit so many listings.
func TailBuckets(listings int) int {
	const perBucket = 12 // most of a cache line
	return (listings/perBucket/BucketMultiple + 1) * BucketMultiple
}

// SetWords fills Starts and Words. It sorts listings.
func (t *Tail) SetWords(buckets int, listings []Placed) {
	slices.SortFunc(listings, func(a, b Placed) int {
		return cmp.Compare(uint64(a.Bucket)<<32|uint64(a.Listing), uint64(b.Bucket)<<32|uint64(b.Listing))
	})
	t.Starts, t.Words = make([]byte, 0, 4*(buckets+1)), make([]byte, 0, listingSize*len(listings))
	for bucket := range uint32(buckets + 1) {
		t.Starts = binary.LittleEndian.AppendUint32(t.Starts, uint32(len(t.Words)/listingSize))
		for ; len(listings) > 0 && listings[0].Bucket == bucket; listings = listings[1:] {
			t.Words = binary.LittleEndian.AppendUint32(t.Words, uint32(listings[0].Listing))
		}
	}
}

func (t *Tail) isSound(m *Model) bool {
	if len(t.Members)%memberSize != 0 || t.Len() > MaxMembers || len(t.Profiles) != t.Len()*ProfileSize ||
		len(t.Starts)%4 != 0 || t.Buckets() < 1 {
		return false
	}
	for i := range t.Len() {
		member := t.Member(i)
		if member.Language >= len(m.Languages) || member.Script >= len(m.Scripts) || !m.Scripts[member.Script].HasBackground() {
			return false
		}
	}
	return true
}

// Profiler is the room for working out what a spelling costs under profiles.
type Profiler struct {
	padded  [words.MaxLetters + 2]rune
	hashes  [(words.MaxLetters + 1) * ProfileOrder]uint64
	weights [(words.MaxLetters + 1) * ProfileOrder]uint16

	letterCount, gramCount int
}

// Load sets the word that Cost is of.
func (p *Profiler) Load(letters []rune) {
	p.letterCount, p.gramCount = len(letters), hashGrams(p.hashes[:], pad(p.padded[:0], letters), ProfileOrder)
}

// Cost returns the word's cost under a member's profile.
func (p *Profiler) Cost(t *Tail, member int) int {
	kernel.Find(p.weights[:], t.profile(member), p.hashes[:p.gramCount])
	cost := (p.letterCount + 1) * int(t.Member(member).PerLetter)
	for _, weight := range p.weights[:p.gramCount] {
		if weight != 0 {
			cost += int(weight) - ProfileBias
		}
	}
	return cost
}
