package cli

import (
	"fmt"
	"io"
	"os"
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
