package cli

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/matrixfile"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/tfidf"
)

type vectorizeCommand struct {
	vectorizerFlags
	format          matrixfile.Format
	maxCells        int
	noFormulaEscape bool

	output, vocabulary, saveModel, saveLabels string
	labelsFile, counts                        string

	vectors []tfidf.Vector // if the first pass kept them
}

func newVectorizeCommand() command {
	return command{
		use:   "vectorize [FILE...] -o OUT",
		short: "Write the TF-IDF matrix of documents",
		long: `Write the TF-IDF matrix of documents, a row for each.

The extension of OUT chooses the format: .npz (scipy.sparse.load_npz), .mtx (Matrix
Market), .svm (LIBSVM, with labels), .jsonl, or dense .csv. Add .gz or .zst to
compress it. With no file to write, rows are printed as JSON Lines.`,
		example: `  gramsift vectorize news.jsonl -o news.npz --vocabulary terms.tsv --save-model news.model
  gramsift vectorize today.jsonl --model news.model -o today.npz
  gramsift vectorize reviews.csv --stop-words en --stem en --ngrams 1-2 --min-df 2 -o reviews.svm`,
		everyday: `output format vocabulary save-model model text-column label-column preset ngrams char-ngrams stop-words stem
			min-df max-df max-features hash-columns tf idf norm input-format encoding lenient`,
		action: &vectorizeCommand{maxCells: 50_000_000},
	}
}

func (c *vectorizeCommand) Declare(t *option.Table) {
	declareOutput(t, &c.output, "`FILE` for the matrix")
	t.Add("format", option.Choice(&c.format, matrixfile.Formats()...), "format of the matrix (default by extension)")
	t.Add("vocabulary", option.Output(&c.vocabulary), "write term, df and idf to `FILE`, in column order")
	t.Add("save-model", option.Output(&c.saveModel), "write the vocabulary, weights and settings to `FILE`")
	t.Add("save-labels", option.Output(&c.saveLabels), "write the labels that .svm output numbers from 0 to `FILE`")
	t.Add("labels", option.Input(&c.labelsFile), "number labels as in the `FILE` that --save-labels wrote (default as the --model's were)")
	t.Add("max-cells", option.Count(&c.maxCells), "largest dense .csv to write")
	declareNoFormulaEscape(t, &c.noFormulaEscape)
	t.Add("counts", option.Input(&c.counts), "fit on the `FILE` that count or merge wrote, instead of on the documents")
	c.declare(t, records.LabelsOptional)
}

func (c *vectorizeCommand) run(inv *invocation) error {
	if err := cmp.Or(inv.flags.Exclusive("counts", "model"), c.chooseFormat()); err != nil {
		return err
	}
	v, config, err := c.findModel(inv)
	if err != nil {
		return err
	}
	labels, err := c.findLabels(v)
	if err != nil {
		return err
	}
	if c.counts != "" && c.format == "" {
		return c.writeAll(inv, nil, v, labels)
	}
	corpus, err := c.open(inv, v == nil)
	if err != nil {
		return err
	}
	defer corpus.Close()
	v, err = c.survey(inv, corpus, v, config, labels)
	if err != nil {
		return err
	}
	return c.writeAll(inv, corpus, v, labels)
}

// findModel returns the vectorizer of --model or --counts, or else nil and what to fit.
func (c *vectorizeCommand) findModel(inv *invocation) (v *tfidf.Vectorizer, config tfidf.Config, err error) {
	if c.counts == "" {
		v, config, err = c.resolve(inv)
	} else {
		config, err = c.configOfCounts(inv)
	}
	switch {
	case err != nil:
	case c.vocabulary != "" && config.HashColumns > 0:
		err = usagef("hashed columns have no terms for --vocabulary to write; leave it out")
	case c.counts != "":
		v, err = readModel(c.counts, func(r io.Reader) (*tfidf.Vectorizer, error) { return engine.FitCounts(inv.ctx, inv, r, config) })
	}
	return v, config, err
}

func (c *vectorizeCommand) configOfCounts(inv *invocation) (tfidf.Config, error) {
	if c.format == "" {
		if err := checkNoDocuments(inv, "add -o for its matrix, or count it and merge"); err != nil {
			return tfidf.Config{}, err
		}
	}
	header, err := readCountsHeader(c.counts)
	if err != nil {
		return tfidf.Config{}, err
	}
	return c.fit.ConfigOfCounts(inv, header)
}

// findLabels returns the numbers of --labels, or else those that the model's training file had.
func (c *vectorizeCommand) findLabels(v *tfidf.Vectorizer) (*labelNumbers, error) {
	if c.labelsFile != "" {
		return readLabelNumbers(c.labelsFile)
	}
	if v != nil {
		return newLabelNumbers(v.Source().Labels), nil
	}
	return newLabelNumbers(nil), nil
}

func (c *vectorizeCommand) open(inv *invocation, mustFit bool) (*records.Corpus, error) {
	if c.format != matrixfile.LIBSVM && c.format != matrixfile.JSONLines {
		if inv.given("label-column") {
			inv.warnf("labels are written only to .svm and .jsonl output")
		} else {
			c.in.Labels, c.in.ModelLabelColumns = records.LabelsIgnored, nil
		}
	}
	c.in.Reread = c.format != "" && mustFit || c.format == matrixfile.LIBSVM
	c.in.noProgress = c.format != "" && c.output == "" && isTerminal(os.Stdout)
	return c.in.open(inv, inv.args)
}

