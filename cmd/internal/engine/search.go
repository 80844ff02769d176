package engine

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/kind"
	"github.com/gramsift/gramsift/rank"
)

// What an index answers, for [Model.Observe].
const noHits, someHits = "none", "found"

// Search asks for the documents that best match each text. Its fields are those of [rank.Query].
type Search struct {
	Top      int // rank.DefaultTop if 0
	Offset   int
	MinScore float64
	Where    map[string][]string
	Excerpt  bool
	Matches  bool
	// Like takes each text as the id of a document.
	Like bool
	// WholeDocuments adds each hit's place in the index, from 0, and gives its text in place of the opening.
	WholeDocuments bool
	// KeepLines gives the opening and the marks beside whole documents.
	KeepLines bool
}

// Declare implements [Settings].
func (s *Search) Declare(t *option.Table) {
	s.Top = rank.DefaultTop
	t.Add("top", option.Count(&s.Top), "documents for each query")
	t.Add("offset", option.Whole(&s.Offset), "pass over the best `N`, to give a later page")
	t.Add("min-score", option.Number(&s.MinScore), "leave out documents that score below this `NUMBER`")
	t.Add("where", option.ValuesByColumn(&s.Where), "keep documents with this `COLUMN=VALUE`; repeat for other columns, or for other values of one")
	t.Add("excerpt", option.Switch(&s.Excerpt), "show the words around the query's, instead of the opening")
	if t.FrontEnd != option.Flags { // There like takes the id, and the format decides on matches.
		t.Add("like", option.Switch(&s.Like), "take each text as the id of a document")
		s.Matches = t.FrontEnd != option.Python
		t.Add("matches", option.Switch(&s.Matches), "say which words of each document matched")
	}
}

// Needs implements [Request].
func (*Search) Needs() kind.Kind { return kind.Index }

// Query returns the query for one text.
func (s *Search) Query(text string) rank.Query {
	query := rank.Query{Text: text, Top: s.Top, Offset: s.Offset, MinScore: s.MinScore, Where: s.Where, Excerpt: s.Excerpt, Matches: s.Matches}
	if s.Like {
		query.Text, query.Like = "", text
	}
	return query
}

// For returns the request without its matches, if the index has no words to point to.
func (s *Search) For(index *rank.Collection) *Search {
	suited := *s
	suited.Matches = s.Matches && !index.Info().NoText
	return &suited
}

func (s *Search) prepare(m *Model) (Job, error) {
	s = s.For(m.Index)
	if _, err := m.Index.Search(s.Query("")); err != nil {
		return nil, err
	}
	return func() Worker {
		return oneByOne(func(text string, r *result.Result) {
			hits, err := m.Index.Search(s.Query(text))
			if len(hits) == 0 {
				m.Observe.hear(noHits, 0)
			} else {
				m.Observe.hear(someHits, 0)
			}
			r.List("hits")
			for _, hit := range hits {
				r.Object("")
				s.AddHit(r, hit)
				r.End()
			}
			r.End()
			// An id may be unknown, or a part of the file damaged.
			if err != nil {
				r.String("error", fault.Spell(err, option.JSONName))
			} else {
				r.Null("error")
			}
		})
	}, nil
}

// AddHit adds the fields of one document. In text, an excerpt stands in for the opening.
func (s *Search) AddHit(r *result.Result, hit rank.Result) {
	r.String("id", hit.ID)
	r.Float("score", hit.Score)
	if s.Excerpt {
		r.String("excerpt", hit.Excerpt)
		r.Show(result.InJSON)
	}
	if s.WholeDocuments {
		r.Int("row", hit.Number)
		r.String("text", hit.Text)
	}
	if s.hasLines() {
		r.String("opening", Opening(hit.Text))
	}
	r.Show(result.InJSON)
	if s.Matches {
		s.addMatches(r, hit)
	}
	if len(hit.Columns) > 0 {
		r.Object("columns")
		for _, column := range hit.Columns {
			r.String("", column.Value)
			r.Key(column.Name)
		}
		r.End()
	}
	r.Show(result.Everywhere)
}

func (s *Search) hasLines() bool { return s.KeepLines || !s.WholeDocuments }

func (s *Search) addMatches(r *result.Result, hit rank.Result) {
	r.List("matches")
	for _, match := range hit.Matches {
		r.Object("")
		r.String("text", hit.Text[match.Start:match.End])
		r.Int("start", match.Start)
		r.Int("end", match.End)
		r.End()
	}
	r.End()
	if !s.hasLines() {
		return
	}
	_, marks := s.Line(hit)
	r.List("marks")
	for _, mark := range marks {
		r.Object("")
		r.Int("start", mark.Start)
		r.Int("end", mark.End)
		r.End()
	}
	r.End()
}

// Line returns what is shown of a hit, its excerpt or else its opening, and where in that its matches are.
func (s *Search) Line(hit rank.Result) (line string, marks []rank.Span) {
	const cut = "…"
	line, at, from := hit.Excerpt, 0, hit.ExcerptStart
	if !s.Excerpt {
		line = Opening(hit.Text)
	} else if strings.TrimSpace(hit.Text[:from]) != "" {
		at = len(cut)
	}
	// The line has the text's characters, but for white space.
	matches := hit.Matches
	for offset, r := range hit.Text[from:] {
		if unicode.IsSpace(r) {
			continue
		}
		at = len(line) - len(strings.TrimPrefix(line[at:], " "))
		shown, size := utf8.DecodeRuneInString(line[at:])
		for len(matches) > 0 && matches[0].End <= from+offset {
			matches = matches[1:]
		}
		if shown != r || size == 0 || len(matches) == 0 {
			break
		}
		switch last := len(marks) - 1; {
		case from+offset < matches[0].Start:
		case last >= 0 && marks[last].End == at:
			marks[last].End += size
		default:
			marks = append(marks, rank.Span{Start: at, End: at + size})
		}
		at += size
	}
	return line, marks
}

// Opening returns the first words of text, on one line.
func Opening(text string) string {
	const longest = 80
	var line []byte
	runes := 0
	for word := range strings.FieldsSeq(text) {
		if runes > 0 {
			line, runes = append(line, ' '), runes+1
		}
		for _, r := range word {
			runes++
			if runes > longest {
				return string(line) + "…"
			}
			line = utf8.AppendRune(line, r)
		}
	}
	return string(line)
}
