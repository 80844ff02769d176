package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"
	"strconv"
	"sync"
	"unicode/utf8"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/matrixfile"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/tfidf"
)

// writeAll writes the matrix, and whatever else was asked for.
func (c *vectorizeCommand) writeAll(inv *invocation, corpus *records.Corpus, v *tfidf.Vectorizer, labels *labelNumbers) error {
	summary := fmt.Sprintf("%d documents, %d columns", v.Documents(), v.Len())
	writeMatrix := func(w io.Writer) error {
		compressed, err := records.Compress(w, c.output)
		if err != nil {
			return err
		}
		matrix, err := matrixfile.NewWriter(compressed, c.format, v, !c.noFormulaEscape)
		if err != nil {
			return err
		}
		defer matrix.Close()
		if err := c.writeMatrix(inv, matrix, corpus, v, labels); err != nil {
			return err
		}
		if matrix.Escaped > 0 {
			inv.warn(records.EscapeWarning(c.output, matrix.Escaped))
		}
		if matrix.Rows > 0 && matrix.Values == 0 {
			inv.warnf("every row is zero: no document has a term of the vocabulary whose IDF is other than 0")
		}
		summary = fmt.Sprintf("%d documents, %d columns, %d values", matrix.Rows, v.Len(), matrix.Values)
		return compressed.Close()
	}
	prints := c.format != "" && c.output == ""
	if prints {
		if err := writeMatrix(inv.stdout); err != nil {
			return err
		}
	}
	for _, output := range []struct {
		path  string
		write func(io.Writer) error
	}{
		{c.output, writeMatrix},
		{c.vocabulary, func(w io.Writer) error { return c.writeVocabulary(inv, w, v) }},
		{c.saveModel, func(w io.Writer) error { _, err := v.WriteTo(w); return err }},
		{c.saveLabels, labels.write},
	} {
		if output.path == "" {
			continue
		}
		if err := inv.outputs.write(output.path, output.write); err != nil {
			return err
		}
	}
	err := inv.outputs.commit()
	if err == nil && !prints {
		inv.printf("%s", summary)
	}
	return err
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
	inv *invocation, matrix *matrixfile.Writer, corpus *records.Corpus, v *tfidf.Vectorizer, labels *labelNumbers,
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
	batches := c.rowBatches(inv.ctx, corpus, v.Len())
	err := parallel.Map(inv.ctx, c.fit.Threads, batches, newWorker, func(chunk *matrixfile.Chunk) error {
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

// writeVocabulary spells the sign that would start a formula as an escape of JSON, so
// that the term still reads back as it is.
func (c *vectorizeCommand) writeVocabulary(inv *invocation, out io.Writer, v *tfidf.Vectorizer) error {
	w, escaped := bufio.NewWriterSize(out, 64<<10), 0
	for column := range v.Len() {
		line, term := w.AvailableBuffer(), result.Escape(v.Term(column))
		if !c.noFormulaEscape && result.IsFormula(term) {
			sign, size := utf8.DecodeRuneInString(term)
			line, term = fmt.Appendf(line, `\u%04x`, sign), term[size:]
			escaped++
		}
		line = append(append(line, term...), '\t')
		line = append(strconv.AppendInt(line, v.DF(column), 10), '\t')
		if _, err := w.Write(append(strconv.AppendFloat(line, v.IDF(column), 'g', -1, 64), '\n')); err != nil {
			return err
		}
	}
	if escaped > 0 {
		inv.warnf(`%s: wrote the sign as in \u003d in %s that a spreadsheet would run as a formula; --no-formula-escape turns this off`, c.vocabulary, engine.Plural(escaped, "term"))
	}
	return w.Flush()
}
