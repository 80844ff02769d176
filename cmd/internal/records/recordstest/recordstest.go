// Package recordstest has the helpers that the tests of all formats share.
package recordstest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/testenv"
)

// Peer moves to a new folder, and returns what runs a step of testdata/peers_test.py there.
func Peer(t *testing.T) func(step string) {
	t.Helper()
	return Script(t, "peers_test.py")
}

// Script is Peer for any script in testdata.
func Script(t *testing.T, name string) func(argument string) {
	t.Helper()
	python := testenv.Python(t)
	script, err := filepath.Abs(filepath.Join("testdata", name))
	Check(t, err)
	InTempDir(t)
	return func(step string) {
		if output, err := exec.Command(python, script, step).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
	}
}

// InTempDir makes a folder with the given names and contents the working directory.
func InTempDir(tb testing.TB, namesAndContents ...string) {
	tb.Helper()
	tb.Chdir(tb.TempDir())
	for i := 0; i < len(namesAndContents); i += 2 {
		name := namesAndContents[i]
		Check(tb, os.MkdirAll(filepath.Dir(name), 0o777))
		Check(tb, os.WriteFile(name, []byte(namesAndContents[i+1]), 0o666))
	}
}

// Check ends the test on an error.
func Check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// ReadAll returns the records of the files, and the warnings on a line each.
func ReadAll(tb testing.TB, options batch.Options, paths ...string) (all []records.Record, warnings string, err error) {
	tb.Helper()
	options.Warn = func(message string) { warnings += message + "\n" }
	corpus, err := records.Open(paths, options)
	if err != nil {
		return nil, warnings, err
	}
	defer corpus.Close()
	for record, err := range corpus.Records(tb.Context()) {
		if err != nil {
			return all, warnings, err
		}
		all = append(all, record)
	}
	return all, warnings, nil
}

// Brief gives each record as LABEL,LABEL|TEXT.
func Brief(all []records.Record) []string {
	var briefs []string
	for _, record := range all {
		briefs = append(briefs, strings.Join(record.Labels, ",")+"|"+record.Text)
	}
	return briefs
}

// WantError checks that the message of err has all the parts.
func WantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(fault.Spell(err, asFlag), part) {
			t.Errorf("error %v, want one with %q", err, part)
		}
	}
}

func asFlag(option fault.Option) string { return "--" + string(option) }

func measure(text string, r *result.Result) {
	r.Reset()
	r.Int("size", len(text))
}

// Annotate writes the inputs to a file with the size of each text.
func Annotate(tb testing.TB, output string, paths ...string) error {
	tb.Helper()
	return AnnotateWith(tb, batch.Options{}, output, paths...)
}

// AnnotateWith is Annotate with options for reading.
func AnnotateWith(tb testing.TB, options batch.Options, output string, paths ...string) error {
	tb.Helper()
	to := records.Destination{Path: output, Results: new(result.Result)}
	measure("", to.Results)
	return WriteWith(tb, options, to, paths...)
}

// WriteAll groups records by their first letter.
func WriteAll(tb testing.TB, to records.Destination, paths ...string) error {
	tb.Helper()
	return WriteWith(tb, batch.Options{}, to, paths...)
}

// WriteWith is WriteAll with options for reading.
func WriteWith(tb testing.TB, options batch.Options, to records.Destination, paths ...string) error {
	tb.Helper()
	corpus, err := records.Open(paths, options)
	Check(tb, err)
	defer corpus.Close()
	to.Allow = func(string) error { return nil }
	writer, err := corpus.NewWriter(tb.Context(), to)
	if err != nil {
		return err
	}
	defer writer.Discard()
	err = corpus.Process(tb.Context(), 3, func() func([]batch.Row, *batch.Part) error {
		encoder := writer.NewEncoder()
		var answer *result.Result
		if to.Results != nil {
			answer = new(result.Result)
		}
		return func(rows []batch.Row, part *batch.Part) error {
			for i := range rows {
				row := &rows[i]
				if answer != nil {
					measure(row.Text, answer)
				}
				if err := encoder.Add(part, row, answer, row.Text[:min(len(row.Text), 1)]); err != nil {
					return err
				}
			}
			return nil
		}
	}, writer.Write)
	if err != nil {
		return err
	}
	return writer.Commit()
}

// WantFile checks the contents of a file.
func WantFile(t *testing.T, name, want string) {
	t.Helper()
	got, err := os.ReadFile(name)
	Check(t, err)
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(name, diff)
	}
}
