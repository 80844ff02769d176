// Package topics sorts texts that have no labels into groups on like subjects, and says
// what each is about. It learns the meanings of words from the texts themselves, so it
// works in any language. No result depends on the number of threads.
package topics

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify/internal/pile"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/parallel"
)

// Config says how to find topics. The zero Config needs no tuning.
type Config struct {
	// Count is the number of topics, at most 1,000. If zero, it is the cube root of the
	// number of distinct texts, from 2 to 20. There are fewer if the texts are too few or too alike.
	Count int
	// Analysis says how to find words. It must ask for no n-grams.
	Analysis analysis.Config
	// Threads is the number of cores to use, all if zero.
	Threads int
	// Progress, if not nil, is told the share of the work that is done, once the
	// texts have been read for the first time. Calls do not overlap.
	Progress func(share float64)
}

// Result is the topics of some texts.
type Result struct {
	// Topics are in order of size, the largest first.
	Topics []Topic
	// Of has each text's place in Topics, or None.
	Of []int
}

// None is the topic of a text that is blank, or has only very rare words.
const None = -1

// Topic is a group of texts.
type Topic struct {
	// Size is how many it has.
	Size int
	// Phrases set it apart from the others, the most telling first. See rank.Contrast.
	Phrases []string
	// Typical are up to three of its texts, the nearest to its centre first.
	Typical []Text
	// Likeness has, for each of the Topics, the cosine of its centre with this one's.
	Likeness []float64
}

// Text is one of the texts, and its place among them, from 0.
type Text struct {
	Row  int
	Text string
}

// ErrNoTopics is for texts that give nothing to compare them by.
var ErrNoTopics = errors.New("there are no topics to find")

// Validate returns the error that Find would give for a wrong option, without texts.
func (c Config) Validate() error {
	const mostTopics = 1000
	const count, threads, terms fault.Option = "count", "threads", "analysis"
	switch {
	case c.Count < 0 || c.Count == 1 || c.Count > mostTopics:
		return fault.BadOption(count, "%s must be from 2 to %d", count, mostTopics)
	case c.Threads < 0:
		return fault.BadOption(threads, "%s cannot be negative", threads)
	case c.Analysis.Words != analysis.Range{} || c.Analysis.Chars != analysis.Range{}:
		return fault.BadOption(terms, "topics are found from single words; leave out the n-grams")
	}
	_, err := analysis.New(c.Analysis)
	return err
}

// Find gives each text a topic. It ranges over texts twice: to learn from a sample of up
// to 50,000, and to place them all. It holds only that sample, and a number for each text.
func Find(ctx context.Context, texts iter.Seq2[string, error], config Config) (*Result, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	analyzer, err := analysis.New(config.Analysis)
	if err != nil {
		return nil, err
	}
	sample, err := pile.Read(ctx, lex.Of(analyzer), texts, config.Threads)
	if err != nil {
		return nil, err
	}
	switch {
	case len(sample.Texts) == 0:
		return nil, fmt.Errorf("%w, as there is no text with a word in it; check that these are the texts", ErrNoTopics)
	case sample.Words.Len() == 0:
		return nil, fmt.Errorf("%w, as no two different texts have a word in common; give more texts", ErrNoTopics)
	}
	config.tell(0.1)
	s, points, err := newSpace(ctx, sample, config.Threads)
	if err != nil {
		return nil, err
	}
	config.tell(0.4)
	centres, err := findCentres(ctx, points, cmp.Or(config.Count, defaultCount(len(points))), config.Threads)
	if err != nil {
		return nil, err
	}
	config.tell(0.6)
	c := newCensus(centres, config.Analysis)
	if err := config.place(ctx, s, texts, c); err != nil {
		return nil, err
	}
	if len(c.of) != sample.Offered {
		return nil, fmt.Errorf("there were %d texts, and then %d; they must be the same both times that they are read", sample.Offered, len(c.of))
	}
	defer config.tell(1)
	return c.result(ctx, config.Threads)
}

// defaultCount gives no more topics than fit a screen.
func defaultCount(texts int) int {
	const fewest, most = 2, 20
	return min(max(int(math.Round(math.Cbrt(float64(texts)))), fewest), most)
}

func (c Config) tell(share float64) {
	if c.Progress != nil {
		c.Progress(share)
	}
}

// placed is a text with its nearest centre, or None.
type placed struct {
	text   string
	hash   uint64 // of its words
	centre int
	cosine float32
}

// place shows every text to the census.
func (c Config) place(ctx context.Context, s *space, texts iter.Seq2[string, error], into *census) error {
	newWorker := func() func([]string) ([]placed, error) {
		locator, finder, point := s.newLocator(), newFinder(into.centres), make([]float32, pile.Dimensions)
		return func(batch []string) ([]placed, error) {
			all := make([]placed, len(batch))
			for i, text := range batch {
				all[i] = placed{text: text, centre: None}
				if locator.locate(point, text) {
					all[i].centre, all[i].cosine = finder.nearest(point)
					all[i].hash = locator.reader.Hash()
				}
			}
			return all, nil
		}
	}
	return parallel.Map(ctx, c.Threads, pile.Batches(texts), newWorker, func(all []placed) error {
		for _, p := range all {
			into.add(p)
		}
		c.tell(0.6 + 0.3*min(float64(len(into.of))/float64(s.pile.Offered), 1))
		return nil
	})
}
