package vocab

import "math"

// RowLimit is embedded in tfidf.Config, so that this module can set it and no other
// can. The zero RowLimit is no limit.
type RowLimit struct {
	bytes int
	isSet bool
}

func (l *RowLimit) limit() *RowLimit { return l }

// LimitRows suits a *tfidf.Config to a corpus that may not fit in memory. If the vectors,
// before any pruning, would take more than about maxBytes, FitTransform returns only
// the Vectorizer, with which the caller can transform the texts in a second pass.
func LimitRows(config interface{ limit() *RowLimit }, maxBytes int) {
	*config.limit() = RowLimit{maxBytes, true}
}

// RowBytes returns l as Job takes it.
func RowBytes(l RowLimit) int {
	if !l.isSet {
		return math.MaxInt
	}
	return l.bytes
}
