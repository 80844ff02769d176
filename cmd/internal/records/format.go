package records

import (
	"path/filepath"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/stream"
)

// Formats returns the formats that can be read.
func Formats() []batch.Format {
	return []batch.Format{batch.Text, batch.CSV, batch.TSV, batch.JSONLines, batch.JSON, batch.FastText, batch.Parquet, batch.XLSX, batch.WARC}
}

// Quotings returns the ways in which the cells of a table can be quoted.
func Quotings() []batch.Quoting {
	return []batch.Quoting{batch.QuotingAuto, batch.QuotingCSV, batch.QuotingNone, batch.QuotingBackslash, batch.QuotingBackslashQuotes}
}

// TrimCompression returns name without the extension of gzip or Zstandard.
func TrimCompression(name string) string {
	if stream.IsCompressedName(name) {
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

// formatOf returns the format that a file's name stands for, or "".
func formatOf(name string) batch.Format {
	switch extension(TrimCompression(name)) {
	case ".csv":
		return batch.CSV
	case ".tsv", ".tab":
		return batch.TSV
	case ".jsonl", ".ndjson", ".jsonlines":
		return batch.JSONLines
	case ".json":
		return batch.JSON
	case ".fasttext", ".ft":
		return batch.FastText
	case ".parquet", ".pq":
		return batch.Parquet
	case ".xlsx", ".xlsm":
		return batch.XLSX
	case ".warc", ".wet":
		return batch.WARC
	}
	return ""
}

// unreadable returns the remedy for a file whose name stands for a format that
// would be garbled if taken for text, or "".
func unreadable(name string) string {
	switch extension(TrimCompression(name)) {
	case ".xls", ".xlsb", ".ods", ".numbers":
		return "save it as .xlsx or .csv"
	case ".zip", ".tar", ".tgz", ".7z", ".rar", ".bz2", ".xz", ".lz4":
		return "unpack it first"
	case ".pdf", ".doc", ".docx", ".odt", ".rtf":
		return "save it as plain text"
	}
	return ""
}

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }
