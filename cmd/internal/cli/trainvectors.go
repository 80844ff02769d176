package cli

import (
	"io"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/records"
)

// vectorFlags give train its word vectors.
type vectorFlags struct {
	path  string
	words int
}

func (f *vectorFlags) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.path, "vectors", "", "`FILE` of word vectors, as fastText, GloVe and word2vec publish them, to learn from few examples")
	cmd.Flags().Var((*positive)(&f.words), "vector-words", "read only the first N words of --vectors (default 100000)")
}

// read returns the vectors, or nil if none were asked for.
func (f *vectorFlags) read(cmd *cobra.Command, config classify.Config) (vectors *classify.Vectors, err error) {
	if f.path == "" {
		if f.words != 0 {
			return nil, usagef("--vector-words applies only with --vectors")
		}
		return nil, nil
	}
	// Reading takes seconds, so first see whether any vectors could apply.
	config.Vectors = new(classify.Vectors)
	if err := config.Validate(); err != nil {
		return nil, usageError{err}
	}
	err = records.Unpack(f.path, func(r io.Reader) (err error) {
		vectors, err = classify.ReadVectors(cmd.Context(), r, f.words)
		return err
	})
	return vectors, err
}

// suggestVectors mentions the flag where it could have been given, and is likely to help.
func suggestVectors(cmd *cobra.Command, model *classify.Model, config classify.Config) {
	const fewOfLabel = 100
	if config.Vectors != nil || model.Info().Examples >= int64(fewOfLabel*len(model.Labels())) {
		return
	}
	if config.Vectors = new(classify.Vectors); config.Validate() == nil {
		cmd.PrintErrln("With so few examples, word vectors are likely to help: see --vectors")
	}
}
