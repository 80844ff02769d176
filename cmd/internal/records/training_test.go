package records

import "testing"

func TestWeightsWithADecimalComma(t *testing.T) {
	for cell, want := range map[string]float64{"2.5": 2.5, "2,5": 2.5, "0,125": 0.125, "12,75": 12.75, "1,3333": 1.3333} {
		if got, err := parseWeight(cell); got != want || err != nil {
			t.Errorf("%s gives %v and %v, want %v", cell, got, err, want)
		}
	}
	for _, cell := range []string{"1,250", "1,250,000", "1.250,5", "1,250.5", ","} {
		if got, err := parseWeight(cell); err == nil {
			t.Errorf("%s gives %v, want an error", cell, got)
		}
	}
}
