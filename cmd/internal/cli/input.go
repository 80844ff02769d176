package cli

import (
	"errors"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/records"
)

// input is the flags that say how to read a command's files.
type input struct {
	records.Options

	// noProgress is for a command that prints to the terminal while it reads.
	noProgress bool
}

// addInputFlags adds the flags for formats, columns, decoding and limits.
func addInputFlags(cmd *cobra.Command, labels records.LabelUse) *input {
	in := &input{Options: records.Options{Labels: labels, Quoting: records.QuotingAuto, MaxJSONDepth: records.DefaultMaxJSONDepth}}
	flags := cmd.Flags()
	addChoiceFlag(cmd, &in.Format, "input-format", "format of the input (default by extension, else text)", records.Formats()...)
	flags.StringArrayVar(&in.TextColumns, "text-column", nil, "`COLUMN` of the text: a name, a number or a dotted path; repeat to join several")
	if labels != records.LabelsIgnored {
		flags.Var((*labelColumns)(&in.Options), "label-column", "`COLUMN` of the label; repeat for a column of 1 and 0 for each label")
		flags.StringVar(&in.LabelSeparator, "label-separator", "", "`TEXT` that separates several labels in one cell")
	}
	flags.StringVar(&in.IDColumn, "id-column", "", "`COLUMN` that identifies each record")
	flags.BoolVar(&in.NoHeader, "no-header", false, "the first row of a table is a record")
	flags.Var((*delimiter)(&in.Delimiter), "delimiter", "what separates the cells of a table (default found from its header)")
	addChoiceFlag(cmd, &in.Quoting, "quoting", "how cells are quoted or escaped", records.Quotings()...)
	flags.StringVar(&in.Sheet, "sheet", "", "`NAME` or number of the sheet of a workbook (default the first with a usual header)")
	flags.BoolVar(&in.Lenient, "lenient", false, "go on past broken records, and report how many there were")
	flags.Var((*positive)(&in.MaxJSONDepth), "max-json-depth", "deepest nesting of a JSON record")
	addDecodingFlags(cmd, &in.Options)
	return in
}

// addDecodingFlags adds the flags that apply to any file of text.
func addDecodingFlags(cmd *cobra.Command, options *records.Options) {
	options.MaxRecordSize, options.MaxExpandedSize = records.DefaultMaxRecordSize, records.DefaultMaxExpandedSize
	flags := cmd.Flags()
	flags.StringVar(&options.Encoding, "encoding", "", "`NAME` of the encoding, such as windows-1252 (default utf-8)")
	flags.Var((*byteSize)(&options.MaxRecordSize), "max-record-size", "largest line or record")
	flags.Var((*byteSize)(&options.MaxExpandedSize), "max-expanded-size", "most that a workbook or compressed data may expand to")
}

// open returns the records of the named files, or of standard input.
func (in *input) open(cmd *cobra.Command, paths []string) (*records.Corpus, error) {
	if in.MarkColumns != nil && in.LabelSeparator != "" {
		return nil, usagef("--label-separator does not apply to several --label-column flags, whose cells are 1 or 0")
	}
	options := in.Options
	options.Warn = func(message string) { warnf(cmd, "%s", message) }
	if len(paths) == 0 && isTerminal(os.Stdin) {
		cmd.PrintErrf("Reading what you type, until %s. Name a file to read that instead.\n", endOfInput())
	} else if !in.noProgress {
		options.Progress = readingProgress(cmd)
	}
	return records.Open(paths, options)
}

func endOfInput() string {
	if runtime.GOOS == "windows" {
		return "Ctrl-Z and Enter"
	}
	return "Ctrl-D"
}

// delimiter is a flag that takes one punctuation mark, or a tab.
type delimiter byte

func (d *delimiter) Type() string { return "CHAR" }

func (d *delimiter) String() string {
	if *d == 0 {
		return ""
	}
	return string(rune(*d))
}

func (d *delimiter) Set(value string) error {
	if value == "tab" || value == `\t` {
		value = "\t"
	}
	if len(value) != 1 || value[0] > '~' || value == `"` || value == " " || value == "\n" || value == "\r" {
		return errors.New(`give one ASCII character such as ";", or "tab"`)
	}
	*d = delimiter(value[0])
	return nil
}

// labelColumns is a flag that names the column of the labels, or one column for each.
type labelColumns records.Options

func (l *labelColumns) Type() string   { return "COLUMN" }
func (l *labelColumns) String() string { return l.LabelColumn }

func (l *labelColumns) Set(name string) error {
	switch {
	case l.MarkColumns != nil:
		l.MarkColumns = append(l.MarkColumns, name)
	case l.LabelColumn != "" && l.LabelColumn != name:
		l.LabelColumn, l.MarkColumns = "", []string{l.LabelColumn, name}
	default:
		l.LabelColumn = name
	}
	return nil
}
