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
	s := getScorer()
	defer s.release()
	c := s.scoreMain(d, text)
	whole, first, start := d.result(s.answer(d, c)), len(dst), 0
	if cuts := s.findCuts(d, c, text, &whole); len(cuts) > 1 {
		for _, end := range cuts {
			span := Span{Result: s.detect(d, text[start:end]), Start: start, End: end}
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
	return append(dst[:first], Span{Result: whole, End: len(text)})
}

// findCuts returns the places where the text that was just answered in c may change
// language, in order, and then its end.
func (s *scorer) findCuts(d *Detector, c *contest, text string, whole *Result) []int {
	if s.segmenter == nil {
		s.segmenter = new(segmenter)
	}
	cuts := s.segmenter.cuts[:0]
	for _, doubt := range s.findDoubts(c, text) {
		if doubt.end-doubt.start < len(text) {
			whole = nil
		}
		ends := s.findEnds(d, text[doubt.start:doubt.end], whole)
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
	s.segmenter.cuts = slices.Compact(append(cuts, len(text)))
	return s.segmenter.cuts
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
