package sieve

import (
	"encoding/json"
	"testing"

	"github.com/gramsift/gramsift/cmd/internal/records/recordstest"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/langid"
)

func TestSummaryOfAnEvenSpread(t *testing.T) {
	s := new(Sieve)
	for i := range 1000 {
		s.summary.add([]Verdict{{Guess: langid.Result{Language: "en", Confidence: (float64(i) + 0.5) / 1000}}})
	}
	var got map[string]any
	recordstest.Check(t, s.WriteSummary(func(row *result.Result) error { return json.Unmarshal(row.AppendJSON(nil), &got) }))
	// The deviation of a uniform spread is 1/√12.
	for name, want := range map[string]float64{"mean": 0.4995, "deviation": 0.2887, "p1": 0.01, "p25": 0.25, "p50": 0.5, "below_30": 300, "below_65": 650, "below_99": 990} {
		if got[name] != want {
			t.Errorf("%s is %v, want %v", name, got[name], want)
		}
	}
}
