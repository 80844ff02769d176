package sieve

import (
	"cmp"
	"strings"
	"unsafe"

	"github.com/gramsift/gramsift/langid"
)

// leastOwnProbability is how likely a line must be in its document's language to stay.
// It is low, or short lines would be lost to that language's neighbours.
const leastOwnProbability = 0.05

// detectorOf returns the detector whose confidence is the probability of one language,
// in any of its scripts. Choosing a language also makes a rare one as likely as any.
func (s *Sieve) detectorOf(tag string) (*langid.Detector, error) {
	if found, ok := s.byLanguage.Load(tag); ok {
		return found.(*langid.Detector), nil
	}
	config := langid.Config{Languages: []string{tag}, Force: true}
	language, _, _ := strings.Cut(tag, "-")
	if inAnyScript, err := s.detector.Resolve(language); err == nil {
		config.Languages = append(config.Languages, inAnyScript...)
	}
	detector, err := s.detector.With(config)
	if err == nil {
		s.byLanguage.Store(tag, detector)
	}
	return detector, err
}

// lineFilter takes lines out of documents, on one goroutine.
type lineFilter struct {
	lines   []string
	answers []langid.Result
	kept    []byte // the documents since the last reset, end to end
}

func (f *lineFilter) reset() {
	const mostKept = 1 << 20 // A huge document would otherwise swell the buffer for good.
	if cap(f.kept) > mostKept {
		f.kept = nil
	}
	f.kept = f.kept[:0]
}

// filter returns what is left of a text without its lines in other languages, and their
// number. Lines without words stay, but if only they do, nothing is left.
func (f *lineFilter) filter(detector *langid.Detector, text string) (left string, dropped int) {
	start, hasOwnLine := len(f.kept), false
	isInGap, followsDropped := true, false
	for rest := text; rest != ""; {
		rest = f.detectSome(detector, rest)
		for i, line := range f.lines {
			hasWords, isBlank := f.answers[i].Language != langid.Unknown, strings.TrimLeft(line, " \t\r\n") == ""
			switch {
			case hasWords && f.answers[i].Confidence < leastOwnProbability:
				dropped, followsDropped = dropped+1, true
			case isBlank && isInGap && followsDropped: // The gaps on both sides become one.
			default:
				f.kept = append(f.kept, line...)
				hasOwnLine, isInGap, followsDropped = hasOwnLine || hasWords, isBlank, false
			}
		}
	}
	clear(f.lines)
	left = unsafe.String(unsafe.SliceData(f.kept[start:]), len(f.kept)-start)
	if !hasOwnLine {
		return "", dropped
	} else if !strings.HasSuffix(text, "\n") && followsDropped {
		left = strings.TrimRight(left, "\r\n")
	}
	return left, dropped
}

// detectSome answers for the first lines of text, and returns the rest.
func (f *lineFilter) detectSome(detector *langid.Detector, text string) (rest string) {
	const most = 256
	f.lines = f.lines[:0]
	for text != "" && len(f.lines) < most {
		end := cmp.Or(strings.IndexByte(text, '\n')+1, len(text))
		f.lines, text = append(f.lines, text[:end]), text[end:]
	}
	f.answers = detector.AppendDetectEach(f.answers[:0], f.lines)
	return text
}
