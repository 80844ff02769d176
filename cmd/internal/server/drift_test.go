package server

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/internal/testenv"
)

// samples returns the values of the series that match a pattern.
func (f *fixture) samples(pattern string) (values []float64) {
	f.t.Helper()
	for _, match := range regexp.MustCompile(`(?m)^`+pattern+` (\S+)$`).FindAllStringSubmatch(f.get("/metrics").body, -1) {
		values = append(values, must(strconv.ParseFloat(match[1], 64)))
	}
	return values
}

func (f *fixture) wantMetrics(lines ...string) {
	f.t.Helper()
	all := strings.Split(f.get("/metrics").body, "\n")
	for _, line := range lines {
		if !slices.Contains(all, line) {
			f.t.Errorf("the metrics lack %s", line)
		}
	}
}

func TestCountersStartAtZero(t *testing.T) {
	start(t).wantMetrics(
		`gramsift_reloads_total{model="tickets",outcome="failed"} 0`,
		`gramsift_reloads_total{model="tickets",outcome="ok"} 0`,
		`gramsift_requests_total{code="503",route="/v1/detect"} 0`,
		`gramsift_requests_total{code="500",route="/v1/models"} 0`,
		`gramsift_answers_total{answer="bug",model="tickets"} 0`,
		`gramsift_answers_total{answer="unknown",model="tickets"} 0`,
		`gramsift_answers_total{answer="und",model="(built-in)"} 0`,
		`gramsift_answers_total{answer="(other)",model="(built-in)"} 0`,
		`gramsift_confidence_count{model="two"} 0`,
		`gramsift_unseen_words_total{model="terms"} 0`,
	)
}

func TestMetricsShowWhatModelsAnswer(t *testing.T) {
	f := start(t)
	f.results("/v1/detect", bodyOf(english, french, "12:30"))
	f.results("/v1/detect", `{"texts": ["`+english+`"], "top": 3, "spans": true}`)
	f.results("/v1/models/tickets/predict", bodyOf("refund my zebra", "猫"))
	f.results("/v1/models/tickets/predict", `{"texts": ["crashes"], "top": 2, "min_confidence": 1}`)
	f.results("/v1/models/tags/predict", bodyOf("red square", "red", "nothing"))
	f.results("/v1/models/terms/vectorize", bodyOf("sun sun comet"))
	f.wantMetrics(
		`gramsift_answers_total{answer="en",model="(built-in)"} 2`,
		`gramsift_answers_total{answer="fr",model="(built-in)"} 1`,
		`gramsift_answers_total{answer="und",model="(built-in)"} 1`,
		`gramsift_confidence_bucket{model="(built-in)",le="0.9"} 1`,
		`gramsift_confidence_count{model="(built-in)"} 4`,
		`gramsift_answers_total{answer="billing",model="tickets"} 1`,
		`gramsift_answers_total{answer="bug",model="tickets"} 0`,
		`gramsift_answers_total{answer="unknown",model="tickets"} 2`,
		`gramsift_answers_total{answer="colour",model="tags"} 2`,
		`gramsift_answers_total{answer="shape",model="tags"} 1`,
		`gramsift_answers_total{answer="unknown",model="tags"} 1`,
		`gramsift_words_total{model="tickets"} 5`, `gramsift_unseen_words_total{model="tickets"} 2`,
		`gramsift_words_total{model="terms"} 3`, `gramsift_unseen_words_total{model="terms"} 1`,
	)

	f.results("/v1/models/tickets/predict", bodyOf("crashes"))
	f.write("tickets", ticketsFile("money"))
	f.Reload()
	f.wantMetrics(`gramsift_answers_total{answer="bug",model="tickets"} 1`, `gramsift_answers_total{answer="money",model="tickets"} 0`)
	if left := f.samples(`.*answer="billing".*`); len(left) > 0 {
		t.Error("a label of the old model keeps its series")
	}
}

func TestAThousandLabelsMakeFewSeries(t *testing.T) {
	var examples []classify.Example
	var texts []string
	for i := range 1000 {
		texts = append(texts, fmt.Sprint("word", i))
		examples = append(examples, classify.Example{Text: texts[i], Label: fmt.Sprint("label", i)})
	}
	model, _, err := classify.Train(t.Context(), classify.Examples(examples), classify.Config{Algorithm: classify.NaiveBayes, Folds: 1})
	f := start(t)
	f.write("tickets", fileOf(must(model, err)))
	f.Reload()
	f.results("/v1/models/tickets/predict", bodyOf(append(texts, "word0", "猫")...))
	// The 100 series are unknown and the first 99 labels.
	f.wantMetrics(`gramsift_answers_total{answer="label0",model="tickets"} 2`,
		`gramsift_answers_total{answer="unknown",model="tickets"} 1`, `gramsift_answers_total{answer="(other)",model="tickets"} 901`)
	if got := len(f.samples(`gramsift_answers_total.*"tickets".`)); got != 101 {
		t.Errorf("%d series, want 101", got)
	}
}

// The built-in detector's series are made as its answers come.
func TestConcurrentAnswersAreAllCounted(t *testing.T) {
	const clients, requests = 4, 10
	f, texts := start(t), []string{english, french, german, "Вчера мы долго гуляли по старому городу."}
	var group sync.WaitGroup
	for range clients {
		group.Go(func() {
			for range requests {
				f.post("/v1/detect", bodyOf(texts...))
			}
		})
	}
	f.get("/metrics")
	group.Wait()
	if got := f.samples(`gramsift_answers_total.answer="(?:en|fr|de|ru)",model=".built-in.".`); !slices.Equal(got, slices.Repeat([]float64{clients * requests}, len(texts))) {
		t.Errorf("got the counts %v", got)
	}
}

func TestHeavyTrafficIsSampledForUnseenWords(t *testing.T) {
	f := start(t)
	m, texts := f.models[0].current.Load(), slices.Repeat([]string{"refund my zebra"}, 10_000)
	for second := range int64(2) {
		m.traffic.count(m.Model, texts, 1+second)
		m.traffic.count(m.Model, texts, 1+second)
	}
	// Each text counts as 16 bytes, so 4,096 are examined in each second.
	f.wantMetrics(`gramsift_texts_total{model="tickets"} 40000`, `gramsift_words_total{model="tickets"} 24576`, `gramsift_unseen_words_total{model="tickets"} 8192`)
}

func TestPromtoolAcceptsTheMetricsAndTheManualsAlert(t *testing.T) {
	promtool, f := testenv.Program(t, "promtool"), start(t)
	metrics := f.get("/metrics").body
	manual := string(must(os.ReadFile(filepath.Join(testenv.Root(t), "docs", "server.md"))))
	rules := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindStringSubmatch(manual)[1]
	for _, name := range regexp.MustCompile(`gramsift_\w+`).FindAllString(rules, -1) {
		wantIn(t, metrics, "\n"+name+"{")
	}
	f.write("rules.yml", []byte(rules))
	f.write("alert_test.yml", must(os.ReadFile("testdata/alert_test.yml")))
	for _, args := range []string{"check metrics", "check rules rules.yml", "test rules alert_test.yml"} {
		cmd := exec.CommandContext(t.Context(), promtool, strings.Fields(args)...)
		cmd.Dir, cmd.Stdin = f.dir, strings.NewReader(metrics)
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Errorf("promtool %s: %v\n%s", args, err, output)
		}
	}
}
