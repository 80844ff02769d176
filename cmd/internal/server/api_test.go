package server

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"log/slog"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gramsift/gramsift/langid"
	"github.com/gramsift/gramsift/langid/full"
)

const (
	english = "The train to the coast leaves at nine in the morning."
	french  = "Je t'attendrai devant la gare avec les billets."
	german  = "Vergiss bitte nicht, deinen Regenschirm mitzunehmen."
)

func nameOf(tag string) string {
	return must(full.Detector().With(langid.Config{Languages: []string{tag}})).Languages()[0].Name
}

func TestDetect(t *testing.T) {
	f := start(t)
	for _, c := range []struct{ path, options, want string }{
		{"/v1/detect", ``, "en fr de und"},
		{"/v1/detect", `, "languages": ["en", "fr"]`, "en fr und und"},
		{"/v1/detect", `, "languages": ["en"], "force": true`, "en en en und"},
		{"/v1/detect", `, "top": null, "languages": null, "hints": []`, "en fr de und"},
		{"/v1/models/two/detect", `, "languages": ["fr"], "force": true`, "fr fr fr und"},
	} {
		var got []string
		for _, r := range f.results(c.path, fmt.Sprintf(`{"texts": [%q, %q, %q, ""]%s}`, english, french, german, c.options)) {
			got = append(got, r.Language)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s with %q gives %v, want %s", c.path, c.options, got, c.want)
		}
	}
	wantProblem(t, f.post("/v1/detect", `{"texts": [], "languages": []}`), http.StatusBadRequest, "languages is empty")
	wantProblem(t, f.post("/v1/models/two/detect", `{"texts": [], "languages": ["de"]}`), http.StatusBadRequest, `unknown language "de"`)
	if got := f.post("/v1/detect", "\ufeff"+`{"texts": []}`).body; got != `{"results":[]}`+"\n" {
		t.Errorf("no texts give %s", got)
	}
}

func TestOffsetsCountBytes(t *testing.T) {
	// Half a surrogate pair is read as U+FFFD, which has three bytes.
	spans := start(t).results("/v1/detect", `{"texts": ["\ud83d é😀 `+french+`"], "spans": true}`)[0].Spans
	if want := 3 + 1 + 2 + 4 + 1 + len(french); len(spans) != 1 || spans[0].End != want {
		t.Errorf("got %v, want one span that ends at %d", spans, want)
	}
}

func TestLongAnswersStayInOrder(t *testing.T) {
	texts := slices.Repeat([]string{english, french, german}, 1000)
	results := start(t).results("/v1/detect", bodyOf(texts...))
	if len(results) != len(texts) {
		t.Fatalf("%d results for %d texts", len(results), len(texts))
	}
	for i, r := range results {
		if want := []string{"en", "fr", "de"}[i%3]; r.Language != want {
			t.Fatalf("result %d is %s, want %s", i, r.Language, want)
		}
	}
}

func TestPredictAndVectorize(t *testing.T) {
	f := start(t)
	rare := math.Log(3.0/2) + 1 // the smooth IDF of a term in one of two documents
	length := math.Hypot(rare, 1)
	for _, c := range []struct {
		path, body string
		want       []outcome
	}{
		{"tickets/predict", bodyOf("refund", "crashes", ""), []outcome{{Label: "billing"}, {Label: "bug"}, {Label: "unknown"}}},
		{"tickets/predict", `{"texts": ["refund"], "top": 5}`, []outcome{{Label: "billing", Candidates: make([]struct{}, 2)}}},
		{"tickets/predict", `{"texts": ["refund"], "min_confidence": 1}`, []outcome{{Label: "unknown"}}},
		{"tickets/predict", `{"texts": ["refund"], "thresholds": {"bug": 0}}`, []outcome{{Label: "bug"}}},
		{"tags/predict", bodyOf("red"), []outcome{{Label: "colour", Labels: []string{"colour"}}}},
		{"terms/vectorize", bodyOf("Sun and moon", ""), []outcome{
			{ID: "1", Terms: []string{"moon", "sun"}, Values: []float64{rare / length, 1 / length}}, {ID: "2"},
		}},
	} {
		if diff := cmp.Diff(c.want, f.results("/v1/models/"+c.path, c.body), cmpopts.EquateApprox(0, 1e-12), cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s %s (-want +got):\n%s", c.path, c.body, diff)
		}
	}
}

