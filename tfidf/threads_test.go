package tfidf_test

import (
	"bytes"
	"math"
	"reflect"
	"testing"

	"github.com/gramsift/gramsift/tfidf"
)

func TestAnyNumberOfThreadsWorks(t *testing.T) {
	texts := tfidf.Texts(awkwardTexts(50))
	run := func(threads int) []any {
		config := tfidf.Config{Threads: threads}
		fitted, err := tfidf.Fit(t.Context(), texts, config)
		must(t, err)
		_, vectors, err := tfidf.FitTransform(t.Context(), texts, config)
		must(t, err)
		transformed, err := fitted.TransformAll(t.Context(), texts, threads)
		must(t, err)
		var counts bytes.Buffer
		must(t, tfidf.Count(t.Context(), &counts, texts, config))
		return []any{saved(t, fitted), vectors, transformed, counts.Bytes()}
	}
	if !reflect.DeepEqual(run(math.MaxInt), run(1)) {
		t.Error("the results differ from those of one thread")
	}
}
