package tfidf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/counts"
	"github.com/gramsift/gramsift/internal/vocab"
)

// Count is the half of Fit that reads the corpus. It writes a counts file: every
// term, and how often it occurs. What does not fit in a few hundred megabytes
// goes through a temporary file. For labelled texts, see classify.Count.
//
// Of config, the file depends only on Analysis, HashColumns, and whether Order is
// ByAppearance. The rest is for FitCounts.
func Count(ctx context.Context, w io.Writer, texts iter.Seq2[string, error], config Config) error {
	if err := config.Validate(); err != nil {
		return err
	}
	job := counts.Job{Tables: []counts.Settings{config.counted()}, Threads: config.Threads}
	return job.Count(ctx, w, func(yield func(counts.Document, error) bool) {
		for text, err := range texts {
			if !yield(counts.Document{Text: text}, err) {
				return
			}
		}
	})
}

func (c Config) counted() counts.Settings {
	return counts.Settings{Analysis: c.Analysis, HashColumns: c.HashColumns, Ordered: c.Order == ByAppearance}
}

// MergeCounts joins counts files, from Count or classify.Count, into the very bytes
// that counting all their texts at once gives. It streams, and refuses parts made
// with different settings. Their order matters only to ByAppearance.
func MergeCounts(ctx context.Context, w io.Writer, parts ...io.Reader) error {
	named := make([]counts.Part, len(parts))
	for i, part := range parts {
		named[i] = counts.ReaderPart(fmt.Sprintf("part %d", i+1), part)
	}
	_, err := counts.Merge(ctx, w, named)
	return err
}

// FitCounts is the half of Fit that prunes and weighs. From a counts file, it returns
// the Vectorizer that Fit would give for the corpus. It is an error for config
// to have another Analysis or HashColumns than the file.
//
// Terms are pruned as they are read, so memory grows only with those that are kept,
// and it is to those that MaxVocabulary applies.
func FitCounts(ctx context.Context, r io.Reader, config Config) (*Vectorizer, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	file, err := counts.NewReader(r)
	if err != nil {
		return nil, err
	}
	config.Analysis.Version = cmp.Or(config.Analysis.Version, file.Tables[0].Analysis.Version)
	analyzer, space, err := config.prepare()
	if err != nil {
		return nil, err
	}
	table, err := file.Find(config.counted())
	if err != nil {
		return nil, err
	}
	if config.Order == ByAppearance && file.Documents > math.MaxUint32 {
		return nil, fault.OverLimit(order, `%s "appearance" takes at most 4,294,967,295 documents; use "term"`, order)
	}
	s := newSieve(config, space, file.Documents)
	for file.Next() {
		if file.Entry.Table() == table {
			err = s.add(&file.Entry)
		}
		if err := errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
	}
	if err := file.Err(); err != nil {
		return nil, err
	}
	v, _, err := (&tallied{analyzer: analyzer, space: space, tally: &s.Tally}).fit(config)
	if err == nil && v.Len() > config.maxVocabulary() && space == nil {
		return nil, config.tooManyKept()
	}
	return v, err
}

// sieve gathers the entries of a counts file, and now and then drops those that pruning would.
type sieve struct {
	vocab.Tally
	config  Config
	space   *vocab.Space // nil unless the columns were given
	pruneAt int
}

const fewestToPrune = 1 << 16

func newSieve(config Config, space *vocab.Space, documents int64) *sieve {
	s := &sieve{Tally: vocab.Tally{Documents: documents}, config: config, space: space, pruneAt: fewestToPrune}
	if space != nil {
		s.Stats = make([]vocab.Stat, space.Columns)
	} else {
		s.Terms = new(vocab.Table) // Only its list of keys is used.
	}
	return s
}

func (s *sieve) add(e *counts.Entry) error {
	if s.space != nil {
		if column := e.ColumnIn(s.space); column != vocab.None {
			s.Stats[column] = e.Stat
		}
		return nil
	}
	if len(s.Stats) == s.pruneAt {
		s.prune()
		if len(s.Stats) > s.config.maxVocabulary() {
			return s.config.tooManyKept()
		}
	}
	if !s.Terms.Append(e.Term()) {
		return s.config.tooManyKept()
	}
	s.Stats = append(s.Stats, e.Stat)
	if s.config.Order == ByAppearance {
		s.First = append(s.First, uint64(e.First.Document)<<32|uint64(e.First.Rank))
	}
	return nil
}

func (s *sieve) prune() {
	ids := make([]int32, len(s.Stats))
	for id := range ids {
		ids[id] = int32(id)
	}
	byTerm := s.config
	byTerm.Order = ByTerm
	ids, _ = byTerm.choose(&s.Tally, ids) // It fails only by keeping none, and more terms are to come.
	s.Terms.Keys = s.Terms.Select(ids)
	for place, id := range ids { // They ascend, as the file's terms do.
		s.Stats[place] = s.Stats[id]
		if s.First != nil {
			s.First[place] = s.First[id]
		}
	}
	s.Stats, s.First = s.Stats[:len(ids)], s.First[:min(len(ids), len(s.First))]
	s.pruneAt = max(fewestToPrune, 2*len(ids))
}

func (c Config) tooManyKept() error {
	return fault.OverLimit(maxVocabulary, "pruning leaves too many terms (the limit is %d, in 4 GiB); give %s or %s, or raise %s",
		c.maxVocabulary(), minDF, maxFeatures, maxVocabulary)
}
