// Package counts makes, reads and merges counts files: a corpus's terms in sorted
// order, with how often they occur. Every step streams, so memory does not grow
// with the corpus or the vocabulary. docs/model-format.md gives the layout.
package counts

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/modelfile"
)

const (
	formatVersion = 1
	// maxCount bounds every count and every sum of counts, which are then exact as floats.
	maxCount = 1 << 53
)

// Header is all of a file but its terms.
type Header struct {
	Analyzer int `json:"analyzer"`
	// Tables has the settings of each set of terms. A second table has only the
	// labelled documents, and is absent if there are none.
	Tables    []Settings `json:"tables"`
	Documents int64      `json:"documents"`
	// Labelled is the documents that came with a label or a list of labels. Of
	// those lists, NoLabels were empty and SeveralLabels had more than one.
	Labelled      int64   `json:"labelled"`
	NoLabels      int64   `json:"no_labels,omitzero"`
	SeveralLabels int64   `json:"several_labels,omitzero"`
	Labels        []Label `json:"labels,omitempty"` // in order of name
}

// Label is a label and the number of documents that have it.
type Label struct {
	Name      string `json:"name"`
	Documents int64  `json:"documents"`
}

// Settings are what must be chosen before counting.
type Settings struct {
	Analysis    analysis.Config `json:"analysis,omitzero"`
	HashColumns int             `json:"hash_columns,omitzero"`
	// Ordered says that each term's first appearance is recorded.
	Ordered bool `json:"order_of_appearance,omitzero"`
}

// SettingError is a setting that the counts cannot support.
type SettingError struct{ error }

func (e SettingError) Unwrap() error { return e.error }

// Unsupported returns a SettingError.
func Unsupported(format string, args ...any) error { return SettingError{fmt.Errorf(format, args...)} }

// Find returns the table from which a model with the wanted settings can be built.
// Unless they name a version of the analysis, that of the file will do.
func (h *Header) Find(wanted Settings) (table int, err error) {
	wanted.Analysis.Version = cmp.Or(wanted.Analysis.Version, h.Tables[0].Analysis.Version)
	analyzer, err := analysis.New(wanted.Analysis)
	if err != nil {
		return 0, err
	}
	for table, have := range h.Tables {
		other, err := analysis.New(have.Analysis)
		// Options are the same whether a default is spelt out or left unsaid.
		if err == nil && reflect.DeepEqual(lex.Of(other).Options, lex.Of(analyzer).Options) &&
			have.HashColumns == wanted.HashColumns && (have.Ordered || !wanted.Ordered) && (table == 0 || h.Labelled == h.Documents) {
			return table, nil
		}
	}
	wanted.Ordered = wanted.Ordered || h.Tables[0].Ordered
	return 0, SettingError{fault.BadOption("counts", "the counts were made with other settings (%s); use the same, or count again",
		difference(h.Tables[0], wanted, "in the counts", "asked for"))}
}

// difference names the settings in which a and b differ, or is "" if there are none.
func difference(a, b Settings, whereA, whereB string) string {
	fieldsA, fieldsB := a.fields(), b.fields()
	either := maps.Clone(fieldsA)
	maps.Copy(either, fieldsB)
	var differences []string
	for _, name := range slices.Sorted(maps.Keys(either)) {
		if valueA, valueB := string(fieldsA[name]), string(fieldsB[name]); valueA != valueB {
			differences = append(differences, fmt.Sprintf("%s: %.60s %s, %.60s %s",
				strings.ReplaceAll(name, "_", "-"), cmp.Or(valueA, "default"), whereA, cmp.Or(valueB, "default"), whereB))
		}
	}
	return strings.Join(differences, "; ")
}

func (s Settings) fields() map[string]json.RawMessage {
	if len(s.Analysis.StopWords) == 0 {
		s.Analysis.StopWords = nil // An empty list gives the same counts as none.
	}
	fields := map[string]json.RawMessage{"analysis_version": strconv.AppendInt(nil, int64(cmp.Or(s.Analysis.Version, lex.Version)), 10)}
	for _, part := range []any{s.Analysis, Settings{HashColumns: s.HashColumns, Ordered: s.Ordered}} {
		// Both are plain structs, which have a form in JSON.
		data, _ := json.Marshal(part)
		_ = json.Unmarshal(data, &fields)
	}
	return fields
}

// adoptVersion gives each table the analysis that made the file.
func (h *Header) adoptVersion() error {
	version, err := lex.StoredVersion(h.Analyzer)
	for i := range h.Tables {
		h.Tables[i].Analysis.Version = version
	}
	return err
}

func (h *Header) check() error {
	within := func(n, most int64) bool { return n >= 0 && n <= most }
	switch {
	case len(h.Tables) < 1 || len(h.Tables) > 2, len(h.Tables) == 2 && h.Labelled == 0:
		return modelfile.Damaged("%d tables", len(h.Tables))
	case !within(h.Documents, maxCount), !within(h.Labelled, h.Documents),
		!within(h.NoLabels, h.Labelled), !within(h.SeveralLabels, h.Labelled-h.NoLabels):
		return modelfile.Damaged("bad numbers of documents")
	}
	for i, label := range h.Labels {
		if label.Name == "" || i > 0 && label.Name <= h.Labels[i-1].Name || label.Documents < 1 || label.Documents > h.Labelled {
			return modelfile.Damaged("bad label %d", i)
		}
	}
	for _, table := range h.Tables {
		if _, err := analysis.New(table.Analysis); err != nil {
			return modelfile.Damaged("%v", err)
		}
		if table.HashColumns < 0 || table.HashColumns == 1 || table.HashColumns >= math.MaxInt32 || table.HashColumns > 0 && table.Ordered {
			return modelfile.Damaged("bad number of hashed columns")
		}
	}
	return nil
}
