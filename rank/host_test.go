package rank_test

import (
	"context"
	"io"
	"iter"
	"runtime"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

type corpus = iter.Seq2[string, error]

// readers are the calls that take a corpus, on several threads.
var readers = map[string]func(corpus) error{
	"Fit": func(texts corpus) error {
		_, err := tfidf.Fit(context.Background(), texts, tfidf.Config{Threads: 3})
		return err
	},
	"FitTransform": func(texts corpus) error {
		_, _, err := tfidf.FitTransform(context.Background(), texts, tfidf.Config{Threads: 3})
		return err
	},
	"Count": func(texts corpus) error {
		return tfidf.Count(context.Background(), io.Discard, texts, tfidf.Config{Threads: 3})
	},
	"NewCollection": func(texts corpus) error {
		_, err := rank.NewCollection(context.Background(), func(yield func(rank.Document, error) bool) {
			texts(func(text string, err error) bool { return yield(rank.Document{Text: text}, err) })
		}, rank.CollectionConfig{Threads: 3})
		return err
	},
}

// manyBatches calls last after enough text to keep every thread busy.
func manyBatches(last func()) corpus {
	text := strings.Repeat("the sun shines ", 5000)
	return func(yield func(string, error) bool) {
		for range 20 {
			if !yield(text, nil) {
				return
			}
		}
		last()
	}
}

func readAll() error {
	for _, read := range readers {
		if err := read(manyBatches(func() {})); err != nil {
			return err
		}
	}
	return nil
}

// Go sets package-level variables on a locked thread.
var errAtStart = readAll()

func TestALockedThreadCanReadACorpus(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	if err := readAll(); err != nil || errAtStart != nil {
		t.Error(err, errAtStart)
	}
}

func TestAPanicInTheCorpusReachesTheCaller(t *testing.T) {
	for name, read := range readers {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if value := recover(); value != "from the corpus" {
					t.Errorf("recovered %v", value)
				}
			}()
			t.Error("returned", read(manyBatches(func() { panic("from the corpus") })))
		})
	}
}
