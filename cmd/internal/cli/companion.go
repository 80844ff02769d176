package cli

import (
	"os"
	"path/filepath"

	"github.com/gramsift/gramsift/cmd/internal/records"
)

// companion returns how to read the texts of a file that a flag names beside the input, whose
// text is in textColumns. It likely has those columns, but need not, nor have the input's format.
func (in *input) companion(inv *invocation, path string, textColumns []string) *input {
	own := records.Options{
		Lenient: in.Lenient, WithTitle: true,
		MaxRecordSize: in.MaxRecordSize, MaxExpandedSize: in.MaxExpandedSize, MaxJSONDepth: in.MaxJSONDepth,
	}
	decoded := own
	decoded.Encoding = in.Encoding
	alike := decoded
	alike.TextColumns, alike.ModelTextColumns = in.TextColumns, textColumns
	same := alike
	same.Format, same.NoHeader, same.Delimiter, same.Quoting = in.Format, in.NoHeader, in.Delimiter, in.Quoting

	if info, err := os.Stat(path); !isOrdinaryFile(path) && (err != nil || !info.IsDir()) { // It can be read only once.
		if in.Format != "" {
			return &input{Options: same}
		}
		return &input{Options: decoded}
	}
	tries := []records.Options{alike, decoded, own}
	if len(inv.args) > 0 && filepath.Ext(inv.args[0]) == filepath.Ext(path) {
		tries = append([]records.Options{same}, tries...)
	}
	for _, options := range tries {
		if hasColumns(inv.ctx, path, options) {
			return &input{Options: options}
		}
	}
	return &input{Options: decoded}
}
