package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/matrixfile"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/internal/disk"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/tfidf"
)

type vectorizeCommand struct {
	*vectorizerFlags
	format   matrixfile.Format
	maxCells int

	output, vocabulary, saveModel, saveLabels string
	labelsFile, counts                        string

	vectors []tfidf.Vector // if the first pass kept them
}

func newVectorizeCommand() *cobra.Command {
	c := &vectorizeCommand{maxCells: 50_000_000}
	cmd := &cobra.Command{
		Use:   "vectorize [FILE...] -o OUT",
		Short: "Write the TF-IDF matrix of documents",
		Long: `Write the TF-IDF matrix of documents, a row for each.

The extension of OUT chooses the format: .npz (scipy.sparse.load_npz), .mtx (Matrix
Market), .svm (LIBSVM, with labels), .jsonl, or dense .csv. Add .gz or .zst to
compress it. With no file to write, rows are printed as JSON Lines.`,
		Example: `  gramsift vectorize news.jsonl -o news.npz --vocabulary terms.tsv --save-model news.model
  gramsift vectorize today.jsonl --model news.model -o today.npz
  gramsift vectorize reviews.csv --stop-words en --stem en --ngrams 1-2 --min-df 2 -o reviews.svm`,
		RunE: c.run,
	}
	flags := cmd.Flags()
	flags.StringVarP(&c.output, "output", "o", "", "`FILE` for the matrix")
	addChoiceFlag(cmd, &c.format, "format", "format of the matrix (default by extension)", matrixfile.Formats()...)
	flags.StringVar(&c.vocabulary, "vocabulary", "", "write term, df and idf to `FILE`, in column order")
	flags.StringVar(&c.saveModel, "save-model", "", "write the vocabulary, weights and settings to `FILE`")
	flags.StringVar(&c.saveLabels, "save-labels", "", "write the labels that .svm output numbers from 0 to `FILE`")
	flags.StringVar(&c.labelsFile, "labels", "", "number labels as in the `FILE` that --save-labels wrote")
	flags.Var((*positive)(&c.maxCells), "max-cells", "largest dense .csv to write")
	flags.StringVar(&c.counts, "counts", "", "fit on the `FILE` that count or merge wrote, instead of on the documents")
	c.vectorizerFlags = addVectorizerFlags(cmd, records.LabelsOptional)
	cmd.MarkFlagsMutuallyExclusive("counts", "model")
	return cmd
}

