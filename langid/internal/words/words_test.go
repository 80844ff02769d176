package words

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// split returns the words of text, and checks each one's place and hash.
func split(t *testing.T, text string) (all []string) {
	t.Helper()
	var s Scanner
	end := 0
	s.Reset(text)
	for s.Next() {
		for i, w := range s.Words() {
			letters := s.Letters(w)
			if w.Start >= w.End || w.End < end || w.Start < end && !w.Pair && w.Script != Han || !utf8.RuneStart(text[w.Start]) {
				t.Fatalf("%q: word %+v after one that ends at %d", text, w, end)
			}
			if len(letters) < MaxLetters && !w.Pair && s.Hashes()[i] != Hash(letters) {
				t.Fatalf("%+q: the hash of %+q differs from that of its letters", text, string(letters))
			}
			all, end = append(all, string(letters)), w.End
		}
	}
	return all
}

func TestTheTableDescribesEveryCharacter(t *testing.T) {
	for r := range unicode.MaxRune + 1 {
		if got, want := charOf(r), describe(r); got != want {
			t.Fatalf("%U is %x, want %x", r, got, want)
		}
	}
}

func TestDecodeAgreesWithUTF8(t *testing.T) {
	for start := range 1 << 16 {
		for _, rest := range []string{"a ", "\x80 ", "\xAA\x80", "\xBF\xBF", "\xC3\xA9"} {
			text := string([]byte{byte(start >> 8), byte(start)}) + rest
			r, wantSize := utf8.DecodeRuneInString(text)
			want := charOf(r)
			if got, size := decode(text, 0); got != want || size != wantSize {
				t.Fatalf("%q is %x in %d bytes, want %x in %d", text, got, size, want, wantSize)
			}
		}
	}
}

func TestSplitting(t *testing.T) {
	for _, c := range [][2]string{
		{"Don't STOP-me, 4 now!", "don t stop me now"},
		{"Donaudampfschifffahrtsgesellschaft abcdefgh abcdefghé", "donaudampfschifffahrtsgesellschaft abcdefgh abcdefghé"},
		{"L’ÉTÉ e\u0301te\u0301 Vie\u0323\u0302t Viê\u0323t", "l été été việt việt"},
		{"İYİ i\u0307yi ŞU ΟΔΟΣ οδος", "iyi iyi șu οδοσ οδοσ"},
		{"Ｆｕｌｌ 𝐛𝐨𝐥𝐝 ﬁne oʻzbek", "full bold fine o zbek"},
		{"Kran\u00adken pa\u200brcel می\u200cروم", "kranken parcel میروم"},
		{"كَتَبَ كتـــب שָׁלוֹם ﻻ", "كتب كتب שלום لا"},
		{"हिन्दी भाषा ভালো ভাল\u09c7\u09be", "हिन्दी भाषा ভালো ভালো"},
		{"日本語 ｶﾞｽ か\u3099", "日 日本 本 本語 語 ガ ガス ス が"},
		{"한국어 \u1112\u1161\u11ab abcабв", "한국어 한 abc абв"},
		{"говори\u0301м к\u0301 o\u0336l\u0336d \u3164", "говорим ќ old"},
		{"a\xffb\x00c \u0301 \xe0\x80", "a b c"},
	} {
		if got := strings.Join(split(t, c[0]), " "); got != c[1] {
			t.Errorf("%+q gives %q, want %q", c[0], got, c[1])
		}
	}
}

func TestNoise(t *testing.T) {
	for _, c := range [][2]string{
		{"see https://a.org/wiki/Zürich_(city)?x=1&lang=de now", "see now"},
		{"see (www.example.de) or example.com, or t.co/abc.", "see or or"},
		{"看https://example.org/a吧", "看 吧"},
		{`in /usr/local/bin or C:\Users\me`, "in or"},
		{"mail jo.smith@example.fr or @the_team today", "mail or today"},
		{"quel temps #sunny #mañana user_name=x", "quel temps"},
		{"#bonjour #tout_le_monde", "bonjour tout le monde"},
		{"@someone https://example.org", ""},
		{"id 9f86d081884c7d65 key dGhpcyBpcyBhIHRlc3Q= ok", "id key ok"},
		{`<p class="a b">Un <b>mot</b><br/></p><!-- a > note -->`, "un mot"},
		{"<SCRIPT>if (a<b) go()</SCRIPT>texte<style>p{top:0}</style>", "texte"},
		{`<!DOCTYPE html><a title="x > y" href=/z hidden>lien</a><![CDATA[mot]]>`, "lien mot"},
		{"good #맛집 @山田さん https://example.org/wiki/東京/भारत day", "good day"},
		{"#话题#正文", "正 正文 文"},
		{"see docs/getting-started.html bbc.co.uk 0xDEADBEEF abc123f YWJjZA== ok", "see ok"},
		{"caf&eacute; &Eacute;t&#233; a&nbsp;b &amp; R&D; l&#39;eau", "café été a b r d l eau"},
		// These only look like noise.
		{"the <script> tag <!-- and <style> too", "the tag and too"},
		{"a<b holds for all, x = 1\n> so <<Bonjour madame>>", "a b holds for all x so bonjour madame"},
		{"a < b and c > d, <<como dijo el rey>> x <3", "a b and c d como dijo el rey x"},
		{"The end.Next he/she/it drank 750ml of COVID-19 C# McDonald", "the end next he she it drank ml of covid c mcdonald"},
	} {
		if got := strings.Join(split(t, c[0]), " "); got != c[1] {
			t.Errorf("%q gives %q, want %q", c[0], got, c[1])
		}
	}
}

