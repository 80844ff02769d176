package records

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/cases"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// labelSet counts the labels of a pass, and keeps one copy of each.
type labelSet struct {
	counts map[string]*labelCount
}

type labelCount struct {
	label   string
	records int
}

// add returns a copy of label that the caller may keep.
func (s *labelSet) add(label string) string {
	// More labels than this are ids, which must not fill the memory.
	const most = 100_000
	count := s.counts[label]
	if count == nil {
		count = &labelCount{label: strings.Clone(label)}
		if s.counts == nil {
			s.counts = map[string]*labelCount{}
		}
		if len(s.counts) < most {
			s.counts[count.label] = count
		}
	}
	count.records++
	return count.label
}

// LookAlikes returns the groups of labels that differ only by case or spacing.
func LookAlikes(labels iter.Seq[string]) [][]string {
	groups := map[string][]string{}
	folder := cases.Fold()
	for _, label := range slices.Sorted(labels) {
		key := folder.String(strings.Join(strings.Fields(label), ""))
		groups[key] = append(groups[key], label)
	}
	maps.DeleteFunc(groups, func(_ string, group []string) bool { return len(group) == 1 })
	return slices.SortedFunc(maps.Values(groups), slices.Compare)
}

// bracketed returns a label such as [a, b], which may be a list or an interval, or "".
func (s *labelSet) bracketed() (first string) {
	for label := range s.counts {
		isList := strings.HasPrefix(label, "[") && strings.HasSuffix(label, "]") && strings.Contains(label, ",")
		if isList && (first == "" || label < first) {
			first = label
		}
	}
	return first
}

func (c *Corpus) reportLabels(labels *labelSet) {
	const most = 10
	if c.labelsChecked {
		return
	}
	c.labelsChecked = true
	if label := labels.bracketed(); label != "" {
		c.options.Warn(fmt.Sprintf("%s looks like a list, but is read as one label; for several, write ['a', 'b'], or write a|b and give --label-separator '|'", batch.Excerpt(label)))
	}
	groups := LookAlikes(maps.Keys(labels.counts))
	for _, group := range groups[:min(len(groups), most)] {
		var named []string
		for _, label := range group[:min(len(group), most)] {
			named = append(named, fmt.Sprintf("%s (%s)", batch.Excerpt(label), batch.Plural(labels.counts[label].records, "record")))
		}
		c.options.Warn("these labels differ only by case or spacing, and are kept apart: " + strings.Join(named, ", ") + "; spell them alike if they are one")
	}
	if len(groups) > most {
		c.options.Warn(fmt.Sprintf("%d more groups of labels differ only by case or spacing", len(groups)-most))
	}
}
