package evalpage

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/classify"
)

// choice is a row of a label's table of thresholds.
type choice struct {
	classify.CurvePoint
	F1            float64
	Missed, Extra int
	X, Y          float64
	IsPresent     bool // It is the answers as they were given, and has no Threshold.
	IsBest        bool // No row has a higher F1.
	IsExample     bool // It is the best that has a Threshold.
}

func choiceAt(p classify.CurvePoint, support int) choice {
	found := math.Round(p.Recall * float64(support))
	given := math.Round(found / cmp.Or(p.Precision, 1))
	return choice{
		CurvePoint: p, F1: 2 * found / (given + float64(support)), Missed: support - int(found), Extra: int(given - found),
		X: across(p.Recall), Y: across(1 - p.Precision),
	}
}

func (c choice) isAsGoodAs(other choice) bool {
	return c.Recall >= other.Recall && c.Precision >= other.Precision
}

// distance stretches each scale near 1, where a few texts make a large part of the errors.
func (c choice) distance(other choice) float64 {
	return math.Hypot(math.Sqrt(1-c.Recall)-math.Sqrt(1-other.Recall), math.Sqrt(1-c.Precision)-math.Sqrt(1-other.Precision))
}

// choicesOf returns, in order of recall, the label's present scores and the points worth
// choosing: those that nothing beats in both precision and recall. They lie along the curve's bend.
func choicesOf(l classify.LabelScores, points []classify.CurvePoint) []choice {
	if len(points) == 0 {
		return nil
	}
	present := choiceAt(classify.CurvePoint{Precision: l.Precision, Recall: l.Recall}, l.Support)
	present.IsPresent, present.Extra = true, l.Predicted-l.Correct
	var front []choice
	for _, p := range slices.Backward(points) {
		if c := choiceAt(p, l.Support); !present.isAsGoodAs(c) && (front == nil || c.Precision > front[len(front)-1].Precision) {
			front = append(front, c)
		}
	}
	chosen := spread(front, present)
	if len(chosen) > 1 {
		chosen[1].IsExample, chosen[1].IsBest, chosen[0].IsBest = true, chosen[1].F1 >= present.F1, present.F1 >= chosen[1].F1
	}
	slices.SortStableFunc(chosen, func(a, b choice) int { return cmp.Or(cmp.Compare(a.Recall, b.Recall), cmp.Compare(a.Extra, b.Extra)) })
	return chosen
}

// spread returns the present choice, the candidate of the best F1, and then again and
// again the one that is furthest from all of those.
func spread(candidates []choice, present choice) []choice {
	const mostRows = 11
	chosen := []choice{present}
	merit := func(c choice) float64 {
		if len(chosen) == 1 {
			return c.F1
		}
		nearest := math.Inf(1)
		for _, other := range chosen {
			nearest = min(nearest, c.distance(other))
		}
		return nearest
	}
	for len(chosen) < mostRows && len(candidates) > 0 {
		next := slices.MaxFunc(candidates, func(a, b choice) int { return cmp.Compare(merit(a), merit(b)) })
		chosen, candidates = append(chosen, next), slices.DeleteFunc(candidates, func(c choice) bool { return c == next })
	}
	return chosen
}

// advice is how to give a label a threshold, with all else as it was in this run.
type advice struct {
	Line    string // for a detector's file of thresholds
	Options string
}

func (p Page) advise(label string, threshold float64) *advice {
	asked := p.Asked
	var options []string
	add := func(flag, value string) {
		if p.InPython && p.Names == nil {
			options = append(options, strings.ReplaceAll(flag, "-", "_")+"="+value+",")
		} else {
			options = append(options, "--"+flag, shellWord(value))
		}
	}
	if len(asked.Languages) > 0 {
		add("languages", strings.Join(asked.Languages, ","))
	}
	if asked.MinConfidence != nil {
		add("min-confidence", Exact(*asked.MinConfidence))
	}
	if asked.RejectRate != nil {
		add("reject-rate", Exact(*asked.RejectRate))
	}
	if p.Names != nil {
		add("thresholds", "FILE")
		return &advice{label + " " + Exact(threshold), strings.Join(options, " ")}
	}

	thresholds := map[string]float64{}
	maps.Copy(thresholds, asked.Thresholds)
	thresholds[label] = threshold
	if p.InPython {
		dict, _ := json.Marshal(thresholds) // Python reads it alike, and no threshold is NaN.
		add("thresholds", string(dict))
	} else {
		for _, label := range slices.Sorted(maps.Keys(thresholds)) {
			add("threshold", label+"="+Exact(thresholds[label]))
		}
	}
	return &advice{Options: strings.TrimSuffix(strings.Join(options, " "), ",")}
}

// shellWord quotes what a POSIX shell would not take as it is.
func shellWord(word string) string {
	if isPlain, _ := regexp.MatchString(`^[\pL\pM\pN_.,:=+/@-]+$`, word); isPlain {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

// ChosenThresholds leaves out those that a multi-label model has for every label. Given
// back as options, they would end its falling back on the best label.
func (p Page) ChosenThresholds() map[string]float64 {
	if p.MultiLabel {
		return p.Asked.Thresholds
	}
	return p.Thresholds
}

// Exact spells a threshold so that it can be given back.
func Exact(p float64) string { return strconv.FormatFloat(p, 'f', -1, 64) }

// Brief is Exact, but cuts a long threshold to four digits of its distance from 0 or 1.
func Brief(p float64) string {
	const longest = 10
	if len(Exact(p)) <= longest {
		return Exact(p)
	}
	return strconv.FormatFloat(p, 'f', 3-int(math.Floor(math.Log10(min(p, 1-p)))), 64)
}

// about is Brief, and says so if that is not exact.
func about(p float64) string {
	if Brief(p) == Exact(p) {
		return Exact(p)
	}
	return "about " + Brief(p)
}
