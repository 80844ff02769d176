package cli

import (
	"cmp"
	"errors"
	"path/filepath"
	"strings"

	"github.com/gramsift/gramsift/classify/topics"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/evalpage"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
)

type topicsCommand struct {
	job    engine.Topics
	in     input
	out    tableFlags
	report string
}

func newTopicsCommand() command {
	return command{
		use:   "topics [FILE...]",
		short: "Sort texts that have no labels into topics",
		long: `Sort texts into groups on like subjects, and print a line for each: its number, its
size, its telling phrases and a typical text. With -o, also write every record with its topic.

It learns what words mean from the texts themselves, so it works in any language, and
best with hundreds of texts or more. Of a large input it learns from a sample.`,
		example: `  gramsift topics inbox.csv
  gramsift topics tickets.csv -n 3 -o sorted.csv --report topics.html`,
		everyday: "output count report format text-column strip-html stop-words stem input-format no-header delimiter sheet encoding lenient threads",
		action:   new(topicsCommand),
	}
}

func (c *topicsCommand) Declare(t *option.Table) {
	c.out.declare(t, "each record with its topic")
	t.Add("report", option.Output(&c.report), "write a page with a map of the topics to `FILE` (.html)")
	c.job.Declare(t)
	c.in.declare(t, records.LabelsIgnored)
}

func (c *topicsCommand) run(inv *invocation) error {
	if c.out.path == "-" {
		return usagef("-o needs a file, as the topics are printed")
	}
	if err := cmp.Or(checkTables(c.out.path), checkPage(c.report)); err != nil {
		return err
	}
	c.in.Reread, c.in.WithTitle = true, true
	corpus, err := c.in.open(inv, inv.args)
	if err != nil {
		return err
	}
	defer corpus.Close()
	var numbers []int // of the sound records
	found, err := c.job.Run(inv.ctx, inv, func(yield func(string, error) bool) {
		numbers = numbers[:0]
		textsOf(corpus.Records(inv.ctx), func(record records.Record) error {
			numbers = append(numbers, record.Number)
			return nil
		})(yield)
	})
	if errors.Is(err, topics.ErrNoTopics) {
		return inData(inv.inputName(), err)
	} else if err != nil {
		return err
	}
	if c.report != "" {
		page := evalpage.Topics{Result: found, Data: inv.inputName()}
		if err := inv.outputs.write(c.report, page.Write); err != nil {
			return err
		}
	}
	if c.out.path != "" {
		if err := c.write(inv, corpus, numbers, found.Of); err != nil {
			return err
		}
		inv.printf("Wrote %s: %s in %s", c.out.path, engine.Plural(len(numbers), "record"), engine.Plural(len(found.Topics), "topic"))
	}
	if err := inv.outputs.commit(); err != nil {
		return err
	}
	if c.report != "" {
		inv.printf("Wrote %s", c.report)
	}
	return c.print(inv, found.Topics, numbers)
}

func (c *topicsCommand) write(inv *invocation, corpus *records.Corpus, numbers, topicOf []int) error {
	sample, fields, next := new(result.Result), new(result.Result), 0
	sample.Int("topic", 0)
	return c.out.rewrite(inv, corpus, c.in.Lenient, sample, func(number int, add func(*result.Result) error) error {
		topic := topics.None
		if next < len(numbers) && numbers[next] == number { // It is not broken.
			topic, next = topicOf[next], next+1
		}
		fields.Reset()
		if topic == topics.None {
			fields.Null("topic")
		} else {
			fields.Int("topic", topic+1)
		}
		return add(fields)
	})
}

func (c *topicsCommand) print(inv *invocation, all []topics.Topic, numbers []int) error {
	return c.out.print(inv, func(line func(*result.Result)) {
		fields := new(result.Result)
		for place, topic := range all {
			typical := topic.Typical[0]
			fields.Int("topic", place+1)
			fields.Int("size", topic.Size)
			if c.out.format == "text" {
				fields.String("phrases", strings.Join(topic.Phrases, ", "))
				fields.String("typical", engine.Opening(typical.Text))
			} else {
				addLabels(fields, "phrases", topic.Phrases, true, "")
				fields.String("typical", typical.Text)
				fields.Int("typical_row", numbers[typical.Row])
			}
			line(fields)
		}
	})
}

// checkPage refuses a --report whose name would not open in a browser.
func checkPage(path string) error {
	if extension := strings.ToLower(filepath.Ext(path)); path != "" && extension != ".html" && extension != ".htm" {
		return usagef("--report writes a web page; give a name that ends in .html")
	}
	return nil
}
