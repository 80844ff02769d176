package model

import (
	"io"
	"strconv"

	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/langid/internal/kernel"
)

// Version is the newest format of a detector's file. It covers the splitting,
// folding and hashing in package words too.
const Version = 2

const headSection, languagesSection = "detector", "languages"

type section struct {
	name string
	data *[]byte
}

func (m *Model) tables() (tables []section) {
	for i := range m.Scripts {
		s, prefix := &m.Scripts[i], strconv.Itoa(i)+"/"
		tables = append(tables,
			section{prefix + "words", &s.Words},
			section{prefix + "word-rows", &s.WordRows},
			section{prefix + "grams", &s.Grams.Table},
			section{prefix + "gram-rows", &s.Grams.Rows},
			section{prefix + "gram-starts", &s.Grams.Starts},
			section{prefix + "gram-weights", &s.Grams.Weights})
	}
	for i := range m.Tails {
		t, prefix := &m.Tails[i], "tail-"+strconv.Itoa(i)+"/"
		tables = append(tables,
			section{prefix + "members", &t.Members},
			section{prefix + "starts", &t.Starts},
			section{prefix + "words", &t.Words},
			section{prefix + "grams", &t.Profiles})
	}
	return tables
}

// WriteTo writes the model's file.
func (m *Model) WriteTo(w io.Writer) (int64, error) {
	file, head := modelfile.NewWriter(w, modelfile.Detector, Version), *m
	head.Languages = nil
	file.JSON(headSection, head)
	file.Section(languagesSection, encodeLanguages(m.Languages))
	for _, table := range m.tables() {
		if len(*table.data) > 0 {
			file.Section(table.name, *table.data)
		}
	}
	return file.Finish()
}

// Size returns the size of the model's file.
func (m *Model) Size() int {
	size, _ := m.WriteTo(io.Discard) // which never fails
	return int(size)
}

// Decode returns the model in file, whose sections it goes on using.
func Decode(file *modelfile.File) (*Model, error) {
	m := new(Model)
	if err := file.JSON(headSection, m); err != nil {
		return nil, err
	}
	if len(m.Scripts) == 0 || len(m.Scripts) > maxScripts || len(m.Tails) > MaxTails {
		return nil, modelfile.Damaged("it has %d scripts and %d tails", len(m.Scripts), len(m.Tails))
	}
	if file.Version > 1 {
		data, err := file.Section(languagesSection)
		if err != nil {
			return nil, err
		}
		m.Languages, err = decodeLanguages(data)
		if err != nil {
			return nil, err
		}
	}
	for _, table := range m.tables() {
		if file.Has(table.name) {
			*table.data, _ = file.Section(table.name) // which only fails for a missing one
		}
	}
	return m, m.check()
}

const maxScripts = 255

func (m *Model) check() error {
	switch c := m.Calibration; {
	case m.Order < 1 || m.Order > MaxOrder:
		return modelfile.Damaged("its n-grams have %d letters", m.Order)
	case c.Temperature < 0.1 || c.Temperature > 10 || c.Growth < 0 || c.Growth > 1:
		return modelfile.Damaged("its calibration is out of range")
	}
	named := map[string]bool{}
	for _, script := range m.Scripts {
		if len(script.Languages) == 0 || script.Columns() > kernel.MaxWidth || named[script.Name] {
			return modelfile.Damaged("script %q is repeated or has %d languages", script.Name, len(script.Languages))
		}
		named[script.Name] = true
		for _, language := range script.Languages {
			if language < 0 || language >= len(m.Languages) {
				return modelfile.Damaged("script %q has a language that is not listed", script.Name)
			}
		}
		if !script.sizesAgree() {
			return modelfile.Damaged("a table of script %q is missing or has the wrong size", script.Name)
		}
	}
	for i := range m.Tails {
		if !m.Tails[i].isSound(m) {
			return modelfile.Damaged("a table of tail %d is missing or does not fit the rest", i)
		}
	}
	return nil
}

func (s *Script) sizesAgree() bool {
	if !s.HasTables() {
		return len(s.WordRows) == 0 && s.Grams.Size() == 0 && !s.HasBackground()
	}
	isWhole := func(table []byte, unit int) bool { return len(table) > 0 && len(table)%unit == 0 }
	const groupSize = groupBuckets * kernel.BucketSize
	return isWhole(s.Words, kernel.BucketSize) && isWhole(s.Grams.Table, groupSize) &&
		isWhole(s.WordRows, s.Width()) && isWhole(s.Grams.Rows, s.Width()) &&
		len(s.Grams.Starts) == len(s.Grams.Table)/groupSize*4 &&
		(!s.HasBackground() || len(s.UsualGains) == len(s.Languages))
}
