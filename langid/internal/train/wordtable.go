package train

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
)

// candidate is a word that may get a place in the table.
type candidate struct {
	hash             uint64
	row              []byte
	frequency, worth float32
	script           uint8
	// These are set once it has a place.
	slot   uint8 // in its bucket
	sketch sketch
}

// scoreWords returns every word of every script.
func scoreWords(ctx context.Context, m *model.Model, scripts []*script, threads int) ([]candidate, error) {
	const chunk = 4096
	count := 0
	for _, s := range scripts {
		count += s.lexicon.size()
	}
	all := make([]candidate, 0, count)
	for number, s := range scripts {
		size := s.lexicon.size()
		all = all[:len(all)+size]
		candidates := all[len(all)-size:]
		err := parallel.For(ctx, threads, (size+chunk-1)/chunk, func(_, part int) error {
			scorer := newWordScorer(m, s)
			rows := make([]byte, 0, chunk*len(scorer.row))
			for i := part * chunk; i < min((part+1)*chunk, size); i++ {
				entry := s.lexicon.entry(i)
				row, frequency, worth := scorer.score(entry)
				rows = append(rows, row...)
				candidates[i] = candidate{
					hash: entry[0].hash, row: rows[len(rows)-len(row):], script: uint8(number),
					frequency: float32(frequency), worth: float32(worth),
				}
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// rowShare is the part of the words' budget that goes to their rows.
const rowShare = 0.43

// buildWords fills each script's Words and WordRows with the words that are
// worth most, in at most budget bytes.
func buildWords(m *model.Model, scripts []*script, candidates []candidate, budget int) {
	// Sorting keys moves far fewer bytes than sorting candidates would.
	byWorth := make([]uint64, len(candidates))
	for i, c := range candidates {
		byWorth[i] = uint64(^math.Float32bits(c.worth))<<32 | uint64(i)
	}
	slices.Sort(byWorth)

	// At a third full, a table has room for all but one word in two thousand.
	const slotsPerWord, slotSize = 3, kernel.BucketSize / kernel.Slots
	roundingSlots := len(scripts) * model.BucketMultiple * kernel.Slots
	slots := max(0, min(slotsPerWord*len(candidates), int(float64(budget)*(1-rowShare))/slotSize-roundingSlots))
	deserving, claims := byWorth[:min(slots, len(byWorth))], make([]float64, len(scripts))
	for _, key := range deserving {
		claims[candidates[uint32(key)].script] += float64(slots) / float64(len(deserving))
	}
	for i, s := range scripts {
		s.Words = make([]byte, bucketsFor(claims[i])*kernel.BucketSize)
		budget -= len(s.Words)
	}

	listed := make([][]*candidate, len(scripts))
	for _, key := range byWorth {
		c := &candidates[uint32(key)]
		table := scripts[c.script].Words
		if i, ok := model.Insert(table, c.bucket(table), model.Slot{Fingerprint: uint16(c.hash), Value: 1}); ok {
			s := scripts[c.script]
			c.slot, c.sketch = uint8(i), s.sketchOf(c.row[:s.Background()], m.MaxCost)
			listed[c.script] = append(listed[c.script], c)
		}
	}
	for i, clusters := range clusterWords(scripts, listed, budget) {
		scripts[i].setWordRows(clusters, m.MaxCost)
	}
}

func (c *candidate) bucket(table []byte) int { return kernel.Bucket(c.hash, model.Buckets(table)) }

func (s *script) setWordRows(clusters []cluster, maxCost uint8) {
	slices.SortStableFunc(clusters, func(a, b cluster) int { return cmp.Compare(b.meanFrequency, a.meanFrequency) })
	s.WordRows = make([]byte, s.Width(), (len(clusters)+1)*s.Width())
	// These are shares of the commonest language's text.
	const grammarShare, commonShare = 2e-3, 1e-4
	importance := 0.0
	for _, c := range s.columns {
		importance = max(importance, Importance(c.prior))
	}
	for i, cl := range clusters {
		if cl.meanFrequency >= grammarShare*importance {
			s.LastGrammarRow = uint16(i + 1)
		}
		if cl.meanFrequency >= commonShare*importance {
			s.LastCommonRow = uint16(i + 1)
		}
		s.WordRows = append(s.WordRows, cl.row(s.Width(), maxCost)...)
		for _, c := range cl.members {
			model.SetValue(s.Words, c.bucket(s.Words), int(c.slot), uint16(i+1))
		}
	}
}
