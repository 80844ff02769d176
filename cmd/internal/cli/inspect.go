package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/internal/disk"
	"github.com/gramsift/gramsift/internal/modelfile"
)

// describeKind returns what is particular to the file's kind.
func describeKind(kind modelfile.Kind, path string) (report, error) {
	switch kind {
	case modelfile.Classifier:
		return describeClassifierFile(path)
	case modelfile.Counts:
		return describeCountsFile(path)
	case modelfile.Detector:
		return describeDetectorFile(path)
	case modelfile.Index:
		return describeIndexFile(path)
	case modelfile.Vectorizer:
		return describeVectorizerFile(path)
	}
	return nil, fmt.Errorf("%s: this version cannot describe a %q file; upgrade gramsift", path, kind)
}

type inspectCommand struct{ format string }

func newInspectCommand() command {
	return command{
		use:     "inspect MODEL",
		short:   "Check a model file and describe it",
		example: "  gramsift inspect news.model\n  gramsift inspect news.model --format json",
		args:    cobra.ExactArgs(1),
		action:  &inspectCommand{format: "text"},
	}
}

func (c *inspectCommand) Declare(t *option.Table) {
	t.Add("format", option.Choice(&c.format, "text", "json"), "format of the description")
}

func (c *inspectCommand) run(inv *invocation) error {
	r, err := describeFile(inv.args[0])
	if err != nil {
		return err
	}
	if c.format == "json" {
		encoder := json.NewEncoder(inv.stdout)
		encoder.SetIndent("", "  ")
		return encoder.Encode(r)
	}
	var text bytes.Buffer
	r.writeText(&text, "")
	return inv.print(text.Bytes())
}

func describeFile(path string) (report, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !disk.IsFile(info) {
		return nil, fmt.Errorf("%s is a folder or a pipe; name a model file", path)
	}
	header, err := readModel(path, readHeader)
	if err != nil {
		return nil, err
	}
	details, err := describeKind(header.Kind, path)
	return append(report{{"kind", header.Kind}, {"format_version", header.Version}, {"bytes", info.Size()}}, details...), err
}

func readHeader(r io.Reader) (modelfile.Header, error) {
	start, err := io.ReadAll(io.LimitReader(r, modelfile.HeaderSize))
	if err != nil {
		return modelfile.Header{}, err
	}
	return modelfile.ParseHeader(start)
}

// report is named facts in order. A value is a report, a []string, or anything
// else that prints well and encodes as JSON.
type report []fact

type fact struct {
	name  string
	value any
}

// reportOf returns the fields that value has in JSON, in their order.
func reportOf(value any) (report, error) {
	data, err := json.Marshal(value)
	if err != nil {
		return nil, err
	}
	var r report
	err = json.Unmarshal(data, &r)
	return r, err
}

func (r *report) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if start, err := decoder.Token(); err != nil || start != json.Delim('{') {
		return errors.New("not a JSON object")
	}
	for decoder.More() {
		var raw json.RawMessage
		name, err := decoder.Token()
		if err := errors.Join(err, decoder.Decode(&raw)); err != nil {
			return err
		}
		*r = append(*r, fact{fmt.Sprint(name), factValue(raw)})
	}
	return nil
}

func factValue(raw json.RawMessage) any {
	var (
		text   string
		list   []string
		nested report
	)
	switch {
	case json.Unmarshal(raw, &text) == nil:
		return text
	case json.Unmarshal(raw, &list) == nil:
		return list
	case json.Unmarshal(raw, &nested) == nil:
		return nested
	}
	return raw
}

func (r report) MarshalJSON() ([]byte, error) {
	data := []byte{'{'}
	for i, f := range r {
		value, err := json.Marshal(f.value)
		if err != nil {
			return nil, err
		}
		if i > 0 {
			data = append(data, ',')
		}
		data = append(append(result.AppendString(data, f.name), ':'), value...)
	}
	return append(data, '}'), nil
}

func (r report) writeText(w io.Writer, indent string) {
	const longestList = 20
	for _, f := range r {
		var text string
		switch value := f.value.(type) {
		case report:
			if len(value) > 0 {
				fmt.Fprintf(w, "%s%s:\n", indent, result.Escape(f.name))
				value.writeText(w, indent+"  ")
				continue
			}
			text = "default"
		case []string:
			text = strings.Join(value[:min(len(value), longestList)], ", ")
			if len(value) > longestList {
				text += fmt.Sprintf(", … (%d in all)", len(value))
			}
		case json.RawMessage:
			text = string(value)
		default:
			text = fmt.Sprint(value)
		}
		fmt.Fprintf(w, "%s%s: %s\n", indent, result.Escape(f.name), result.Escape(text))
	}
}
