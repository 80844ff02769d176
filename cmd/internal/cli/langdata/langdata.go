// Package langdata finds and reads the files that train-languages learns from.
package langdata

import (
	"cmp"
	"fmt"
	"io/fs"
	"iter"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/engine/corpora"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/langid"
)

// Find returns a corpus for each tag under dirs. The file
// about, if there is one, gives their weights and names.
func Find(dirs []string, about string, options records.Options) (gathered []langid.Corpus, err error) {
	var found []file
	for _, dir := range dirs {
		more, err := walk(dir, about, options.Warn)
		if err != nil {
			return nil, err
		}
		found = append(found, more...)
	}
	var sources []corpora.Source
	seen := map[string]bool{}
	for _, f := range found {
		if seen[f.path] {
			continue
		}
		seen[f.path] = true
		source := langid.Source{Name: f.path, Texts: texts(f.path, options)}
		if f.isList {
			source = langid.Source{Name: f.path, Words: wordCounts(f.path, options)}
		}
		sources = append(sources, corpora.Source{Tag: f.tag, Source: source})
	}
	gathered, err = corpora.Gather(sources)
	if err == nil && about != "" {
		err = describe(gathered, about, options)
	}
	for _, corpus := range gathered {
		if corpus.Name == "" && err == nil {
			options.Warn(fmt.Sprintf("%s is learnt as the language %q, which has no known name; --about can give it one", corpus.Sources[0].Name, corpus.Tag))
		}
	}
	return gathered, err
}

type file struct {
	path, tag string
	isList    bool
}

func walk(dir, about string, warn func(string)) (found []file, err error) {
	info, err := os.Stat(dir)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; name the folder that it is in", dir)
	}
	// The separator has the walk follow a link to a folder.
	root := dir + string(filepath.Separator)
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == root:
			return err
		case strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case strings.HasPrefix(entry.Name(), ".") || entry.IsDir() || path == filepath.Clean(about):
			return nil
		}
		name := records.TrimCompression(entry.Name())
		extension := filepath.Ext(name)
		tag, isTag := corpora.Tag(strings.TrimSuffix(name, extension))
		isList := strings.EqualFold(extension, ".tsv")
		if isTag && (isList || strings.EqualFold(extension, ".txt")) {
			found = append(found, file{path, tag, isList})
		} else {
			warn(path + " is left out, as its name is not TAG.txt or TAG.tsv with a tag such as fr or sr-Latn")
		}
		return nil
	})
	if err == nil && len(found) == 0 {
		err = fmt.Errorf("%s has no TAG.txt or TAG.tsv files; name each file after its language, as in fr.txt", dir)
	}
	return found, err
}

func texts(path string, options records.Options) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		records.Lines(path, options)(func(line records.Line, err error) bool { return yield(line.Text, err) })
	}
}

func wordCounts(path string, options records.Options) iter.Seq2[langid.WordCount, error] {
	return func(yield func(langid.WordCount, error) bool) {
		for line, err := range records.Lines(path, options) {
			if err == nil && strings.TrimSpace(line.Text) == "" {
				continue
			}
			word, number, _ := strings.Cut(line.Text, "\t")
			count, ok := parseAmount(number)
			if err == nil && !ok {
				err = fmt.Errorf("%s:%d: expected a word, a tab and a count from 0 up; fix or remove the line", path, line.Number)
			}
			if !yield(langid.WordCount{Word: word, Count: count}, err) {
				return
			}
		}
	}
}

func parseAmount(text string) (amount float64, ok bool) {
	amount, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
	return amount, err == nil && amount >= 0 && !math.IsInf(amount, 0)
}

// describe sets the weights and names of corpora from the file at path, which
// must list them all and may list more. A comment that names the columns may have
// one called learnt_from.
func describe(gathered []langid.Corpus, path string, options records.Options) error {
	learntFrom := -1
	for line, err := range records.Lines(path, options) {
		if err != nil {
			return err
		}
		cells := append(strings.Split(line.Text, "\t"), "", "")
		if strings.TrimSpace(line.Text) == "" || line.Text[0] == '#' {
			learntFrom = max(learntFrom, slices.Index(cells, "learnt_from"))
			continue
		}
		tag, isTag := corpora.Tag(cells[0])
		weight, ok := parseAmount(cells[1])
		if !isTag || !ok || weight == 0 {
			return fmt.Errorf("%s:%d: expected a tag, a tab and a weight above 0, then perhaps a tab and a name", path, line.Number)
		}
		if i := slices.IndexFunc(gathered, func(c langid.Corpus) bool { return c.Tag == tag }); i >= 0 {
			gathered[i].Weight, gathered[i].Name = weight, cmp.Or(strings.Clone(strings.TrimSpace(cells[2])), gathered[i].Name)
			if learntFrom >= 0 && learntFrom < len(cells) {
				gathered[i].LearntFrom = strings.Clone(strings.TrimSpace(cells[learntFrom]))
			}
		}
	}
	for _, corpus := range gathered {
		if corpus.Weight == 0 {
			return fmt.Errorf("%s has no line for %s; add one", path, corpus.Tag)
		}
	}
	return nil
}
