package rank_test

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/rank"
)

func match(t *testing.T, left, right []string, config rank.MatchConfig) []rank.Pair {
	t.Helper()
	pairs, err := rank.Match(t.Context(), left, right, config)
	must(t, err)
	return pairs
}

func dedupe(t *testing.T, texts []string, config rank.DedupeConfig) []int {
	t.Helper()
	groups, err := rank.Dedupe(t.Context(), texts, config)
	must(t, err)
	return groups
}

func TestMatchForgivesSpelling(t *testing.T) {
	right := []string{"Acme Corporation", "Müller & Söhne GmbH", "Northwind Traders Ltd", "12 North Main Street", "21 N Main St", "北京大学", "Łódź Airport"}
	left := []string{"ACME Corp.", "Muller Sohne", "Northwnid Traders", "12 N. Main St.", "Main Street 21", "北京大學", "lodz airport"}
	pairs := match(t, left, right, rank.MatchConfig{})
	for i, text := range left {
		if pairs[i].Left != i || pairs[i].Right != i {
			t.Errorf("%q gets %+v", text, pairs[i])
		}
	}
}

func TestWhatTheOtherSideLacksLowersTheScore(t *testing.T) {
	pairs := match(t, []string{"apple", "Apple Valley", "Apple Valley Plumbing Supplies", "zzz", ""}, []string{"Apple", "Acme Corp"}, rank.MatchConfig{})
	if len(pairs) != 3 || pairs[0].Score != 1 || pairs[1].Score > 0.75 || pairs[2].Score > 0.5 {
		t.Errorf("got %+v", pairs)
	}
}

func TestOneToOneTakesTheBestPairsFirst(t *testing.T) {
	left, right := randomTexts(1, 200), randomTexts(2, 150)
	all := match(t, left, right, rank.MatchConfig{Top: len(right), MinScore: 0.3})
	slices.SortStableFunc(all, func(a, b rank.Pair) int { return cmp.Compare(b.Score, a.Score) })
	var want []rank.Pair
	for _, pair := range all {
		if !slices.ContainsFunc(want, func(p rank.Pair) bool { return p.Left == pair.Left || p.Right == pair.Right }) {
			want = append(want, pair)
		}
	}
	slices.SortFunc(want, func(a, b rank.Pair) int { return cmp.Compare(a.Left, b.Left) })
	for threads := 1; threads <= 3; threads++ {
		if got := match(t, left, right, rank.MatchConfig{OneToOne: true, MinScore: 0.3, Threads: threads}); len(got) == 0 || !slices.Equal(got, want) {
			t.Errorf("on %d threads:\n%v, want\n%v", threads, got, want)
		}
	}
}