func TestListings(t *testing.T) {
	f := start(t)
	models := f.get("/v1/models").body
	for name, kind := range map[string]string{"tickets": "classifier", "terms": "vectorizer", "two": "detector"} {
		wantIn(t, models, fmt.Sprintf(`{"name":%q,"kind":%q,"sha256":"%x"`, name, kind, sha256.Sum256(modelFiles()[name])))
	}
	wantIn(t, models, `"multi_label":false,"labels":["billing","bug"]`, `"columns":3`)
	for path, want := range map[string]int{"/v1/languages": len(full.Detector().Languages()), "/v1/models/two/languages": 2} {
		body := f.get(path).body
		wantIn(t, body, `{"language":"fr","name":"`+nameOf("fr")+`","scripts":["Latin"]`)
		if got := strings.Count(body, `"language":`); got != want {
			t.Errorf("%s lists %d languages, want %d", path, got, want)
		}
	}
	wantIn(t, f.get("/healthz").body, `{"status":"ok"}`)
	wantIn(t, f.get("/openapi.json").body, `"openapi"`)
	if status := f.send(http.MethodHead, "/healthz", "").status; status != http.StatusOK {
		t.Errorf("HEAD gives %d", status)
	}
}

func TestBadBodies(t *testing.T) {
	f := start(t)
	for body, detail := range map[string]string{
		``:                                     "empty or ends early",
		`{"texts": ["a"`:                       "empty or ends early",
		`text=hello`:                           "not JSON (byte 2",
		`{"texts": []} {"texts": []}`:          "ends at byte 13",
		"{\"texts\": [\"caf\xe9\"]}":           "not valid UTF-8",
		`["a"]`:                                "must be an object",
		`null`:                                 "must be an object",
		`{}`:                                   "texts is missing",
		`{"text": "a"}`:                        `unknown field "text"; did you mean "texts"?`,
		`{"Texts": ["a"]}`:                     `unknown field "Texts"; did you mean "texts"?`,
		`{"texts": [], "explain": true}`:       "choose from texts, languages, hints,",
		`{"texts": [], "texts": ["a"]}`:        `"texts" is given twice`,
		`{"texts": "a"}`:                       "texts must be a list of strings",
		`{"texts": ["a", 1]}`:                  "texts[1] must be a string",
		`{"texts": ["a", null]}`:               "texts[1] must be a string",
		`{"texts": null}`:                      "texts must be a list of strings",
		`{"texts": [], "top": 1x}`:             "not JSON",
		`{"texts": [], "languages": "en"}`:     "languages must be a list of strings",
		`{"texts": [], "top": 1.5}`:            "top must be a whole number",
		`{"texts": [], "top": 0}`:              "top must be a whole number from 1 up",
		`{"texts": [], "spans": "yes"}`:        "spans must be true or false",
		`{"texts": [], "min_confidence": "1"}`: "min_confidence must be a number",
		`{"texts": [], "min_confidence": 80}`:  "from 0 to 1",
		`{"texts": [], "languages": ["jp"]}`:   "did you mean ja",
		`{"texts": [], "hints": ["de=much"]}`:  "as in de=",

		`{"texts": [], "hints": ["` + strings.Repeat("x", 101) + `"]}`: "up to 100 bytes each",
	} {
		wantProblem(t, f.post("/v1/detect", body), http.StatusBadRequest, detail)
	}
	const predict = "/v1/models/tickets/predict"
	wantProblem(t, f.post(predict, `{"texts": [], "min_confidence": 0, "reject_rate": 0}`), http.StatusBadRequest, "not both")
	wantProblem(t, f.post(predict, `{"texts": [], "thresholds": {"bugs": 0.5}}`), http.StatusBadRequest, "did you mean")
	wantProblem(t, f.post(predict, `{"texts": [], "min_confidence": 2}`), http.StatusBadRequest, "0 to 1")
	wantProblem(t, f.post("/v1/detect?top=3", bodyOf("a")), http.StatusBadRequest, "query string")
	wantProblem(t, f.send(http.MethodPost, "/v1/detect", "x", "Content-Encoding", "gzip"), http.StatusUnsupportedMediaType, "uncompressed")
}

func TestWrongPaths(t *testing.T) {
	f, body := start(t), bodyOf("a")
	wantProblem(t, f.post("/detect", body), http.StatusNotFound, "/openapi.json")
	wantProblem(t, f.post("/v1/models/ticket/predict", body), http.StatusNotFound, `did you mean "tickets"?`)
	wantProblem(t, f.post("/v1/models/terms/predict", body), http.StatusNotFound, "use /v1/models/terms/vectorize")
	wantProblem(t, f.get("/v1/models/tickets/languages"), http.StatusNotFound, "is a classifier, not a detector")
	for allowed, r := range map[string]reply{"POST": f.get("/v1/detect"), "GET, HEAD": f.post("/v1/models", body)} {
		wantProblem(t, r, http.StatusMethodNotAllowed, "this path takes")
		if r.header.Get("Allow") != allowed {
			t.Errorf("Allow is %q, want %q", r.header.Get("Allow"), allowed)
		}
	}
	bare := start(t, func(c *Config) { c.Models = nil })
	wantProblem(t, bare.post("/v1/models/spam/predict", body), http.StatusNotFound, "--model NAME=FILE")
	wantIn(t, bare.get("/v1/models").body, `{"models":[]}`)
}

