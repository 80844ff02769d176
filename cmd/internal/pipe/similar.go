package pipe

import (
	"cmp"
	"context"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/rank"
)

// shape says how some of a call's texts make rows: each has its fields, then what must agree.
type shape struct{ Rows, Fields, Same int }

// readTables returns the rows of each shape in the call's data.
func readTables(c *Call) (tables [][]rank.Row, _ error) {
	var shapes []shape
	cells, err := c.Read(&shapes)
	if err != nil {
		return nil, err
	}
	for _, s := range shapes {
		rows := make([]rank.Row, s.Rows)
		for i := range rows {
			rows[i] = rank.Row{Fields: cells[:s.Fields], Same: cells[s.Fields:][:s.Same]}
			cells = cells[s.Fields+s.Same:]
		}
		tables = append(tables, rows)
	}
	return tables, nil
}

// match takes the left rows and then the right ones.
func match(c *Call) (any, error) {
	var job engine.Match
	if err := c.configure(&job); err != nil {
		return nil, err
	}
	tables, err := readTables(c)
	if err != nil {
		return nil, err
	}
	return job.Run(context.Background(), tables[0], tables[1])
}

func dedupe(c *Call) (any, error) {
	var job engine.Dedupe
	if err := cmp.Or(c.configure(&job), job.Check()); err != nil {
		return nil, err
	}
	tables, err := readTables(c)
	if err != nil {
		return nil, err
	}
	placements, err := job.Group(context.Background(), tables[0])
	if err != nil {
		return nil, err
	}
	verdicts, err := job.Verdicts(tables[0], placements)
	type member struct {
		rank.Placement
		Keep bool `json:"keep"`
	}
	members := make([]member, len(verdicts))
	for i, verdict := range verdicts {
		members[i] = member{placements[i], !verdict.IsCopy}
	}
	return members, err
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
