package tfidf_test

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/internal/testenv"
	"github.com/gramsift/gramsift/tfidf"
)

// sklearnCases pairs scikit-learn's options with the same change to tfidf.Sklearn.
var sklearnCases = map[string]func(*tfidf.Config){
	`{}`:                    func(*tfidf.Config) {},
	`{"ngram_range":[1,2]}`: func(c *tfidf.Config) { c.Analysis.Words = lengths(1, 2) },
	`{"ngram_range":[2,3],"stop_words":["the","de","well-known","don't","And"]}`: func(c *tfidf.Config) {
		c.Analysis.Words, c.Analysis.StopWords = lengths(2, 3), []string{"the", "de", "well-known", "don't", "And"}
	},
	`{"analyzer":"char","ngram_range":[1,3]}`: func(c *tfidf.Config) {
		c.Analysis.Chars, c.Analysis.CharsIn = lengths(1, 3), analysis.InText
	},
	`{"analyzer":"char_wb","ngram_range":[1,4]}`: func(c *tfidf.Config) { c.Analysis.Chars = lengths(1, 4) },
	`{"analyzer":"char_wb","ngram_range":[5,6]}`: func(c *tfidf.Config) { c.Analysis.Chars = lengths(5, 6) },
	`{"min_df":2,"max_df":0.02,"norm":"l1"}`: func(c *tfidf.Config) {
		c.MinDF, c.MaxDFShare, c.Weighting.Norm = 2, 0.02, tfidf.L1
	},
	`{"min_df":0.002,"max_df":40,"norm":null}`: func(c *tfidf.Config) {
		c.MinDFShare, c.MaxDF, c.Weighting.Norm = 0.002, 40, tfidf.NoNorm
	},
	`{"sublinear_tf":true,"smooth_idf":false,"strip_accents":"unicode"}`: func(c *tfidf.Config) {
		c.Weighting, c.Analysis.Accents = tfidf.Weighting{TF: tfidf.SublinearTF, IDF: tfidf.PlainIDF}, analysis.StripAccents
	},
	`{"binary":true,"use_idf":false,"strip_accents":"ascii"}`: func(c *tfidf.Config) {
		c.Weighting, c.Analysis.Accents = tfidf.Weighting{TF: tfidf.BinaryTF, IDF: tfidf.NoIDF}, analysis.OnlyASCII
	},
	`{"lowercase":false,"token_pattern":"(?u)\\b\\w+\\b"}`: func(c *tfidf.Config) {
		c.Analysis.KeepCase, c.Analysis.Split, c.Analysis.TokenPattern = true, "", `(?u)\b\w+\b`
	},
	`{"token_pattern":"\\b[a-z]{3,}\\b"}`: func(c *tfidf.Config) {
		c.Analysis.Split, c.Analysis.TokenPattern = "", `\b[a-z]{3,}\b`
	},
	`{"token_pattern":"([^\\W\\d_]+)\\s"}`: func(c *tfidf.Config) {
		c.Analysis.Split, c.Analysis.TokenPattern = "", `([^\W\d_]+)\s`
	},
	`{"vocabulary":["the","absent1","de","and"]}`: func(c *tfidf.Config) { c.Vocabulary = []string{"the", "absent1", "de", "and"} },
	`{"n_features":1000,"ngram_range":[1,2]}`: func(c *tfidf.Config) {
		c.HashColumns, c.Analysis.Words, c.Weighting.IDF = 1000, lengths(1, 2), tfidf.NoIDF
	},
}

func lengths(shortest, longest int) analysis.Range {
	return analysis.Range{Min: shortest, Max: longest}
}

func TestMatchesSklearn(t *testing.T) {
	python := startSklearn(t)
	compare := func(t *testing.T, texts []string, cases ...string) {
		t.Helper()
		for _, options := range cases {
			config := tfidf.Sklearn()
			sklearnCases[options](&config)
			python.compare(t, texts, options, config)
		}
	}
	var all []string
	for options := range sklearnCases {
		all = append(all, options)
	}
	slices.Sort(all)

	t.Run("newsgroups", func(t *testing.T) {
		texts := newsgroups(t, "train")
		compare(t, texts, `{}`)
		compare(t, everyNth(texts, 40), all...)
	})
	t.Run("sentences", func(t *testing.T) {
		var texts []string
		for line := range strings.Lines(string(testenv.ReadShared(t, "data/langid/dev/sentences.tsv"))) {
			_, text, _ := strings.Cut(line, "\t")
			texts = append(texts, text)
		}
		compare(t, texts, `{}`)
		compare(t, everyNth(texts, len(texts)/2000), all...)
	})
	t.Run("every character", func(t *testing.T) {
		compare(t, everyCharacter(), `{}`, `{"sublinear_tf":true,"smooth_idf":false,"strip_accents":"unicode"}`,
			`{"binary":true,"use_idf":false,"strip_accents":"ascii"}`)
	})
	t.Run("awkward mixtures", func(t *testing.T) {
		compare(t, awkwardTexts(1500), all...)
	})
	t.Run("max_features", func(t *testing.T) {
		// The 20th and 21st terms do not tie, by count or by documents.
		texts, config := everyNth(newsgroups(t, "test"), 10), tfidf.Sklearn()
		config.MaxFeatures = 20
		python.compare(t, texts, `{"max_features":20}`, config)
		config.Weighting.TF = tfidf.BinaryTF
		python.compare(t, texts, `{"max_features":20,"binary":true}`, config)
	})
}

