package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

func benchSimilar(l *lab) {
	printTable([]any{"Task", "Peer", "Its score", "gramsift"}, l.scoreSearch(1.2, "our"), l.scoreSearch(1.5, "its"), l.scoreMatch(), l.scoreDedupe(), l.scorePhrases())
}

func threeDecimals(x float64) string { return fmt.Sprintf("%.3f", x) }

// writeStrings writes a string of JSON a line, since a text may have line breaks.
func (l *lab) writeStrings(name string, texts []string) string {
	var data []byte
	for _, text := range texts {
		data = append(append(data, must(json.Marshal(text))...), '\n')
	}
	return l.write(name, data)
}

func askSimilarPeer[T any](l *lab, task string, corpora ...[]string) (answer T) {
	args := strings.Fields(task)
	for i, texts := range corpora {
		args = append(args, l.writeStrings(fmt.Sprint("texts", i), texts))
	}
	output, _ := l.output(l.similarPeer(args...))
	check(json.Unmarshal(output, &answer))
	return answer
}

type judged struct {
	ID       json.Number
	Text     string
	Relevant []json.Number
	Phrases  []string
}

func (l *lab) readJudged(name string) (all []judged, texts []string) {
	for _, record := range decodeLines[judged](l.read("similar/" + name)) {
		all, texts = append(all, record), append(texts, record.Text)
	}
	return all, texts
}

// readColumns returns a CSV file's first column, and the given ones joined.
func (l *lab) readColumns(name string, columns ...int) (ids, texts []string) {
	for _, row := range must(csv.NewReader(bytes.NewReader(l.read("similar/" + name))).ReadAll())[1:] {
		var cells []string
		for _, column := range columns {
			cells = append(cells, row[column])
		}
		ids, texts = append(ids, row[0]), append(texts, strings.Join(cells, " "))
	}
	return ids, texts
}

// scoreSearch gives both sides the same k1, which is the default of one.
func (l *lab) scoreSearch(k1 float64, whose string) []any {
	documents, texts := l.readJudged("cranfield.jsonl")
	queries, asked := l.readJudged("cranfield-queries.jsonl")
	ndcg := func(found [][]int) string {
		sum := 0.0
		for i, query := range queries {
			var gained, ideal float64
			for place := range 10 {
				if place < len(found[i]) && slices.Contains(query.Relevant, documents[found[i][place]].ID) {
					gained += 1 / math.Log2(float64(place+2))
				}
				if place < len(query.Relevant) {
					ideal += 1 / math.Log2(float64(place+2))
				}
			}
			sum += gained / ideal
		}
		return threeDecimals(sum / float64(len(queries)))
	}
	english := analysis.Config{Stemmer: "en", StopWords: must(analysis.StopWords("en"))}
	indexed := make([]rank.Document, len(texts))
	for i, text := range texts {
		indexed[i].Text = text
	}
	config := tfidf.Config{Analysis: english, Weighting: tfidf.Weighting{TF: tfidf.BM25TF, K1: &k1}}
	collection := must(rank.NewCollection(context.Background(), rank.Documents(indexed), rank.CollectionConfig{TFIDF: &config}))
	ours := make([][]int, len(asked))
	for i, query := range asked {
		for _, hit := range must(collection.Search(rank.Query{Text: query})) {
			ours[i] = append(ours[i], hit.Number)
		}
	}
	return []any{fmt.Sprintf("`cranfield`, nDCG at 10, at %s default *k1* of %v", whose, k1), "bm25s", ndcg(askSimilarPeer[[][]int](l, fmt.Sprint("search ", k1), texts, asked)), ndcg(ours)}
}

func (l *lab) scoreMatch() []any {
	leftIDs, left := l.readColumns("abt.csv", 1)
	rightIDs, right := l.readColumns("buy.csv", 1)
	accuracy := func(found []int) string {
		correct := 0
		for i, place := range found {
			if place >= 0 && rightIDs[place] == leftIDs[i] {
				correct++
			}
		}
		return threeDecimals(float64(correct) / float64(len(left)))
	}
	ours := slices.Repeat([]int{-1}, len(left))
	for _, pair := range must(rank.Match(context.Background(), left, right, rank.MatchConfig{})) {
		ours[pair.Left] = pair.Right
	}
	return []any{"`abt` to `buy`, first match right", "string_grouper", accuracy(askSimilarPeer[[]int](l, "match", left, right)), accuracy(ours)}
}

func (l *lab) scoreDedupe() []any {
	ids, texts := l.readColumns("sites.csv", 3, 4)
	theirs, ours := askSimilarPeer[[]int](l, "dedupe", texts), must(rank.Dedupe(context.Background(), texts, rank.DedupeConfig{}))
	return []any{"`sites`, pairwise F1", "string_grouper", threeDecimals(pairwiseF1(theirs, ids)), threeDecimals(pairwiseF1(ours, ids))}
}

func pairwiseF1[T comparable](groups []int, truth []T) float64 {
	type both struct {
		group int
		truth T
	}
	inGroup, inTruth, inBoth := map[int]int{}, map[T]int{}, map[both]int{}
	var found, wanted, right int
	for i, group := range groups {
		// Each makes a pair with all the earlier ones of its kind.
		found, wanted, right = found+inGroup[group], wanted+inTruth[truth[i]], right+inBoth[both{group, truth[i]}]
		inGroup[group]++
		inTruth[truth[i]]++
		inBoth[both{group, truth[i]}]++
	}
	return 2 * float64(right) / float64(found+wanted)
}

func (l *lab) scorePhrases() []any {
	abstracts, texts := l.readJudged("inspec.jsonl")
	f1 := func(found [][]string) string {
		sum := 0.0
		for i, abstract := range abstracts {
			got, wanted := foldPhrases(found[i]), foldPhrases(abstract.Phrases)
			shared := len(got) + len(wanted) - len(foldPhrases(slices.Concat(got, wanted)))
			sum += 2 * float64(shared) / float64(len(got)+len(wanted))
		}
		return threeDecimals(sum / float64(len(abstracts)))
	}
	v := must(tfidf.Fit(context.Background(), tfidf.Texts(texts), tfidf.Config{Weighting: tfidf.Weighting{TF: tfidf.SublinearTF, IDF: tfidf.BM25IDF}}))
	ours := make([][]string, len(texts))
	for i, text := range texts {
		for _, phrase := range rank.Phrases(v, text, 10) {
			ours[i] = append(ours[i], phrase.Text)
		}
	}
	return []any{"`inspec`, F1 of ten phrases", "YAKE", f1(askSimilarPeer[[][]string](l, "phrases", texts)), f1(ours)}
}

func foldPhrases(phrases []string) (folded []string) {
	for _, phrase := range phrases {
		folded = append(folded, strings.Join(strings.Fields(strings.ToLower(phrase)), " "))
	}
	slices.Sort(folded)
	return slices.Compact(folded)
}
