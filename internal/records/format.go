package records

import (
	"path/filepath"
	"strings"
)

// Format is a file format.
type Format string

// The formats.
const (
	Text      Format = "text"
	CSV       Format = "csv"
	TSV       Format = "tsv"
	JSONLines Format = "jsonl"
	JSON      Format = "json"
	FastText  Format = "fasttext"
	Parquet   Format = "parquet"
	XLSX      Format = "xlsx"
)

// Formats returns the formats that can be read.
func Formats() []Format {
	return []Format{Text, CSV, TSV, JSONLines, JSON, FastText, Parquet, XLSX}
}

// TrimCompression returns name without the extension of gzip or Zstandard.
func TrimCompression(name string) string {
	switch extension(name) {
	case ".gz", ".zst", ".zstd":
		return strings.TrimSuffix(name, filepath.Ext(name))
	}
	return name
}

// IsWorkbook reports whether a file's name stands for XLSX.
func IsWorkbook(name string) bool { return formatOf(name) == XLSX }

// formatOf returns the format that a file's name stands for, or "".
func formatOf(name string) Format {
	switch extension(TrimCompression(name)) {
	case ".csv":
		return CSV
	case ".tsv", ".tab":
		return TSV
	case ".jsonl", ".ndjson", ".jsonlines":
		return JSONLines
	case ".json":
		return JSON
	case ".fasttext", ".ft":
		return FastText
	case ".parquet", ".pq":
		return Parquet
	case ".xlsx", ".xlsm":
		return XLSX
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
