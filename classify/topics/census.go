package topics

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

// census keeps what is needed to describe the topics, as their texts go by.
type census struct {
	centres  [][]float32
	analysis analysis.Config
	groups   []group // by centre
	of       []int
}

type group struct {
	centre, size int
	typical      shortlist
	sample       shortlist // to find phrases in
}

// shortlist holds the texts with the lowest keys. Copies have one key, and so count once.
type shortlist []keyed

type keyed struct {
	key  float64
	text Text
}

func (s *shortlist) offer(most int, key float64, text Text) {
	at, isCopy := slices.BinarySearchFunc(*s, key, func(k keyed, key float64) int { return cmp.Compare(k.key, key) })
	if at < most && !isCopy {
		text.Text = strings.Clone(text.Text) // It may be a part of something large.
		*s = slices.Insert((*s)[:min(len(*s), most-1)], at, keyed{key, text})
	}
}

func newCensus(centres [][]float32, words analysis.Config) *census {
	c := &census{centres: centres, analysis: words, groups: make([]group, len(centres))}
	for centre := range c.groups {
		c.groups[centre].centre = centre
	}
	return c
}

func (c *census) add(p placed) {
	const typicalTexts, sampleOfAll, leastSample = 3, 6000, 50
	row := len(c.of)
	c.of = append(c.of, p.centre)
	if p.centre == None {
		return
	}
	g := &c.groups[p.centre]
	g.size++
	g.typical.offer(typicalTexts, float64(-p.cosine), Text{row, p.text})
	g.sample.offer(max(sampleOfAll/len(c.groups), leastSample), float64(p.hash), Text{row, c.opening(p.text)})
}

const openingSize = 1000 // bytes

// opening is as much of a text as its topic's phrases are taken from.
func (c *census) opening(text string) string {
	size := openingSize
	if c.analysis.StripHTML { // The first words may come late.
		size = 50_000
	}
	if len(text) <= size {
		return text
	}
	if end := strings.LastIndexFunc(text[:size], unicode.IsSpace); end > size/2 {
		size = end
	}
	return strings.ToValidUTF8(text[:size], " ")
}

// result numbers the groups that have texts by their size, and describes them.
func (c *census) result(ctx context.Context, threads int) (*Result, error) {
	groups := slices.DeleteFunc(c.groups, func(g group) bool { return g.size == 0 })
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(b.size, a.size) })
	r, places := &Result{Topics: make([]Topic, len(groups)), Of: c.of}, make([]int, len(c.centres))
	for place, g := range groups {
		topic := &r.Topics[place]
		topic.Size, places[g.centre] = g.size, place
		for _, k := range g.typical {
			topic.Typical = append(topic.Typical, k.text)
		}
		for _, other := range groups {
			topic.Likeness = append(topic.Likeness, cosine(c.centres[g.centre], c.centres[other.centre]))
		}
	}
	for row, centre := range r.Of {
		if centre != None {
			r.Of[row] = places[centre]
		}
	}
	return r, c.findPhrases(ctx, groups, r.Topics, threads)
}

// cosine is that of two vectors of length 1.
func cosine(a, b []float32) (sum float64) {
	for j := range a {
		sum += float64(a[j]) * float64(b[j])
	}
	return min(max(sum, -1), 1)
}

func (c *census) findPhrases(ctx context.Context, groups []group, topics []Topic, threads int) error {
	const phrasesOfTopic, bytesOfAll, leastBytes = 8, 1_200_000, 20_000
	var texts []string
	var names [][]string
	for place, g := range groups {
		room := max(bytesOfAll/len(groups), leastBytes)
		for _, k := range g.sample {
			if room < 0 {
				break
			}
			room -= min(len(k.text.Text), openingSize)
			texts, names = append(texts, k.text.Text), append(names, []string{strconv.Itoa(place)})
		}
	}
	v, err := tfidf.Fit(ctx, tfidf.Texts(texts), tfidf.Config{Analysis: c.analysis, Weighting: rank.KeywordWeighting(), Threads: threads})
	if err != nil {
		return err
	}
	contrasts, err := rank.Contrast(ctx, v, func(yield func(rank.Member, error) bool) {
		for i, text := range texts {
			if !yield(rank.Member{Text: text, Groups: names[i]}, nil) {
				return
			}
		}
	}, rank.ContrastConfig{Top: phrasesOfTopic, Phrases: true, Threads: threads})
	for _, contrast := range contrasts {
		place, _ := strconv.Atoi(contrast.Name)
		for _, keyword := range contrast.Keywords {
			topics[place].Phrases = append(topics[place].Phrases, strings.Join(strings.Fields(keyword.Text), " "))
		}
	}
	return err
}
