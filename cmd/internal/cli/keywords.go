package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

type keywordsCommand struct {
	vectorizerFlags
	request engine.Keywords
	format  string
	by      string
}

func newKeywordsCommand() command {
	return command{
		use:   "keywords [FILE...]",
		short: "Print the most telling terms of each document",
		long: `Print each document's id or number, then its most telling terms as it writes them.

Without a preset, weights are --tf sublinear --idf bm25, which brings words that are
in most documents near to zero in any language, and built-in stop words are left out.`,
		example: `  gramsift keywords news.jsonl --top 5
  gramsift keywords articles/ --stop-words en --stem en --ngrams 1-2 --format jsonl
  gramsift keywords news.jsonl --phrases
  gramsift keywords reviews.csv --by label`,
		everyday: "top phrases by format text-column id-column stop-words stem ngrams strip-html model input-format encoding lenient threads",
		action:   &keywordsCommand{format: "text"},
	}
}

func (c *keywordsCommand) Declare(t *option.Table) {
	c.request.Declare(t)
	t.Add("by", option.Text(&c.by), "print a line for each value of `COLUMN`, with what sets its documents apart from the rest")
	t.Add("format", option.Choice(&c.format, "text", "jsonl"), "format of the results")
	c.fit.Weighting = rank.KeywordWeighting()
	c.declare(t, records.LabelsIgnored)
}

func (c *keywordsCommand) run(inv *invocation) error {
	v, config, err := c.resolve(inv)
	if err != nil {
		return err
	}
	c.in.Reread, c.in.noProgress = v == nil, isTerminal(os.Stdout)
	corpus, err := c.in.open(inv, inv.args)
	if err != nil {
		return err
	}
	defer corpus.Close()
	if v == nil {
		v, _, err = engine.FitTexts(inv.ctx, inv, textsOf(corpus.Records(inv.ctx), nil), config, 0)
		if err != nil {
			return blameNoTerms(inv, err)
		}
	}
	if inv.given("by") {
		return c.contrast(inv, corpus, v)
	}
	job, err := (&engine.Model{Vectorizer: v}).Prepare(&c.request)
	if err != nil {
		return err
	}
	newWorker := func() func([]records.Record) ([]byte, error) {
		work, fields := job(), new(result.Result)
		return func(batch []records.Record) (lines []byte, _ error) {
			texts := make([]string, len(batch))
			for i, record := range batch {
				texts[i] = record.Text
			}
			answer := work(texts)
			for i, record := range batch {
				fields.String("id", record.Name())
				answer(i, fields)
				lines = appendResultLine(lines, fields, c.format)
			}
			return lines, nil
		}
	}
	return parallel.Map(inv.ctx, c.fit.Threads, corpus.Groups(inv.ctx, 0), newWorker, inv.print)
}

// contrast prints the keywords of each group of documents.
func (c *keywordsCommand) contrast(inv *invocation, corpus *records.Corpus, v *tfidf.Vectorizer) error {
	corpus.KeepColumns()
	picker := columnPicker{flag: "by", wanted: []string{c.by}}
	groups, err := c.request.Contrast(inv.ctx, v, func(yield func(rank.Member, error) bool) {
		for record, err := range corpus.Records(inv.ctx) {
			if !yield(rank.Member{Text: record.Text, Groups: groupsIn(picker.pick(record))}, err) {
				return
			}
		}
		if err := picker.check(); err != nil {
			yield(rank.Member{}, err)
		}
	}, c.fit.Threads)
	if errors.Is(err, engine.ErrOneGroup) {
		return fmt.Errorf("the column %q: %w; give --by another", c.by, err)
	} else if err != nil {
		return err
	}
	var names []string
	for _, group := range groups {
		names = append(names, group.Name)
	}
	if alike := records.LookAlikes(slices.Values(names)); len(alike) > 0 {
		inv.warnf("some values of %q differ only by case or spacing, and are kept apart: %q, %q; spell them alike if they are one", c.by, alike[0][0], alike[0][1])
	}
	return (&tableFlags{format: c.format}).print(inv, func(line func(*result.Result)) {
		fields := new(result.Result)
		for _, group := range groups {
			fields.String("id", group.Name)
			engine.AddKeywords(fields, group.Keywords)
			fields.Show(result.InJSON)
			fields.Int("documents", group.Documents)
			line(fields)
		}
	})
}

// groupsIn returns the value of a column, or the items of a list in it, composed as labels are.
func groupsIn(picked []records.Column) (groups []string) {
	if len(picked) == 0 || picked[0].Value == "" {
		return nil
	}
	var items []json.RawMessage
	if !picked[0].IsJSON || json.Unmarshal([]byte(picked[0].Value), &items) != nil {
		return []string{norm.NFC.String(picked[0].Value)}
	}
	for _, item := range items {
		name := string(item)
		_ = json.Unmarshal(item, &name) // What is no string keeps its JSON.
		groups = append(groups, norm.NFC.String(name))
	}
	return groups
}
