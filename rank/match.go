package rank

import (
	"cmp"
	"context"
	"strings"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/rank/internal/postings"
	"github.com/gramsift/gramsift/rank/internal/similar"
	"github.com/gramsift/gramsift/tfidf"
)

// MatchConfig says which pairs are wanted. Its zero value gives each left text its best right one.
type MatchConfig struct {
	// Top is the most pairs for each left text, 1 if zero.
	Top int `json:"top,omitzero"`
	// MinScore leaves out pairs that score less.
	MinScore float64 `json:"min_score,omitzero"`
	// OneToOne uses no text twice: the best pair is taken, then the best of the rest, and so on.
	OneToOne bool `json:"one_to_one,omitzero"`
	// Threads is the number of cores to use, all if zero. It changes no result.
	Threads int `json:"-"`
}

// Pair is two texts, by their places from 0, and how alike they are, from 0 to 1.
type Pair struct {
	Left  int     `json:"left"`
	Right int     `json:"right"`
	Score float64 `json:"score"`
}

// Match is [MatchRows] for plain texts.
func Match(ctx context.Context, left, right []string, config MatchConfig) ([]Pair, error) {
	return MatchRows(ctx, rowsOf(left), rowsOf(right), config)
}

// MatchRows finds, for each left row, the right rows that are most like it, such as the
// same product in another shop. Pairs are in order of Left, then best first. A row
// that has nothing in common with the other side is in no pair.
//
// A score is a cosine of TF-IDF vectors of words and their spelling, fitted to both
// sides, so whatever either row has and the other lacks lowers it. If the sides are two
// lists of the same things, a close call goes to the right row that no other left row suits better.
func MatchRows(ctx context.Context, left, right []Row, config MatchConfig) ([]Pair, error) {
	if err := cmp.Or(config.check(), checkComparison(len(left)+len(right), config.MinScore, config.Threads)); err != nil {
		return nil, err
	}
	m, err := newMatcher(ctx, left, right, config.MinScore)
	if err != nil {
		return nil, err
	}
	top, best := cmp.Or(config.Top, 1), make([][]choice, len(m.vectors))
	searchers := make([]postings.Searcher, parallel.Workers(config.Threads))
	err = parallel.For(ctx, len(searchers), len(best), func(worker, wording int) error {
		if m.leftRows[wording] != nil {
			best[wording] = m.best(&searchers[worker], wording, max(top, closeChoices), nil)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	if config.OneToOne {
		return m.pairOneToOne(ctx, best)
	}
	yieldToRivals(best)
	var pairs []Pair
	for row, wording := range m.leftWordings {
		if wording >= 0 {
			pairs = m.appendPairs(pairs, row, best[wording], top)
		}
	}
	return pairs, nil
}

func (c MatchConfig) check() error {
	const oneToOne fault.Option = "one-to-one"
	if c.OneToOne && c.Top > 1 {
		return fault.BadOption(optionTop, "%s gives each text one pair, so %s cannot apply; leave one of them out", oneToOne, optionTop)
	}
	return (&Query{Top: c.Top}).check()
}

// matcher compares wordings, each of which stands for all the rows that have it.
type matcher struct {
	leftWordings []int32 // by row; -1 if it is blank
	rights       int     // the right rows that are not

	// By wording:
	vectors             []tfidf.Vector
	leftRows, rightRows [][]int

	lists [][]byte // of the right wordings, by column
	least float64
}

// choice is a right wording for a left one.
type choice struct {
	wording int
	score   float64
}

func newMatcher(ctx context.Context, left, right []Row, least float64) (*matcher, error) {
	if len(left) > 0 && len(right) > 0 && len(left[0].Fields) != len(right[0].Fields) {
		left, right = joinFields(left), joinFields(right)
	}
	// The right side is numbered first, so that its earlier row wins a tie.
	var all wordings
	rightWordings := all.numberOf(right)
	onRight := len(all.first)
	m := &matcher{leftWordings: all.numberOf(left), least: least}
	texts, err := readRows(ctx, all.first)
	if err != nil {
		return nil, err
	}
	m.vectors, m.lists = texts.Vectors, make([][]byte, texts.Columns)
	m.leftRows, m.rightRows = rowsByWording(m.leftWordings, len(all.first)), rowsByWording(rightWordings, len(all.first))
	for _, rows := range m.rightRows {
		m.rights += len(rows)
	}
	inverted := postings.Invert(m.vectors[:onRight], texts.Columns)
	for column := range m.lists {
		m.lists[column] = inverted.AppendList(nil, column)
	}
	return m, nil
}

// joinFields is for two sides whose columns do not correspond.
func joinFields(rows []Row) []Row {
	joined := make([]Row, len(rows))
	for i, row := range rows {
		joined[i] = Row{[]string{strings.Join(row.Fields, " ")}, row.Same}
	}
	return joined
}

func rowsByWording(wordingOf []int32, wordings int) [][]int {
	rows := make([][]int, wordings)
	for row, wording := range wordingOf {
		if wording >= 0 {
			rows[wording] = append(rows[wording], row)
		}
	}
	return rows
}

// best returns the best choices of a left wording, among those that isFree accepts. Its
// own comes first, before any other that scores 1.
func (m *matcher) best(searcher *postings.Searcher, wording, top int, isFree func(wording int) bool) (choices []choice) {
	const rounding = 1e-9
	if m.rightRows[wording] != nil && (isFree == nil || isFree(wording)) {
		choices = append(choices, choice{wording, 1})
	}
	vector := m.vectors[wording]
	query := postings.Query{Terms: make([]postings.Term, len(vector.Columns)), Top: top, Least: max(m.least-rounding, 0), Accept: isFree, UnitVectors: true}
	for i, column := range vector.Columns {
		query.Terms[i] = postings.Term{List: m.lists[column], Weight: vector.Values[i]}
	}
	for _, hit := range searcher.Search(query) {
		if score := similar.Rounded(hit.Score); score >= m.least && hit.Document != wording {
			choices = append(choices, choice{hit.Document, score})
		}
	}
	return choices
}

// appendPairs appends the first top rows of a left row's choices.
func (m *matcher) appendPairs(pairs []Pair, left int, choices []choice, top int) []Pair {
	for _, c := range choices {
		rows := m.rightRows[c.wording]
		rows = rows[:min(len(rows), top)]
		for _, right := range rows {
			pairs = append(pairs, Pair{left, right, c.score})
		}
		top -= len(rows)
	}
	return pairs
}
