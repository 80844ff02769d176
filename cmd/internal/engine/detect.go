package engine

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/kind"
	"github.com/gramsift/gramsift/langid"
)

// Detect asks for each text's language. [langid.Config] explains the first five options.
type Detect struct {
	Languages     []string
	Hints         []string // each TAG or TAG=WEIGHT
	Force         bool
	MinConfidence float64
	Codes         langid.Codes

	Top    int // candidates to list, if above 0
	Spans  bool
	Shares bool
}

// Declare implements [Settings].
func (d *Detect) Declare(t *option.Table) {
	t.Add("languages", option.Tags(&d.Languages).NotEmpty(), "answer only these `TAGS`, or und")
	t.Add("hint", option.Tags(&d.Hints), "favour these `TAGS`, each by a factor of 20 or as in de=100").Key = "hints"
	t.Add("force", option.Switch(&d.Force), "answer with the nearest language rather than und")
	t.Add("min-confidence", option.Probability(&d.MinConfidence), "answer und below this `PROBABILITY`")
	t.Add("top", option.Count(&d.Top), "list up to this many languages, the likeliest first")
	t.Add("spans", option.Switch(&d.Spans), "add each stretch of one language, with its byte offsets")
	if t.FrontEnd != option.Flags { // There it comes with whole files.
		t.Add("shares", option.Switch(&d.Shares), "add each language's share of the text")
	}
	DeclareCodes(t, &d.Codes)
}

// DeclareCodes adds the option for how languages are written.
func DeclareCodes(t *option.Table, codes *langid.Codes) {
	*codes = langid.BCP47
	t.Add("codes", option.Choice(codes, langid.BCP47, langid.ISO6393, langid.Flores), "write languages as in es, spa or spa_Latn")
}

// Needs implements [Request].
func (*Detect) Needs() kind.Kind { return kind.Detector }

// Configure returns the detector with the options that change its answers.
func (d *Detect) Configure(detector *langid.Detector) (*langid.Detector, error) {
	if len(d.Languages) == 0 && len(d.Hints) == 0 && !d.Force && d.MinConfidence == 0 && (d.Codes == "" || d.Codes == langid.BCP47) {
		return detector, nil // With takes longer than a sentence does.
	}
	hints, err := parseHints(d.Hints)
	if err != nil {
		return nil, err
	}
	return detector.With(langid.Config{Languages: d.Languages, Hints: hints, Force: d.Force, MinConfidence: d.MinConfidence, Codes: d.Codes})
}

// IsDetailed reports whether more is asked for than what [AddLanguage] adds.
func (d *Detect) IsDetailed() bool { return d.Top > 0 || d.Spans || d.Shares }

func (d *Detect) prepare(m *Model) (Job, error) {
	detector, err := d.Configure(m.Detector)
	if err != nil {
		return nil, err
	}
	if !d.IsDetailed() {
		return func() Worker { return detectEach(detector, m.Observe) }, nil
	}
	return func() Worker { return d.detectInDetail(detector, m.Observe) }, nil
}

// detectEach gives plain answers, which come quicker a batch at a time.
func detectEach(detector *langid.Detector, o observer) Worker {
	var answers []langid.Result
	answer := func(i int, r *result.Result) {
		o.hear(answers[i].Language, answers[i].Confidence)
		addLanguage(r, &answers[i], result.Everywhere)
	}
	return func(texts []string) func(int, *result.Result) {
		answers = detector.AppendDetectEach(answers[:0], texts)
		return answer
	}
}

func (d *Detect) detectInDetail(detector *langid.Detector, o observer) Worker {
	var ranked []langid.Result
	var spans []langid.Span
	return oneByOne(func(text string, r *result.Result) {
		if d.Spans || d.Shares {
			spans = detector.AppendSpans(spans[:0], text)
		}
		if d.Top == 0 {
			if len(spans) == 1 {
				ranked = append(ranked[:0], spans[0].Result)
			} else {
				ranked = append(ranked[:0], detector.Detect(text))
			}
			addLanguage(r, &ranked[0], result.Everywhere)
		} else {
			ranked = detector.AppendRank(ranked[:0], text, d.Top)
			addLanguage(r, &ranked[0], result.InJSON)
			r.Show(result.Everywhere)
			r.List("candidates")
			for _, candidate := range ranked {
				r.Object("")
				addLanguage(r, &candidate, result.Everywhere)
				r.End()
			}
			r.End()
		}
		o.hear(ranked[0].Language, ranked[0].Confidence)
		if d.Shares {
			addShares(r, langid.Shares(spans))
		}
		if d.Spans {
			addSpans(r, spans)
		}
	})
}

// AddLanguage adds the fields of a plain answer.
func AddLanguage(r *result.Result, answer langid.Result) { addLanguage(r, &answer, result.Everywhere) }

func addLanguage(r *result.Result, answer *langid.Result, where result.Audience) {
	r.Show(where)
	r.String("language", answer.Language)
	r.Probability("confidence", answer.Confidence)
	r.Show(result.InJSON)
	r.String("name", answer.Name)
	r.Show(where)
}

// In text, shares and spans are one column each, so that every line has as many.

func addShares(r *result.Result, shares []langid.Share) {
	brief := make([]string, len(shares))
	r.Show(result.InJSON)
	r.List("shares")
	for i, share := range shares {
		r.Object("")
		r.String("language", share.Language)
		r.Probability("share", share.Fraction)
		r.String("name", share.Name)
		r.End()
		brief[i] = fmt.Sprintf("%s:%.4f", share.Language, share.Fraction)
	}
	r.End()
	r.Show(result.InText)
	r.String("shares", strings.Join(brief, ","))
}

func addSpans(r *result.Result, spans []langid.Span) {
	brief := make([]byte, 0, 64)
	r.Show(result.InJSON)
	r.List("spans")
	for i, span := range spans {
		r.Object("")
		addLanguage(r, &span.Result, result.InJSON)
		r.Int("start", span.Start)
		r.Int("end", span.End)
		r.End()
		if i > 0 {
			brief = append(brief, ',')
		}
		brief = append(append(brief, span.Language...), ':')
		brief = append(strconv.AppendInt(brief, int64(span.Start), 10), '-')
		brief = strconv.AppendInt(brief, int64(span.End), 10)
	}
	r.End()
	r.Show(result.InText)
	r.String("spans", string(brief))
}

func parseHints(written []string) ([]langid.Hint, error) {
	hints := make([]langid.Hint, len(written))
	for i, text := range written {
		tag, weight, hasWeight := strings.Cut(text, "=")
		hints[i].Language = tag
		if !hasWeight {
			continue
		}
		factor, err := strconv.ParseFloat(weight, 64)
		if err != nil || factor == 0 {
			return nil, fault.BadOption("hints", "the hint %q needs a positive weight, as in de=50", text)
		}
		hints[i].Weight = factor
	}
	return hints, nil
}

// AddLanguageFacts adds the fields that describe one of a detector's languages.
func AddLanguageFacts(r *result.Result, language langid.Language) {
	r.String("language", language.Tag)
	r.String("name", language.Name)
	r.Show(result.InText)
	r.String("scripts", strings.Join(language.Scripts, ","))
	r.Show(result.InJSON)
	r.List("scripts")
	for _, script := range language.Scripts {
		r.String("", script)
	}
	r.End()
	r.Show(result.Everywhere)
	r.Int("words", language.Words)
	r.String("learnt_from", language.LearntFrom)
}
