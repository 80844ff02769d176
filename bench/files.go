package main

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"log"
	"strings"
	"unicode/utf16"
)

// benchFiles times detect on the same texts in each format, on one thread.
func benchFiles(l *lab) {
	rows := [][]any{{"Texts", "Input", "MB", "CPU seconds", "Speed against plain lines", "Peak MB"}}
	for _, set := range []struct {
		name    string
		repeats int
	}{{"sentences", 5}, {"pairs", 20}} {
		forms := renderForms(strings.Repeat(string(l.read("langid/dev/"+set.name+".tsv")), set.repeats))
		var commands []command
		var want []byte
		for i, form := range forms {
			commands = append(commands, command{args: []string{l.gramsift, "detect", "--threads", "1", l.write(form.file, form.data)}})
			got, _ := l.output(commands[i])
			if i == 0 {
				want = got
			} else if !bytes.Equal(got, want) {
				log.Fatalf("%s gives other results than plain lines", form.name)
			}
		}
		took := l.fastest(commands...)
		for i, form := range forms {
			rows = append(rows, []any{
				set.name, form.name, float64(len(form.data)) / 1e6, fmt.Sprintf("%.2f", took[i].cpu.Seconds()),
				fmt.Sprintf("%.2f", took[0].cpu.Seconds()/took[i].cpu.Seconds()), took[i].peakMB,
			})
		}
	}
	printTable(rows...)
}

// form is some texts in one format.
type form struct {
	name, file string
	data       []byte
}

// renderForms writes lines of TAG<TAB>TEXT in each format, plain lines first.
func renderForms(tagged string) []form {
	var plain, table, objects, escaped bytes.Buffer
	tableWriter, encoder := csv.NewWriter(&table), json.NewEncoder(&objects)
	check(tableWriter.Write([]string{"label", "text"}))
	for line := range strings.Lines(tagged) {
		tag, text, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		plain.WriteString(text + "\n")
		check(tableWriter.Write([]string{tag, text}))
		check(encoder.Encode(map[string]string{"label": tag, "text": text}))
	}
	tableWriter.Flush()
	for _, unit := range utf16.Encode([]rune(objects.String())) {
		if unit < 0x80 {
			escaped.WriteByte(byte(unit))
		} else {
			fmt.Fprintf(&escaped, `\u%04x`, unit)
		}
	}
	return []form{
		{"plain lines", "texts.txt", plain.Bytes()},
		{"CSV", "texts.csv", table.Bytes()},
		{"JSON Lines", "texts.jsonl", objects.Bytes()},
		{"JSON Lines with `\\u` escapes", "escaped.jsonl", escaped.Bytes()},
	}
}
