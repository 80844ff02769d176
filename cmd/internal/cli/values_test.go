package cli

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gramsift/gramsift/internal/testenv"
)

// The script writes files with pandas, pyarrow and openpyxl, and reads ours with them.
func TestValuesKeepTheirTypes(t *testing.T) {
	script, err := filepath.Abs("testdata/values_test.py")
	if err != nil {
		t.Fatal(err)
	}
	run := exec.CommandContext(t.Context(), testenv.Python(t), script)
	run.Dir = t.TempDir()
	if output, err := run.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
