// Package train builds a language detector's tables from text and word lists.
// docs/methods/detection.md describes the method. The result depends on nothing but the
// input and its order.
package train

import (
	"context"
	"slices"
	"sync"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/langid/internal/model"
)

// Language is a language to learn.
type Language struct {
	model.Language
	Sources []Source
}

// Config controls Build.
type Config struct {
	// Base is the model to add to, or nil.
	Base             *model.Model
	MaxSize, Threads int
	// Progress is told of each step of a stage, by one goroutine at a time.
	Progress func(stage string, done, total int)
}

const (
	order, mashOrder, backgroundOrder = 5, 3, 2
	maxCost                           = 12 * model.PerNat
	mashImportance                    = 0.3
	// garbledUnseen keeps a rare real word from passing for wrongly decoded text, most of
	// whose words are listed.
	garbledUnseen, garbledImportance = 0.1, 0.004
)

// gramBudget returns the part of the room that goes to spellings. It is greater in a
// small model, where the letters alone take much of it.
func gramBudget(room int) int {
	const letters = 280_000
	return min(room/2, room/25*9+letters)
}

// Build returns a model that is yet to be calibrated, and for each of languages
// texts that it was not trained on.
//
// A language gets a column if its script is new to the model and has room.
// The others make a tail.
func Build(ctx context.Context, languages []Language, cfg Config) (*model.Model, [][]string, error) {
	vocabularies := make([]vocabulary, len(languages))
	err := cfg.stage(ctx, "Counting words", len(languages), func(i int) (err error) {
		vocabularies[i], err = countLanguage(ctx, languages[i].Sources)
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	heldOut := make([][]string, len(languages))
	for i := range languages {
		heldOut[i] = vocabularies[i].heldOut
	}
	m := &model.Model{Order: order, MaxCost: maxCost, Calibration: model.Calibration{Temperature: 1.25, Growth: 0.25}}
	if cfg.Base != nil {
		*m = *cfg.Base
		m.Languages, m.Scripts, m.Tails = slices.Clone(m.Languages), slices.Clone(m.Scripts), slices.Clone(m.Tails)
	}
	scripts, tail, err := place(m, languages, vocabularies)
	if err != nil {
		return nil, nil, err
	}

	if len(scripts) > 0 {
		// Each section is padded, and calibration changes the header a little.
		slack := 64 * (2 + 12*len(scripts))
		room := float64(cfg.MaxSize-m.Size()) * columnsShare(scripts, tail)
		if err := cfg.buildRows(ctx, m, scripts, m.Size()+int(room)-slack); err != nil {
			return nil, nil, err
		}
	}
	if len(tail) > 0 {
		if err := cfg.buildTail(ctx, m, tail); err != nil {
			return nil, nil, err
		}
	}
	if size := m.Size(); size+64 > cfg.MaxSize {
		added := size
		if cfg.Base != nil {
			added -= cfg.Base.Size()
		}
		return nil, nil, fault.OverLimit("max-size", "these languages do not fit in %d bytes; allow about %d or more", cfg.MaxSize, size+added)
	}
	return m, heldOut, ctx.Err()
}

// columnsShare returns the part of the room that the columns get beside a tail.
func columnsShare(scripts []*script, tail []*column) float64 {
	const membersPerColumn = 10
	claim := 0
	for _, s := range scripts {
		claim += membersPerColumn * len(s.columns)
	}
	return float64(claim) / float64(claim+len(tail))
}

// buildRows fills the tables of scripts, until m has about maxSize bytes.
func (cfg Config) buildRows(ctx context.Context, m *model.Model, scripts []*script, maxSize int) error {
	if err := cfg.learnSpellings(ctx, scripts); err != nil {
		return err
	}
	cfg.Progress("Choosing n-grams", 0, 1)
	buildGrams(scripts, gramBudget(maxSize-m.Size()))
	cfg.Progress("Choosing n-grams", 1, 1)

	cfg.Progress("Choosing words", 0, 2)
	candidates, err := scoreWords(ctx, m, scripts, cfg.Threads)
	if err != nil {
		return err
	}
	cfg.Progress("Choosing words", 1, 2)
	buildWords(m, scripts, candidates, maxSize-m.Size())
	for _, s := range scripts {
		s.setUsualGains(m)
	}
	cfg.Progress("Choosing words", 2, 2)
	return nil
}

func (cfg Config) learnSpellings(ctx context.Context, scripts []*script) error {
	garble(scripts)
	jobs := make([][]func(), len(scripts))
	err := cfg.stage(ctx, "Comparing vocabularies", len(scripts), func(i int) error {
		s := scripts[i]
		if s.Name == "Myanmar" {
			s.addZawgyi()
		}
		s.buildLexicon()
		s.findRelatives()
		alphabet := len(s.alphabet())
		for column, vocabulary := range s.nativeWords() {
			c := s.columns[column]
			jobs[i] = append(jobs[i], func() {
				c.spelling = learnSpelling(vocabulary, order, alphabet, s.spellingImportance(c))
				c.spelling.unseen = c.unseen
			})
		}
		jobs[i] = append(jobs[i], func() {
			nonsense := append(s.mash(), s.garbled.running()...)
			s.other = learnSpelling(nonsense, mashOrder, alphabet, mashImportance)
			s.other.unseen = 1
			if keyboards[s.Name] == nil {
				s.other.unseen = garbledUnseen
			}
			if len(nonsense) == 0 {
				s.other.letterOdds = 1e-12 // so that it never wins
			}
			s.background = learnSpelling(s.pooledWords(), backgroundOrder, alphabet, s.backgroundImportance())
			s.background.unseen = 1
		})
		return nil
	})
	if err != nil {
		return err
	}
	all := slices.Concat(jobs...)
	return cfg.stage(ctx, "Learning spellings", len(all), func(i int) error {
		all[i]()
		return nil
	})
}

// stage runs steps in parallel, and reports their progress.
func (cfg Config) stage(ctx context.Context, name string, steps int, do func(step int) error) error {
	var mu sync.Mutex
	done := 0
	cfg.Progress(name, done, steps)
	return parallel.For(ctx, cfg.Threads, steps, func(_, step int) error {
		err := do(step)
		mu.Lock()
		defer mu.Unlock()
		done++
		cfg.Progress(name, done, steps)
		return err
	})
}
