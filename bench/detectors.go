package main

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var fastTextModel = flag.String("fasttext-model", "", "`path` of fastText's lid.176.ftz or lid.176.bin; without it, its detector is left out")

// detector is a program that prints a language for each line of its input.
type detector struct {
	name string
	args []string
	// languages are those that it is scored on.
	languages []string
	// isLimited says that it knows few others, so gramsift is limited to them too.
	isLimited bool
	// isSlow has it timed only once.
	isSlow bool
}

func (l *lab) ourDetector(name string, flags ...string) detector {
	return detector{name: name, args: append([]string{l.gramsift, "detect", "--threads", "1"}, flags...)}
}

func (l *lab) smallDetector() detector {
	return l.ourDetector("gramsift, small model", "--model", "../langid/small/small.model")
}

func (l *lab) languageList(name string) []string {
	return strings.Split(strings.TrimSpace(string(l.read("langid/languages/"+name))), ",")
}

func (l *lab) cld2() detector {
	debian("g++", "libcld2-dev")
	// The full tables take the place of the default ones if they are linked first.
	setUp("g++", "-O2", "-o", l.temp("cld2"), "peers/cld2/main.cc", "-Wl,--no-as-needed", "-lcld2_full", "-lcld2")
	return detector{name: "CLD2", args: []string{l.temp("cld2")}, languages: l.languageList("fasttext")}
}

// pythonDetector returns one that peers/detectors.py runs.
func (l *lab) pythonDetector(name string) detector {
	venv := l.once("detectors", func(dir string) {
		setUp(l.python(), "-m", "venv", dir)
		setUp(filepath.Join(dir, "bin", "pip"), "install", "--quiet", "eldc==0.4.0", "heliport==1.0.1", "py3langid==0.4.0", "langcodes==3.5.1")
	})
	d := detector{name: name, args: []string{"env", "OMP_NUM_THREADS=1", filepath.Join(venv, "bin", "python"), "peers/detectors.py", strings.ToLower(name)}}
	d.languages, d.isSlow = l.sharedLanguages(d), name != "ELDC"
	return d
}

// sharedLanguages returns those of a peer's languages that we know too.
func (l *lab) sharedLanguages(peer detector) (shared []string) {
	ours, _ := l.output(command{args: []string{l.gramsift, "languages"}})
	theirs, _ := l.output(command{args: append(slices.Clone(peer.args), "languages")})
	isOurs := map[string]bool{}
	for line := range strings.Lines(string(ours)) {
		isOurs[primaryTag(line)] = true
	}
	for code := range strings.FieldsSeq(string(theirs)) {
		if tag := primaryTag(code); isOurs[tag] && !slices.Contains(shared, tag) {
			shared = append(shared, tag)
		}
	}
	return shared
}

func (l *lab) pythonDetectors() []detector {
	eldc := l.pythonDetector("ELDC")
	eldc.isLimited = true
	return []detector{eldc, l.pythonDetector("heliport"), l.pythonDetector("py3langid")}
}

func (l *lab) peerDetectors() []detector {
	eld := filepath.Join(l.once("eld", func(dir string) {
		setUp("npm", "install", "--silent", "--ignore-scripts", "--prefix", dir, "eld@2.1.0")
	}), "main.mjs")
	check(os.WriteFile(eld, must(os.ReadFile("peers/eld/main.mjs")), 0o644))

	whatlang := detector{name: "whatlanggo", args: []string{l.goPeer("whatlanggo")}, isLimited: true, isSlow: true}
	known, _ := l.output(command{args: []string{whatlang.args[0], "languages"}})
	for line := range strings.FieldsSeq(string(known)) {
		if slices.Contains(l.languageList("all"), primaryTag(line)) {
			whatlang.languages = append(whatlang.languages, primaryTag(line))
		}
	}

	peers := []detector{
		{name: "lingua-go", args: []string{l.goPeer("lingua")}, languages: l.languageList("lingua"), isLimited: true, isSlow: true},
		{name: "ELD, large", args: []string{"node", eld}, languages: l.languageList("eld"), isLimited: true},
		whatlang,
		l.cld2(),
	}
	if *fastTextModel != "" {
		debian("fasttext")
		peers = append(peers, detector{name: "fastText", args: []string{"fasttext", "predict", *fastTextModel, "-"}, languages: l.languageList("fasttext")})
	}
	return peers
}

// primaryTag returns the language in a line of any detector's output, as we spell it.
func primaryTag(line string) string {
	tag := strings.TrimPrefix(line, "__label__")
	tag = tag[:strings.IndexAny(tag+"-", "-\t ")]
	if ours, ok := map[string]string{"no": "nb", "iw": "he", "fil": "tl", "jw": "jv", "in": "id", "ji": "yi", "ydd": "yi", "pes": "fa"}[tag]; ok {
		return ours
	}
	return tag
}

type labelledText struct{ language, text string }

// devSet returns the texts of the named sets, in the given languages or in all.
func (l *lab) devSet(languages []string, names ...string) (texts []labelledText) {
	for _, name := range names {
		for line := range strings.Lines(string(l.read("langid/dev/" + name + ".tsv"))) {
			language, text, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
			if languages == nil || slices.Contains(languages, language) {
				texts = append(texts, labelledText{language, text})
			}
		}
	}
	return texts
}

// writeTexts makes a file with a line for each text, and returns its path and size in MB.
func (l *lab) writeTexts(name string, texts []labelledText) (string, float64) {
	var data []byte
	for _, t := range texts {
		data = append(append(data, t.text...), '\n')
	}
	return l.write(name, data), float64(len(data)) / 1e6
}
