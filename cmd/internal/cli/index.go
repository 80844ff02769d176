package cli

import (
	"errors"
	"fmt"
	"iter"
	"os"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/lock"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/internal/disk"
	"github.com/gramsift/gramsift/rank"
)

// indexFlags are the flags of a command that indexes documents.
type indexFlags struct {
	job   engine.Index
	model vectorizerFlag
	in    input

	columns    columnPicker
	allColumns bool
	fields     []string             // the names of the text columns
	indexed    []string             // those of an index that is updated
	note       func(records.Record) // if it is set, is told of each document
}

func (f *indexFlags) declare(t *option.Table) {
	f.model.declare(t)
	f.job.Declare(t)
	f.in.declare(t, records.LabelsIgnored)
}

func (f *indexFlags) newPass(inv *invocation) *pass {
	f.in.KeepFields = true
	return &pass{inv: inv, in: &f.in, paths: inv.args, keepColumns: f.allColumns || len(f.columns.wanted)+len(f.columns.optional) > 0}
}

// documents yields the records of a pass, with the chosen columns and the ids that name gives.
func (f *indexFlags) documents(read *pass, name func(records.Record) string) iter.Seq2[rank.Document, error] {
	return func(yield func(rank.Document, error) bool) {
		for record, err := range read.records {
			document, columns := rank.Document{ID: name(record), Fields: f.fieldsOf(record, read.corpus)}, f.columns.pick(record)
			if document.Fields == nil {
				document.Text = record.Text
			}
			if f.allColumns {
				columns = record.Columns
			}
			for _, column := range columns {
				document.Columns = append(document.Columns, rank.Column{Name: column.Name, Value: column.Value})
			}
			if f.note != nil {
				f.note(record)
			}
			if !yield(document, err) {
				return
			}
		}
		if err := f.columns.check(); err != nil {
			yield(rank.Document{}, err)
		}
	}
}

// fieldsOf names a record's text columns as the index first did, or else by their places from 1.
func (f *indexFlags) fieldsOf(record records.Record, corpus *records.Corpus) (fields []rank.Field) {
	if len(record.Fields) < 2 {
		return nil
	}
	if len(f.fields) != len(record.Fields) {
		f.fields = corpus.TextColumns()
		for i, name := range f.fields {
			if at := records.FindColumn(f.indexed, name); at >= 0 {
				f.fields[i] = f.indexed[at]
			}
		}
	}
	for i, text := range record.Fields {
		name := strconv.Itoa(i + 1)
		if len(f.fields) == len(record.Fields) {
			name = f.fields[i]
		}
		fields = append(fields, rank.Field{Name: name, Text: text})
	}
	return fields
}

// build indexes the command's input.
func (f *indexFlags) build(inv *invocation) (_ *rank.Collection, err error) {
	if f.job.Vectorizer, err = f.model.load(&f.job.Fit, &f.in); err != nil {
		return nil, err
	}
	f.in.WithTitle = true
	read := f.newPass(inv)
	collection, err := f.job.Build(inv.ctx, inv, f.documents(read, records.Record.Name))
	if err != nil {
		return nil, blameNoTerms(inv, placeRepeatedID(read, err))
	}
	return collection.WithSource(rank.Source{TextColumns: read.corpus.TextColumns(), IDColumn: read.corpus.IDColumn()}), nil
}

// placeRepeatedID says where the record is that reading stopped at, if it was for its id.
func placeRepeatedID(read *pass, err error) error {
	switch {
	case !isAbout(err, "id-column") || read.last.Number == 0:
		return err
	case read.last.ID == "":
		return inData(read.last.Place()+": the record has no id, and so goes by its number", err)
	}
	return inData(read.last.Place(), err)
}

type indexCommand struct {
	indexFlags
	output, update string
	deletion       engine.Deletion
}

func newIndexCommand() command {
	return command{
		use:   "index [FILE...] -o DOCS.index",
		short: "Save an index of documents, for search --index",
		long: `Save documents with an index of their terms, so that search need not read them again.
The file holds each document's id and text, and the columns that you name.`,
		example: `  gramsift index news.jsonl --column label -o news.index
  gramsift index today.jsonl --update news.index -o news.index
  gramsift index --update news.index --delete 17 -o news.index`,
		everyday: "output update delete text-column field-weight id-column column all-columns stem stop-words strip-html strip-accents scoring input-format encoding lenient threads",
		action:   &indexCommand{indexFlags: indexFlags{columns: columnPicker{flag: "column"}}},
	}
}

