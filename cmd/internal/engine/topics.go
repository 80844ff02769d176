package engine

import (
	"context"
	"iter"

	"github.com/gramsift/gramsift/classify/topics"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/tfidf"
)

// Topics sorts texts into groups on like subjects. It must be declared before it is used.
type Topics struct {
	count, threads int
	features
}

// Declare implements [Settings].
func (t *Topics) Declare(table *option.Table) {
	count := table.Add("count", option.Count(&t.count), "how many topics to find (default the cube root of the number of texts, up to 20)")
	count.Short, count.Key = "n", "n"
	DeclareThreads(table, &t.threads)
	t.table = table
	t.section(TermOptions, t.declareWords)
}

// Run ranges over texts twice, once the options are known to be right.
func (t *Topics) Run(ctx context.Context, host Host, texts iter.Seq2[string, error]) (*topics.Result, error) {
	terms, err := t.apply(host, tfidf.Config{})
	if err != nil {
		return nil, err
	}
	config := topics.Config{Count: t.count, Analysis: terms.Analysis, Threads: t.threads}
	defer showShare(host, "Finding topics", &config.Progress)()
	found, err := topics.Find(ctx, texts, config)
	if err != nil {
		return nil, err
	}
	if n := len(found.Topics); n < t.count {
		warnf(host, FewTexts, "found only %s, not the %d of %s, as the texts are too few or too alike", Plural(n, "topic"), t.count, fault.Option("count"))
	}
	if n := WithoutTopic(found); n > 0 {
		warnf(host, BlankTexts, "texts with no topic: %d of %d; they are blank, or share next to no word with the others", n, len(found.Of))
	}
	return found, nil
}

// WithoutTopic returns how many texts got none.
func WithoutTopic(found *topics.Result) int {
	n := len(found.Of)
	for _, topic := range found.Topics {
		n -= topic.Size
	}
	return n
}
