package cli

import (
	"fmt"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/rank"
)

func (c *matchCommand) write(inv *invocation, corpus *records.Corpus) error {
	format, _ := records.OutputFormat(c.out.path) // It was checked.
	right := records.NewColumnSet(format)
	for _, record := range c.right {
		right.Note(record.Columns)
		if len(right.Names()) > records.MostColumns {
			return fmt.Errorf("%s: the records have more than %d different fields, too many for a table; leave out -o", record.Place(), records.MostColumns)
		}
	}
	sample, fields := new(result.Result), new(result.Result)
	sample.Probability("score", 0)
	right.AddSample(sample, "right_")
	next := 0
	return c.out.rewrite(inv, corpus, c.in.Lenient, sample, func(number int, add func(*result.Result) error) error {
		var pairs []rank.Pair
		if isBroken := next == len(c.left) || c.left[next].Number != number; !isBroken {
			pairs, next = c.pairsOf[next], next+1
		}
		for _, pair := range pairs {
			fields.Reset()
			fields.Probability("score", pair.Score)
			right.Add(fields, c.right[pair.Right].Columns)
			if err := add(fields); err != nil {
				return err
			}
		}
		if pairs != nil {
			return nil
		}
		fields.Reset()
		fields.Null("score")
		right.Add(fields, nil)
		return add(fields)
	})
}
