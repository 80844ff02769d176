package classify

import (
	"cmp"
	"context"
	"errors"
	"hash/maphash"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/classify/internal/copies"
)

// planFolds deals the rows into folds, if there are enough, and reports on copies.
// Rows that give each other away stay together, or a model would be tested on
// what it was trained on.
func (t *trainer) planFolds(ctx context.Context) error {
	distinct := t.distinctTexts()
	t.noteDuplicates(distinct)
	folds := cmp.Or(t.config.Folds, defaultFolds)
	if folds == 1 || len(distinct) < fewestToValidate {
		return t.config.needsNoValidation(tooFewExamples)
	}
	families, err := t.findFamilies(ctx, distinct, folds)
	if err != nil {
		return err
	}
	if len(families) == 1 {
		return errors.New("all the examples are in one group, so none can be held out; check that these are the groups")
	}
	t.families = families
	if !t.config.Numeric {
		t.findLoneLabels(families)
	}
	judged := slices.DeleteFunc(slices.Clone(families), func(rows []int) bool {
		return !slices.ContainsFunc(rows, func(row int) bool { return !t.isLoneRow(row) })
	})
	if len(t.labels)-len(t.report.LoneLabels) < 2 && !t.multiLabel || len(judged) < 2 {
		return t.config.needsNoValidation(tooFewExamples)
	}
	// Families that cannot be judged must not leave a fold with nothing else.
	t.report.Folds, t.foldOf = min(folds, len(judged)), make([]uint8, len(t.texts))
	t.deal(families)
	t.deal(judged)
	return nil
}

// distinctTexts returns the rows of each text, ignoring case and outer space.
func (d *dataset) distinctTexts() [][]int {
	var distinct [][]int
	seed, byHash := maphash.MakeSeed(), make(map[uint64]int, len(d.texts))
	for row, text := range d.texts {
		hash := maphash.String(seed, strings.ToLower(strings.TrimSpace(text)))
		if i, seen := byHash[hash]; seen {
			distinct[i] = append(distinct[i], row)
		} else {
			byHash[hash], distinct = len(distinct), append(distinct, []int{row})
		}
	}
	return distinct
}

// copies returns the texts that an earlier row has, as distinctTexts sees it.
func (d *dataset) copies() (texts []string) {
	for _, rows := range d.distinctTexts() {
		texts = append(texts, pick(d.texts, rows[1:])...)
	}
	return texts
}

func (t *trainer) noteDuplicates(distinct [][]int) {
	t.report.Duplicates = len(t.texts) - len(distinct)
	t.families, t.isCopy = distinct, make([]bool, len(t.texts))
	for _, rows := range distinct {
		for _, row := range rows[1:] {
			t.isCopy[row] = true
		}
		differs := func(row int) bool { return !slices.Equal(t.labelsOf[row], t.labelsOf[rows[0]]) }
		if slices.ContainsFunc(rows[1:], differs) {
			t.report.Conflicts = append(t.report.Conflicts, rows)
		}
	}
}

// findFamilies returns the sets of rows that share a fold: those of a group, and copies.
//
// Likeness chains, and so does a "thanks" that every author writes. So such links,
// the closest first, may not grow a family past half a fold, or half of a label.
func (t *trainer) findFamilies(ctx context.Context, distinct [][]int, folds int) ([][]int, error) {
	sets := copies.NewSets(len(t.texts))
	joinIfSmall := func(a, b int) bool {
		limit := float64(len(t.texts) / (2 * folds))
		if label := t.rarestLabel([]int{a, b}); label != noLabel {
			limit = min(limit, t.sizes[label]/2)
		}
		return float64(sets.Size(a)+sets.Size(b)) <= max(limit, 2) && sets.Join(a, b)
	}
	for _, rows := range t.groups {
		for _, row := range rows {
			sets.Join(rows[0], row)
		}
	}
	texts := make([]string, len(distinct))
	for i, rows := range distinct {
		texts[i] = t.texts[rows[0]]
		for _, row := range rows[1:] {
			if len(t.groups) == 0 {
				sets.Join(rows[0], row)
			} else {
				joinIfSmall(rows[0], row)
			}
		}
	}
	pairs, err := copies.Find(ctx, texts)
	for _, pair := range pairs {
		if joinIfSmall(distinct[pair.A][0], distinct[pair.B][0]) {
			t.report.NearCopies++
		}
	}
	return sets.All(), err
}

// rarestLabel returns the one with the fewest examples among those of rows, or noLabel.
func (d *dataset) rarestLabel(rows []int) int {
	rarest := noLabel
	for _, row := range rows {
		for _, label := range d.labelsOf[row] {
			if rarest == noLabel || d.sizes[label] < d.sizes[rarest] {
				rarest = int(label)
			}
		}
	}
	return rarest
}

// deal gives each fold its share of every label. The largest families go first,
// each to the fold that has least of its rarest label.
func (t *trainer) deal(families [][]int) {
	strata := make([][][]int, 1+len(t.labels))
	for _, rows := range families {
		stratum := 1 + t.rarestLabel(rows)
		strata[stratum] = append(strata[stratum], rows)
	}
	random, sizes := rand.New(rand.NewPCG(3, 4)), make([]int, t.report.Folds)
	for _, stratum := range strata {
		stratum = pick(stratum, random.Perm(len(stratum)))
		slices.SortStableFunc(stratum, func(a, b []int) int { return cmp.Compare(len(b), len(a)) })
		shares := make([]int, len(sizes))
		for _, rows := range stratum {
			fold := 0
			for other := range sizes {
				if cmp.Or(cmp.Compare(shares[other], shares[fold]), cmp.Compare(sizes[other], sizes[fold])) < 0 {
					fold = other
				}
			}
			shares[fold] += len(rows)
			sizes[fold] += len(rows)
			for _, row := range rows {
				t.foldOf[row] = uint8(fold)
			}
		}
	}
}

// findLoneLabels notes the labels that only one family has. No model that is tested
// on them has seen them.
func (t *trainer) findLoneLabels(families [][]int) {
	isLone, lastFamily := make([]bool, len(t.labels)), make([]int, len(t.labels))
	for i, rows := range families {
		for _, row := range rows {
			for _, label := range t.labelsOf[row] {
				if lastFamily[label] != i+1 {
					isLone[label], lastFamily[label] = lastFamily[label] == 0, i+1
				}
			}
		}
	}
	for label, name := range t.labels {
		if isLone[label] {
			t.isLone, t.report.LoneLabels = isLone, append(t.report.LoneLabels, name)
		}
	}
	for row := range t.labelsOf {
		if t.isLoneRow(row) {
			t.report.LoneRows++
		}
	}
}

// judgedLabels returns a row's labels, but for the lone ones.
func (t *trainer) judgedLabels(row int) []int32 {
	if t.isLone == nil {
		return t.labelsOf[row]
	}
	return slices.DeleteFunc(slices.Clone(t.labelsOf[row]), func(label int32) bool { return t.isLone[label] })
}

func (t *trainer) isLoneRow(row int) bool {
	return len(t.labelsOf[row]) > 0 && len(t.judgedLabels(row)) == 0
}
