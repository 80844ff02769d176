package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/gramsift/gramsift/cmd/internal/engine"
)

// readModel opens path and decodes it with read, naming the file in any error.
func readModel[M any](path string, read func(io.Reader) (M, error)) (model M, err error) {
	file, err := os.Open(path)
	if err != nil {
		return model, err
	}
	defer func() { _ = file.Close() }()
	if model, err = read(file); err != nil {
		return model, fmt.Errorf("%s: %w", path, err)
	}
	return model, nil
}

// prepare checks the options that a command's flags gave.
func prepare(model *engine.Model, request engine.Request) (engine.Job, error) {
	job, err := model.Prepare(request)
	if engine.CodeOf(err) == engine.BadOption {
		err = usageError{err}
	}
	return job, err
}