func everyNth(texts []string, n int) []string {
	var some []string
	for i := 0; i < len(texts); i += n {
		some = append(some, texts[i])
	}
	return some
}

// everyCharacter puts each assigned character on both sides of a capital sigma,
// whose lower case depends on its neighbours.
func everyCharacter() []string {
	var texts []string
	for block := rune(0); block < 0xE1000; block += 64 {
		var text strings.Builder
		for r := block; r < block+64; r++ {
			if r >= 0x32400 && r < 0xE0000 || unicode.Is(unicode.Cs, r) {
				continue
			}
			c := string(r)
			if unicode.In(r, unicode.Han, unicode.Hangul) {
				text.WriteString(c)
			} else {
				text.WriteString(" a" + c + "Σ bΣ" + c + " ")
			}
		}
		texts = append(texts, text.String())
	}
	return texts
}

// awkwardTexts mixes pieces that change length or class when they are normalised.
func awkwardTexts(n int) []string {
	pieces := []string{
		"the", "de", "And", "a", "Z", "_", "7", "3.5", "Σ", "σ", "İ", "ß", "ẞ", "ǅ", "K", "ﬁ", "é", "e\u0301", "\u0301", "½", "²",
		"我", "店", "ก", "\u0E48", "ｶﾞ", "हिन्दी", "한", "😡", "\u200D", "\u00AD", "'", "’", ".", "-", "+", "$", "@", "<b>", "&amp;", "\x00",
		" ", " ", " ", " ", "  ", "\t", "\n", "\u00A0", "\u0085", "\x1F", "\u3000", strings.Repeat("long", 17),
	}
	random := rand.New(rand.NewPCG(1, 2))
	texts := make([]string, n)
	for i := range texts {
		for range random.IntN(30) {
			texts[i] += pieces[random.IntN(len(pieces))]
		}
	}
	return texts
}

type sklearn struct {
	requests *json.Encoder
	replies  *bufio.Reader
	texts    []string
}

func startSklearn(t *testing.T) *sklearn {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testenv.Python(t), "testdata/reference.py")
	cmd.Stderr = os.Stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr, cmd.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // The context has killed it.
	return &sklearn{requests: json.NewEncoder(in), replies: bufio.NewReader(out)}
}

func (s *sklearn) fitTransform(t *testing.T, texts []string, options string) ([]string, []tfidf.Vector) {
	t.Helper()
	request := map[string]any{"options": json.RawMessage(options)}
	if !slices.Equal(texts, s.texts) {
		request["texts"], s.texts = texts, texts
	}
	must(t, s.requests.Encode(request))
	line, err := s.replies.ReadBytes('\n')
	must(t, err)
	var reply struct {
		Terms []string
		Size  int
	}
	must(t, json.Unmarshal(line, &reply))
	ends, columns := readNumbers[int32](t, s.replies, len(texts)+1), readNumbers[int32](t, s.replies, reply.Size)
	values := readNumbers[float64](t, s.replies, reply.Size)
	rows := make([]tfidf.Vector, len(texts))
	for i := range rows {
		rows[i] = tfidf.Vector{Columns: columns[ends[i]:ends[i+1]], Values: values[ends[i]:ends[i+1]]}
	}
	return reply.Terms, rows
}

func readNumbers[T int32 | float64](t *testing.T, r io.Reader, n int) []T {
	t.Helper()
	numbers := make([]T, n)
	must(t, binary.Read(r, binary.LittleEndian, numbers))
	return numbers
}

func (s *sklearn) compare(t *testing.T, texts []string, options string, config tfidf.Config) {
	t.Helper()
	wantTerms, want := s.fitTransform(t, texts, options)
	v, rows, err := tfidf.FitTransform(t.Context(), tfidf.Texts(texts), config)
	must(t, err)
	if got := terms(v); config.HashColumns == 0 && !slices.Equal(got, wantTerms) {
		i := 0
		for i < min(len(got), len(wantTerms))-1 && got[i] == wantTerms[i] {
			i++
		}
		t.Errorf("%s: %d terms, want %d; column %d is %+q, want %+q", options, len(got), len(wantTerms), i, got[i], wantTerms[i])
		return
	}
	for i, text := range texts {
		if !near(rows[i], want[i], 1e-9) || !near(v.Transform(text), want[i], 1e-9) {
			t.Errorf("%s: %+q gives %v, want %v", options, text, rows[i], want[i])
			return
		}
	}
}

func near(a, b tfidf.Vector, tolerance float64) bool {
	return slices.Equal(a.Columns, b.Columns) &&
		slices.EqualFunc(a.Values, b.Values, func(x, y float64) bool { return math.Abs(x-y) <= tolerance })
}

func terms(v *tfidf.Vectorizer) []string {
	all := make([]string, v.Len())
	for column := range all {
		all[column] = v.Term(column)
	}
	return all
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
