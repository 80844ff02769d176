package rank

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/rank/internal/postings"
	"github.com/gramsift/gramsift/rank/internal/shelf"
)

// DefaultTop is how many results or keywords are given, unless a Top says otherwise.
const DefaultTop = 10

// Query says what to find in a [Collection].
type Query struct {
	Text string `json:"text,omitzero"`
	// Like, in place of Text, is the id of a document to find others like.
	Like string `json:"like,omitzero"`
	// Top is the most results, DefaultTop if zero.
	Top int `json:"top,omitzero"`
	// Offset passes over so many of the best results, to give a later page.
	Offset int `json:"offset,omitzero"`
	// MinScore, unless it is zero, leaves out results that score less.
	MinScore float64 `json:"min_score,omitzero"`
	// Where keeps the documents that have, in each named column, exactly one of the
	// listed values. "id" is the id, unless a column has that name. It changes no score.
	Where map[string][]string `json:"where,omitempty"`
	// Excerpt and Matches ask for each Result's.
	Excerpt bool `json:"excerpt,omitzero"`
	Matches bool `json:"matches,omitzero"`
}

// Result is a document that was found.
type Result struct {
	Document
	// Number is the document's place in the Collection, from 0.
	Number int     `json:"number"`
	Score  float64 `json:"score"`
	// Excerpt is the line's worth of the text that has most of the query, with … where it is cut.
	Excerpt string `json:"excerpt,omitzero"`
	// ExcerptStart is where in Text it starts.
	ExcerptStart int `json:"excerpt_start,omitzero"`
	// Matches are the words of Text that counted towards the score, in order.
	Matches []Span `json:"matches,omitempty"`
}

// Span is the part text[Start:End] of a text.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// Search returns the documents that have a term of the query, or one near it, best first; of
// equal scores, the earlier. It fails for a bad query, or a damaged file.
func (c *Collection) Search(query Query) ([]Result, error) {
	if err := query.check(); err != nil {
		return nil, err
	}
	if query.Excerpt {
		if err := c.needsText("excerpt"); err != nil {
			return nil, err
		}
	}
	if query.Matches {
		if err := c.needsText("matches"); err != nil {
			return nil, err
		}
	}
	filter, err := c.newFilter(query.Where)
	if err != nil {
		return nil, err
	}
	if query.Like != "" {
		query.Text, filter.except, err = c.liked(query.Like)
		if err != nil {
			return nil, err
		}
	}
	s := c.inverted.newSearch()
	defer s.release()
	offset, top := min(query.Offset, c.inverted.size), min(cmp.Or(query.Top, DefaultTop), c.inverted.size)
	hits, err := s.run(query.Text, postings.Query{Top: offset + top, Least: query.MinScore, Accept: filter.accepts})
	if err != nil {
		return nil, err
	}
	hits = hits[min(offset, len(hits)):]
	results := make([]Result, len(hits))
	for i, hit := range hits {
		document, err := c.readDocument(c.documents, hit.Document)
		if err != nil {
			return nil, err
		}
		if math.IsInf(hit.Score, 0) {
			return nil, modelfile.Damaged("bad weights in document %d", hit.Document+1)
		}
		results[i] = Result{Document: document, Number: hit.Document, Score: hit.Score}
		if !query.Excerpt && !query.Matches {
			continue
		}
		occurrences := s.occurrences(document.Text)
		if query.Excerpt {
			results[i].Excerpt, results[i].ExcerptStart = excerpt(document.Text, occurrences)
		}
		if query.Matches {
			results[i].Matches = matchesOf(occurrences)
		}
	}
	return results, nil
}

const (
	optionTop      fault.Option = "top"
	optionOffset   fault.Option = "offset"
	optionMinScore fault.Option = "min-score"
	optionLike     fault.Option = "like"
)

func (q *Query) check() error {
	switch {
	case q.Top < 0:
		return fault.BadOption(optionTop, "%s cannot be negative", optionTop)
	case q.Offset < 0:
		return fault.BadOption(optionOffset, "%s cannot be negative", optionOffset)
	case math.IsNaN(q.MinScore):
		return fault.BadOption(optionMinScore, "%s must be a number", optionMinScore)
	case q.Like != "" && q.Text != "":
		return fault.BadOption(optionLike, "give a text or %s, not both", optionLike)
	}
	return nil
}

// liked returns the text and number of the document with an id.
func (c *Collection) liked(id string) (text string, number int, err error) {
	if err := c.needsText(optionLike); err != nil {
		return "", 0, err
	}
	holders, err := c.holders(idSlot, id)
	switch {
	case err != nil:
		return "", 0, err
	case holders.Len() > 1:
		return "", 0, repeatedID(id, holders.At(0), holders.At(1))
	case holders.Len() == 0:
		first, err := c.readDocument(c.documents, 0)
		return "", 0, cmp.Or(err, fault.BadOption(optionLike, "no document has the id %q; give one such as %q", id, first.ID))
	}
	document, err := c.readDocument(c.documents, holders.At(0))
	return document.Text, holders.At(0), err
}

// filter says which documents may be results.
type filter struct {
	except int
	// A document must be in one of the lists of each condition.
	conditions [][]shelf.Numbers
}

func (c *Collection) newFilter(where map[string][]string) (*filter, error) {
	f := &filter{except: -1}
	for _, name := range slices.Sorted(maps.Keys(where)) {
		slot := slices.Index(c.columns, name) + 1
		if slot == idSlot && name != "id" {
			return nil, fault.BadOption("where", "the index has no column %q; choose from %q, or index the documents again with it",
				name, slices.Compact(append([]string{"id"}, c.columns...)))
		}
		var lists []shelf.Numbers
		for _, value := range where[name] {
			holders, err := c.holders(slot, value)
			if err != nil {
				return nil, err
			}
			lists = append(lists, holders)
		}
		f.conditions = append(f.conditions, lists)
	}
	return f, nil
}

func (f *filter) accepts(document int) bool {
	for _, lists := range f.conditions {
		if !slices.ContainsFunc(lists, func(holders shelf.Numbers) bool { return holders.Has(document) }) {
			return false
		}
	}
	return document != f.except
}
