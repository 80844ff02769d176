package server

import (
	"net/http"
	"slices"

	"github.com/gramsift/gramsift/internal/answer"
	"github.com/gramsift/gramsift/internal/matrixfile"
	"github.com/gramsift/gramsift/internal/prediction"
	"github.com/gramsift/gramsift/internal/result"
	"github.com/gramsift/gramsift/langid"
)

// request is the body of a POST: texts, and the options of the matching command.
type request interface {
	texts() []*string
	// encoder checks the options. It may use r as scratch.
	encoder(m *model, r *result.Result) (encoder, error)
}

// encoder appends the result for a batch's text, counted from 0, as the command
// line prints it in JSON Lines.
type encoder func(dst []byte, index int, text string) []byte

// answerBatch sends the results in parts, so that a long answer takes little
// memory and lets other requests have a turn.
func (s *Server) answerBatch(x *exchange, m *model, req request) error {
	const partSize = 64 << 10
	if x.r.URL.RawQuery != "" {
		return badRequestf("options go in the JSON body, not in the query string")
	}
	if err := x.readBody(); err != nil {
		return err
	}
	if err := x.admit(); err != nil {
		return err
	}
	if x.body.Len() > smallBody {
		if err := x.takeCore(); err != nil {
			return err
		}
	}
	if err := decode(x.body.Bytes(), req); err != nil {
		return err
	}
	texts := req.texts()
	if err := checkTexts(texts, s.config.Limits.Texts); err != nil {
		return err
	}
	encode, err := req.encoder(m, &x.result)
	if err != nil {
		return err
	}

	x.out = append(x.out, `{"results":[`...)
	for i, text := range texts {
		if len(x.out) >= partSize {
			if err := x.flush(); err != nil {
				return err
			}
			if err := x.takeCore(); err != nil {
				return err
			}
		}
		if i > 0 {
			x.out = append(x.out, ',')
		}
		x.out = encode(x.out, i, *text)
	}
	x.out = append(x.out, "]}\n"...)
	m.texts.Add(float64(len(texts)))
	return x.flush()
}

func checkTexts(texts []*string, limit int) error {
	if texts == nil {
		return badRequestf("texts is missing; send JSON such as %s", exampleBody)
	}
	if len(texts) > limit {
		return problemf(http.StatusRequestEntityTooLarge,
			"there are %d texts, over the limit of %d (--max-texts); send fewer at a time", len(texts), limit)
	}
	if i := slices.Index(texts, nil); i >= 0 {
		return badRequestf("texts[%d] must be a string, not null", i)
	}
	return nil
}

func encodeFields(r *result.Result, write func(string, *result.Result)) encoder {
	return func(dst []byte, _ int, text string) []byte {
		r.Reset()
		write(text, r)
		return r.AppendJSON(dst)
	}
}

// batch is what every request has. Pointers tell null from "".
type batch struct {
	Texts []*string `json:"texts"`
}

func (b *batch) texts() []*string { return b.Texts }

// checkTop returns 0 for a top that was not given.
func checkTop(top *int) (int, error) {
	if top == nil {
		return 0, nil
	}
	if *top < 1 {
		return 0, badRequestf("top must be a whole number from 1 up")
	}
	return *top, nil
}

type detectRequest struct {
	batch
	Languages     []string `json:"languages"`
	Hints         []string `json:"hints"`
	Force         bool     `json:"force"`
	MinConfidence float64  `json:"min_confidence"`
	Top           *int     `json:"top"`
	Spans         bool     `json:"spans"`
	Shares        bool     `json:"shares"`
}

func (d *detectRequest) encoder(m *model, r *result.Result) (encoder, error) {
	top, err := checkTop(d.Top)
	if err != nil {
		return nil, err
	}
	detector, err := d.configure(m.detector)
	if err != nil {
		return nil, err
	}
	return encodeFields(r, answer.Detect(detector, answer.DetectOptions{Top: top, Spans: d.Spans, Shares: d.Shares})), nil
}

func (d *detectRequest) configure(detector *langid.Detector) (*langid.Detector, error) {
	const mostTags = 1000
	tags := slices.Concat(d.Languages, d.Hints)
	if len(tags) == 0 && !d.Force && d.MinConfidence == 0 {
		return detector, nil
	}
	if len(tags) > mostTags || slices.ContainsFunc(tags, func(tag string) bool { return len(tag) > longestName }) {
		return nil, badRequestf("languages and hints may have %d tags in all, of up to %d bytes each", mostTags, longestName)
	}
	hints, err := answer.ParseHints(d.Hints)
	if err == nil {
		detector, err = detector.With(langid.Config{Languages: d.Languages, Hints: hints, Force: d.Force, MinConfidence: d.MinConfidence})
	}
	if err != nil {
		return nil, badRequestf("%v", err)
	}
	return detector, nil
}

type predictRequest struct {
	batch
	Top           *int     `json:"top"`
	Explain       bool     `json:"explain"`
	MinConfidence *float64 `json:"min_confidence"`
	RejectRate    *float64 `json:"reject_rate"`
}

func (p *predictRequest) encoder(m *model, r *result.Result) (encoder, error) {
	top, err := checkTop(p.Top)
	if err != nil {
		return nil, err
	}
	classifier := m.classifier
	switch {
	case p.MinConfidence != nil && p.RejectRate != nil:
		return nil, badRequestf("give min_confidence or reject_rate, not both")
	case p.MinConfidence != nil:
		classifier, err = classifier.WithMinConfidence(*p.MinConfidence)
	case p.RejectRate != nil:
		classifier, err = classifier.WithRejectRate(*p.RejectRate)
	}
	if err != nil {
		return nil, badRequestf("%v", err)
	}
	return encodeFields(r, prediction.NewWriter(classifier, prediction.Options{Top: top, Explain: p.Explain}).Write), nil
}

// vectorizeRequest has no options, as a vectorizer holds its own.
type vectorizeRequest struct{ batch }

func (*vectorizeRequest) encoder(m *model, _ *result.Result) (encoder, error) {
	var row matrixfile.Row
	appendRow := matrixfile.JSONEncoder(m.vectorizer)
	return func(dst []byte, index int, text string) []byte {
		m.vectorizer.TransformInto(&row.Vector, text)
		row.Record.Number = index + 1
		return appendRow(dst, &row)
	}, nil
}
