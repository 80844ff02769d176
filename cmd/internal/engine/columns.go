package engine

import (
	"strings"

	"github.com/gramsift/gramsift/classify"
)

// Columns is what a classifier remembers of the table that it was trained on.
type Columns struct {
	Text, Labels   []string
	LabelSeparator string
}

// The usual names are not stored, so that the same examples give the same bytes
// from a table, from counts and from a list.
const usualText, usualLabel = "text", "label"

func (c Columns) storeIn(config *classify.Config) {
	config.TextColumns, config.LabelColumns, config.LabelSeparator = unlessJust(usualText, c.Text), c.Labels, c.LabelSeparator
	if c.LabelSeparator == "" {
		config.LabelColumns = unlessJust(usualLabel, c.Labels)
	}
}

func unlessJust(usual string, names []string) []string {
	if len(names) == 1 && strings.EqualFold(names[0], usual) {
		return nil
	}
	return names
}

// ColumnsOf returns the columns that a classifier is to read in a table.
func ColumnsOf(model *classify.Model) Columns {
	config := model.Info().Config
	c := Columns{config.TextColumns, config.LabelColumns, config.LabelSeparator}
	if c.Text == nil {
		c.Text = []string{usualText}
	}
	return c
}
