package rank

import (
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/rank/internal/fingerprint"
)

// CopyConfig says what a copy is. With its zero value, copies are safe to delete unseen.
type CopyConfig struct {
	// MinOverlap is the least share of their runs of five words that a long text and its copy
	// have in common. If it is zero they need 0.9, may not differ in an English negation, and may
	// not both have a passage, number or name of their own. Under 200 words, one must contain the other.
	MinOverlap float64 `json:"min_overlap,omitzero"`
}

// CopyFinder finds the rows of a stream that are copies of earlier ones. A field of under
// 100 words may differ from the original's only in case, spacing, Unicode form and plain
// punctuation. A longer one shares most of its runs of words. A blank row is no copy.
//
// It keeps no text, and under 1 kB for each row that is no copy. It is not safe for concurrent use.
type CopyFinder struct {
	finder    *fingerprint.Finder
	signer    fingerprint.Signer
	signature fingerprint.Signature
}

// Verdict says whether a row is a copy.
type Verdict struct {
	// Original counts, from 0, the rows that are no copies. It is that of the row itself,
	// or of the one that it is a copy of.
	Original int
	IsCopy   bool
	// Score is 1 for the same wording as the original's, and otherwise their estimated overlap.
	Score float64
	// IsLong marks a row with a field of 100 words or more.
	IsLong bool
	// LooksAlike marks a long row that is no copy, but was seen to share half its runs with an earlier one.
	LooksAlike bool
}

// NewCopyFinder returns a finder that has seen no rows.
func NewCopyFinder(config CopyConfig) (*CopyFinder, error) {
	const optionMinOverlap fault.Option = "min-overlap"
	if !(config.MinOverlap >= 0 && config.MinOverlap <= 1) {
		return nil, fault.BadOption(optionMinOverlap, "%s must be from 0 to 1", optionMinOverlap)
	}
	return &CopyFinder{finder: fingerprint.NewFinder(config.MinOverlap)}, nil
}

// Add judges the next row. It keeps none of its strings.
func (f *CopyFinder) Add(row Row) Verdict {
	f.signer.Sign(&f.signature, row.Fields, row.Same, f.finder.Overlap())
	return Verdict(f.finder.Add(&f.signature))
}

// Sign is the first half of Add, for sharing the work among machines that have the same
// release and config. Rows that share no key, even through other rows, may go to different finders.
func (f *CopyFinder) Sign(row Row) (signature []byte, keys []uint64) {
	f.signer.Sign(&f.signature, row.Fields, row.Same, f.finder.Overlap())
	return f.signature.Encode(), f.signature.Keys()
}

// AddSigned is the second half of Add.
func (f *CopyFinder) AddSigned(signature []byte) (Verdict, error) {
	if err := f.signature.Decode(signature); err != nil {
		return Verdict{}, err
	}
	return Verdict(f.finder.Add(&f.signature)), nil
}
