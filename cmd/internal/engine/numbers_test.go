package engine

import (
	"strconv"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
)

func TestWhichLabelsAreContinuous(t *testing.T) {
	for labels, want := range map[string]bool{
		"0.5 1 1.5 2 2.5 3 3.5 4 4.5 5":            true,
		"0,5 1 1,5 2 2,5 3 3,5 4 4,5 5":            true,
		"-1.5 -1 2e-3 2 2.5 3 3.5 4 4.5 5 n/a":     true,
		"1 2 3 4 5 6 7 8 9 10 11 12":               false,
		"1.0 2.0 3.0 4.0 5.0 6.0 7.0 8.0 9.0 10.0": false,
		"0.5 1 1.5": false,
		"5,462 1,008 2,250 3,125 4,001 6,500 7,750 8,875 9,990 1,111": true,
		"1.1 1.2 1.3 1.4 1.5 1.6 1.7 1.8 1.9 1.10":                    false,
		"01.1 01.2 02.1 02.2 03.1 10.1 11.1 12.1 13.1 14.1":           false,
	} {
		if got := areContinuous(strings.Fields(labels)); got != want {
			t.Errorf("%s: got %t", labels, got)
		}
	}
}

func TestPricesAreNotLearntAsClasses(t *testing.T) {
	pricesOf := func(distinct int) (examples []Example) {
		for i := range 100 {
			examples = append(examples, Example{Labels: []string{strconv.Itoa(100 + i%distinct)}})
		}
		return examples
	}
	for distinct, stops := range map[int]bool{5: false, 40: false, 90: true} {
		if err := new(Train).settleNumeric(new(classify.Config), pricesOf(distinct)); (err != nil) != stops {
			t.Errorf("%d different prices: error %v", distinct, err)
		}
	}
}
