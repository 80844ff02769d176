package cli

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/rank"
)

type searchCommand struct {
	indexFlags
	request engine.Search
	queries queryFlags
	index   string
	out     tableFlags

	collection *rank.Collection
	table      hitTable
	marks      bool // the matches are shown in bold
}

func newSearchCommand() command {
	return command{
		use:   "search [FILE...] --query TEXT",
		short: "Find the documents that best match a query or another document",
		long: `Print the documents that best match a query: id or number, score, and opening words.
With --queries, each line starts with the query's id or number.

In any language, near words count too, for less: other endings and accents, compounds,
slips and unfinished words. Under a flag such as --stem, only the terms that it gives do.`,
		example: `  gramsift search news.jsonl --query "solar panels" --top 5
  gramsift search --index news.index --query "solar panels" --where label=energy --excerpt
  gramsift search news.jsonl --like 17 --scoring cosine
  gramsift search faq.csv --queries questions.txt --top 1 -o answers.csv`,
		everyday: `query queries like index top offset min-score where excerpt output format text-column field-weight id-column
			stem stop-words strip-html strip-accents scoring input-format encoding lenient`,
		action: &searchCommand{indexFlags: indexFlags{columns: columnPicker{flag: "where"}}},
	}
}

func (c *searchCommand) Declare(t *option.Table) {
	c.queries.declare(t)
	t.Add("index", option.Input(&c.index), "search the `FILE` that gramsift index wrote, instead of reading documents")
	c.request.Declare(t)
	c.out.declare(t, "the results, with the documents' own columns,")
	c.declare(t)
}

func (c *searchCommand) run(inv *invocation) (err error) {
	if err := cmp.Or(c.queries.check(inv), c.check(inv), c.out.check(inv)); err != nil {
		return err
	}
	where := c.request.Where
	queries, closeQueries, err := c.queries.open(inv, c.in.Options, c.index != "")
	if err != nil {
		return err
	}
	defer closeQueries()
	if c.out.path != "" {
		format, _ := records.OutputFormat(c.out.path) // It was checked.
		c.table = hitTable{columns: records.NewColumnSet(format), withQuery: c.queries.file != "", withExcerpt: c.request.Excerpt}
		c.allColumns, c.note = true, c.table.note
	}
	if c.index == "" {
		c.columns.optional = slices.Sorted(maps.Keys(where))
		c.job.RepeatIDs = true
		c.collection, err = c.build(inv)
	} else {
		var done func()
		c.collection, done, err = openIndex(c.index)
		if err == nil {
			defer done()
		}
	}
	if err != nil {
		return err
	}
	if c.request.Where, err = c.findColumns(where); err != nil {
		return err
	}
	c.request.Like = inv.given("like")
	c.marks = c.out.path == "" && c.out.format == "text" && showsBold(os.Stdout)
	c.request.Matches = c.marks || c.out.path == "" && c.out.format == "jsonl"
	c.request = *c.request.For(c.collection)
	if _, err := (&engine.Model{Index: c.collection}).Prepare(&c.request); err != nil {
		return c.blameIndex(err)
	}
	return c.answer(inv, queries)
}

func (c *searchCommand) check(inv *invocation) error {
	switch args := inv.args; {
	case c.index != "" && len(args) > 0:
		return usagef("%s would not be read, since --index holds the documents; add it with gramsift index --update", args[0])
	case c.index != "":
		return c.job.RefuseBesideIndex("index")
	case c.queries.file == "-" && (len(args) == 0 || slices.Contains(args, "-")):
		return usagef("standard input cannot hold both the documents and the queries; name a file for one")
	case len(args) == 1 && strings.HasSuffix(args[0], ".index"):
		if _, done, err := openIndex(args[0]); err == nil {
			done()
			return usagef("%s is an index; give it as --index %[1]s", args[0])
		}
	}
	return nil
}

// findColumns spells the columns of where as the documents do.
func (c *searchCommand) findColumns(where map[string][]string) (map[string][]string, error) {
	names, spelt := slices.Concat(c.collection.Info().Columns, []string{"id"}), map[string][]string{}
	for _, given := range slices.Sorted(maps.Keys(where)) {
		at := records.FindColumn(names, given)
		switch {
		case at >= 0:
			spelt[names[at]] = append(spelt[names[at]], where[given]...)
		case c.index == "":
			return nil, usagef("there is no column %q; give --where one of %q", given, c.columns.names)
		default:
			return nil, usagef("%s has no column %q; give --where one of %q, or index the documents again with --column", c.index, given, names)
		}
	}
	return spelt, nil
}

func (c *searchCommand) blameIndex(err error) error {
	if errors.Is(err, fault.ErrDamaged) || errors.Is(err, fault.ErrTruncated) {
		return fmt.Errorf("%s: %w", c.index, err)
	}
	return err
}

// answered is the documents that one query found.
type answered struct {
	query string
	hits  []rank.Result
}

func (c *searchCommand) searchAll(name string, queries []records.Record) ([]answered, error) {
	answers := make([]answered, len(queries))
	for i, query := range queries {
		hits, err := c.collection.Search(c.request.Query(query.Text))
		if err != nil { // The options were checked, so the fault is in the documents.
			return nil, inData(cmp.Or(c.index, name), err)
		}
		answers[i] = answered{query.Name(), hits}
	}
	return answers, nil
}

func (c *searchCommand) answer(inv *invocation, queries iter.Seq2[[]records.Record, error]) error {
	if c.out.path != "" {
		if err := c.table.create(inv, c.out, c.collection.Info()); err != nil {
			return err
		}
	}
	found := false
	search := func(queries []records.Record) ([]answered, error) { return c.searchAll(inv.inputName(), queries) }
	newWorker := func() func([]records.Record) ([]answered, error) { return search }
	err := parallel.Map(inv.ctx, c.job.Threads, queries, newWorker, func(answers []answered) error {
		found = found || slices.ContainsFunc(answers, func(a answered) bool { return len(a.hits) > 0 })
		if c.out.path != "" {
			return c.table.write(answers)
		}
		return inv.print(c.appendLines(nil, answers))
	})
	switch {
	case err != nil || found:
	case c.request.Offset > 0:
		inv.printf("No more documents match.")
	default:
		inv.printf("No document matches.")
	}
	return err
}

func (c *searchCommand) appendLines(lines []byte, answers []answered) []byte {
	fields := new(result.Result)
	for _, answer := range answers {
		for _, hit := range answer.hits {
			if c.queries.file != "" {
				fields.String("query", answer.query)
			}
			c.request.AddHit(fields, hit)
			lines = appendResultLine(lines, fields, c.out.format)
			if c.marks {
				line, marks := c.request.Line(hit)
				lines = embolden(lines, line, marks)
			}
		}
	}
	return lines
}
