package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/gramsift/gramsift/cmd/internal/option"
	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

// readModel opens path and decodes it with read, naming the file in any error.
func readModel[M any](path string, read func(io.Reader) (M, error)) (model M, err error) {
	file, err := os.Open(path)
	if err != nil {
		return model, err
	}
	defer func() { _ = file.Close() }()
	model, err = read(file)
	if err != nil {
		return model, fmt.Errorf("%s: %w", path, err)
	}
	return model, nil
}

// detectorFlag is --model for the commands that have a built-in one.
type detectorFlag struct{ path string }

func (f *detectorFlag) declare(t *option.Table) {
	t.Add("model", option.Input(&f.path), "`FILE` from train-languages or cut-languages (default built in)")
}

func (f *detectorFlag) load() (*langid.Detector, error) {
	if f.path == "" {
		return full.Detector(), nil
	}
	return readModel(f.path, langid.Read)
}
