package rank_test

import (
	"bytes"
	"encoding/csv"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/internal/testenv"
	"github.com/gramsift/gramsift/rank"
)

// readTable returns a CSV file's first column, and the given ones joined.
func readTable(t *testing.T, name string, columns ...int) (ids, texts []string) {
	t.Helper()
	rows, err := csv.NewReader(bytes.NewReader(testenv.ReadShared(t, "data/similar/"+name))).ReadAll()
	must(t, err)
	for _, row := range rows[1:] {
		var cells []string
		for _, column := range columns {
			cells = append(cells, row[column])
		}
		ids, texts = append(ids, row[0]), append(texts, strings.Join(cells, " "))
	}
	return ids, texts
}

func TestMatchQuality(t *testing.T) {
	leftIDs, left := readTable(t, "abt.csv", 1)
	rightIDs, right := readTable(t, "buy.csv", 1)
	correct := 0
	for _, pair := range match(t, left, right, rank.MatchConfig{}) {
		if leftIDs[pair.Left] == rightIDs[pair.Right] {
			correct++
		}
	}
	atLeast(t, "the share of first matches that are right", float64(correct)/float64(len(left)), 0.88)
}

func TestDedupeQuality(t *testing.T) {
	const name, address = 3, 4
	ids, texts := readTable(t, "sites.csv", name, address)
	groups := dedupe(t, texts, rank.DedupeConfig{})
	var right, wrong float64
	for i := range ids {
		for k := range i {
			if found, wanted := groups[i] == groups[k], ids[i] == ids[k]; found != wanted {
				wrong++
			} else if found {
				right++
			}
		}
	}
	atLeast(t, "pairwise F1", 2*right/(2*right+wrong), 0.81)
}
