package counts_test

import (
	"bytes"
	"io"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/internal/counts"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

// FuzzCounts checks that whatever is made from a file that reads can be read too.
func FuzzCounts(f *testing.F) {
	for _, job := range jobs {
		for _, documents := range [][]counts.Document{small, small[:3], small[3:]} {
			file, err := modelfile.Parse(count(f, job, documents), modelfile.Counts, 1)
			must(f, err)
			header, _ := file.Section("corpus")
			block, _ := file.Section("terms")
			f.Add(string(header), block, uint(len(block)))
		}
	}
	f.Fuzz(func(t *testing.T, header string, entries []byte, cut uint) {
		cut = min(cut, uint(len(entries)))
		data := seal(header, entries[:cut], entries[cut:])
		var doubled bytes.Buffer
		whole, err := counts.Merge(t.Context(), &doubled, partsOf(data, data))
		if err != nil {
			return
		}
		_, err = counts.Merge(t.Context(), io.Discard, partsOf(doubled.Bytes()))
		must(t, err)
		info, err := counts.NewReader(bytes.NewReader(data))
		must(t, err)
		if 2*info.Documents != whole.Documents {
			t.Errorf("%d documents became %d when doubled", info.Documents, whole.Documents)
		}
		for _, table := range whole.Tables {
			config := tfidf.Config{Analysis: table.Analysis, HashColumns: table.HashColumns, MaxVocabulary: 1000}
			if table.Ordered {
				config.Order = tfidf.ByAppearance
			}
			if v, err := tfidf.FitCounts(t.Context(), bytes.NewReader(data), config); err == nil {
				rank.Keywords(reload(t, v, tfidf.Read), "sun sky", 2)
			}
			config.Weighting.Norm = tfidf.NoNorm
			if model, err := classify.TrainCounts(t.Context(), bytes.NewReader(data), classify.Config{TFIDF: &config}); err == nil {
				if p := reload(t, model, classify.Read).Predict("sun sky").Probability; !(p >= 0 && p <= 1) {
					t.Errorf("the probability is %v", p)
				}
			}
		}
	})
}

func reload[M io.WriterTo](t *testing.T, model M, read func(io.Reader) (M, error)) M {
	t.Helper()
	var file bytes.Buffer
	_, err := model.WriteTo(&file)
	must(t, err)
	model, err = read(&file)
	must(t, err)
	return model
}
