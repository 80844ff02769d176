package repotest

import (
	"encoding/json"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/gramsift/gramsift/cmd/internal/cli"
	"github.com/gramsift/gramsift/internal/testenv"
	_ "github.com/gramsift/gramsift/langid/small" // The one that cli lacks: a change to it must rerun these tests.
)

// checkRecord compares a listing with its record in api/, so that no name comes or goes
// by accident. Under -update it rewrites the record.
func checkRecord(t *testing.T, name string, listing []string) {
	t.Helper()
	path := filepath.Join(testenv.Root(t), "api", name)
	if *update {
		writeFile(t, path, strings.Join(slices.Compact(slices.Sorted(slices.Values(listing))), "\n")+"\n")
		return
	}
	const remedy = "If that is meant, run: go test ./cmd/internal/repotest -run Recorded -update"
	recorded := strings.FieldsFunc(readFile(t, path), func(r rune) bool { return r == '\n' })
	if gone := without(recorded, listing); len(gone) > 0 {
		t.Errorf("these lines of api/%s have gone; any that the manual showed need an upgrade step in CHANGELOG.md:\n%s\n%s", name, strings.Join(gone, "\n"), remedy)
	}
	if added := without(listing, recorded); len(added) > 0 {
		t.Errorf("api/%s lacks these:\n%s\n%s", name, strings.Join(added, "\n"), remedy)
	}
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

type goPackage struct {
	ImportPath, Name, Dir, Export string
	GoFiles, XTestGoFiles         []string
}

// publicPackages lists, compiled, the packages that other modules can import.
func publicPackages(t *testing.T) []goPackage {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", "list", "-pgo=off", "-export", "-json", "./...")
	cmd.Dir, cmd.Stderr = testenv.Root(t), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var public []goPackage
	for decoder := json.NewDecoder(strings.NewReader(string(output))); decoder.More(); {
		var p goPackage
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		if p.Name != "main" && len(p.GoFiles) > 0 && !strings.Contains(p.ImportPath, "/internal/") {
			public = append(public, p)
		}
	}
	return public
}

func TestPublicPackagesHaveRunnableExamples(t *testing.T) {
	for _, p := range publicPackages(t) {
		if !slices.ContainsFunc(p.XTestGoFiles, func(name string) bool {
			source := readFile(t, filepath.Join(p.Dir, name))
			return strings.Contains(source, "\nfunc Example") && strings.Contains(source, "// Output:")
		}) {
			t.Errorf("%s has no Example with an output", p.ImportPath)
		}
	}
}

func TestGoAPIIsAsRecorded(t *testing.T) {
	var listing []string
	for _, p := range publicPackages(t) {
		open := func(string) (io.ReadCloser, error) { return os.Open(p.Export) }
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(p.ImportPath)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				for _, line := range describe(object) {
					listing = append(listing, strings.TrimPrefix(p.ImportPath, module+"/")+": "+line)
				}
			}
		}
	}
	checkRecord(t, "go.txt", listing)
}

// describe returns a line for object, and one for each of its fields and methods.
func describe(object types.Object) []string {
	name, typ := object.Name(), object.Type()
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", name, spell(typ), object.Val().ExactString())}
	case *types.Var:
		return []string{fmt.Sprintf("var %s %s", name, spell(typ))}
	case *types.Func:
		return []string{"func " + name + strings.TrimPrefix(spell(typ), "func")}
	}
	lines := []string{fmt.Sprintf("type %s %s", name, spell(typ.Underlying()))}
	if fields, ok := typ.Underlying().(*types.Struct); ok {
		lines[0] = "type " + name + " struct"
		for i := range fields.NumFields() {
			if field := fields.Field(i); field.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("type %s, field %s %s %s", name, field.Name(), spell(field.Type()), fields.Tag(i))))
			}
		}
	}
	onValue := types.NewMethodSet(typ)
	for selection := range types.NewMethodSet(types.NewPointer(typ)).Methods() {
		if method, receiver := selection.Obj(), "pointer"; method.Exported() {
			if onValue.Lookup(nil, method.Name()) != nil {
				receiver = "value"
			}
			lines = append(lines, fmt.Sprintf("type %s, %s method %s%s", name, receiver, method.Name(), strings.TrimPrefix(spell(method.Type()), "func")))
		}
	}
	return lines
}

// spell writes a type without the names of parameters, which are free to change.
func spell(typ types.Type) string {
	if signature, ok := typ.(*types.Signature); ok {
		typ = types.NewSignatureType(nil, nil, nil, unnamed(signature.Params()), unnamed(signature.Results()), signature.Variadic())
	}
	return types.TypeString(typ, (*types.Package).Name)
}

func unnamed(tuple *types.Tuple) *types.Tuple {
	var variables []*types.Var
	for v := range tuple.Variables() {
		variables = append(variables, types.NewParam(token.NoPos, nil, "", v.Type()))
	}
	return types.NewTuple(variables...)
}

func TestCommandsAreAsRecorded(t *testing.T) {
	var listing []string
	for _, cmd := range cli.NewRoot().Commands() {
		listing = append(listing, cmd.Name())
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			name := cmd.Name() + " --" + flag.Name
			if flag.NoOptDefVal == "" {
				listing = append(listing, name+" VALUE")
			} else {
				listing = append(listing, name)
			}
			if flag.Shorthand != "" {
				listing = append(listing, name+" is -"+flag.Shorthand)
			}
			if !slices.Contains([]string{"", "0", "false", "[]"}, flag.DefValue) {
				listing = append(listing, name+" defaults to "+flag.DefValue)
			}
			// Flags of type NAME have fixed choices; those that take languages follow the model.
			if complete, ok := cmd.GetFlagCompletionFunc(flag.Name); ok && flag.Value.Type() == "NAME" {
				choices, _ := complete(cmd, nil, "")
				for _, choice := range choices {
					listing = append(listing, name+" takes "+choice)
				}
			}
		})
	}
	checkRecord(t, "commands.txt", listing)
}

// The server's tests hold openapi.json true, and its results equal to the commands' JSON.
func TestRoutesAndFieldsAreAsRecorded(t *testing.T) {
	var spec struct {
		Paths      map[string]map[string]json.RawMessage
		Components struct{ Schemas map[string]schema }
	}
	if err := json.Unmarshal([]byte(readFile(t, "../server/openapi.json")), &spec); err != nil {
		t.Fatal(err)
	}
	var listing []string
	for path, operations := range spec.Paths {
		for method := range operations {
			if method != "parameters" {
				listing = append(listing, strings.ToUpper(method)+" "+path)
			}
		}
	}
	for name, s := range spec.Components.Schemas {
		listing = s.appendFields(listing, name)
	}
	checkRecord(t, "http.txt", listing)
}

type schema struct {
	Type       string
	Ref        string `json:"$ref"`
	Items      *schema
	Properties map[string]schema
}

func (s schema) appendFields(listing []string, name string) []string {
	if s.Items != nil {
		return s.Items.appendFields(listing, name+"[]")
	}
	for field, property := range s.Properties {
		listing = property.appendFields(listing, name+"."+field)
	}
	return append(listing, strings.TrimSpace("json "+name+" "+s.Type+strings.TrimPrefix(s.Ref, "#/components/schemas/")))
}
