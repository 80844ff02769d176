package langid

import (
	"cmp"
	"math"
	"slices"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/langcode"
	"github.com/gramsift/gramsift/langid/internal/model"
)

// Config narrows or tilts a detector's answers. The zero value does neither.
//
// A tag in it may be in any case, a locale such as "pt_BR", or a code such as "ger"
// or "spa_Latn". "zh" stands for zh-Hans and zh-Hant, but a tag that is itself an
// answer stands for that alone: "hi" is not hi-Latn.
type Config struct {
	// Languages are the only answers besides Unknown, and are taken to be
	// equally common. Text that is clearly in another language is Unknown. With "ar",
	// text in a dialect of Arabic is ar, unless that dialect is among them too.
	Languages []string
	// Hints favour languages without ruling out the rest.
	Hints []Hint
	// Force answers with the nearest language, however unlikely. Only text
	// without letters of a script that the model knows is still Unknown.
	Force bool
	// MinConfidence, from 0 to 1, turns any less confident answer into Unknown.
	MinConfidence float64
	// Codes is the form of the tags that the detector gives.
	Codes Codes
}

// Hint says that a language is more common in your texts than in the world's.
type Hint struct {
	Language string
	// Weight multiplies the language's odds. It is from 0.001 to 1,000,000,
	// and 0 means 20, which settles a word or two but not a sentence.
	Weight float64
}

const defaultHint, weakestHint, strongestHint = 20, 1e-3, 1e6

// With returns a detector on the same model, with cfg in place of d's settings.
// It takes some microseconds.
func (d *Detector) With(cfg Config) (*Detector, error) {
	if !(cfg.MinConfidence >= 0 && cfg.MinConfidence <= 1) {
		return nil, fault.BadOption("min-confidence", "the minimum confidence is %v; give a number from 0 to 1", cfg.MinConfidence)
	}
	if cfg.Force && cfg.MinConfidence > 0 {
		return nil, fault.BadOption("force", "a forced choice cannot also have a minimum confidence; give one or the other")
	}
	allowed, standards, err := d.choose(cfg.Languages)
	if err != nil {
		return nil, err
	}
	codes, err := d.codeLists.in(cfg.Codes)
	if err != nil {
		return nil, err
	}
	boosts := make([]int, len(allowed))
	for _, hint := range cfg.Hints {
		weight := cmp.Or(hint.Weight, defaultHint)
		if !(weight >= weakestHint && weight <= strongestHint) {
			return nil, fault.BadOption("hints", "the hint for %s has weight %v; give one from %v to %.0f", hint.Language, weight, weakestHint, strongestHint)
		}
		matches, err := d.find(hint.Language)
		if err != nil {
			return nil, fault.BadOption("hints", "%w", err)
		}
		if !slices.ContainsFunc(matches, func(i int) bool { return allowed[i] }) {
			return nil, fault.BadOption("hints", "the hint for %s cannot apply, as it is not among the languages to choose from", hint.Language)
		}
		for _, i := range append(matches, d.dialectsOf(hint.Language, matches)...) {
			boosts[i] = int(math.Round(math.Log(weight) / d.natsPerCost[1]))
		}
	}
	if len(cfg.Languages) > 0 {
		for i, prior := range d.levelPriors(allowed, standards) {
			boosts[i] += int(d.model.Languages[i].Prior) - int(prior)
		}
	}
	configured := &Detector{index: d.index, codes: codes, standards: standards, config: Config{Force: cfg.Force, MinConfidence: cfg.MinConfidence}, isNarrowed: len(cfg.Languages) > 0}
	configured.prepare(allowed, boosts)
	return configured, nil
}

// levelPriors returns the priors that make the chosen languages equally likely. A
// language in several scripts or dialects has one share, which those divide as they did before.
func (d *Detector) levelPriors(chosen []bool, standards map[int]int) []uint8 {
	shares := map[string]float64{}
	groupOf := func(language int) string {
		if standard, ok := standards[language]; ok {
			language = standard
		}
		return langcode.WithoutScript(d.model.Languages[language].Tag)
	}
	for i, language := range d.model.Languages {
		if chosen[i] {
			shares[groupOf(i)] += math.Exp(-float64(language.Prior) / model.PerNat)
		}
	}
	priors := make([]uint8, len(chosen))
	for i, language := range d.model.Languages {
		priors[i] = language.Prior
		if chosen[i] {
			level := float64(language.Prior) + model.PerNat*math.Log(shares[groupOf(i)])
			priors[i] = uint8(min(level+0.5, math.MaxUint8))
		}
	}
	return priors
}

// contest is a script as one Detector sees it.
type contest struct {
	*script
	priors     []uint16 // the cost of each column before any word
	allowed    []bool   // by column, padding included
	anyAllowed bool     // of its columns and its members
	hasKin     bool     // some of its columns give the same language
	// favoured holds the members that are likely enough to be worth asking about every
	// text, and not only those that fit the columns poorly.
	favoured []int
}

// cost returns a column of one of WordRows, or 0 for a row past the last.
func (c *contest) cost(row uint16, column int) int {
	if at := int(row)*len(c.priors) + column; uint(at) < uint(len(c.WordRows)) {
		return int(c.WordRows[at])
	}
	return 0
}

const (
	// priorFloor leaves room below every prior for the strongest hint.
	priorFloor = 1500
	// paddingPrior keeps the columns that pad a row from ever coming near.
	paddingPrior = 8000
	// backgroundPrior does the same for the Background, which words may favour.
	backgroundPrior = 35_000
)

// prepare sets the contests from which languages are allowed, and from what is
// taken off the cost of each.
func (d *Detector) prepare(allowed []bool, boosts []int) {
	d.allowed, d.boosts, d.contests = allowed, boosts, make([]contest, len(d.scripts))
	for i := range d.scripts {
		s := &d.scripts[i]
		c := contest{script: s, priors: slices.Repeat([]uint16{paddingPrior}, s.Width()), allowed: make([]bool, s.Width()), hasKin: s.hasTwins}
		for column, language := range s.Languages {
			c.priors[column] = uint16(d.prior(language))
			c.allowed[column] = allowed[language]
			c.anyAllowed = c.anyAllowed || allowed[language]
			c.hasKin = c.hasKin || d.answerFor(language) != language
		}
		if s.HasTables() {
			c.priors[s.Other()] = uint16(priorFloor + model.OtherPrior*unitsPerWord(&c)) // or a rare name would be Other
		}
		if s.HasBackground() {
			c.priors[s.Background()] = backgroundPrior
		}
		d.contests[i] = c
	}
	// A few added languages are a user's own, and are met far more often than one of a thousand.
	const fewMembers = 64
	for i, m := range d.members {
		if c := &d.contests[m.Script]; allowed[m.Language] {
			c.anyAllowed = true
			isAsked := d.isNarrowed || boosts[m.Language] > 0
			if isAsked && d.answerFor(m.Language) == m.Language || m.tail.Len() <= fewMembers {
				c.favoured = append(c.favoured, i)
			}
		}
	}
}

// answerFor returns the language that is answered for text in another.
func (d *Detector) answerFor(language int) int {
	if standard, ok := d.standards[language]; ok {
		return standard
	}
	return language
}

// prior returns a language's cost before any word.
func (d *Detector) prior(language int) int {
	return priorFloor + int(d.model.Languages[language].Prior) - d.boosts[language]
}
