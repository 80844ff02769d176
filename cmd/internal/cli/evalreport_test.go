package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/internal/testenv"
)

// runIn returns the standard output of the command.
func runIn(t *testing.T, dir string, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), "gramsift", args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%q: %v\n%s", args, err, &stderr)
	}
	return output
}

// thresholdTable is a label's table in a report, with the advice beneath it.
type thresholdTable struct {
	rows   [][]string // threshold, precision, recall, missed and wrongly given
	advice []string   // a detector's line, and the options
}

// captures returns what a pattern's groups capture in each match, as plain text.
func captures(pattern, markup string) (all [][]string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(markup, -1) {
		for i := range match {
			match[i] = html.UnescapeString(match[i])
		}
		all = append(all, match[1:])
	}
	return all
}

// reportedTables makes a report, and reads its tables by label.
func reportedTables(t *testing.T, dir string, args ...string) map[string]thresholdTable {
	t.Helper()
	runIn(t, dir, slices.Concat(args, []string{"--report", "report.html"})...)
	page, err := os.ReadFile(filepath.Join(dir, "report.html"))
	noError(t, err)
	tables := map[string]thresholdTable{}
	for _, section := range strings.Split(string(page), `<summary class="row">`)[1:] {
		label := captures(`<bdi>(?:[^<]* \()?([^<]*?)\)?</bdi>`, section)[0][0] // A language's tag follows its name.
		tables[label] = thresholdTable{
			rows:   captures(`<td>([\d.]+)</td>`+strings.Repeat(`<td>([^<]*)</td>`, 4), section),
			advice: slices.Concat(captures(`<code>([^<]*)</code>`, section)...),
		}
	}
	return tables
}

// shellWords splits a line as a shell would.
func shellWords(line string) (words []string) {
	for _, word := range regexp.MustCompile(`(?:'[^']*'|\\.|[^ '\\])+`).FindAllString(line, -1) {
		words = append(words, regexp.MustCompile(`'([^']*)'|\\(.)`).ReplaceAllString(word, "$1$2"))
	}
	return words
}

// replay follows a table's advice for each row, and checks that eval gives the row's figures.
func replay(t *testing.T, dir string, eval []string, label string, table thresholdTable) {
	t.Helper()
	for _, row := range table.rows {
		options := shellWords(table.advice[len(table.advice)-1])
		if len(table.advice) == 2 {
			tag, _, _ := strings.Cut(table.advice[0], " ")
			noError(t, os.WriteFile(filepath.Join(dir, "FILE"), []byte(tag+" "+row[0]), 0o600))
		} else {
			options[slices.IndexFunc(options, func(word string) bool { return strings.HasPrefix(word, label+"=") })] = label + "=" + row[0]
		}
		var e classify.Evaluation
		noError(t, json.Unmarshal(runIn(t, dir, slices.Concat(eval, options, []string{"--format=json"})...), &e))
		l := e.Labels[slices.IndexFunc(e.Labels, func(l classify.LabelScores) bool { return l.Label == label })]
		got := strings.Fields(fmt.Sprintf("%.3f %.3f %d %d", l.Precision, l.Recall, l.Support-l.Correct, l.Predicted-l.Correct))
		if !slices.Equal(got, row[1:]) {
			t.Errorf("%q at %s gives %v, and the report says %v", options, row[0], got, row[1:])
		}
	}
}

func writeExamples(t *testing.T, path string, examples []map[string]any) {
	t.Helper()
	var lines bytes.Buffer
	for _, example := range examples {
		noError(t, json.NewEncoder(&lines).Encode(example))
	}
	noError(t, os.WriteFile(path, lines.Bytes(), 0o600))
}

// noisyExamples have words that only lean towards their labels. A few have no text.
func noisyExamples(seed uint64, labels []string, mostLabels int) []map[string]any {
	random, examples := rand.New(rand.NewPCG(seed, 1)), make([]map[string]any, 300)
	for i := range examples {
		var own, words []string
		for _, label := range random.Perm(len(labels))[:1+random.IntN(mostLabels)] {
			own = append(own, labels[label])
			for range random.IntN(20) {
				leaning := label
				if random.IntN(3) > 0 {
					leaning = random.IntN(len(labels))
				}
				words = append(words, fmt.Sprintf("%c%c", 'a'+leaning, 'a'+random.IntN(8)))
			}
		}
		examples[i] = map[string]any{"text": strings.Join(words, " "), "label": own}
	}
	return examples
}