func randomText(r *rand.Rand, parts []string, most int) string {
	var text strings.Builder
	for range r.IntN(most) {
		text.WriteString(parts[r.IntN(len(parts))])
	}
	return text.String()
}

func TestNormalFormsGiveTheSameWords(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	parts := strings.Split(" |a|Zq|é|Ệ|ǖ|й|Ё|ж|ά|أ|ب|ো|ক|ொ|க|क़|が|ﾊﾟ|語|한|ﬁ|Ａ|İ|ş|,", "|")
	for range 3000 {
		text := randomText(r, parts, 12)
		want := split(t, norm.NFC.String(text))
		for _, form := range []norm.Form{norm.NFD, norm.NFKC, norm.NFKD} {
			if got := split(t, form.String(text)); !slices.Equal(got, want) {
				t.Fatalf("%+q gives %+q in form %d, and %+q in NFC", text, got, form, want)
			}
		}
	}
}

func TestAMarkIsPlainOnlyWhereItCannotCombine(t *testing.T) {
	letters := map[Script][]rune{}
	var marks []rune
	for r := range rune(lastLetter) {
		if c := charOf(r); c&needsBase != 0 {
			marks = append(marks, r)
		} else if c&irregular == 0 && c.letter() == r && norm.NFC.PropertiesString(string(r)).CCC() == 0 {
			letters[c.script()] = append(letters[c.script()], r)
		}
	}
	if !charOf('ா').isPlainAfter(charOf('க')) {
		t.Error("Tamil kā takes the slow path")
	}
	for _, mark := range marks {
		for _, letter := range letters[charOf(mark).script()] {
			word := string([]rune{letter, mark, letter, mark, mark})
			if got, want := split(t, word+" "+word), norm.NFC.String(word); !slices.Equal(got, []string{want, want}) {
				t.Fatalf("%+q gives %+q, want %+q", word, got, want)
			}
		}
	}
}

func TestAnyBytesGiveWordsInOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	parts := strings.Split(" |a|abcdefg|Q|é|ж|語|ｶ|ﾞ|क|\u0301|\u200b|ﷺ|\xff|\xe0|\xa4|\xd0|<|>|<a|<!--|-->|=|\"|<script>|&|&eacute;|&#1078;|&#35486;|&shy;|;|#|@|.|/|_|1|://", "|")
	for i := range 20000 {
		split(t, randomText(r, parts, 10+i%100/99*2000))
	}
}

func TestLongTextLosesNoWord(t *testing.T) {
	const repeats = 1000
	if got := split(t, strings.Repeat("un mot https://example.org/a/b ", repeats)); !slices.Equal(got, slices.Repeat([]string{"un", "mot"}, repeats)) {
		t.Errorf("got %d words, want %d", len(got), 2*repeats)
	}
}

// Models store hashes. These values come from the formula in docs/model-format.md.
func TestHashNeverChanges(t *testing.T) {
	for word, want := range map[string]uint64{
		"a":             0x84dd359ca30a346d,
		"international": 0x3593c4a40ec4185e,
		"bibliothèque":  0x5c32293fd7ecfc5a,
		"слово":         0x99e9826de693dd30,
		"日本":            0xcbc6b39f23a57887,
	} {
		if got := Hash([]rune(word)); got != want {
			t.Errorf("Hash(%q) = %#x, want %#x", word, got, want)
		}
	}
}

func TestTheShortCutToLettersChangesNone(t *testing.T) {
	pieces := strings.Split("a|Z|é|İ|ﬁ|Ａ|\u0301|\u00ad|&eacute;|&amp;| |д|Ж|ع|\u064e|க|ெ|ா|ก|ဥ|ီ|한|中|𠀀|\xc3|\xe4\xb8", "|")
	random, shortCuts := rand.New(rand.NewPCG(1, 2)), 0
	var s Scanner
	for range 20_000 {
		random.Shuffle(len(pieces), func(i, j int) { pieces[i], pieces[j] = pieces[j], pieces[i] })
		text, kinds := "", 1+random.IntN(4)
		for range random.IntN(1 << random.IntN(8)) {
			text += pieces[random.IntN(kinds)]
		}
		s.Reset(text)
		for s.Next() {
			for _, w := range s.Words() {
				got := string(s.letters[:s.readPlainLetters(w)])
				if want, _ := s.readLetters(text[:w.End], w.Start, w.Script, false); got != "" && got != string(want) {
					t.Fatalf("%+q has letters %+q, want %+q", text[w.Start:w.End], got, string(want))
				}
				shortCuts += min(len(got), 1)
			}
		}
	}
	if shortCuts == 0 {
		t.Error("no word took the short cut")
	}
}
