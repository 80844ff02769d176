package cli

import (
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/engine"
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
	where   []string
	index   string
	out     tableFlags

	collection *rank.Collection
	table      hitTable
}

func newSearchCommand() *cobra.Command {
	c := &searchCommand{request: engine.Search{Top: engine.DefaultTop}, indexFlags: indexFlags{columns: columnPicker{flag: "where"}}}
	cmd := &cobra.Command{
		Use:   "search [FILE...] --query TEXT",
		Short: "Find the documents that best match a query or another document",
		Long: `Print the documents that best match a query: id or number, score, and opening words.
With --queries, each line starts with the query's id or number.`,
		Example: `  gramsift search news.jsonl --query "solar panels" --top 5
  gramsift search --index news.index --query "solar panels" --where label=energy --excerpt
  gramsift search news.jsonl --like 17 --scoring cosine
  gramsift search faq.csv --queries questions.txt --stem en --top 1 -o answers.csv`,
		RunE: c.run,
	}
	flags := cmd.Flags()
	c.queries.add(cmd)
	flags.StringVar(&c.index, "index", "", "search the `FILE` that gramsift index wrote, instead of reading documents")
	flags.Var((*positive)(&c.request.Top), "top", "documents for each query")
	flags.Float64Var(&c.request.MinScore, "min-score", 0, "leave out documents that score below this `NUMBER`")
	flags.StringArrayVar(&c.where, "where", nil, "keep documents with this `COLUMN=VALUE`; repeat for other columns, or for other values of one")
	flags.BoolVar(&c.request.Excerpt, "excerpt", false, "show the words around the query's, instead of the opening")
	c.out.add(cmd, "the results, with the documents' own columns,")
	c.add(cmd)
	return cmd
}

func (c *searchCommand) run(cmd *cobra.Command, args []string) (err error) {
	where, err := parseWhere(c.where)
	if err != nil {
		return err
	}
	if err := c.check(cmd, args); err != nil {
		return err
	}
	queries, closeQueries, err := c.queries.open(cmd, c.in.Options, c.index != "")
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
		c.collection, err = c.build(cmd, args, true)
	} else {
		var done func()
		if c.collection, done, err = openIndex(c.index); err == nil {
			defer done()
		}
	}
	if err != nil {
		return err
	}
	if c.request.Where, err = c.findColumns(where); err != nil {
		return err
	}
	c.request.Like = cmd.Flags().Changed("like")
	if _, err := prepare(&engine.Model{Index: c.collection}, &c.request); err != nil {
		return c.blameIndex(err)
	}
	return c.answer(cmd, queries)
}

func (c *searchCommand) check(cmd *cobra.Command, args []string) error {
	switch {
	case c.index != "" && len(args) > 0:
		return usagef("%s would not be read, since --index holds the documents; add it with gramsift index --update", args[0])
	case c.index != "":
		if err := c.refuseSettings(cmd, "index"); err != nil {
			return err
		}
	case c.queries.file == "-" && (len(args) == 0 || slices.Contains(args, "-")):
		return usagef("standard input cannot hold both the documents and the queries; name a file for one")
	case len(args) == 1 && strings.HasSuffix(args[0], ".index"):
		if _, done, err := openIndex(args[0]); err == nil {
			done()
			return usagef("%s is an index; give it as --index %[1]s", args[0])
		}
	}
	return c.out.check(cmd, append(c.reads(args), c.index, c.queries.file)...)
}

func parseWhere(conditions []string) (map[string][]string, error) {
	where := map[string][]string{}
	for _, condition := range conditions {
		column, value, ok := strings.Cut(condition, "=")
		if !ok || column == "" || strings.ContainsAny(column[len(column)-1:], "!<>") {
			return nil, usagef("invalid argument %q for --where: give COLUMN=VALUE, which keeps the documents with exactly that value", condition)
		}
		where[column] = append(where[column], value)
	}
	return where, nil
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

func (c *searchCommand) searchAll(queries []records.Record) ([]answered, error) {
	answers := make([]answered, len(queries))
	for i, query := range queries {
		hits, err := c.collection.Search(c.request.Query(query.Text))
		if err != nil {
			return nil, c.blameIndex(err)
		}
		answers[i] = answered{query.Name(), hits}
	}
	return answers, nil
}

func (c *searchCommand) answer(cmd *cobra.Command, queries iter.Seq2[[]records.Record, error]) error {
	defer c.table.discard()
	if c.out.path != "" {
		if err := c.table.create(c.out, c.collection.Info()); err != nil {
			return err
		}
	}
	found := false
	newWorker := func() func([]records.Record) ([]answered, error) { return c.searchAll }
	err := parallel.Map(cmd.Context(), c.threads, queries, newWorker, func(answers []answered) error {
		found = found || slices.ContainsFunc(answers, func(a answered) bool { return len(a.hits) > 0 })
		if c.out.path != "" {
			return c.table.write(answers)
		}
		return printTo(cmd)(c.appendLines(nil, answers))
	})
	if err == nil && c.out.path != "" {
		err = c.table.table.Commit()
	}
	if err == nil && !found {
		cmd.PrintErrln("No document matches.")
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
		}
	}
	return lines
}