func (c *vectorizeCommand) run(cmd *cobra.Command, args []string) error {
	if err := c.chooseFormat(); err != nil {
		return err
	}
	base, err := c.baseOfCounts(cmd, args)
	if err != nil {
		return err
	}
	v, config, err := c.resolve(cmd, base)
	if err != nil {
		return err
	}
	if c.vocabulary != "" && config.HashColumns > 0 {
		return usagef("hashed columns have no terms for --vocabulary to write; leave it out")
	}
	if err := c.checkOutputs(append(c.reads(args), c.labelsFile, c.counts)); err != nil {
		return err
	}
	labels, err := loadLabelNumbers(c.labelsFile)
	if err != nil {
		return err
	}
	if c.counts != "" {
		if v, err = c.fitCounts(cmd, config); err != nil {
			return err
		}
		if c.format == "" {
			return c.writeAll(cmd, nil, v, labels)
		}
	}

	var noteLabels func(records.Record) error
	if c.format == matrixfile.LIBSVM {
		noteLabels = labels.note
	} else if c.format != matrixfile.JSONLines {
		if cmd.Flags().Changed("label-column") {
			warnf(cmd, "labels are written only to .svm and .jsonl output")
		} else {
			c.in.Labels = records.LabelsIgnored
		}
	}
	c.in.Reread = c.format != "" && (v == nil || noteLabels != nil)
	c.in.noProgress = c.format != "" && c.output == "" && isTerminal(os.Stdout)
	corpus, err := c.in.open(cmd, args)
	if err != nil {
		return err
	}
	defer corpus.Close()

	firstPass := textsOf(corpus.Records(cmd.Context()), noteLabels)
	if v == nil {
		if v, c.vectors, err = fitVectorizer(cmd, firstPass, config, c.bytesToKeep()); err != nil {
			return err
		}
		warnOfUnusedTerms(cmd, v, config.Vocabulary)
		err = c.checkCells(int(v.Documents()), v.Len())
	} else if noteLabels != nil {
		for _, passErr := range firstPass {
			err = passErr
		}
	}
	if err == nil && noteLabels != nil {
		err = c.numberLabels(cmd, labels)
	}
	if err != nil {
		return err
	}
	return c.writeAll(cmd, corpus, v, labels)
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
		if c.format = matrixfile.Format(extension); !slices.Contains(matrixfile.Formats(), c.format) {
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

func (c *vectorizeCommand) checkOutputs(inputs []string) error {
	var seen []string
	for _, path := range []string{c.output, c.vocabulary, c.saveModel, c.saveLabels} {
		if path == "" {
			continue
		}
		if err := checkOutput(path, inputs...); err != nil {
			return err
		}
		absolute, err := filepath.Abs(path)
		if err != nil {
			return err
		}
		if slices.Contains(seen, absolute) {
			return usagef("%s is named for two outputs; give each its own file", path)
		}
		seen = append(seen, absolute)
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

func (c *vectorizeCommand) numberLabels(cmd *cobra.Command, labels *labelNumbers) error {
	if err := labels.settle(c.saveLabels != ""); err != nil {
		return err
	}
	switch {
	case labels.given || len(labels.names) == 0:
	case c.model != "":
		warnf(cmd, "labels are numbered from this input alone; to match an earlier file, give its --save-labels file as --labels")
	case c.saveLabels == "":
		warnf(cmd, "LIBSVM needs a different number for each label, so the %d labels are numbered from 0 in sorted order; --save-labels FILE lists them", len(labels.names))
	}
	return nil
}

func warnOfUnusedTerms(cmd *cobra.Command, v *tfidf.Vectorizer, fixed []string) {
	var unused []string
	for column, term := range fixed {
		if v.DF(column) == 0 {
			unused = append(unused, term)
		}
	}
	if len(unused) > 0 {
		warnf(cmd, "no document has %d of the %d fixed terms, such as %q; they must be spelt as the analysis gives them (lower-case, stemmed)",
			len(unused), len(fixed), unused[0])
	}
}

// writeAll puts every file on disk before it moves any into place, so that a
// failure cannot leave a new matrix beside an old vocabulary.
func (c *vectorizeCommand) writeAll(cmd *cobra.Command, corpus *records.Corpus, v *tfidf.Vectorizer, labels *labelNumbers) error {
	summary := fmt.Sprintf("%d documents, %d columns", v.Documents(), v.Len())
	writeMatrix := func(w io.Writer) error {
		compressed, err := records.Compress(w, c.output)
		if err != nil {
			return err
		}
		matrix, err := matrixfile.NewWriter(compressed, c.format, v)
		if err != nil {
			return err
		}
		defer matrix.Close()
		if err := c.writeMatrix(cmd, matrix, corpus, v, labels); err != nil {
			return err
		}
		if matrix.Rows > 0 && matrix.Values == 0 {
			warnf(cmd, "every row is zero: no document has a term of the vocabulary whose IDF is other than 0")
		}
		summary = fmt.Sprintf("%d documents, %d columns, %d values", matrix.Rows, v.Len(), matrix.Values)
		return compressed.Close()
	}
	if c.format != "" && c.output == "" {
		if err := writeMatrix(cmd.OutOrStdout()); err != nil {
			return err
		}
		summary = ""
	}
	var files []*disk.File
	for _, output := range []struct {
		path  string
		write func(io.Writer) error
	}{
		{c.output, writeMatrix},
		{c.vocabulary, func(w io.Writer) error { return writeVocabulary(w, v) }},
		{c.saveModel, func(w io.Writer) error { _, err := v.WriteTo(w); return err }},
		{c.saveLabels, labels.write},
	} {
		if output.path == "" {
			continue
		}
		file, err := disk.Create(output.path)
		if err != nil {
			return err
		}
		defer file.Discard()
		if err := output.write(file); err != nil {
			return err
		}
		if err := file.Close(); err != nil {
			return err
		}
		files = append(files, file)
	}
	for _, file := range files {
		if err := file.Commit(); err != nil {
			return err
		}
	}
	if summary != "" {
		cmd.PrintErrln(summary)
	}
	return nil
}

// rowBatch is records, and the row of the first.
type rowBatch struct {
	first   int
	records []records.Record
}

func (c *vectorizeCommand) rowBatches(ctx context.Context, corpus *records.Corpus, columns int) iter.Seq2[rowBatch, error] {
	denseBytes := 0
	if c.format == matrixfile.CSV {
		denseBytes = columns
	}
	return func(yield func(rowBatch, error) bool) {
		rows := 0
		for batch, err := range corpus.Groups(ctx, denseBytes) {
			if err == nil {
				err = c.checkCells(rows+len(batch), columns)
			}
			if !yield(rowBatch{rows, batch}, err) {
				return
			}
			rows += len(batch)
		}
	}
}

func (c *vectorizeCommand) writeMatrix(
	cmd *cobra.Command, matrix *matrixfile.Writer, corpus *records.Corpus, v *tfidf.Vectorizer, labels *labelNumbers,
) error {
	if c.vectors != nil {
		return matrix.WriteVectors(c.vectors)
	}
	chunks := sync.Pool{New: func() any { return new(matrixfile.Chunk) }}
	newWorker := func() func(rowBatch) (*matrixfile.Chunk, error) {
		var row matrixfile.Row
		addVector, fields := engine.VectorFields(v), new(result.Result)
		return func(batch rowBatch) (*matrixfile.Chunk, error) {
			chunk := chunks.Get().(*matrixfile.Chunk)
			chunk.Reset()
			for i, record := range batch.records {
				v.TransformInto(&row.Vector, record.Text)
				row.Index = batch.first + i
				switch c.format {
				case matrixfile.LIBSVM:
					row.Target = labels.target(record)
				case matrixfile.JSONLines:
					fields.Reset()
					addIDAndLabel(fields, record)
					addVector(fields, row.Vector)
					row.JSON = fields.AppendJSON(row.JSON[:0])
				}
				matrix.Encode(chunk, &row)
			}
			return chunk, nil
		}
	}
	batches := c.rowBatches(cmd.Context(), corpus, v.Len())
	err := parallel.Map(cmd.Context(), c.threads, batches, newWorker, func(chunk *matrixfile.Chunk) error {
		defer chunks.Put(chunk)
		return matrix.Write(chunk)
	})
	if err != nil {
		return err
	}
	return matrix.Finish()
}

func addIDAndLabel(fields *result.Result, record records.Record) {
	fields.String("id", record.Name())
	if record.Multi {
		fields.List("label")
		for _, label := range record.Labels {
			fields.String("", label)
		}
		fields.End()
	} else if len(record.Labels) > 0 {
		fields.String("label", record.Label())
	}
}

func writeVocabulary(out io.Writer, v *tfidf.Vectorizer) error {
	w := bufio.NewWriterSize(out, 64<<10)
	for column := range v.Len() {
		line := append(append(w.AvailableBuffer(), result.Escape(v.Term(column))...), '\t')
		line = append(strconv.AppendInt(line, v.DF(column), 10), '\t')
		if _, err := w.Write(append(strconv.AppendFloat(line, v.IDF(column), 'g', -1, 64), '\n')); err != nil {
			return err
		}
	}
	return w.Flush()
}