func TestSearch(t *testing.T) {
	const path = "/v1/models/news/search"
	f := start(t)
	for body, want := range map[string]string{
		`"texts": ["solar panels", "", "sea", "zebra"]`:   "[{roofs} {storm}] [] [{wind}] []",
		`"texts": ["solar panels"], "top": 1`:             "[{roofs}]",
		`"texts": ["solar"], "where": {"year": ["2025"]}`: "[{storm}]",
		`"texts": ["solar"], "min_score": 100`:            "[]",
		`"texts": ["storm", "lost"], "like": true`:        "[{roofs}] []",
	} {
		var got []string
		for _, r := range f.results(path, "{"+body+"}") {
			got = append(got, fmt.Sprint(r.Hits))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", body, got, want)
		}
	}
	f.wantMetrics(`gramsift_answers_total{answer="found",model="news"} 5`, `gramsift_answers_total{answer="none",model="news"} 4`)
	wantIn(t, f.post(path, `{"texts": ["sea"], "excerpt": true}`).body, `"excerpt":"Wind farms at sea"`, `"columns":{"year":"2025"}`)
	wantIn(t, f.get("/v1/models").body, `"documents":3,"column_names":["year"]`)
	for options, detail := range map[string]string{
		`"where": {"month": ["May"]}`: `no column "month"`,
		`"where": {"year": 2025}`:     "where must be an object of lists of strings",
		`"top": 1001`:                 "up to 1000",
		`"where": {"id": [` + strings.Repeat(`"a",`, 1000) + `"a"]}`: "1000 values",
	} {
		wantProblem(t, f.post(path, `{"texts": [], `+options+`}`), http.StatusBadRequest, detail)
	}
	wantProblem(t, f.post("/v1/models/news/predict", bodyOf("a")), http.StatusNotFound, "news is an index, not a classifier; use "+path)
}

func TestContentEncodingIsOneList(t *testing.T) {
	f := start(t)
	for lines, want := range map[string]int{
		"": 200, "Identity": 200, "identity, ,identity|": 200, "identity|gzip": 415, "|gzip": 415, "identity, br": 415,
	} {
		var headers []string
		for line := range strings.SplitSeq(lines, "|") {
			headers = append(headers, "Content-Encoding", line)
		}
		if got := f.send(http.MethodPost, "/v1/detect", bodyOf("a"), headers...).status; got != want {
			t.Errorf("%q gives %d, want %d", lines, got, want)
		}
	}
}

func TestEveryLanguageCanBeNamedAndHinted(t *testing.T) {
	f := start(t)
	var tags []string
	for _, language := range full.Detector().Languages() {
		tags = append(tags, language.Tag)
	}
	body := must(json.Marshal(map[string][]string{"texts": {french}, "languages": tags, "hints": tags}))
	if got := f.results("/v1/detect", string(body))[0].Language; got != "fr" {
		t.Errorf("got %s", got)
	}
	// A client may send one long list to every detector, however few its languages.
	tags = slices.Repeat([]string{"en", "fr"}, 750)
	body = must(json.Marshal(map[string][]string{"texts": {french}, "languages": tags, "hints": slices.Repeat([]string{"en=1"}, 1500)}))
	if got := f.results("/v1/models/two/detect", string(body))[0].Language; got != "fr" {
		t.Errorf("got %s", got)
	}
	body = must(json.Marshal(map[string][]string{"texts": {french}, "languages": slices.Repeat(tags, 10)}))
	wantProblem(t, f.post("/v1/detect", string(body)), http.StatusBadRequest, "tags in all")
}

func TestAnyLabelCanBeExplained(t *testing.T) {
	f := start(t)
	body := f.post("/v1/models/tickets/predict", `{"texts": ["refund"], "explain_label": "bug"}`).body
	wantIn(t, body, `[{"label":"billing",`, `"explanation":{"label":"bug","score":-`, `"weight":-`)
	wantProblem(t, f.post("/v1/models/tickets/predict", `{"texts": [], "explain_label": "spam"}`), http.StatusBadRequest, `no label "spam" for explain_label`)
}