// survey is the pass before the matrix is written, if one is needed. It numbers the
// labels, and fits config unless there is a vectorizer.
func (c *vectorizeCommand) survey(inv *invocation, corpus *records.Corpus, v *tfidf.Vectorizer, config tfidf.Config, labels *labelNumbers) (_ *tfidf.Vectorizer, err error) {
	var note func(records.Record) error
	if c.format == matrixfile.LIBSVM {
		note = labels.note
	}
	texts := textsOf(corpus.Records(inv.ctx), note)
	if v == nil {
		v, err = c.fitTexts(inv, texts, config)
	} else if note != nil {
		for _, passErr := range texts {
			err = passErr
		}
	}
	if err == nil && note != nil {
		err = c.numberLabels(inv, labels)
	}
	if err != nil {
		return nil, err
	}
	source := v.Source()
	if c.model.path == "" {
		source = c.chosenColumns(corpus)
	}
	source.Labels = labels.names
	return v.WithSource(source), nil
}

// chosenColumns returns the columns that a guess would not find again. A vectorizer
// suits any text, so it keeps no others.
func (c *vectorizeCommand) chosenColumns(corpus *records.Corpus) (source tfidf.Source) {
	if chosen := corpus.TextColumns(); c.in.TextColumns != nil && !slices.Equal(chosen, []string{"text"}) {
		source.TextColumns = chosen
	}
	if c.in.LabelColumn != "" || c.in.MarkColumns != nil || c.in.LabelSeparator != "" {
		source.LabelColumns, source.LabelSeparator = corpus.LabelColumns(), c.in.LabelSeparator
	}
	return source
}

func (c *vectorizeCommand) fitTexts(inv *invocation, texts iter.Seq2[string, error], config tfidf.Config) (v *tfidf.Vectorizer, err error) {
	v, c.vectors, err = engine.FitTexts(inv.ctx, inv, texts, config, c.bytesToKeep())
	if err != nil {
		return nil, blameNoTerms(inv, err)
	}
	return v, c.checkCells(int(v.Documents()), v.Len())
}

// bytesToKeep is the memory that may spare a second pass. The text formats would
// gain little, as most of their time goes into spelling numbers.
func (c *vectorizeCommand) bytesToKeep() int {
	if c.format == matrixfile.NPZ {
		return 128 << 20
	}
	return 0
}

// chooseFormat leaves the format empty if no matrix is wanted.
func (c *vectorizeCommand) chooseFormat() error {
	switch {
	case c.output == "-":
		c.output, c.format = "", cmp.Or(c.format, matrixfile.JSONLines)
	case c.format != "":
	case c.output != "":
		extension := strings.ToLower(strings.TrimPrefix(filepath.Ext(records.TrimCompression(c.output)), "."))
		c.format = matrixfile.Format(extension)
		if !slices.Contains(matrixfile.Formats(), c.format) {
			return usagef("cannot tell the format of %s; end its name in .npz, .mtx, .svm, .jsonl or .csv, or give --format", c.output)
		}
	case c.vocabulary == "" && c.saveModel == "":
		c.format = matrixfile.JSONLines
	}
	if c.format == matrixfile.NPZ && c.output == "" && isTerminal(os.Stdout) {
		return usagef("npz is a binary format; name a file with -o")
	}
	if c.format != matrixfile.LIBSVM && (c.saveLabels != "" || c.labelsFile != "") {
		return usagef("--labels and --save-labels apply only to .svm output")
	}
	return nil
}

func (c *vectorizeCommand) checkCells(rows, columns int) error {
	if c.format == matrixfile.CSV && rows > c.maxCells/columns {
		return fmt.Errorf("a dense CSV file of %d rows and %d columns passes the limit of %d cells, nearly all of them zero; "+
			"write .npz, .mtx or .jsonl, keep fewer terms with --max-features, or raise --max-cells", rows, columns, c.maxCells)
	}
	return nil
}

func (c *vectorizeCommand) numberLabels(inv *invocation, labels *labelNumbers) error {
	known := len(labels.names)
	if err := labels.settle(c.saveLabels != ""); err != nil {
		return err
	}
	switch added := labels.names[known:]; {
	case known > 0 && !labels.labelled:
		inv.warnf("no labels were found, so every row has 0, which is also the number of %q; if there are labels, give --label-column", labels.names[0])
	case len(added) == 0 || c.saveLabels != "" && known == 0:
	case known > 0:
		inv.warnf("the labels that the model lacks are numbered from %d: %s", known, engine.ListSome(added, strconv.Quote))
	case c.model.path != "":
		return usagef("%s does not say how its labels were numbered; give an earlier --save-labels file as --labels, or give --save-labels to number them anew", c.model.path)
	default:
		inv.warnf("LIBSVM needs a different number for each label, so the %d labels are numbered from 0 in sorted order; --save-labels FILE lists them", len(added))
	}
	return nil
}
