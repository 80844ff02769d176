package testenv

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"testing"
)

// AskPython gives a script a question as JSON, and decodes what it prints into answer.
func AskPython(tb testing.TB, script string, question, answer any) {
	tb.Helper()
	input, err := json.Marshal(question)
	if err != nil {
		tb.Fatal(err)
	}
	cmd := exec.CommandContext(tb.Context(), Python(tb), script)
	cmd.Stdin, cmd.Stderr, cmd.Env = bytes.NewReader(input), os.Stderr, append(os.Environ(), "OMP_NUM_THREADS=1")
	output, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(output, answer)
	}
	if err != nil {
		tb.Fatalf("%s: %v", script, err)
	}
}