func (c *indexCommand) Declare(t *option.Table) {
	declareOutput(t, &c.output, "`FILE` to write the index to").Required = true
	t.Add("update", option.Text(&c.update).As(option.UpdatedFile), "add the documents to the index in `FILE`, in place of those with their ids")
	c.deletion.Declare(t)
	t.Add("column", option.List(&c.columns.wanted), "keep this `COLUMN` for search to show and to filter by; repeat for several")
	t.Add("all-columns", option.Switch(&c.allColumns), "keep every column")
	c.declare(t)
}

func (c *indexCommand) run(inv *invocation) error {
	if c.allColumns {
		if err := inv.flags.Exclusive("column", "all-columns"); err != nil {
			return err
		}
	}
	if c.update == "" {
		if err := c.deletion.RefuseWithoutUpdate(); err != nil {
			return err
		}
	}
	// Runs take turns, or one would replace what another has added since it read the index.
	release, err := lock.Acquire(inv.ctx, c.output, func() { inv.printf("Waiting for another run that writes %s", c.output) })
	if err != nil {
		return err
	}
	defer release()
	var collection *rank.Collection
	var changes string
	if c.update == "" {
		collection, err = c.build(inv)
	} else {
		collection, changes, err = c.updated(inv)
	}
	if err != nil {
		return err
	}
	size, err := inv.outputs.save(c.output, collection)
	if err != nil {
		return err
	}
	if err := inv.outputs.commit(); err != nil {
		return err
	}
	info := collection.Info()
	inv.printf("%sWrote %s: %s, %s, %s", changes, c.output, engine.Plural(info.Documents, "document"), engine.Plural(info.Terms, "term"), humanize.Bytes(uint64(size)))
	return nil
}

// onlyDeletes is true if there are ids to delete, and nothing points to documents.
func (c *indexCommand) onlyDeletes(inv *invocation) bool {
	return len(c.deletion.IDs) > 0 && len(inv.args) == 0 && inv.flags.Given(inv.flags.Names(inputOptions)...) == ""
}

// refuseUnnamedInput stops if standard input has anything. That may be new documents,
// or as well the rest of the ids that a shell's loop is reading.
func refuseUnnamedInput(inv *invocation) error {
	if isTerminal(os.Stdin) {
		return nil
	}
	hasData := make(chan bool, 1)
	go func() {
		n, _ := os.Stdin.Read(make([]byte, 1)) // What cannot be read has no documents.
		hasData <- n > 0
	}()
	remedy := "to add documents from it, name - as the file; to only delete, add < " + os.DevNull
	select {
	case found := <-hasData:
		if found {
			return usagef("standard input has data; %s", remedy)
		}
	case <-time.After(time.Second): // A script may have been given a pipe that never ends.
		inv.warnf("standard input is open but silent, and is not read; %s", remedy)
	}
	return nil
}

// updated also returns a line on what has changed.
func (c *indexCommand) updated(inv *invocation) (*rank.Collection, string, error) {
	old, err := readModel(c.update, rank.ReadCollection)
	if err != nil {
		return nil, "", err
	}
	before := old.Info()
	c.in.ModelTextColumns, c.in.ModelIDColumn, c.columns.optional = before.Source.TextColumns, before.Source.IDColumn, before.Columns
	read := c.newPass(inv)
	for _, field := range before.Fields {
		c.indexed = append(c.indexed, field.Name)
	}
	documents := c.documents(read, func(record records.Record) string { return record.ID })
	if c.onlyDeletes(inv) {
		if err := refuseUnnamedInput(inv); err != nil {
			return nil, "", err
		}
		documents = rank.Documents(nil)
	}
	collection, changes, err := c.job.Update(inv.ctx, inv, old, documents, c.deletion)
	if err != nil {
		return nil, "", placeRepeatedID(read, err)
	}
	if missing := c.columns.missing(before.Columns); len(missing) > 0 {
		inv.warnf("the new documents lack the index's columns %q", missing)
	}
	added := engine.Plural(changes.Added, "document")
	if changes.Deleted > 0 {
		return collection, fmt.Sprintf("Added %s, replaced %d, and deleted %d\n", added, changes.Replaced, changes.Deleted), nil
	}
	return collection, fmt.Sprintf("Added %s, and replaced %d\n", added, changes.Replaced), nil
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
