package rank_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

func TestAnyNumberOfThreadsWorks(t *testing.T) {
	texts := []string{"the red kettle", "the red kettles", "a blue teapot", "a blue tea pot"}
	v, err := tfidf.Fit(t.Context(), tfidf.Texts(texts), tfidf.Config{})
	must(t, err)
	members := func(yield func(rank.Member, error) bool) {
		for _, text := range texts {
			if !yield(rank.Member{Text: text, Groups: []string{text[:1]}}, nil) {
				return
			}
		}
	}
	run := func(threads int) []any {
		copies, err := rank.Dedupe(t.Context(), texts, rank.DedupeConfig{Threads: threads})
		must(t, err)
		pairs, err := rank.Match(t.Context(), texts[:2], texts[1:], rank.MatchConfig{Threads: threads})
		must(t, err)
		groups, err := rank.Contrast(t.Context(), v, members, rank.ContrastConfig{Threads: threads})
		must(t, err)
		keywords, err := rank.FindKeywords(t.Context(), texts, rank.KeywordConfig{Threads: threads})
		must(t, err)
		fitted := collect(t, rank.CollectionConfig{Threads: threads}, randomDocuments(1, 9)...)
		given := collect(t, rank.CollectionConfig{Vectorizer: v, Threads: threads}, randomDocuments(1, 9)...)
		updated, err := fitted.Update(t.Context(), rank.Documents(randomDocuments(2, 12)), rank.UpdateConfig{Threads: threads})
		must(t, err)
		return []any{copies, pairs, groups, keywords, saved(t, fitted), saved(t, given), saved(t, updated)}
	}
	if !reflect.DeepEqual(run(math.MaxInt), run(1)) {
		t.Error("the results differ from those of one thread")
	}
}