func TestToken(t *testing.T) {
	file := filepath.Join(t.TempDir(), "token")
	setToken := func(content string) {
		if err := os.WriteFile(file, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	setToken("first\r\n")
	f := start(t, func(c *Config) { c.Token, c.TokenFile = "overruled", file })
	for _, route := range f.routes() {
		status := f.send(route.method, strings.Replace(route.path, "{name}", "tickets", 1), "").status
		isPublic := !strings.HasPrefix(route.path, "/v1/") && route.path != "/metrics"
		if want := map[bool]int{true: http.StatusOK, false: http.StatusUnauthorized}[isPublic]; status != want {
			t.Errorf("%s without a token gives %d, want %d", route.path, status, want)
		}
	}
	expect := func(statuses map[string]int) {
		t.Helper()
		for header, want := range statuses {
			if got := f.send(http.MethodPost, "/v1/detect", bodyOf("a"), "Authorization", header).status; got != want {
				t.Errorf("%q gives %d, want %d", header, got, want)
			}
		}
	}
	expect(map[string]int{"Bearer first": 200, "bearer  first": 200, "Bearer firs": 401, "Bearer": 401, "Basic first": 401, "Bearer overruled": 401})
	setToken("second")
	f.Reload()
	expect(map[string]int{"Bearer first": 401, "Bearer second": 200})
	setToken("\n")
	f.Reload()
	expect(map[string]int{"Bearer second": 200, "": 401})
	wantIn(t, f.log.String(), "keeping the old token")
}

func TestMetrics(t *testing.T) {
	f := start(t)
	f.results("/v1/detect", bodyOf("a", "b", "c"))
	f.results("/v1/models/tickets/predict", bodyOf("a", "b"))
	f.post("/v1/detect", "{")
	f.post("/v1/models/stranger/predict", "{")
	f.get("/stranger")
	metrics := f.get("/metrics").body
	wantIn(t, metrics,
		`gramsift_requests_total{code="200",route="/v1/detect"} 1`+"\n",
		`gramsift_requests_total{code="400",route="/v1/detect"} 1`+"\n",
		`gramsift_requests_total{code="404",route="/v1/models/{name}/predict"} 1`+"\n",
		`gramsift_requests_total{code="404",route="other"} 1`+"\n",
		`gramsift_request_duration_seconds_count{route="/v1/detect"} 2`+"\n",
		`gramsift_texts_total{model="(built-in)"} 3`+"\n",
		`gramsift_texts_total{model="tickets"} 2`+"\n",
		"gramsift_requests_in_progress 0\n", "go_goroutines",
	)
	if strings.Contains(metrics, "stranger") {
		t.Error("a request made a label of its own")
	}
}

func TestTextIsNeverLogged(t *testing.T) {
	f := start(t)
	f.results("/v1/detect", bodyOf("private"))
	for _, body := range []string{`private`, `{"private": 1}`, `{"texts": [], "languages": ["private"]}`} {
		f.post("/v1/detect", body)
	}
	f.get("/private?private")
	recorder := httptest.NewRecorder()
	faulty := route{path: "/faulty", handle: func(*exchange) error { panic("private") }}
	f.handler(faulty).ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "/faulty", nil))
	wantProblem(t, reply{recorder.Code, recorder.Header(), recorder.Body.String()}, http.StatusInternalServerError, "a bug")

	log := f.log.String()
	wantIn(t, log, "msg=panic route=/faulty")
	if strings.Contains(log, "private") {
		t.Errorf("the log has a user's text:\n%s", log)
	}
}

// FuzzBodies checks that any body gets JSON, and never a 500.
func FuzzBodies(f *testing.F) {
	f.Add(`{"texts": ["hello \ud83d", "Привет"], "top": 9223372036854775807, "spans": true, "shares": true, "hints": ["de=1e6"], "languages": ["de", null]}`)
	f.Add(`{"texts": ["hello", "\u0000"], "top": 9223372036854775807}`)
	f.Add(`{"texts": ["refund İ ﬁ crashes"], "top": 1, "explain": true, "min_confidence": 1e-999}`)
	f.Add(`{"texts": [{"a": [1e999]}], "": {}}`)
	config := Config{Detector: full.Detector(), Limits: DefaultLimits(), Log: slog.Default()}
	for name, content := range modelFiles() {
		config.Models = append(config.Models, ModelFile{name, filepath.Join(f.TempDir(), name)})
		if err := os.WriteFile(config.Models[len(config.Models)-1].Path, content, 0o600); err != nil {
			f.Fatal(err)
		}
	}
	s := must(New(config))
	f.Fuzz(func(t *testing.T, body string) {
		for _, path := range []string{"detect", "models/tickets/predict", "models/tags/predict", "models/terms/vectorize"} {
			recorder := httptest.NewRecorder()
			s.ServeHTTP(recorder, httptest.NewRequest(http.MethodPost, "http://localhost/v1/"+path, strings.NewReader(body)))
			if recorder.Code >= 500 || !json.Valid(recorder.Body.Bytes()) {
				t.Errorf("%s gives %d %s", path, recorder.Code, recorder.Body)
			}
		}
	})
}
