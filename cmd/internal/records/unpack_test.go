package records_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/gramsift/gramsift/cmd/internal/records"
)

func TestUnpack(t *testing.T) {
	const text = "cat 1 2\n"
	zipped := func(names ...string) []byte {
		var file bytes.Buffer
		archive := zip.NewWriter(&file)
		for _, name := range names {
			member, _ := archive.Create(name) // A buffer takes all.
			_, _ = io.WriteString(member, text)
		}
		_ = archive.Close()
		return file.Bytes()
	}
	for name, c := range map[string]struct {
		file []byte
		want string
	}{
		"plain.vec": {[]byte(text), text},
		"a.vec.zst": {zstd.EncodeTo(nil, []byte(text)), text},
		"one.zip":   {zipped("folder/", "folder/a.vec", "__MACOSX/._a.vec"), text},
		"two.zip":   {zipped("50d.txt", "300d.txt"), `two.zip: it holds 2 files, ["50d.txt" "300d.txt"]`},
		"cut.zip":   {zipped("a.vec")[:40], "download it again"},
	} {
		path := filepath.Join(t.TempDir(), name)
		var got []byte
		err := errors.Join(os.WriteFile(path, c.file, 0o600), records.Unpack(path, func(r io.Reader) (err error) {
			got, err = io.ReadAll(r)
			return err
		}))
		if string(got) != c.want && (err == nil || !strings.Contains(err.Error(), c.want)) {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, c.want)
		}
	}
}
