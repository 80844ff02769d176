package server

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/google/go-cmp/cmp"

	"github.com/gramsift/gramsift/cmd/internal/engine"
)

func loadContract() *openapi3.T {
	return must(openapi3.NewLoader().LoadFromData(must(files.ReadFile("openapi.json"))))
}

// eachResponseObject visits the schema of every object in a response, at any depth.
func eachResponseObject(document *openapi3.T, visit func(path string, object *openapi3.Schema)) {
	var walk func(string, *openapi3.SchemaRef)
	walk = func(path string, schema *openapi3.SchemaRef) {
		if schema == nil {
			return
		}
		if len(schema.Value.Properties) > 0 {
			visit(path, schema.Value)
		}
		for _, property := range schema.Value.Properties {
			walk(path, property)
		}
		walk(path, schema.Value.Items)
	}
	for path, item := range document.Paths.Map() {
		for _, operation := range item.Operations() {
			for _, response := range operation.Responses.Map() {
				for _, media := range response.Value.Content {
					walk(path, media.Schema)
				}
			}
		}
	}
}

// contract is stricter than openapi.json: a response may have no field that it leaves out.
var contract = sync.OnceValue(func() *openapi3.T {
	document := loadContract()
	eachResponseObject(document, func(_ string, object *openapi3.Schema) { object.AdditionalProperties.Has = new(false) })
	return document
})

func TestResponsesMayGainFields(t *testing.T) {
	eachResponseObject(loadContract(), func(path string, object *openapi3.Schema) {
		if has := object.AdditionalProperties.Has; has != nil && !*has {
			t.Errorf("a new field beside %v would break clients of %s", object.Required, path)
		}
	})
}

// checkContract fails unless a reply's status, headers and fields are all in
// openapi.json. Every request of every test goes through it.
func checkContract(tb testing.TB, request *http.Request, r reply) {
	tb.Helper()
	parts := strings.Split(request.URL.Path, "/")
	if len(parts) == 5 && parts[2] == "models" {
		parts[3] = "{name}"
	}
	item := contract().Paths.Value(strings.Join(parts, "/"))
	if item == nil || item.GetOperation(request.Method) == nil {
		return
	}
	route := &routers.Route{Spec: contract(), PathItem: item, Method: request.Method, Operation: item.GetOperation(request.Method)}
	err := openapi3filter.ValidateResponse(tb.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: request, Route: route},
		Status:                 r.status,
		Header:                 r.header,
		Body:                   io.NopCloser(strings.NewReader(r.body)),
		Options:                &openapi3filter.Options{IncludeResponseStatus: true},
	})
	if err != nil {
		tb.Errorf("%s answered %d against openapi.json: %.1000v", request.URL.Path, r.status, err)
	}
}

func TestOpenAPIHasEveryRoute(t *testing.T) {
	if err := contract().Validate(t.Context()); err != nil {
		t.Error(err)
	}
	type access struct {
		Method string
		Public bool
	}
	documented, served := map[string]access{}, map[string]access{}
	for path, item := range contract().Paths.Map() {
		for method, operation := range item.Operations() {
			documented[path] = access{method, operation.Security != nil && len(*operation.Security) == 0}
		}
	}
	for _, route := range start(t).routes() {
		if !slices.Contains([]string{"/", "/page.js", "/draw.js", "/page.css", "/icon.svg"}, route.path) {
			served[route.path] = access{route.method, route.public}
		}
	}
	if diff := cmp.Diff(documented, served); diff != "" {
		t.Errorf("routes (-documented +served):\n%s", diff)
	}
}

func TestOpenAPIHasEveryOption(t *testing.T) {
	f := start(t)
	samples := map[string]any{"array": []string{"en"}, "boolean": true, "integer": 2, "number": 0}
	for _, c := range []struct {
		path, model string
		request     engine.Request
	}{
		{"/v1/detect", "", new(engine.Detect)},
		{"/v1/models/{name}/detect", "two", new(engine.Detect)},
		{"/v1/models/{name}/predict", "tickets", new(engine.Predict)},
		{"/v1/models/{name}/vectorize", "terms", new(engine.Vectorize)},
		{"/v1/models/{name}/search", "news", new(engine.Search)},
	} {
		media := contract().Paths.Value(c.path).Post.RequestBody.Value.Content.Get("application/json")
		fields, path := media.Schema.Value.Properties, strings.Replace(c.path, "{name}", c.model, 1)
		if diff := cmp.Diff(slices.Sorted(maps.Keys(fields)), slices.Sorted(slices.Values(fieldNames(optionsOf(c.request))))); diff != "" {
			t.Errorf("fields of %s (-documented +read):\n%s", c.path, diff)
		}
		f.results(path, string(must(json.Marshal(media.Example))))
		for name, field := range fields {
			body := map[string]any{"texts": []string{"please refund my payment", ""}}
			body[name] = samples[field.Value.Type.Slice()[0]]
			if field.Value.Example != nil {
				body[name] = field.Value.Example
			}
			r := f.post(path, string(must(json.Marshal(body))))
			// The model is too small to have been cross-validated, which a reject rate needs.
			if r.status != http.StatusOK && !strings.Contains(r.body, "cross-validat") {
				t.Errorf("%s refuses %v: %s", path, body, r.body)
			}
		}
	}
}