func TestDedupeGroupsNames(t *testing.T) {
	texts := []string{"Acme Tools Ltd", "Blue Heron Bakery", "ACME Tools Limited", "", "Acme Tool Ltd.", "Blue Heron Bakery Inc", "Northwind Ferries", "", "Blue Heron Bakery"}
	if got, want := dedupe(t, texts, rank.DedupeConfig{}), []int{0, 1, 0, 2, 0, 1, 3, 4, 1}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDedupeTellsSlipsFromOtherNames(t *testing.T) {
	for pair, isSame := range map[[2]string]bool{
		{"Microsoft Corporation", "Mircosoft Corporation"}: true,
		{"Jon Smith", "John Smith"}:                        true,
		{"Иван Кузнецов", "Иван Кузнецав"}:                 true,
		{"Coca-Cola Company", "The Coca Cola Company"}:     true,
		{"Mc Donalds", "McDonald's"}:                       true,
		{"Mark Smith", "Mary Smith"}:                       false,
		{"Iceland", "Ireland"}:                             false,
		{"Henry XIII", "Henry VIII"}:                       false,
		{"Flat 1 2", "Flat 12"}:                            false,
		{"Router RT1200", "Router RT1300"}:                 false,
	} {
		if groups := dedupe(t, pair[:], rank.DedupeConfig{}); (groups[0] == groups[1]) != isSame {
			t.Errorf("%q gives %v", pair, groups)
		}
	}
}

func TestDedupeFollowsItsLeastScore(t *testing.T) {
	texts := []string{"Blue Heron Bakery", "blue heron bakery!", "Blue Heron Bakery Inc", "Blue Heron Ferries"}
	for least, want := range map[float64][]int{1: {0, 0, 1, 2}, 0.7: {0, 0, 0, 1}, 0.3: {0, 0, 0, 0}} {
		if got := dedupe(t, texts, rank.DedupeConfig{MinScore: least}); !slices.Equal(got, want) {
			t.Errorf("from %v: got %v, want %v", least, got, want)
		}
	}
}

// Each text has nine of its ten words in common with the next.
func TestDedupeMakesNoChains(t *testing.T) {
	var words, texts []string
	for letter := range 60 {
		words = append(words, string(rune('가'+letter)))
	}
	for i := range len(words) - 10 {
		texts = append(texts, strings.Join(words[i:i+10], " "))
	}
	groups := dedupe(t, texts, rank.DedupeConfig{MinScore: 0.7})
	for i := range len(texts) - 8 {
		if groups[i] == groups[i+8] {
			t.Errorf("texts %d and %d share two words, and a group", i, i+8)
		}
	}
	if count := slices.Max(groups) + 1; count > len(texts)/2 {
		t.Errorf("%d groups", count)
	}
}

// All the documents have the same few words, and only a copy has them in the same order.
func TestDedupeGroupsEditedCopiesOfDocuments(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	word := func() string { return "w" + strconv.FormatInt(int64(random.IntN(150)), 36) }
	var texts []string
	var want []int
	for group := range 30 {
		words := make([]string, 300)
		for i := range words {
			words[i] = word()
		}
		texts, want = append(texts, strings.Join(words, " ")), append(want, group, group)
		for range 15 {
			words[random.IntN(len(words))] = word()
		}
		texts = append(texts, "Reposted: "+strings.Join(words[:280], " "))
	}
	if got := dedupe(t, texts, rank.DedupeConfig{}); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestComparisonsRefuseBadOptionsAndStop(t *testing.T) {
	texts := randomTexts(1, 10)
	for _, config := range []rank.MatchConfig{{Top: -1}, {MinScore: 1.5}, {MinScore: math.NaN()}, {Threads: -1}, {OneToOne: true, Top: 2}} {
		if _, err := rank.Match(t.Context(), texts, texts, config); err == nil {
			t.Errorf("%+v is accepted", config)
		}
	}
	if _, err := rank.Dedupe(t.Context(), texts, rank.DedupeConfig{MinScore: -1}); err == nil {
		t.Error("a negative score is accepted")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := rank.Dedupe(ctx, texts, rank.DedupeConfig{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestRepeatedRowsAreMatchedOnce(t *testing.T) {
	const n = 50_000 // Comparing every pair would take minutes.
	payees := slices.Repeat([]string{"Acme Corp"}, n)
	for _, oneToOne := range []bool{false, true} {
		pairs := match(t, payees, slices.Repeat([]string{"Acme Tools"}, n), rank.MatchConfig{OneToOne: oneToOne})
		if len(pairs) != n || (pairs[n-1].Right == n-1) != oneToOne {
			t.Errorf("%d pairs, the last %+v", len(pairs), pairs[len(pairs)-1])
		}
	}
}

func TestACopyIsTheFirstMatch(t *testing.T) {
	right := []string{"Paris to London", "London to Paris", "The", "€100", "$100", "500", "-500"}
	for _, config := range []rank.MatchConfig{{}, {OneToOne: true}} {
		for _, pair := range match(t, right[1:], right, config) {
			if pair.Right != pair.Left+1 || pair.Score != 1 {
				t.Errorf("%q gets %+v", right[pair.Left+1], pair)
			}
		}
	}
}

// Each vendor's exact name is a better match for it than the one with a slip.
func TestSeveralLeftRowsMayShareARightOne(t *testing.T) {
	words := drawWords(rand.New(rand.NewPCG(1, 1)), 200)
	var payees, vendors []string
	for pair := range slices.Chunk(words, 2) {
		name := strings.Join(pair, " ")
		payees, vendors = append(payees, name, name+" payment", pair[0]), append(vendors, name)
	}
	payees, vendors = append(payees, "Blue Heron", "Blue Heron Co Dayton"), append(vendors, "Blue Heron", "Blue Heron Ferries of Ohio, Dayton")
	if last := match(t, payees, vendors, rank.MatchConfig{})[len(payees)-1]; vendors[last.Right] != "Blue Heron" {
		t.Errorf("got %q", vendors[last.Right])
	}
}

func TestGroupsDependOnNeitherThreadsNorOrder(t *testing.T) {
	texts := randomTexts(1, 500)
	texts = slices.Concat(texts, []string{"Acme Tools Ltd", "Acme Tool Limited"})
	want := dedupe(t, texts, rank.DedupeConfig{Threads: 1})
	slices.Reverse(texts)
	got := dedupe(t, texts, rank.DedupeConfig{Threads: 3})
	slices.Reverse(got)
	for i := range got {
		if slices.Index(got, got[i]) != slices.Index(want, want[i]) {
			t.Fatalf("text %d is in another group", i)
		}
	}
}

// A quarter of the names are another with a slip. Many of the rest share a word or two by chance.
func TestNamesThatShareWordsByChanceStayApart(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	words := drawWords(random, 1500)
	word := func() string { return words[random.IntN(len(words))] }
	var names []string
	for len(names) < 8000 {
		name := word() + " " + word()
		names = append(names, name, "x"+name, word()+" "+word(), word()+" "+word())
	}
	groups := dedupe(t, names, rank.DedupeConfig{})
	atLeast(t, "the groups for each company", float64(slices.Max(groups)+1)/6000, 0.97)
	atMost(t, "the groups for each company", float64(slices.Max(groups)+1)/6000, 1.03)
}

func TestNumbersAndNegationsCountAmongMisspeltNames(t *testing.T) {
	same := [][2]string{
		{"Microsoft Corporation", "Mircosoft Corporation"}, {"John Smith", "Jon Smith"}, {"12 Oak Street", "12 Oak St"},
		{"Rocky II", "Rocky 2"}, {"Acme", "Acme Ltd"}, {"Symphony No. 5", "Symphony 5"}, {"Northwind Traders", "Northwind Tradres"},
	}
	distinct := [][2]string{
		{"Patient is allergic to penicillin", "Patient is not allergic to penicillin"}, {"History of diabetes and asthma", "No history of diabetes and asthma"},
		{"Dell XPS 13 laptop 2 GB memory", "Dell XPS 13 laptop 8 GB memory"}, {"Blood type A+", "Blood type A-"}, {"Balance $100", "Balance €100"},
	}
	var texts []string
	for _, pair := range slices.Concat(same, distinct) {
		texts = append(texts, pair[:]...)
	}
	groups := dedupe(t, texts, rank.DedupeConfig{})
	for i := 0; i < len(texts); i += 2 {
		if (groups[i] == groups[i+1]) != (i < 2*len(same)) {
			t.Errorf("%q are in the groups %v", texts[i:i+2], groups[i:i+2])
		}
	}
}

func TestALetterIsNoInitialOfAWordThatBothHave(t *testing.T) {
	texts := []string{"Parenthesized small letter P", "Parenthesized small letter S", "Parenthesized small letter L", "Parenthesized small letter Q"}
	if groups := dedupe(t, texts, rank.DedupeConfig{}); !slices.Equal(groups, []int{0, 1, 2, 3}) {
		t.Errorf("got %v", groups)
	}
}
