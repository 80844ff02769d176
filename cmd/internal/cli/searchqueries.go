package cli

import (
	"cmp"
	"iter"
	"slices"
	"strconv"

	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
)

// queryFlags say what to search for.
type queryFlags struct {
	text, like, file string
	textColumns      []string
	idColumn         string
}

func (q *queryFlags) declare(t *option.Table) {
	t.Add("query", option.Text(&q.text), "`TEXT` to search for").Short = "q"
	t.Add("queries", option.Input(&q.file), "`FILE` of queries, in any input format")
	t.Add("query-text-column", option.List(&q.textColumns), "`COLUMN` of the text in --queries (default --text-column, if the file has it)")
	t.Add("query-id-column", option.Text(&q.idColumn), "`COLUMN` of the id in --queries (default --id-column, if the file has it)")
	t.Add("like", option.Text(&q.like), "search for the document with this `ID`, or number if there are no ids")
}

func (q *queryFlags) check(inv *invocation) error {
	switch {
	case inv.flags.Given("query", "queries", "like") == "":
		return usagef("give --query, --queries or --like, to say what to search for")
	case inv.given("like") && q.like == "":
		return usagef("--like is empty; give it the id of a document")
	}
	return cmp.Or(inv.flags.Exclusive("query", "queries", "like"), inv.flags.Exclusive("queries", "like"))
}

// open returns the queries, and what to call after them. The flags for input are
// those of the documents, or with onlyInput those of the queries.
func (q *queryFlags) open(inv *invocation, given records.Options, onlyInput bool) (iter.Seq2[[]records.Record, error], func(), error) {
	if q.file == "" {
		one := func(yield func([]records.Record, error) bool) { yield([]records.Record{{Text: q.text + q.like}}, nil) }
		return one, func() {}, q.checkNoFile(inv, onlyInput)
	}
	in := input{Options: given, noProgress: true}
	if !onlyInput {
		in.Options = q.inherit(inv, given)
	}
	if q.textColumns != nil {
		in.TextColumns = q.textColumns
	}
	if q.idColumn != "" {
		in.IDColumn = q.idColumn
	}
	file, err := in.open(inv, []string{q.file})
	if err != nil {
		return nil, nil, err
	}
	return func(yield func([]records.Record, error) bool) {
		const queryWeight = 4 << 10 // A search costs far more than its text suggests.
		for group, err := range file.Groups(inv.ctx, queryWeight) {
			if !yield(group, renameFlags(err, "--text-column", "--query-text-column", "--id-column", "--query-id-column")) {
				return
			}
		}
	}, file.Close, nil
}

func (q *queryFlags) checkNoFile(inv *invocation, onlyInput bool) error {
	forFile := []string{"query-text-column", "query-id-column"}
	if onlyInput {
		forFile = append(forFile, inv.flags.Names(inputOptions)...)
	}
	if flag := inv.flags.Given(forFile...); flag != "" {
		return usagef("%s cannot apply, since there is no file of --queries to read; leave it out", flag)
	}
	return nil
}

// inherit returns the documents' options that suit the queries too: the decoding, and
// the columns that the queries have by the same names. A pipe cannot be looked at first.
func (q *queryFlags) inherit(inv *invocation, documents records.Options) records.Options {
	options := records.Options{Encoding: documents.Encoding, MaxRecordSize: documents.MaxRecordSize, TextColumns: q.textColumns}
	if !isOrdinaryFile(q.file) {
		return options
	}
	isName := func(column string) bool {
		_, err := strconv.Atoi(column)
		return column != "" && err != nil
	}
	try := func(wider records.Options) {
		if hasColumns(inv.ctx, q.file, wider) {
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
