package records_test

import (
	"strings"
	"testing"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/internal/testenv"
)

// BenchmarkProcess measures all that a command does with a record but classify it.
func BenchmarkProcess(b *testing.B) {
	for _, set := range []string{"pairs", "sentences"} {
		files := map[string][]byte{"csv": []byte("label,text\n")}
		count := 0
		for line := range strings.Lines(string(testenv.ReadShared(b, "data/langid/dev/"+set+".tsv"))) {
			tag, text, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
			files["txt"] = append(append(files["txt"], text...), '\n')
			files["csv"] = append(result.AppendCell(append(files["csv"], tag+","...), text, false), '\n')
			files["jsonl"] = append(result.AppendString(append(files["jsonl"], `{"label":"`+tag+`","text":`...), text), "}\n"...)
			count++
		}
		for _, extension := range []string{"txt", "csv", "jsonl"} {
			b.Run(set+"."+extension, func(b *testing.B) {
				recordstest.InTempDir(b, "in."+extension, string(files[extension]))
				corpus, err := records.Open([]string{"in." + extension}, batch.Options{})
				recordstest.Check(b, err)
				newWorker := func() func([]batch.Row, *batch.Part) error {
					var answer result.Result
					return func(rows []batch.Row, part *batch.Part) error {
						for range rows {
							answer.Reset()
							answer.String("language", "en")
							answer.Probability("confidence", 0.5)
							part.Data = append(answer.AppendText(part.Data), '\n')
						}
						return nil
					}
				}
				for b.Loop() {
					recordstest.Check(b, corpus.Process(b.Context(), 1, newWorker, func(*batch.Part) error { return nil }))
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*count), "ns/record")
			})
		}
	}
}
