package cli

import (
	"errors"
	"iter"
	"os"
	"runtime"
	"slices"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/fault"
)

const inputOptions = "reading input"

// input is the flags that say how to read a command's files.
type input struct {
	records.Options

	// noProgress is for a command that prints to the terminal while it reads.
	noProgress bool
}

// declare adds the flags for formats, columns, decoding and limits.
func (in *input) declare(t *option.Table, labels records.LabelUse) {
	in.Labels, in.Quoting, in.MaxJSONDepth = labels, records.QuotingAuto, records.DefaultMaxJSONDepth
	t.Section(inputOptions, func(t *option.Table) {
		t.Add("input-format", option.Choice(&in.Format, records.Formats()...), "format of the input (default by extension, else text)")
		t.Add("text-column", option.List(&in.TextColumns), "`COLUMN` of the text: a name, a number or a dotted path; repeat to join several")
		if labels != records.LabelsIgnored {
			t.Add("label-column", in.labelColumns(), "`COLUMN` of the label; repeat for a column of 1 and 0 for each label")
			t.Add("label-separator", option.Text(&in.LabelSeparator), "`TEXT` that separates several labels in one cell")
		}
		t.Add("id-column", option.Text(&in.IDColumn), "`COLUMN` that identifies each record")
		t.Add("no-header", option.Switch(&in.NoHeader), "the first row of a table is a record")
		t.Add("delimiter", option.Written(&in.Delimiter, "CHAR", `one ASCII character such as ";", or "tab"`, parseDelimiter),
			"what separates the cells of a table (default found from its header)")
		t.Add("quoting", option.Choice(&in.Quoting, records.Quotings()...), "how cells are quoted or escaped")
		t.Add("sheet", option.Text(&in.Sheet), "`NAME` or number of the sheet of a workbook (default the first with a usual header)")
		t.Add("lenient", option.Switch(&in.Lenient), "go on past broken records, and report how many there were")
		t.Add("max-json-depth", option.Count(&in.MaxJSONDepth), "deepest nesting of a JSON record")
		in.declareDecoding(t)
	})
}

// declareDecoding adds the flags that apply to any file of text.
func (in *input) declareDecoding(t *option.Table) {
	in.MaxRecordSize, in.MaxExpandedSize = records.DefaultMaxRecordSize, records.DefaultMaxExpandedSize
	t.Add("encoding", option.Text(&in.Encoding), "`NAME` of the encoding, such as windows-1252 (default utf-8)")
	t.Add("max-record-size", option.Size(&in.MaxRecordSize), "largest line or record")
	t.Add("max-expanded-size", option.Size(&in.MaxExpandedSize), "most that a workbook or compressed data may expand to")
}

func parseDelimiter(text string) (byte, bool) {
	if text == "tab" || text == `\t` {
		text = "\t"
	}
	if len(text) != 1 || text[0] > '~' || slices.Contains([]string{`"`, " ", "\n", "\r"}, text) {
		return 0, false
	}
	return text[0], true
}

// labelColumns takes the column of the labels, or one column for each.
func (in *input) labelColumns() option.Value {
	var names []string
	value := option.List(&names)
	value.Parse = func(name string) error {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
		in.LabelColumn = name
		if len(names) > 1 {
			in.LabelColumn, in.MarkColumns = "", names
		}
		return nil
	}
	return value
}

// follow reads the columns that a model was trained on, unless flags name others.
func (in *input) follow(model *classify.Model) {
	columns := engine.ColumnsOf(model)
	in.ModelTextColumns = columns.Text
	if in.Labels != records.LabelsIgnored {
		in.ModelLabelColumns, in.ModelLabelSeparator = columns.Labels, columns.LabelSeparator
	}
}

// open returns the records of the named files, or of standard input.
func (in *input) open(inv *invocation, paths []string) (*records.Corpus, error) {
	if in.MarkColumns != nil && in.LabelSeparator != "" {
		return nil, usagef("--label-separator does not apply to several --label-column flags, whose cells are 1 or 0")
	}
	options := in.Options
	options.Warn = inv.warn
	if len(paths) == 0 && isTerminal(os.Stdin) {
		inv.printf("Reading what you type, until %s. Name a file to read that instead.", endOfInput())
	} else if !in.noProgress {
		options.Progress = readingProgress(inv.stderr)
	}
	return records.Open(paths, options)
}

func endOfInput() string {
	if runtime.GOOS == "windows" {
		return "Ctrl-Z and Enter"
	}
	return "Ctrl-D"
}

// pass is one reading of a command's input, which starts only when a job asks for its
// records. A job thus finds its wrong options before anyone waits for input.
type pass struct {
	inv   *invocation
	in    *input
	paths []string
	// keepColumns gives the records their Columns.
	keepColumns bool

	corpus *records.Corpus // once it has started
	last   records.Record  // that was read, until the end
	failed bool
}

func (p *pass) records(yield func(records.Record, error) bool) {
	corpus, err := p.in.open(p.inv, p.paths)
	if err != nil {
		p.failed = true
		yield(records.Record{}, err)
		return
	}
	defer corpus.Close()
	p.corpus = corpus
	if p.keepColumns {
		corpus.KeepColumns()
	}
	for record, err := range corpus.Records(p.inv.ctx) {
		p.last, p.failed = record, err != nil
		if !yield(record, err) {
			return
		}
	}
	p.last = records.Record{}
}

// blame names the input in a job's error about it. An error from reading has its place already.
func (p *pass) blame(err error) error {
	if err == nil || p.corpus == nil || p.failed {
		return err
	}
	return inData(nameFiles(p.paths), err)
}

// isAbout reports whether err says that an option's value cannot be used.
func isAbout(err error, name fault.Option) bool {
	bad, ok := errors.AsType[*fault.OptionError](err)
	return ok && bad.Option == name
}

// textsOf yields each record's text, after passing the record to note unless that is nil.
func textsOf(all iter.Seq2[records.Record, error], note func(records.Record) error) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		for record, err := range all {
			if err == nil && note != nil {
				err = note(record)
			}
			if !yield(record.Text, err) || err != nil {
				return
			}
		}
	}
}

// collectRecords reads all the records, and also returns their texts.
func collectRecords(all iter.Seq2[records.Record, error]) (kept []records.Record, texts []string, _ error) {
	for record, err := range all {
		if err != nil {
			return nil, nil, err
		}
		kept, texts = append(kept, record), append(texts, record.Text)
	}
	return kept, texts, nil
}
