package cli

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"slices"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/disk"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

// indexFlags are the flags of a command that indexes documents.
type indexFlags struct {
	*vectorizerFlags
	scoring string

	columns    columnPicker
	allColumns bool
	note       func(records.Record) // if it is set, is told of each document
	last       records.Record       // that was read, until the end
}

func (f *indexFlags) add(cmd *cobra.Command) {
	f.addScoring(cmd)
	f.vectorizerFlags = addVectorizerFlags(cmd, records.LabelsIgnored)
}

func (f *indexFlags) addScoring(cmd *cobra.Command) {
	addChoiceFlag(cmd, &f.scoring, "scoring", "how to score (default bm25, unless a model, a preset or --tf says otherwise)", "bm25", "cosine")
}

// weighting returns w if it scores as --scoring says, and else the default that does.
func (f *indexFlags) weighting(w tfidf.Weighting) tfidf.Weighting {
	switch isBM25 := w.TF == tfidf.BM25TF; {
	case f.scoring == "bm25" && !isBM25:
		return tfidf.Weighting{TF: tfidf.BM25TF}
	case f.scoring == "cosine" && isBM25:
		return tfidf.Weighting{}
	}
	return w
}

func (f *indexFlags) config(cmd *cobra.Command) (rank.CollectionConfig, error) {
	base := f.base(tfidf.Weighting{TF: tfidf.BM25TF})
	base.Weighting = f.weighting(base.Weighting)
	v, config, err := f.resolve(cmd, base)
	switch wanted := f.weighting(config.Weighting); {
	case err != nil:
	case wanted != config.Weighting && v == nil:
		err = usagef("--tf %s cannot apply with --scoring %s; leave one of them out", config.Weighting.TF, f.scoring)
	case wanted != config.Weighting:
		v, err = v.Reweigh(wanted)
	case v == nil:
		return rank.CollectionConfig{TFIDF: &config, Threads: f.threads}, nil
	}
	return rank.CollectionConfig{Vectorizer: v, Threads: f.threads}, err
}

// refuseSettings refuses the flags whose choices a saved index has made, but for those allowed.
func (f *indexFlags) refuseSettings(cmd *cobra.Command, with string, allowed ...string) error {
	for _, flag := range append(f.features.changed(cmd), "preset", "model", "scoring") {
		if cmd.Flags().Changed(flag) && !slices.Contains(allowed, flag) {
			return usagef("--%s cannot apply with --%s, as an index holds its own settings; leave it out, or index the documents again", flag, with)
		}
	}
	return nil
}

// documents yields the records of corpus, with the chosen columns and the ids that name gives.
func (f *indexFlags) documents(cmd *cobra.Command, corpus *records.Corpus, name func(records.Record) string) iter.Seq2[rank.Document, error] {
	if f.allColumns || len(f.columns.wanted)+len(f.columns.optional) > 0 {
		corpus.KeepColumns()
	}
	return func(yield func(rank.Document, error) bool) {
		for record, err := range corpus.Records(cmd.Context()) {
			document, columns := rank.Document{ID: name(record), Text: record.Text}, f.columns.pick(record)
			if f.allColumns {
				columns = record.Columns
			}
			for _, column := range columns {
				document.Columns = append(document.Columns, rank.Column{Name: column.Name, Value: column.Value})
			}
			if f.last = record; f.note != nil {
				f.note(record)
			}
			if !yield(document, err) {
				return
			}
		}
		f.last = records.Record{}
		if err := f.columns.check(); err != nil {
			yield(rank.Document{}, err)
		}
	}
}

// build indexes the named files.
func (f *indexFlags) build(cmd *cobra.Command, paths []string, repeatIDs bool) (*rank.Collection, error) {
	config, err := f.config(cmd)
	if err != nil {
		return nil, err
	}
	corpus, err := f.in.open(cmd, paths)
	if err != nil {
		return nil, err
	}
	defer corpus.Close()
	config.RepeatIDs = repeatIDs
	collection, err := rank.NewCollection(cmd.Context(), f.documents(cmd, corpus, records.Record.Name), config)
	return collection, blameInput(cmd, f.placeRepeatedID(err))
}

// placeRepeatedID says where the record is that reading stopped at, if it was for its id.
func (f *indexFlags) placeRepeatedID(err error) error {
	switch bad, ok := errors.AsType[*fault.OptionError](err); {
	case !ok || bad.Option != "id-column" || f.last.Number == 0:
		return err
	case f.last.ID == "":
		return fmt.Errorf("%s: the record has no id, and so goes by its number: %w", f.last.Place(), err)
	}
	return fmt.Errorf("%s: %w", f.last.Place(), err)
}

