package train

import (
	"context"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/langid/internal/words"
)

// Source is running text or a word list, in one language.
type Source struct {
	Name    string
	IsList  bool
	Entries iter.Seq2[Entry, error]
}

// Entry is a text, or a listed word, and how often it occurs.
type Entry struct {
	Text  string
	Count float64
}

// word is a distinct word of a language.
type word struct {
	hash    uint64
	letters string
	share   float32 // of the language's running words
	// confirmed is share without what one list alone claims. Lists come from
	// crawls, and are often mixed with a neighbouring language.
	confirmed float32
	script    words.Script
	isPair    bool
}

// vocabulary is what a language's sources say of it.
type vocabulary struct {
	words   []word  // the most frequent first
	unseen  float64 // the share of running words that are not among them
	heldOut []string
}

// wordSet keeps words in order of first appearance, so that sums of their
// amounts do not depend on a map's order.
type wordSet struct {
	words   []word
	amounts []float64
	index   map[uint64]int32
}

func (s *wordSet) add(hash uint64, amount float64, describe func() word) {
	i, seen := s.index[hash]
	if !seen {
		if s.index == nil {
			s.index = map[uint64]int32{}
		}
		i = int32(len(s.words))
		s.index[hash] = i
		s.words, s.amounts = append(s.words, describe()), append(s.amounts, 0)
	}
	s.amounts[i] += amount
}

// tally is one source's words, whose amounts are their shares.
type tally struct {
	wordSet
	isList bool
	weight float64
	unseen float64
	finest float64 // the least share that the source could have shown
}

// countLanguage averages the word frequencies of a language's sources, so that
// no one kind of text drowns the others.
func countLanguage(ctx context.Context, sources []Source) (v vocabulary, err error) {
	tallies, totalWeight := make([]*tally, len(sources)), 0.0
	for i, source := range sources {
		tallies[i], err = countSource(ctx, source, &v.heldOut)
		if err != nil {
			return v, err
		}
		totalWeight += tallies[i].weight
	}
	var all wordSet
	for _, t := range tallies {
		t.weight /= totalWeight
		v.unseen += t.weight * t.unseen
		for i, w := range t.words {
			all.add(w.hash, t.weight*t.amounts[i], func() word { return w })
		}
	}
	for i := range all.words {
		all.words[i].share, all.words[i].confirmed = float32(all.amounts[i]), float32(all.amounts[i])
	}
	for _, t := range tallies {
		if t.isList && len(tallies) > 1 {
			t.discountUnconfirmed(&all, tallies)
		}
	}
	v.words = slices.DeleteFunc(all.words, func(w word) bool { return w.share == 0 })
	slices.SortFunc(v.words, func(a, b word) int {
		if a.share > b.share || a.share == b.share && a.hash < b.hash {
			return -1
		}
		return 1
	})
	return v, nil
}

// discountUnconfirmed holds a list's shares to a few times what the language's
// other sources show, or could have missed.
func (t *tally) discountUnconfirmed(all *wordSet, tallies []*tally) {
	const leeway = 3
	missed := 1.0
	for _, other := range tallies {
		if other != t {
			missed = min(missed, other.finest)
		}
	}
	for i, w := range t.words {
		at := all.index[w.hash]
		elsewhere := max(0, all.amounts[at]-t.weight*t.amounts[i]) / (1 - t.weight)
		excess := max(0, t.amounts[i]-leeway*(elsewhere+missed))
		all.words[at].confirmed = max(0, all.words[at].confirmed-float32(t.weight*excess))
	}
}

func countSource(ctx context.Context, source Source, heldOut *[]string) (*tally, error) {
	// One text in holdOutEvery is kept from training, to calibrate on.
	const holdOutEvery, maxHeldOut, maxHeldOutBytes = 25, 40, 2000
	t, scanner := &tally{isList: source.IsList}, new(words.Scanner)
	entries, held := 0, 0
	for entry, err := range source.Entries {
		entries++
		if err == nil && entries%1024 == 0 {
			err = ctx.Err()
		}
		if err != nil {
			return nil, err
		}
		if !t.isList && entries%holdOutEvery == 0 && held < maxHeldOut && len(entry.Text) <= maxHeldOutBytes && len(t.words) > 0 {
			*heldOut = append(*heldOut, strings.Clone(entry.Text))
			held++
			continue
		}
		scanner.Reset(entry.Text)
		for entry.Count > 0 && scanner.Next() {
			for i, w := range scanner.Words() {
				hash := scanner.Hashes()[i]
				t.add(hash, entry.Count, func() word {
					return word{hash: hash, letters: string(scanner.Letters(w)), script: w.Script, isPair: w.Pair}
				})
			}
		}
	}
	total := 0.0
	for _, count := range t.amounts {
		total += count
	}
	if total == 0 {
		return nil, fmt.Errorf("%s has no words to learn from; fill it or leave it out", source.Name)
	}
	if total > math.MaxFloat32 {
		return nil, fmt.Errorf("the counts in %s add up to %g; scale them down", source.Name, total)
	}
	t.toShares(total)
	return t, nil
}

// toShares turns counts into shares, setting some aside for unseen words.
func (t *tally) toShares(total float64) {
	const fullSource, listWeight = 60_000, 1.5
	distinct, discount := float64(len(t.words)), 0.0
	t.weight = math.Sqrt(min(distinct, fullSource))
	if t.isList {
		// A list does not say what it left out, so this goes by its length.
		t.weight, t.unseen = listWeight*t.weight, min(0.5, 10*math.Pow(distinct, -0.4))
		total /= 1 - t.unseen
	} else {
		discount = 0.7
		t.unseen = discount * distinct / total
	}
	t.finest = slices.Min(t.amounts) / total
	for i, count := range t.amounts {
		t.amounts[i] = (count - discount) / total
	}
}
