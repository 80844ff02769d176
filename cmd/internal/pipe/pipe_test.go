package pipe

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
)

// converse sends calls, each a header and frames of texts, and returns each reply's frames between spaces.
func converse(t *testing.T, calls ...[]string) (replies []string) {
	t.Helper()
	var in, out bytes.Buffer
	for _, call := range calls {
		for _, frame := range append(call, "") {
			in.Write(binary.NativeEndian.AppendUint64(nil, uint64(len(frame))))
			in.WriteString(frame)
		}
	}
	if err := Serve(&in, &out); err != nil {
		t.Fatal(err)
	}
	w := wire{in: bufio.NewReader(&out)}
	for count := uint64(0); binary.Read(w.in, binary.NativeEndian, &count) == nil; {
		var frames []string
		for range max(count, 1) {
			frame, err := w.readFrame()
			if err != nil {
				t.Fatal(err)
			}
			frames = append(frames, string(frame))
		}
		if count > 0 { // Others are the pulse.
			replies = append(replies, strings.Join(frames, " "))
		}
	}
	return replies
}

// python/tests has the rest, as they need Python.
func TestEachCallGetsItsOwnReplyEvenAfterAnError(t *testing.T) {
	const german, french, detect = "Wo ist der Bahnhof?\xff", "Paris vaut bien une messe\xff", `{"task":"answer","request":"detect"`
	replies := converse(t,
		[]string{detect + `,"options":{"tpo":1}}`, german, french},
		[]string{detect + `,"options":{"top":-1},"names":{"top":"k"}}`, german},
		[]string{`{"task":"load","keep":1}`, strings.Repeat("no model", 10)},
		[]string{detect + `}`, german + "\xff", french},
		[]string{detect + `,"one":true}`, german},
		[]string{detect + `,"one":true}`, french},
	)
	wanted := []string{
		"did you mean top?", `"k must be`, `"code":"not_model"`, `["de","und","fr"]`, `{"value":{"language":"de"`, `{"value":{"language":"fr"`,
	}
	if len(replies) != len(wanted) {
		t.Fatalf("the replies are %q", replies)
	}
	for i, want := range wanted {
		if !strings.Contains(replies[i], want) {
			t.Errorf("reply %d is %s, want one with %s", i+1, replies[i], want)
		}
	}
}
