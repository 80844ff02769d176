package rank

import (
	"math"
	"slices"

	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/rank/internal/near"
	"github.com/gramsift/gramsift/rank/internal/postings"
)

// formsShare is the part of a word's score that only its own forms can earn. Without it a
// Vietnamese syllable is lost among its neighbours; with much more, German loses its compounds.
const formsShare = 0.4

// poolTerms gives pools for the terms of text. A term and its near words share one
// frequency in a document and one IDF, so an exact match always adds more than a near
// one, however rare that is.
func (s *search) poolTerms(text string) error {
	all, err := s.finder.Expand(s.splitter, text)
	if err != nil {
		return err
	}
	s.pools, s.sought, s.soughtBySpelling = s.pools[:0], s.sought[:0], nil
	for _, wanted := range all {
		members, err := s.membersOf(wanted.Words)
		if err != nil {
			return err
		}
		whole := s.pool(members, wanted.Weight)
		for _, m := range members {
			s.sought = append(s.sought, occurrence{term: int32(m.Term), weight: whole.Weight * m.Likeness})
		}
		forms := slices.DeleteFunc(members, func(m member) bool { return !m.IsForm })
		if 0 < len(forms) && len(forms) < len(whole.Terms) {
			whole.Weight *= 1 - formsShare
			s.pools = append(s.pools, s.pool(forms, wanted.Weight*formsShare))
		}
		s.pools = append(s.pools, whole)
	}
	return nil
}

// member is a word with its list.
type member struct {
	near.Word
	documents float64
	list      []byte
}

// membersOf reads the words' lists, and settles what each is worth.
func (s *search) membersOf(words []near.Word) ([]member, error) {
	members := make([]member, len(words))
	own, best := 0.0, 0.0
	for i, word := range words {
		documents, list, err := s.list(int32(word.Term))
		if err != nil {
			return nil, err
		}
		if !(documents >= 1 && documents <= float64(s.size)) {
			return nil, modelfile.Damaged("bad postings of column %d", word.Term)
		}
		members[i], best = member{word, documents, list}, max(best, word.Likeness)
		if word.IsForm {
			own += documents
		}
	}
	for i := range members {
		m := &members[i]
		// A word that is commoner than the one asked for is probably another word.
		if own > 0 && m.documents > own {
			m.Likeness *= math.Sqrt(own / m.documents)
		}
		// Where no document has the word itself, the next best are worth more.
		m.Likeness /= math.Sqrt(best)
	}
	return members, nil
}

// pool scores by BM25. Its documents are as many as would have a member, if those were independent.
func (s *search) pool(members []member, weight float64) postings.Pool {
	terms, n, lacking := make([]postings.Term, len(members)), float64(s.size), 1.0
	for i, m := range members {
		terms[i] = postings.Term{List: m.list, Weight: m.Likeness}
		lacking *= 1 - m.Likeness*m.documents/n
	}
	df := max(1, n*(1-lacking))
	idf := math.Log(1 + (n-df+0.5)/(df+0.5))
	return postings.Pool{Terms: terms, Weight: weight * idf * (bm25K1 + 1), K1: bm25K1}
}

// nearOccurrences lists the terms of text that the last query looked for.
func (s *search) nearOccurrences(text string) (all []occurrence) {
	if s.soughtBySpelling == nil {
		s.soughtBySpelling = map[string]occurrence{}
		for _, sought := range s.sought {
			spelling := string(s.finder.Spelling(int(sought.term)))
			if sought.weight > s.soughtBySpelling[spelling].weight {
				s.soughtBySpelling[spelling] = sought
			}
		}
	}
	s.splitter.TrackOrigin = true
	s.splitter.Split(text, func(term near.Term) {
		if found, ok := s.soughtBySpelling[string(term.Key)]; ok {
			start, end := s.splitter.Origin(term.Start, term.End)
			found.start, found.end = min(start, end), end
			all = append(all, found)
		}
	})
	return all
}
