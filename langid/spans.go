package langid

import (
	"cmp"
	"slices"
)

// Span is a stretch of a text in one language.
type Span struct {
	Result
	// Start and End are byte offsets: the stretch is text[Start:End].
	Start, End int
}

// Share is how much of a text is in one language.
type Share struct {
	Language, Name string
	// Fraction is the part of the text's bytes, from 0 to 1.
	Fraction float64
}

// Spans splits text where its language changes. The spans cover all of it, in
// order, and never split a character. Neighbours differ in language. A word or
// a name in another language is not a change, but a short sentence is.
// A long stretch without words, such as a script in a web page, is Unknown.
// An only span has the answer of Detect.
func (d *Detector) Spans(text string) []Span { return d.AppendSpans(nil, text) }

// AppendSpans appends what Spans returns to dst. It does not allocate if dst has room.
func (d *Detector) AppendSpans(dst []Span, text string) []Span {
	if text == "" {
		return dst
	}
	w := getWorkspace()
	defer w.release()
	whole, first, start := w.detect(d, text), len(dst), 0
	mix := whole.reading.suspectMix(d)
	cuts := w.findCuts(d, text, &whole)
	if len(cuts) > 1 {
		for _, end := range cuts {
			span := Span{Result: d.result(w.detect(d, text[start:end]).guess), Start: start, End: end}
			if last := len(dst) - 1; last >= first && dst[last].Language == span.Language {
				dst[last].absorb(span)
			} else {
				dst = append(dst, span)
			}
			start = end
		}
	}
	if len(dst) > first+1 {
		return dst
	}
	if mix.contest != nil {
		whole.guess = d.admit(mainOf(w.weighParts(d, text, cuts, mix), whole.guess))
	}
	return append(dst[:first], Span{Result: d.result(whole.guess), End: len(text)})
}

// findCuts returns the places where a decided text may change language, in order, and then its end.
func (w *workspace) findCuts(d *Detector, text string, whole *decision) []int {
	g := &w.segmenter
	g.doubts = findDoubts(g.doubts, text, whole)
	cuts := g.cuts[:0]
	for _, doubt := range g.doubts {
		if doubt.end-doubt.start < len(text) {
			whole = nil
		}
		ends := w.findEnds(d, text[doubt.start:doubt.end], whole)
		if len(ends) == 1 {
			continue
		}
		// The path need not enter or leave a doubt in the language around it.
		if doubt.start > 0 {
			cuts = append(cuts, doubt.start)
		}
		for _, end := range ends {
			cuts = append(cuts, doubt.start+end)
		}
	}
	g.cuts = slices.Compact(append(cuts, len(text)))
	return g.cuts
}

func (s *Span) absorb(next Span) {
	own, other := float64(s.End-s.Start), float64(next.End-next.Start)
	s.Confidence, s.End = (s.Confidence*own+next.Confidence*other)/(own+other), next.End
}

// Shares adds up the spans of a text by language, the largest share first.
func Shares(spans []Span) []Share {
	var shares []Share
	total := 0.0
	for _, span := range spans {
		i := slices.IndexFunc(shares, func(s Share) bool { return s.Language == span.Language })
		if i < 0 {
			i, shares = len(shares), append(shares, Share{Language: span.Language, Name: span.Name})
		}
		shares[i].Fraction += float64(span.End - span.Start)
		total += float64(span.End - span.Start)
	}
	for i := range shares {
		shares[i].Fraction /= max(total, 1)
	}
	slices.SortStableFunc(shares, func(a, b Share) int { return cmp.Compare(b.Fraction, a.Fraction) })
	return shares
}
