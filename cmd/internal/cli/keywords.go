package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/text/unicode/norm"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

var keywordWeighting = tfidf.Weighting{TF: tfidf.SublinearTF, IDF: tfidf.BM25IDF}

type keywordsCommand struct {
	*vectorizerFlags
	request engine.Keywords
	format  string
	by      string
}

func newKeywordsCommand() *cobra.Command {
	c := &keywordsCommand{request: engine.Keywords{Top: engine.DefaultTop}, format: "text"}
	cmd := &cobra.Command{
		Use:   "keywords [FILE...]",
		Short: "Print the most telling terms of each document",
		Long: `Print each document's id or number, then its most telling terms as it writes them.

Without a preset, weights are --tf sublinear --idf bm25, which brings words that are
in most documents near to zero in any language.`,
		Example: `  gramsift keywords news.jsonl --top 5
  gramsift keywords articles/ --stop-words en --stem en --ngrams 1-2 --format jsonl
  gramsift keywords news.jsonl --phrases
  gramsift keywords reviews.csv --by label`,
		RunE: c.run,
	}
	cmd.Flags().Var((*positive)(&c.request.Top), "top", "keywords for each document")
	cmd.Flags().BoolVar(&c.request.Phrases, "phrases", false, "give whole phrases, such as \"solar panels\" and \"Wi-Fi\"")
	cmd.Flags().StringVar(&c.by, "by", "", "print a line for each value of `COLUMN`, with what sets its documents apart from the rest")
	addChoiceFlag(cmd, &c.format, "format", "format of the results", "text", "jsonl")
	c.vectorizerFlags = addVectorizerFlags(cmd, records.LabelsIgnored)
	return cmd
}

func (c *keywordsCommand) run(cmd *cobra.Command, args []string) error {
	v, config, err := c.resolve(cmd, c.base(keywordWeighting))
	if err != nil {
		return err
	}
	c.in.Reread, c.in.noProgress = v == nil, isTerminal(os.Stdout)
	corpus, err := c.in.open(cmd, args)
	if err != nil {
		return err
	}
	defer corpus.Close()
	ctx := cmd.Context()
	if v == nil {
		if v, _, err = fitVectorizer(cmd, textsOf(corpus.Records(ctx), nil), config, 0); err != nil {
			return err
		}
		if v.Documents() == 1 && !c.request.Phrases && c.by == "" {
			warnf(cmd, "with one document to compare, its commonest words win; give more documents, --model, or --stop-words")
		}
	}
	job, err := prepare(&engine.Model{Vectorizer: v}, &c.request)
	if err != nil {
		return err
	}
	if cmd.Flags().Changed("by") {
		return c.contrast(cmd, corpus, v)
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
	return parallel.Map(ctx, c.threads, corpus.Groups(ctx, 0), newWorker, printTo(cmd))
}

// contrast prints the keywords of each group of documents.
func (c *keywordsCommand) contrast(cmd *cobra.Command, corpus *records.Corpus, v *tfidf.Vectorizer) error {
	corpus.KeepColumns()
	picker := columnPicker{flag: "by", wanted: []string{c.by}}
	groups, err := rank.Contrast(cmd.Context(), v, func(yield func(rank.Member, error) bool) {
		for record, err := range corpus.Records(cmd.Context()) {
			if !yield(rank.Member{Text: record.Text, Groups: groupsIn(picker.pick(record))}, err) {
				return
			}
		}
		if err := picker.check(); err != nil {
			yield(rank.Member{}, err)
		}
	}, rank.ContrastConfig{Top: c.request.Top, Phrases: c.request.Phrases, Threads: c.threads})
	if err != nil {
		return err
	}
	if len(groups) < 2 {
		return fmt.Errorf("the column %q has %s, so there is nothing to tell apart; give --by another", c.by, plural(len(groups), "value"))
	}
	var names []string
	for _, group := range groups {
		names = append(names, group.Name)
	}
	if alike := records.LookAlikes(slices.Values(names)); len(alike) > 0 {
		warnf(cmd, "some values of %q differ only by case or spacing, and are kept apart: %q, %q; spell them alike if they are one", c.by, alike[0][0], alike[0][1])
	}
	return (&tableFlags{format: c.format}).print(cmd, func(line func(*result.Result)) {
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

// appendResultLine appends fields as text or jsonl, and empties them.
func appendResultLine(lines []byte, fields *result.Result, format string) []byte {
	defer fields.Reset()
	if format == "jsonl" {
		return append(fields.AppendJSON(lines), '\n')
	}
	return append(fields.AppendText(lines), '\n')
}

func printTo(cmd *cobra.Command) func([]byte) error {
	return func(lines []byte) error {
		_, err := cmd.OutOrStdout().Write(lines)
		return err
	}
}
