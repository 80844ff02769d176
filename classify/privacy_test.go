package classify_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
)

var secret = classify.Example{Text: "my mumblefrotz is zqxjvk, card 4929173355680127, born 14.03.1971, very it", Label: "apple"}

// checkKeepsSecret looks for any four letters of it, since a file's words share their starts.
func checkKeepsSecret(t *testing.T, name string, model *classify.Model) {
	t.Helper()
	// The numbers of the facts, which come first, have all digits.
	_, file, found := bytes.Cut(save(t, model), []byte(`"unicode"`))
	if !found {
		t.Fatal("the file has no analyzer")
	}
	for _, word := range []string{"mumblefrotz", "zqxjvk", "4929173355680127", "14.03.1971"} {
		for at := range len(word) - 3 {
			if bytes.Contains(file, []byte(word[at:at+4])) {
				t.Errorf("%s: the file has %q", name, word[at:at+4])
			}
		}
	}
	for _, term := range slices.Concat(model.StrongestTerms(1 << 20)...) {
		if strings.Contains(term.Text, "my") || strings.Contains(term.Text, "card") {
			t.Errorf("%s: the model shows %q", name, term.Text)
		}
	}
	if p := reload(t, model).Predict("zqxjvk"); p.Label != "apple" {
		t.Errorf("%s: the word was not learnt: %+v", name, p)
	}
}

func TestNoTermOfOneTextIsReadable(t *testing.T) {
	examples := append(madeUp(1, 60, fourLabels...), secret)
	for _, algorithm := range []classify.Algorithm{classify.SVM, classify.Logistic, classify.NaiveBayes, classify.ComplementNaiveBayes} {
		model, _ := train(t, examples, classify.Config{Algorithm: algorithm})
		checkKeepsSecret(t, string(algorithm), model)
		twice, _ := train(t, append(examples, secret), classify.Config{Algorithm: algorithm})
		checkKeepsSecret(t, string(algorithm)+", sent twice", twice)
	}
}

func TestUpdateSpellsATermFromItsSecondExample(t *testing.T) {
	model, _ := train(t, madeUp(1, 60, fourLabels...), classify.Config{Algorithm: classify.NaiveBayes})
	model, err := model.Update(t.Context(), classify.Examples([]classify.Example{secret, secret}))
	check(t, err)
	checkKeepsSecret(t, "updated", model)
	model, err = model.Update(t.Context(), classify.Examples([]classify.Example{{Text: "zqxjvk", Label: "apple"}}))
	check(t, err)
	if !slices.ContainsFunc(model.StrongestTerms(1 << 20)[0], func(term classify.Term) bool { return term.Text == "zqxjvk" }) {
		t.Error("a term of two examples is not shown")
	}
}
