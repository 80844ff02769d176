package disk

import (
	"errors"
	"os"
	"testing"
)

func TestStagedFileThatHasGoneIsNotBegunAgain(t *testing.T) {
	t.Chdir(t.TempDir())
	check(t, Write("out", writing("old", nil)))
	staging, err := NewStaging(".", "staging")
	check(t, err)
	file := staging.File(1, "out")
	check(t, file.Append([]byte("first half"), false))
	check(t, os.Remove(file.path))
	if err := file.Append([]byte("second half"), true); !errors.Is(err, errRemoved) {
		t.Errorf("error %v", err)
	}
	if file.Move() == nil {
		t.Error("moved half a file into place")
	}
	staging.Discard()
	wantOnly(t, "old", 1)
}
