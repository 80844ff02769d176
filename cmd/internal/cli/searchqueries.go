package cli

import (
	"iter"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/internal/disk"
)

// queryFlags say what to search for.
type queryFlags struct {
	text, like, file string
	textColumns      []string
	idColumn         string
}

func (q *queryFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVarP(&q.text, "query", "q", "", "`TEXT` to search for")
	flags.StringVar(&q.file, "queries", "", "`FILE` of queries, in any input format")
	flags.StringArrayVar(&q.textColumns, "query-text-column", nil, "`COLUMN` of the text in --queries (default --text-column, if the file has it)")
	flags.StringVar(&q.idColumn, "query-id-column", "", "`COLUMN` of the id in --queries (default --id-column, if the file has it)")
	flags.StringVar(&q.like, "like", "", "search for the document with this `ID`, or number if there are no ids")
	cmd.MarkFlagsOneRequired("query", "queries", "like")
	cmd.MarkFlagsMutuallyExclusive("query", "queries", "like")
}

// open returns the queries, and what to call after them. The flags for input are
// those of the documents, or with onlyInput those of the queries.
func (q *queryFlags) open(cmd *cobra.Command, given records.Options, onlyInput bool) (iter.Seq2[[]records.Record, error], func(), error) {
	if q.file == "" {
		one := func(yield func([]records.Record, error) bool) { yield([]records.Record{{Text: q.text + q.like}}, nil) }
		return one, func() {}, q.checkNoFile(cmd, onlyInput)
	}
	in := input{Options: given, noProgress: true}
	if !onlyInput {
		in.Options = q.inherit(cmd, given)
	}
	if q.textColumns != nil {
		in.TextColumns = q.textColumns
	}
	if q.idColumn != "" {
		in.IDColumn = q.idColumn
	}
	file, err := in.open(cmd, []string{q.file})
	if err != nil {
		return nil, nil, err
	}
	return func(yield func([]records.Record, error) bool) {
		const queryWeight = 4 << 10 // A search costs far more than its text suggests.
		for group, err := range file.Groups(cmd.Context(), queryWeight) {
			if !yield(group, renameFlags(err, "--text-column", "--query-text-column", "--id-column", "--query-id-column")) {
				return
			}
		}
	}, file.Close, nil
}

func (q *queryFlags) checkNoFile(cmd *cobra.Command, onlyInput bool) (err error) {
	if cmd.Flags().Changed("like") && q.like == "" {
		return usagef("--like is empty; give it the id of a document")
	}
	inputFlags := new(cobra.Command)
	addInputFlags(inputFlags, records.LabelsIgnored)
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Name == "query-text-column" || flag.Name == "query-id-column" || onlyInput && inputFlags.Flags().Lookup(flag.Name) != nil {
			err = usagef("--%s cannot apply, since there is no file of --queries to read; leave it out", flag.Name)
		}
	})
	return err
}

// inherit returns the documents' options that suit the queries too: the decoding, and
// the columns that the queries have by the same names. A pipe cannot be looked at first.
func (q *queryFlags) inherit(cmd *cobra.Command, documents records.Options) records.Options {
	options := records.Options{Encoding: documents.Encoding, MaxRecordSize: documents.MaxRecordSize, TextColumns: q.textColumns}
	if info, err := os.Stat(q.file); err != nil || !disk.IsFile(info) {
		return options
	}
	isName := func(column string) bool {
		_, err := strconv.Atoi(column)
		return column != "" && err != nil
	}
	try := func(wider records.Options) {
		if hasColumns(cmd.Context(), q.file, wider) {
			options = wider
		}
	}
	if wider := options; q.textColumns == nil && slices.ContainsFunc(documents.TextColumns, isName) {
		wider.TextColumns = documents.TextColumns
		try(wider)
	}
	if wider := options; isName(documents.IDColumn) {
		wider.IDColumn = documents.IDColumn
		try(wider)
	}
	return options
}
