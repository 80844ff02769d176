package langid

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/langid/internal/kernel"
	"github.com/gramsift/gramsift/langid/internal/model"
	"github.com/gramsift/gramsift/langid/internal/train"
)

// trial is how a detector scored a text whose language is known.
type trial struct {
	wordCount int
	right     float64   // the right language's cost above the best
	near      []float64 // that of each column that is near enough to matter
	weight    float64
}

// With fewer trials than this, a fit would be worse than the default.
const minTrials = 2000

// Held-out text is on the same topics as the training text, so its sentences
// are easier than users' are, and would fit too little growth.
const leastGrowth = 0.25

// calibrate returns the calibration under which held-out texts, and pieces of
// them down to single words, are likeliest to be in their own languages.
func calibrate(d *Detector, heldOut [][]string) model.Calibration {
	trials := runTrials(d, heldOut)
	best := d.model.Calibration
	if len(trials) < minTrials {
		return best
	}
	// Steps are powers of two, so that the result has a short and exact form.
	least := surprise(trials, best)
	for step := 0.25; step > 0.01; {
		from := best
		for _, move := range [...][2]float64{{1, 0}, {-1, 0}, {0, 0.5}, {0, -0.5}} {
			c := model.Calibration{Temperature: from.Temperature + step*move[0], Growth: from.Growth + step*move[1]}
			if c.Temperature < 1 || c.Temperature > 10 || c.Growth < leastGrowth || c.Growth > 1 {
				continue
			}
			if s := surprise(trials, c); s < least {
				best, least = c, s
			}
		}
		if best == from {
			step /= 2
		}
	}
	return best
}

func runTrials(d *Detector, heldOut [][]string) (trials []trial) {
	const textsPerLanguage, farthest = 100, 30 * model.PerNat
	w, random := new(workspace), rand.New(rand.NewPCG(1, 1))
	var room [kernel.MaxWidth]uint8
	for language, texts := range heldOut {
		texts = slices.Clone(texts)
		random.Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
		weight := train.Importance(d.model.Languages[language].Prior)
		for _, text := range texts[:min(len(texts), textsPerLanguage)] {
			for _, piece := range pieces(random, text) {
				r := w.read(d, piece)
				c := r.contest
				if c == nil || r.wordCount == 0 || !slices.Contains(c.Languages, language) {
					continue
				}
				least := kernel.Min(r.sums)
				t := trial{wordCount: r.wordCount, right: float64(r.sums[slices.Index(c.Languages, language)] - least), weight: weight}
				for _, column := range kernel.AtMost(&room, r.sums, above(least, farthest)) {
					t.near = append(t.near, float64(r.sums[column]-least))
				}
				trials = append(trials, t)
			}
		}
	}
	return trials
}

// pieces returns a text, and runs of one, two and four of its words.
func pieces(random *rand.Rand, text string) []string {
	fields, all := strings.Fields(text), []string{text}
	for length := 1; length <= 4 && length < len(fields); length *= 2 {
		start := random.IntN(len(fields) - length + 1)
		all = append(all, strings.Join(fields[start:start+length], " "))
	}
	return all
}

// surprise returns the trials' negative log likelihood.
func surprise(trials []trial, c model.Calibration) (sum float64) {
	const mislabelled = 1e-4 // keeps a stray foreign line from deciding the fit
	for _, t := range trials {
		scale, total := natsPerCost(c, t.wordCount), 0.0
		for _, cost := range t.near {
			total += math.Exp(-cost * scale)
		}
		sum -= t.weight * math.Log(math.Exp(-t.right*scale)/total+mislabelled)
	}
	return sum
}
