package pipe

import (
	"context"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/rank"
)

// match takes the left texts and then the right ones. Its data is the number of the left.
func match(c *Call) (any, error) {
	var job engine.Match
	if err := c.configure(&job); err != nil {
		return nil, err
	}
	var left int
	texts, err := c.Read(&left)
	if err != nil {
		return nil, err
	}
	return job.Run(context.Background(), texts[:left], texts[left:])
}

func dedupe(c *Call) (any, error) {
	var job engine.Dedupe
	if err := c.configure(&job); err != nil {
		return nil, err
	}
	texts, err := c.AllTexts()
	if err != nil {
		return nil, err
	}
	return job.Run(context.Background(), texts)
}

// contrast gives the keywords of groups. Its data is the groups of each text.
func contrast(c *Call) (any, error) {
	var job engine.Keywords
	if err := c.configure(&job, threadsOption{&c.threads}); err != nil {
		return nil, err
	}
	var groups [][]string
	texts, err := c.Read(&groups)
	if err != nil {
		return nil, err
	}
	return job.Contrast(context.Background(), c.Model.Vectorizer, func(yield func(rank.Member, error) bool) {
		for i, text := range texts {
			if !yield(rank.Member{Text: text, Groups: groups[i]}, nil) {
				return
			}
		}
	}, c.threads)
}

// pick takes the texts to choose from, and then the labelled ones. Its data is the number of the first.
func pick(c *Call) (any, error) {
	var job engine.Pick
	if err := c.configure(&job); err != nil {
		return nil, err
	}
	var unlabelled int
	texts, err := c.Read(&unlabelled)
	if err != nil {
		return nil, err
	}
	job.Model, job.Labelled = c.Model.Classifier, texts[unlabelled:]
	return job.Run(context.Background(), c, texts[:unlabelled])
}
