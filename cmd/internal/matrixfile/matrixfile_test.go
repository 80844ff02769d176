package matrixfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/gramsift/gramsift/internal/testenv"
	"github.com/gramsift/gramsift/tfidf"
)

func TestPythonReadsEveryValueExactly(t *testing.T) {
	python, dir := testenv.Python(t), t.TempDir()
	texts := []string{"", `red "red", apple`, "red, wine\n", "=wine 我们", ""}
	targets := []string{"0", "1,2", "", "-1", ""}
	config := tfidf.Config{}
	config.Analysis.Split = "space"
	v, rows, err := tfidf.FitTransform(t.Context(), tfidf.Texts(texts), config)
	if err != nil {
		t.Fatal(err)
	}
	formats := []Format{NPZ, MatrixMarket, LIBSVM, CSV}
	for _, format := range formats {
		var file bytes.Buffer
		w, err := NewWriter(&file, format, v, true)
		var chunk Chunk
		for i, row := range rows {
			w.Encode(&chunk, &Row{Vector: row, Index: i, Target: targets[i]})
			if i%2 == 0 {
				err = errors.Join(err, w.Write(&chunk))
				chunk.Reset()
			}
		}
		err = errors.Join(err, w.Finish())
		w.Close()
		if err := errors.Join(err, os.WriteFile(filepath.Join(dir, "matrix."+string(format)), file.Bytes(), 0o644)); err != nil {
			t.Fatal(err)
		}
	}

	load := exec.CommandContext(t.Context(), python, "testdata/load.py", dir)
	load.Stderr = os.Stderr
	output, err := load.Output()
	var got map[Format][][]float64
	if err := errors.Join(err, json.Unmarshal(output, &got)); err != nil {
		t.Fatal(err)
	}
	var want [][]float64
	for _, row := range rows {
		want = append(want, row.Dense(v.Len()))
	}
	for _, format := range formats {
		if !reflect.DeepEqual(got[format], want) {
			t.Errorf("%s is read as %v, want %v", format, got[format], want)
		}
	}
}
