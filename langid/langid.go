// Package langid says what language a text is in.
//
// It holds no model. Import [github.com/gramsift/gramsift/langid/full] or
// [github.com/gramsift/gramsift/langid/small] for a built-in one, or make your
// own with [Train].
//
// Any bytes are accepted as text. Case, Unicode normal form and invisible
// characters make no difference to a word, and HTML, addresses, handles and
// hashes are skipped.
package langid

import (
	"cmp"
	"io"
	"slices"

	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/langid/internal/model"
)

// Unknown is the tag for text that has no letters, is in no language, or is in
// none that the detector may answer.
const Unknown = "und"

// Result is a detector's answer.
type Result struct {
	// Language is a BCP 47 tag such as "en" or "ceb", or Unknown. It has a script,
	// as in "zh-Hant" or "hi-Latn", only if the model knows the language in several.
	// Config.Codes can ask for another form.
	Language string
	// Name is the language's name in English.
	Name string
	// Confidence is the probability that the language is right. It allows for the
	// text being in none that the model knows. It is 0 for Unknown.
	Confidence float64
}

var unknown = Result{Language: Unknown, Name: "Unknown"}

// Language describes one of a detector's answers.
type Language struct {
	Tag, Name string
	// Scripts holds Unicode's names for the scripts that it is detected in.
	Scripts []string
	// Words is the number of distinct words that it was trained on.
	Words int
	// LearntFrom says what kinds of data those were, or is empty if the model does not say.
	LearntFrom string
}

// Detector is a model with the settings of a [Config]. It is immutable and safe
// for concurrent use.
type Detector struct {
	*index
	config     Config
	isNarrowed bool     // to some of its languages
	allowed    []bool   // by language
	boosts     []int    // what is taken off the cost of each
	codes      []string // of each, unless they are its tags
	// standards holds the language that is answered in place of a dialect.
	standards map[int]int
	contests  []contest // by script
}

// Read reads and verifies a model file.
func Read(r io.Reader) (*Detector, error) {
	return fromFile(modelfile.Read(r, modelfile.Detector, model.Version))
}

// Embedded returns the detector for a model file that is compiled into the
// program. It uses data in place, so data must never change. It verifies the
// file's structure but not its tables, and so takes no longer for a large one.
func Embedded(data []byte) (*Detector, error) {
	return fromFile(modelfile.ParseEmbedded(data, modelfile.Detector, model.Version))
}

func fromFile(file *modelfile.File, err error) (*Detector, error) {
	if err != nil {
		return nil, err
	}
	m, err := model.Decode(file)
	if err != nil {
		return nil, err
	}
	return newDetector(m), nil
}

func newDetector(m *model.Model) *Detector {
	d := &Detector{index: newIndex(m)}
	d.prepare(d.answers(), make([]int, len(m.Languages)))
	return d
}

// WriteTo writes the detector's model, without the settings given to With.
func (d *Detector) WriteTo(w io.Writer) (int64, error) { return d.model.WriteTo(w) }

// Languages returns the languages that the detector may answer, in order of tag.
func (d *Detector) Languages() []Language {
	var allowed []Language
	for i, scripts := range d.scriptsOfLanguages() {
		if l := d.model.Languages[i]; d.allowed[i] && d.answerFor(i) == i {
			allowed = append(allowed, Language{Tag: d.code(i), Name: l.Name, Scripts: scripts, Words: l.Words, LearntFrom: l.LearntFrom})
		}
	}
	slices.SortStableFunc(allowed, func(a, b Language) int { return cmp.Compare(a.Tag, b.Tag) })
	return allowed
}

// Detect returns the main language of text, wherever in it that stands. Of several
// sentences in several languages, that is the one with most text. It does not allocate.
func (d *Detector) Detect(text string) Result {
	w := getWorkspace()
	best := w.conclude(d, w.read(d, text))
	w.release()
	return d.result(best)
}

// DetectEach returns what Detect does for each of texts. It is quicker, as it
// works on one text while the tables for the next are fetched. It uses one core.
func (d *Detector) DetectEach(texts []string) []Result {
	return d.AppendDetectEach(make([]Result, 0, len(texts)), texts)
}

// AppendDetectEach appends what DetectEach returns to dst. It does not allocate if dst has room.
func (d *Detector) AppendDetectEach(dst []Result, texts []string) []Result {
	dst = slices.Grow(dst, len(texts))
	d.readEach(texts, func(w *workspace, r *reading) {
		dst = dst[:len(dst)+1]
		d.setResult(&dst[len(dst)-1], w.conclude(d, r))
	})
	return dst
}

// Rank returns up to n languages that text may be in, the likeliest first. The
// first is what Detect returns, so it may be Unknown; the rest then are the
// nearest misses. Only languages written in the text's scripts are ranked.
func (d *Detector) Rank(text string, n int) []Result { return d.AppendRank(nil, text, n) }

// AppendRank appends what Rank returns to dst. It does not allocate if dst has room.
func (d *Detector) AppendRank(dst []Result, text string, n int) []Result {
	if n < 1 {
		return dst
	}
	w := getWorkspace()
	dst = append(dst, w.rank(d, text, n)...)
	w.release()
	return dst
}

// Cut returns a detector with a model of its own that has only the given
// languages, and is smaller by as much as that allows. It answers much as with
// Config.Languages, but names the dialects of Arabic. The settings given to With are not kept.
func (d *Detector) Cut(languages ...string) (*Detector, error) {
	if len(languages) == 0 {
		return nil, fault.BadOption("languages", "name at least one language to keep")
	}
	keep, standards, err := d.choose(languages)
	if err != nil {
		return nil, err
	}
	cut := d.model.Cut(keep, d.levelPriors(keep, standards), unknownGapPerWord)
	if len(cut.Scripts) == 0 {
		return nil, modelfile.Damaged("these languages have no script")
	}
	return newDetector(cut), nil
}
