package engine

import (
	"context"

	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/langid"
)

// TrainLanguages makes a detector.
type TrainLanguages struct{ langid.TrainConfig }

// Declare implements [Settings].
func (l *TrainLanguages) Declare(t *option.Table) {
	size := option.Size(&l.MaxSize)
	size.Default = "32 MB"
	t.Add("max-size", size, "most that the model may take, beyond the size of --base unless given")
	DeclareThreads(t, &l.Threads)
}

// Run learns the corpora, beside the languages of any Base.
func (l *TrainLanguages) Run(ctx context.Context, host Host, corpora []langid.Corpus) (*langid.Detector, error) {
	config := l.TrainConfig
	config.Progress = host.Progress
	return langid.Train(ctx, corpora, config)
}

// CutLanguages makes a smaller detector.
type CutLanguages struct{ Languages []string }

// Declare implements [Settings].
func (c *CutLanguages) Declare(t *option.Table) {
	t.Add("languages", option.Tags(&c.Languages), "`TAGS` of the languages to keep").Required = true
}

// Run returns the detector for the chosen languages.
func (c *CutLanguages) Run(detector *langid.Detector) (*langid.Detector, error) {
	cut, err := detector.Cut(c.Languages...)
	return cut, blameOptions(err)
}