// shortPhrases are hard to tell apart. Some are labelled with a locale, or with two scripts' tag.
func shortPhrases() (examples []map[string]any) {
	for _, language := range [][2]string{
		{"es", "la casa de mi madre está cerca del mar y por la tarde vamos a comer pescado con una amiga que vive sola"},
		{"pt_BR", "a casa da minha mãe fica perto do mar e de tarde vamos comer peixe com uma amiga que vive só"},
		{"it", "la casa di mia madre è vicino al mare e la sera andiamo a mangiare pesce con una amica che vive sola"},
		{"zh", "我们 学校 電話 時間 日本 大学 這裡 山 人口 天气 文化 國家"},
		{"ja", "学校 電話 時間 東京 駅 です 山 会社 天気 文化"},
	} {
		words := strings.Fields(language[1])
		for i := range words {
			for _, length := range []int{1, 2} {
				examples = append(examples, map[string]any{"text": strings.Join(words[i:min(i+length, len(words))], " "), "label": language[0]})
			}
		}
	}
	return examples
}

func TestEveryThresholdInAReportGivesItsFigures(t *testing.T) {
	two, three := []string{"ham", "spam"}, []string{"-1", "a=b c", "it's"}
	for name, c := range map[string]struct {
		labels      []string // none for the detector
		mostLabels  int
		train, eval []string
	}{
		"two labels":            {two, 1, nil, nil},
		"a stored reject rate":  {two, 1, []string{"--reject-rate=0.3"}, nil},
		"probabilities near 1":  {two, 1, []string{"--algorithm=nb", "--calibrate=false", "--preset=letter-ngrams"}, nil},
		"other thresholds":      {three, 1, []string{"--threshold=-1=0.2"}, []string{"--threshold=it's=0.3", "--reject-rate=0.1"}},
		"several labels a text": {three, 2, nil, []string{"--min-confidence=0.15"}},
		"the detector":          {},
		"a choosy detector":     {eval: []string{"--languages=es,pt,it,zh,ja", "--min-confidence=0.7"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, eval, test := t.TempDir(), []string{"eval", "test.jsonl"}, shortPhrases()
			if c.labels != nil {
				writeExamples(t, filepath.Join(dir, "train.jsonl"), noisyExamples(1, c.labels, c.mostLabels))
				runIn(t, dir, append([]string{"train", "train.jsonl", "-o", "m.model"}, c.train...)...)
				eval, test = append(eval, "--model=m.model"), noisyExamples(2, c.labels, c.mostLabels)
			}
			writeExamples(t, filepath.Join(dir, "test.jsonl"), test)
			rows := 0
			for label, table := range reportedTables(t, dir, slices.Concat(eval, c.eval)...) {
				replay(t, dir, eval, label, table)
				rows += len(table.rows)
			}
			if rows < 8 {
				t.Errorf("the report has only %d rows", rows)
			}
		})
	}
}

func TestReportShowsTheBendForSpam(t *testing.T) {
	dir := t.TempDir()
	runIn(t, dir, "train", testenv.Shared(t, "data/classify/sms/train.jsonl.zst"), "-o", "m.model")
	eval := []string{"eval", "--model=m.model", testenv.Shared(t, "data/classify/sms/test.jsonl.zst")}
	table := reportedTables(t, dir, eval...)["spam"]
	replay(t, dir, eval, "spam", table)
	perfect, atBend := 0, 0
	for _, row := range table.rows {
		precision, _ := strconv.ParseFloat(row[1], 64)
		recall, _ := strconv.ParseFloat(row[2], 64)
		if precision == 1 {
			perfect++
		} else if precision > 0.8 && recall > 0.965 {
			atBend++
		}
	}
	if perfect > 1 || atBend < 3 {
		t.Errorf("the rows are %v", table.rows)
	}
}
