package sieve

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/internal/langcode"
)

// steps is the number of steps from confidence 0 to 1 that a summary tells apart.
const steps = 1000

var (
	// percentiles say which threshold would lose a given share of the records.
	percentiles = [...]int{1, 5, 10, 25, 50, 75}
	// trialSteps say how many records a given threshold would lose. Unlike
	// percentiles, they add up over shards.
	trialSteps = [...]int{300, 500, 650, 800, 900, 950, 990}
)

// summary counts records by their best guess. Its memory depends only on the number of
// languages, and as it holds whole numbers, their order does not matter.
type summary struct {
	mu        sync.Mutex
	languages map[string]*tally
}

type tally struct {
	tag, name        string
	records          int
	bytes, keptBytes int
	droppedLines     int
	byReason         [reasons]int
	byStep           [steps + 1]int // the records whose confidence rounds down to each step
}

func (s *summary) add(verdicts []Verdict) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for i := range verdicts {
		v := &verdicts[i]
		t := s.tallyOf(v.Guess.Language, v.Guess.Name)
		t.records++
		t.byReason[v.Reason]++
		t.byStep[min(int(v.Guess.Confidence*steps), steps)]++
		t.bytes += v.bytes
		t.droppedLines += v.droppedLines
		if v.Reason == Kept {
			t.keptBytes += v.bytes - v.droppedBytes
		}
	}
}

func (s *summary) tallyOf(tag, name string) *tally {
	if s.languages == nil {
		s.languages = map[string]*tally{}
	}
	if s.languages[tag] == nil {
		s.languages[tag] = &tally{tag: tag, name: name}
	}
	return s.languages[tag]
}

// SummaryColumns returns the names of the fields that WriteSummary gives.
func SummaryColumns() (names []string) {
	var row result.Result
	new(tally).addFields(&row, "", 0)
	for _, field := range row.Fields(nil) {
		names = append(names, field.Name())
	}
	return names
}

// WriteSummary gives a row for each language that was met, the commonest first.
func (s *Sieve) WriteSummary(write func(*result.Result) error) error {
	commonestFirst := func(a, b *tally) int { return cmp.Or(cmp.Compare(b.records, a.records), cmp.Compare(a.tag, b.tag)) }
	var row result.Result
	for _, t := range slices.SortedFunc(maps.Values(s.summary.languages), commonestFirst) {
		row.Reset()
		t.addFields(&row, s.heading(t.tag), s.threshold(t.tag))
		if err := write(&row); err != nil {
			return err
		}
	}
	return nil
}

// heading returns a tag's code, with the tag's script if the code has none, so that
// each row can be given back with a threshold of its own.
func (s *Sieve) heading(tag string) string {
	code := cmp.Or(s.codes[tag], tag)
	if script := langcode.Script(tag); !strings.HasSuffix(code, script) && code != tag {
		return code + "-" + script
	}
	return code
}

func (t *tally) addFields(row *result.Result, language string, threshold float64) {
	row.String("language", language)
	row.String("name", t.name)
	row.Probability("threshold", threshold)
	row.Int("records", t.records)
	row.Int("bytes", t.bytes)
	row.Int("kept_bytes", t.keptBytes)
	for reason, count := range t.byReason {
		row.Int(Reason(reason).String(), count)
	}
	row.Int("dropped_lines", t.droppedLines)

	mean, deviation := t.meanAndDeviation()
	row.Probability("mean", mean)
	row.Probability("deviation", deviation)
	for _, percent := range percentiles {
		row.Probability("p"+strconv.Itoa(percent), t.percentile(percent))
	}
	for _, step := range trialSteps {
		row.Int("below_"+strconv.Itoa(100*step/steps), t.below(step))
	}
}

func (t *tally) below(step int) (records int) {
	for _, count := range t.byStep[:step] {
		records += count
	}
	return records
}

// percentile returns the highest threshold that loses at most that share of the records.
func (t *tally) percentile(percent int) float64 {
	lost := 0
	for step, count := range t.byStep {
		lost += count
		if 100*lost > percent*t.records {
			return float64(step) / steps
		}
	}
	return 0
}

// meanAndDeviation uses variance = mean of squares - square of mean.
func (t *tally) meanAndDeviation() (mean, deviation float64) {
	sum, squares := 0, 0
	for step, count := range t.byStep {
		sum, squares = sum+count*step, squares+count*step*step
	}
	mean = float64(sum) / float64(t.records)
	variance := float64(squares)/float64(t.records) - mean*mean
	return mean / steps, math.Sqrt(max(variance, 0)) / steps
}
