package train

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
)

// tailWord is a word that may be listed for a member of a tail.
type tailWord struct {
	hash  uint64
	gain  int
	worth float32
}

// buildTail adds a tail of columns to m, with the words that are worth most.
func (cfg Config) buildTail(ctx context.Context, m *model.Model, columns []*column) error {
	members := make([]*member, len(columns))
	err := cfg.stage(ctx, "Learning added languages", len(columns), func(i int) error {
		members[i] = newMember(m, columns[i])
		return nil
	})
	if err != nil {
		return err
	}

	// A listing takes four bytes and a share of its bucket's start.
	const bytesPerListing, slack = 4.34, 2048
	room := cfg.MaxSize - m.Size() - len(members)*(model.ProfileSize+8) - slack
	threshold, count := worthOfBest(members, int(float64(room)/bytesPerListing))

	var tail model.Tail
	buckets, listings := model.TailBuckets(count), make([]model.Placed, 0, count)
	for i, member := range members {
		listed := map[uint64]int{}
		for _, w := range member.candidates {
			if w.worth > threshold {
				listed[w.hash] = w.gain
				listings = append(listings, model.Placed{Bucket: uint32(kernel.Bucket(w.hash, buckets)), Listing: model.NewListing(w.hash, i, w.gain)})
			}
		}
		tail.AddMember(member.describe(listed), member.alone.Profiles)
	}
	tail.SetWords(buckets, listings)
	m.Tails = append(m.Tails, tail)
	return nil
}

// worthOfBest returns the worth that at most n words are above, and how many are.
func worthOfBest(members []*member, n int) (threshold float32, count int) {
	var worths []float32
	for _, member := range members {
		for _, w := range member.candidates {
			worths = append(worths, w.worth)
		}
	}
	if len(worths) <= n {
		return 0, len(worths)
	}
	slices.Sort(worths)
	n = max(n, 0)
	return worths[len(worths)-1-n], n
}

// member is a language on its way into a tail.
type member struct {
	*column
	model      *model.Model
	alone      model.Tail // with only its profile
	candidates []tailWord

	speller  model.Speller
	profiler model.Profiler
}

func newMember(m *model.Model, c *column) *member {
	// Beyond so many words, a language has a better claim to a column.
	const mostWords = 30_000
	// A word list without counts would give common short words no gain at all.
	const leastGain = 12
	// Most members are learnt from one book, whose shares understate those of other text's words.
	const bonus = model.PerNat
	mb := &member{column: c, model: m}
	mb.learnProfile()
	for _, w := range c.words[:min(mostWords, len(c.words))] {
		letters := []rune(w.letters)
		background, spelt := mb.spell(letters)
		if w.isPair {
			spelt = background
		}
		// As for a column, the word's probability is its share and its spelling's.
		const natsPerCost, penalty = 1 / (spellingTrust * model.PerNat), spellingPenalty
		nats := -math.Log(float64(w.share) + math.Exp(-float64(spelt)*natsPerCost-penalty))
		gain := int(math.Round((float64(background)*natsPerCost + penalty - nats) * model.PerNat))
		gain = min(max(gain+bonus, leastGain), model.MostGain)

		// Only listed words bring a language to notice, so even one that its profile knows is worth something.
		lift := max(gain-model.Limited(background-spelt, len(letters)), 0) + gain/2
		worth := math.Pow(float64(w.share), 0.8) * float64(lift) * Importance(c.prior)
		mb.candidates = append(mb.candidates, tailWord{w.hash, gain, float32(worth)})
	}
	return mb
}

// spell returns a spelling's cost in the script's Background and under the profile.
func (mb *member) spell(letters []rune) (background, profile int) {
	mb.profiler.Load(letters)
	return mb.speller.Weigh(mb.model, &mb.model.Scripts[mb.script], letters).Background, mb.profiler.Cost(&mb.alone, 0)
}

// learnProfile keeps as many n-grams of the language's spelling as fit in a profile.
func (mb *member) learnProfile() {
	const buckets, load, usualAlphabet = model.ProfileSize / kernel.BucketSize, 0.75, 250
	var vocabulary []string
	letters := map[rune]bool{}
	for _, w := range mb.words {
		if !w.isPair {
			vocabulary = append(vocabulary, w.letters)
		}
		for _, r := range w.letters {
			letters[r] = true
		}
	}
	sp := learnSpelling(vocabulary, model.ProfileOrder, max(len(letters), usualAlphabet), 1)
	sp.unseen = max(mb.unseen, leastUnseen)
	byWorth := slices.Clone(sp.grams[startGram+1:])
	slices.SortFunc(byWorth, func(a, b gram) int { return cmp.Compare(b.worth, a.worth) })
	threshold := byWorth[min(len(byWorth)-1, int(load*buckets*kernel.Slots))].worth

	type weighted struct {
		*gram
		cost float64
	}
	var kept []weighted
	perLetter := sp.weights(threshold, func(g *gram, cost float64) { kept = append(kept, weighted{g, cost}) })
	slices.SortStableFunc(kept, func(a, b weighted) int { return cmp.Compare(b.worth, a.worth) })
	profile := make([]byte, model.ProfileSize)
	for _, g := range kept {
		value := max(spellingUnits(float32(g.cost))+model.ProfileBias, 1)
		model.Insert(profile, kernel.Bucket(g.hash, buckets), model.Slot{Fingerprint: uint16(g.hash), Value: uint16(value)})
	}
	mb.alone.AddMember(model.Member{PerLetter: uint8(min(spellingUnits(float32(perLetter)), math.MaxUint8))}, profile)
}

// A tail lists few of a language's words, and most members are learnt from a single
// book, so at least this share of other text is left to the profile.
const leastUnseen = 0.3

// describe returns the member as it is stored, given the gains of its listed words.
func (mb *member) describe(listed map[uint64]int) model.Member {
	v := mb.vocabulary
	v.unseen = max(v.unseen, leastUnseen)
	usual := usualGain(&v, func(w *word, letters []rune, isSeen bool) int {
		if gain, ok := listed[w.hash]; ok && isSeen {
			return gain
		}
		if w.isPair {
			return 0
		}
		background, spelt := mb.spell(letters)
		return background - spelt
	})
	return model.Member{Language: mb.language, Script: mb.script, UsualGain: usual, PerLetter: mb.alone.Member(0).PerLetter}
}
