//go:build !purego && (amd64 || arm64)

package words

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

type scanned struct {
	words  []Word
	hashes []uint64
}

func batchesOf(text string, withKernel bool) (batches []scanned) {
	defer func(was bool) { hasPlainKernel = was }(hasPlainKernel)
	hasPlainKernel = withKernel
	var s Scanner
	s.Reset(text)
	for s.Next() {
		batches = append(batches, scanned{slices.Clone(s.Words()), slices.Clone(s.Hashes())})
	}
	return batches
}

func checkKernel(t *testing.T, text string) {
	t.Helper()
	if !hasPlainKernel {
		t.Skip("the processor has no BMI2")
	}
	// The kernel goes first, so that it meets characters that are not described.
	got, want := batchesOf(text, true), batchesOf(text, false)
	if !slices.EqualFunc(got, want, func(a, b scanned) bool { return slices.Equal(a.words, b.words) && slices.Equal(a.hashes, b.hashes) }) {
		t.Fatalf("%q:\nthe kernel gives %v\nwant %v", text, got, want)
	}
}

func TestKernelEqualsPortableScanner(t *testing.T) {
	pieces := strings.Split("a|Z|z|A|word|Eightish|extraordinarily| | | | |, |.|'|@|`|[|{|#|_|7|\x00|\n|<b>|&eacute;|http://x.y/z|"+
		"é|É|ế|ß|İ|ﬁ|Ａ|\u0301|\u00ad|\u200d|—|«|д|Ж|слово|λ|ع|\u064e|क|ि|ா|கா|ொ|ज़|\u0928\u093c|한|中|文|の|ー|𠀀|😡|"+
		"\xc0\xa1|\xc3|\xe0\x81\xa1|\xe4\xb8|\xed\xa0\x80|\x80|\xff", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		// With few kinds of piece, runs are long and batches fill up.
		random.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
		kinds := 2 + random.IntN(8)
		var text strings.Builder
		for range random.IntN(1 << random.IntN(12)) {
			text.WriteString(pieces[random.IntN(kinds)])
		}
		checkKernel(t, text.String())
	}
	for r := range rune(0x10000) {
		checkKernel(t, strings.ReplaceAll("__ a_ д_中_ க_ா ন_া", "_", string(r)))
	}
}

func FuzzKernel(f *testing.F) {
	f.Add("Paris vaut bien une messe, слово 中文。हिन्दी é")
	f.Fuzz(checkKernel)
}

// A kernel that gave up at once would be equal to the portable scanner too.
func TestKernelReadsPlainTextToItsEnd(t *testing.T) {
	const text = "Extraordinarily naïve, слово — हिन्दी மாடு 한국어 中文。"
	checkKernel(t, text) // which describes the characters
	var s Scanner
	s.Reset(text)
	if s.scanPlain(0) != len(text) {
		t.Errorf("it stopped after %v", s.Words())
	}
}