type indexCommand struct {
	indexFlags
	output, update string
}

func newIndexCommand() *cobra.Command {
	c := &indexCommand{indexFlags: indexFlags{columns: columnPicker{flag: "column"}}}
	cmd := &cobra.Command{
		Use:   "index [FILE...] -o DOCS.index",
		Short: "Save an index of documents, for search --index",
		Long: `Save documents with an index of their terms, so that search need not read them again.
The file holds each document's id and text, and the columns that you name.`,
		Example: `  gramsift index news.jsonl --stem en --column label -o news.index
  gramsift index today.jsonl --update news.index -o news.index`,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.StringVarP(&c.output, "output", "o", "", "`FILE` to write the index to")
	_ = cmd.MarkFlagRequired("output") // The flag exists.
	flags.StringVar(&c.update, "update", "", "add the documents to the index in `FILE`, in place of those with their ids")
	flags.StringArrayVar(&c.columns.wanted, "column", nil, "keep this `COLUMN` for search to show and to filter by; repeat for several")
	flags.BoolVar(&c.allColumns, "all-columns", false, "keep every column")
	cmd.MarkFlagsMutuallyExclusive("column", "all-columns")
	c.add(cmd)
	return cmd
}

func (c *indexCommand) run(cmd *cobra.Command, args []string) (err error) {
	// The old index may be the output: it is replaced only once the new one is whole.
	if err := checkOutput(c.output, c.reads(args)...); err != nil {
		return err
	}
	var collection *rank.Collection
	if c.update == "" {
		collection, err = c.build(cmd, args, false)
	} else {
		collection, err = c.updated(cmd, args)
	}
	if err != nil {
		return err
	}
	size, err := saveModel(c.output, collection)
	if info := collection.Info(); err == nil {
		cmd.PrintErrf("Wrote %s: %s, %s, %s\n", c.output, plural(info.Documents, "document"), plural(info.Terms, "term"), humanize.Bytes(uint64(size)))
	}
	return err
}

func plural(n int, noun string) string { return fmt.Sprint(n, " ", english.PluralWord(n, noun, "")) }

func (c *indexCommand) updated(cmd *cobra.Command, args []string) (*rank.Collection, error) {
	if err := c.refuseSettings(cmd, "update", "max-vocabulary"); err != nil {
		return nil, err
	}
	limits, err := c.features.apply(cmd, tfidf.Config{})
	if err != nil {
		return nil, err
	}
	old, err := readModel(c.update, rank.ReadCollection)
	if err != nil {
		return nil, err
	}
	corpus, err := c.in.open(cmd, args)
	if err != nil {
		return nil, err
	}
	defer corpus.Close()
	before := old.Info()
	c.columns.optional = before.Columns
	read, nameless := 0, 0
	documents := c.documents(cmd, corpus, func(record records.Record) string {
		if read++; record.ID == "" {
			nameless++
		}
		return record.ID
	})
	collection, err := old.Update(cmd.Context(), documents, rank.UpdateConfig{MaxVocabulary: limits.MaxVocabulary, Threads: c.threads})
	if err != nil {
		return nil, c.placeRepeatedID(err)
	}
	if nameless > 0 {
		warnf(cmd, "%s had no id, and so could replace none; to name the ids, give --id-column", plural(nameless, "document"))
	}
	if missing := c.columns.missing(before.Columns); len(missing) > 0 {
		warnf(cmd, "the new documents lack the index's columns %q", missing)
	}
	added := collection.Info().Documents - before.Documents
	cmd.PrintErrf("Added %s, and replaced %d\n", plural(added, "document"), read-added)
	return collection, nil
}

// openIndex reads only as much of a file as searches need. Call done after the last.
func openIndex(path string) (collection *rank.Collection, done func(), err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, err
	}
	done = func() { _ = file.Close() }
	info, err := file.Stat()
	switch {
	case err != nil:
	case info.IsDir():
		err = errors.New("this is a folder; name the file that gramsift index wrote")
	case disk.IsFile(info):
		collection, err = rank.OpenCollection(file, info.Size())
	default:
		collection, err = rank.ReadCollection(file)
	}
	if err != nil {
		done()
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return collection, done, nil
}

func describeIndexFile(path string) (report, error) {
	collection, err := readModel(path, rank.ReadCollection)
	if err != nil {
		return nil, err
	}
	return reportOf(collection.Info())
}
