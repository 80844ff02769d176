package rank_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/internal/testenv"
	"github.com/gramsift/gramsift/rank"
)

// readPanel returns what each row of a set stands for, and the rows.
func readPanel(t *testing.T, name string) (entities []string, rows []rank.Row) {
	t.Helper()
	table, err := csv.NewReader(bytes.NewReader(testenv.ReadShared(t, "data/similar/"+name+".csv"))).ReadAll()
	must(t, err)
	for _, cells := range table[1:] {
		entities, rows = append(entities, cells[0]), append(rows, rank.Row{Fields: cells[1:]})
	}
	return entities, rows
}

func atMost(t *testing.T, name string, got, ceiling float64) {
	t.Helper()
	t.Logf("%s is %.4f", name, got)
	if !(got <= ceiling) {
		t.Errorf("that is above %v", ceiling)
	}
}

const (
	setsWithDuplicates = "abt-buy cora people restaurants sites songs townships-copied"
	setsWithout        = "episodes films models townships"
)

func placeRows(t *testing.T, rows []rank.Row, config rank.DedupeConfig) []rank.Placement {
	t.Helper()
	placements, err := rank.DedupeRows(t.Context(), rows, config)
	must(t, err)
	return placements
}

func TestDedupeFindsTheDuplicatesOfThePanel(t *testing.T) {
	type both struct {
		group  int
		entity string
	}
	names, sum := strings.Fields(setsWithDuplicates), 0.0
	for _, name := range names {
		entities, rows := readPanel(t, "dedupe/"+name)
		inGroup, inEntity, inBoth := map[int]int{}, map[string]int{}, map[both]int{}
		var found, wanted, right int
		for i, p := range placeRows(t, rows, rank.DedupeConfig{}) {
			// A row makes a pair with each earlier one of its kind.
			key := both{p.Group, entities[i]}
			found, wanted, right = found+inGroup[key.group], wanted+inEntity[key.entity], right+inBoth[key]
			inGroup[key.group]++
			inEntity[key.entity]++
			inBoth[key]++
		}
		f1 := 2 * float64(right) / float64(found+wanted)
		atLeast(t, "the pairwise F1 of "+name, f1, 0.7)
		sum += f1
	}
	atLeast(t, "the mean", sum/float64(len(names)), 0.90)
}

func TestDedupeLeavesDistinctRowsAlone(t *testing.T) {
	names, sum := strings.Fields(setsWithout), 0.0
	for _, name := range names {
		_, rows := readPanel(t, "dedupe/"+name)
		sizes, alone := make([]int, len(rows)), 0
		for _, p := range placeRows(t, rows, rank.DedupeConfig{}) {
			sizes[p.Group]++
		}
		for _, size := range sizes {
			if size == 1 {
				alone++
			}
		}
		grouped := 1 - float64(alone)/float64(len(rows))
		atMost(t, "the share of "+name+" that is grouped", grouped, 0.04)
		sum += grouped
	}
	atMost(t, "the mean", sum/float64(len(names)), 0.015)
}

func TestDroppingCopiesLosesNoEntity(t *testing.T) {
	for name := range strings.FieldsSeq(setsWithDuplicates + " " + setsWithout) {
		entities, rows := readPanel(t, "dedupe/"+name)
		all, kept := map[string]bool{}, map[string]bool{}
		for i, verdict := range judge(t, rank.CopyConfig{}, rows...) {
			all[entities[i]] = true
			if !verdict.IsCopy {
				kept[entities[i]] = true
			}
		}
		atMost(t, "the share of "+name+" that is lost", 1-float64(len(kept))/float64(len(all)), 0.003)
	}
}

func shareMatched(t *testing.T, leftEntities, rightEntities []string, left, right []rank.Row) float64 {
	t.Helper()
	pairs, err := rank.MatchRows(t.Context(), left, right, rank.MatchConfig{})
	must(t, err)
	correct := 0
	for _, pair := range pairs {
		if leftEntities[pair.Left] == rightEntities[pair.Right] {
			correct++
		}
	}
	return float64(correct) / float64(len(left))
}

func TestMatchFindsThePairsOfThePanel(t *testing.T) {
	names, sum := []string{"abt-buy", "episodes", "people"}, 0.0
	for _, name := range names {
		leftEntities, left := readPanel(t, "match/"+name+"-left")
		rightEntities, right := readPanel(t, "match/"+name+"-right")
		share := shareMatched(t, leftEntities, rightEntities, left, right)
		atLeast(t, "the share of first matches that are right in "+name, share, 0.94)
		sum += share
	}
	atLeast(t, "the mean", sum/float64(len(names)), 0.975)
}

// Half of one side's descriptions also describe another product.
func TestAMisleadingDescriptionCostsLittle(t *testing.T) {
	const description = 1
	leftEntities, left := readPanel(t, "match/abt-buy-left")
	rightEntities, right := readPanel(t, "match/abt-buy-right")
	for _, row := range left {
		_, row.Fields[description], _ = strings.Cut(row.Fields[description], "/ ") // without the title
	}
	for i := 0; i < len(right); i += 2 {
		right[i].Fields[description] += " " + left[i*7%len(left)].Fields[description]
	}
	atLeast(t, "the share of first matches that are right", shareMatched(t, leftEntities, rightEntities, left, right), 0.88)
}

type smallCase struct {
	A, B, Query string
	Same        bool
	Candidates  []string
	Want        int
}

// readCases returns model-written and model-labelled cases.
func readCases(t *testing.T, name string) (cases []smallCase) {
	t.Helper()
	data, err := os.ReadFile("testdata/alike/" + name + ".jsonl")
	must(t, err)
	for line := range bytes.Lines(data) {
		var c smallCase
		must(t, json.Unmarshal(line, &c))
		cases = append(cases, c)
	}
	return cases
}

func TestSmallCasesOfLikeness(t *testing.T) {
	for _, c := range readCases(t, "keep-one") {
		if isCopy(t, c.A, c.B) != c.Same {
			t.Errorf("%q is a copy of %q: want %v", c.B, c.A, c.Same)
		}
	}
	for _, c := range readCases(t, "group") {
		if groups := dedupe(t, []string{c.A, c.B}, rank.DedupeConfig{}); (groups[1] == 0) != c.Same {
			t.Errorf("%q and %q are in the groups %v", c.A, c.B, groups)
		}
	}
	for _, c := range readCases(t, "match") {
		if pairs := match(t, []string{c.Query}, c.Candidates, rank.MatchConfig{}); len(pairs) != 1 || pairs[0].Right != c.Want {
			t.Errorf("%q among %q gets %v", c.Query, c.Candidates, pairs)
		}
	}
}
