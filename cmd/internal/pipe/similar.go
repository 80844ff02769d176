package pipe

import (
	"context"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/rank"
)

// match takes the left texts and then the right ones. Its data is the number of the left.
func match(c *Call) (any, error) {
	var config rank.MatchConfig
	if err := c.decodeOptions(&config, &config.Threads); err != nil {
		return nil, err
	}
	var left int
	texts, err := c.Read(&left)
	if err != nil {
		return nil, err
	}
	return rank.Match(context.Background(), texts[:left], texts[left:], config)
}

func dedupe(c *Call) (any, error) {
	var config rank.DedupeConfig
	if err := c.decodeOptions(&config, &config.Threads); err != nil {
		return nil, err
	}
	texts, err := c.AllTexts()
	if err != nil {
		return nil, err
	}
	return rank.Dedupe(context.Background(), texts, config)
}

// contrast gives the keywords of groups. Its data is the groups of each text.
func contrast(c *Call) (any, error) {
	var config rank.ContrastConfig
	if err := c.decodeOptions(&config, &config.Threads); err != nil {
		return nil, err
	}
	var groups [][]string
	texts, err := c.Read(&groups)
	if err != nil {
		return nil, err
	}
	return rank.Contrast(context.Background(), c.Model.Vectorizer, func(yield func(rank.Member, error) bool) {
		for i, text := range texts {
			if !yield(rank.Member{Text: text, Groups: groups[i]}, nil) {
				return
			}
		}
	}, config)
}

// pick takes the texts to choose from, and then the labelled ones. Its data is the number of the first.
func pick(c *Call) (any, error) {
	config := classify.PickConfig{Model: c.Model.Classifier}
	var options struct {
		N int `json:"n"`
	}
	if err := c.decodeOptions(&options, &config.Threads); err != nil {
		return nil, err
	}
	var unlabelled int
	texts, err := c.Read(&unlabelled)
	if err != nil {
		return nil, err
	}
	config.Labelled = texts[unlabelled:]
	return classify.Pick(context.Background(), texts[:unlabelled], options.N, config)
}
