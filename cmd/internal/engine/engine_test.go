package engine

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/langid/small"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// answer returns each text's result as JSON.
func answer(t *testing.T, m *Model, request Request, texts ...string) (answers []string) {
	t.Helper()
	job, err := m.Prepare(request)
	if err != nil {
		t.Fatal(err)
	}
	add := job()(texts)
	for i := range texts {
		var r result.Result
		add(i, &r)
		answers = append(answers, string(r.AppendJSON(nil)))
	}
	return answers
}

func fileOf(model io.WriterTo) []byte {
	var file bytes.Buffer
	must(model.WriteTo(&file))
	return file.Bytes()
}

func smallModels(t *testing.T) (detector, vectorizer, classifier *Model) {
	t.Helper()
	examples := []classify.Example{{Text: "good film", Label: "yes"}, {Text: "awful plot", Label: "no"}}
	trained, _, err := classify.Train(t.Context(), classify.Examples(examples), classify.Config{})
	read := func(model io.WriterTo) *Model { return must(Read(bytes.NewReader(fileOf(model)))) }
	return read(must(small.Detector().Cut("en", "fr"))),
		read(must(tfidf.Fit(t.Context(), tfidf.Texts([]string{"good film", "awful plot"}), tfidf.Config{}))),
		read(must(trained, err))
}

func TestEachTextGetsOneResultWhateverItsBatch(t *testing.T) {
	detector, vectorizer, classifier := smallModels(t)
	texts := []string{"what a good evening", "", "\xff", "un très mauvais plot"}
	for _, test := range []struct {
		model   *Model
		request Request
		first   string
	}{
		{detector, &Detect{}, `{"language":"en",`},
		{detector, &Detect{Languages: []string{"fr"}, Force: true, Top: 2, Spans: true}, `{"language":"fr",`},
		{vectorizer, &Vectorize{}, `{"columns":[2],"terms":["good"],"values":[1]}`},
		{vectorizer, &Keywords{}, `{"keywords":[{"text":"good",`},
		{classifier, &Predict{}, `{"label":"yes",`},
		{classifier, &Predict{Top: 2, Rejection: Rejection{MinConfidence: new(1.0)}}, `{"label":"unknown",`},
	} {
		var alone []string
		for _, text := range texts {
			alone = append(alone, answer(t, test.model, test.request, text)...)
		}
		if together := answer(t, test.model, test.request, texts...); !slices.Equal(together, alone) || !strings.HasPrefix(alone[0], test.first) {
			t.Errorf("%+v: got %q together and %q alone, want the first to start %s", test.request, together, alone, test.first)
		}
	}
}

func TestConcurrentWorkersShareAModel(t *testing.T) {
	detector, vectorizer, classifier := smallModels(t)
	texts := []string{"what a good evening", "an awful film", "un très mauvais plot", "good film, awful plot"}
	documents := []rank.Document{{ID: "a", Text: "good film"}, {ID: "b", Text: "awful plot"}}
	collection := must(rank.NewCollection(t.Context(), rank.Documents(documents), rank.CollectionConfig{}))
	index := must(Read(bytes.NewReader(fileOf(collection))))
	for request, model := range map[Request]*Model{
		&Detect{}: detector, &Detect{Hints: []string{"fr"}, Top: 2, Spans: true}: detector,
		&Vectorize{}: vectorizer, &Keywords{}: vectorizer,
		&Predict{}: classifier, &Predict{Top: 2, Explain: true}: classifier,
		&Search{Excerpt: true}: index, &Search{Where: map[string][]string{"id": {"b"}}}: index,
	} {
		// The workers go first, so that they meet whatever is built on first use.
		var workers sync.WaitGroup
		var answers [4][]string
		for i := range answers {
			workers.Go(func() {
				for range 20 {
					answers[i] = answer(t, model, request, texts...)
					model.CountUnseen(texts[i])
				}
			})
		}
		workers.Wait()
		want := answer(t, model, request, texts...)
		for _, got := range answers {
			if !slices.Equal(got, want) {
				t.Errorf("%+v: got %q, and %q alone", request, got, want)
			}
		}
	}
}

func TestErrorsHaveCodes(t *testing.T) {
	detector, vectorizer, classifier := smallModels(t)
	file := fileOf(vectorizer.Vectorizer)
	damaged := slices.Clone(file)
	damaged[len(damaged)/2] ^= 1
	var counts bytes.Buffer
	if err := tfidf.Count(t.Context(), &counts, tfidf.Texts([]string{"a text"}), tfidf.Config{}); err != nil {
		t.Fatal(err)
	}
	read := func(file []byte) error { _, err := Read(bytes.NewReader(file)); return err }
	prepare := func(m *Model, request Request) error { _, err := m.Prepare(request); return err }
	both := prepare(classifier, &Predict{Rejection: Rejection{MinConfidence: new(0.5), RejectRate: new(0.1)}})
	for want, errs := range map[Code][]error{
		NotModel:  {read([]byte("text,label"))},
		Truncated: {read(file[:len(file)-1])},
		Damaged:   {read(damaged)},
		WrongKind: {read(counts.Bytes()), prepare(detector, &Predict{}), prepare(classifier, &Keywords{})},
		OverLimit: {fault.OverLimit("max-size", "too large")},
		BadOption: {
			both, prepare(detector, &Detect{Hints: []string{"en=much"}}),
			prepare(detector, &Detect{Languages: []string{"de"}}), prepare(classifier, &Predict{Rejection: Rejection{MinConfidence: new(2.0)}}),
		},
		Failed: {errors.New("other")},
	} {
		for _, err := range errs {
			if got := CodeOf(err); got != want {
				t.Errorf("%v has the code %s, want %s", err, got, want)
			}
		}
	}
	if got := fault.Spell(both, option.JSONName); got != "give min_confidence or reject_rate, not both" {
		t.Errorf("got %q", got)
	}
}
