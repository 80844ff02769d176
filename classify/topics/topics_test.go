package topics_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/classify/topics"
	"github.com/gramsift/gramsift/fault"
	"github.com/gramsift/gramsift/internal/testenv"
	"github.com/gramsift/gramsift/tfidf"
)

func find(t *testing.T, texts []string, config topics.Config) *topics.Result {
	t.Helper()
	found, err := topics.Find(t.Context(), tfidf.Texts(texts), config)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

// nmi is the mutual information of topics and labels, over the mean of their entropies.
func nmi(topicOf []int, labels []string) float64 {
	entropy := func(key func(row int) any) (sum float64) {
		counts := map[any]float64{}
		for row := range labels {
			counts[key(row)]++
		}
		for _, count := range counts {
			share := count / float64(len(labels))
			sum -= share * math.Log(share)
		}
		return sum
	}
	apart := entropy(func(row int) any { return topicOf[row] }) + entropy(func(row int) any { return labels[row] })
	return 2 * (apart - entropy(func(row int) any { return [2]any{topicOf[row], labels[row]} })) / apart
}

// madeUp returns texts that each have words of one subject, which is their label. The first is the commonest.
func madeUp(subjects []string, gap string) (texts, labels []string) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 343 {
		subject := subjects[i%(len(subjects)+1)%len(subjects)]
		words := strings.Fields(subject)
		random.Shuffle(len(words), func(i, j int) { words[i], words[j] = words[j], words[i] })
		texts, labels = append(texts, strings.Join(words[:4], gap)), append(labels, subject)
	}
	return texts, labels
}

var english = []string{
	"parcel courier depot tracking van address shipment",
	"invoice refund payment card fee receipt tax",
	"password login reset code locked username browser",
}

func TestSubjectsAreFound(t *testing.T) {
	chinese := []string{"快递 包裹 地址 司机 仓库 运输 迟到", "发票 退款 支付 费用 收据 税率 银行", "密码 登录 重置 验证 锁定 账户 网页"}
	for i, subjects := range [][]string{english, chinese} {
		gap := []string{" and ", ""}[i]
		texts, labels := madeUp(subjects, gap)
		found := find(t, append(texts, "", "xyzzy"), topics.Config{Count: 3, Threads: 1})
		if score := nmi(found.Of, labels); score < 0.999 || !slices.Equal(found.Of[len(texts):], []int{topics.None, topics.None}) {
			t.Fatalf("the NMI is %.3f, and texts with no known word have %v", score, found.Of[len(texts):])
		}
		if found.Of[0] != 0 || found.Topics[0].Size != 171 {
			t.Errorf("the largest is not the first: %+v", found.Topics)
		}
		for place, topic := range found.Topics {
			typical := topic.Typical[0]
			if found.Of[typical.Row] != place || texts[typical.Row] != typical.Text || !strings.Contains(labels[typical.Row], topic.Phrases[0]) {
				t.Errorf("topic %d is %+v", place, topic)
			}
		}
		if again := find(t, append(texts, "", "xyzzy"), topics.Config{Count: 3, Threads: 5}); !reflect.DeepEqual(again, found) {
			t.Error("the topics depend on the threads")
		}
	}
}

func TestSpacingChangesNoPhrase(t *testing.T) {
	texts, _ := madeUp(english, " ")
	texts = texts[:40] // Many phrases tie.
	want := find(t, texts, topics.Config{Count: 3})
	for i, text := range texts {
		texts[i] = strings.Replace(text, " ", []string{"\u00a0", "  "}[i%2], 1)
	}
	for place, topic := range find(t, texts, topics.Config{Count: 3}).Topics {
		if !slices.Equal(topic.Phrases, want.Topics[place].Phrases) {
			t.Errorf("got %q, want %q", topic.Phrases, want.Topics[place].Phrases)
		}
	}
}

func TestTheNumberOfTopics(t *testing.T) {
	texts, _ := madeUp(english, " ")
	if got := len(find(t, texts, topics.Config{}).Topics); got != 7 {
		t.Errorf("%d topics by default, want the cube root of about 343", got)
	}
	few := find(t, []string{"red wine", "red wine", "white wine", "red car", "white car"}, topics.Config{Count: 20})
	if len(few.Topics) != 4 || few.Of[0] != 0 || few.Of[1] != 0 {
		t.Errorf("four different texts give %+v", few)
	}
}

func TestErrors(t *testing.T) {
	texts, _ := madeUp(english, " ")
	for _, config := range []topics.Config{{Count: 1}, {Count: -1}, {Count: 1001}, {Threads: -1}, {Analysis: analysis.LetterNGrams()}} {
		_, err := topics.Find(t.Context(), tfidf.Texts(texts), config)
		if _, isOption := errors.AsType[*fault.OptionError](err); !isOption {
			t.Errorf("%+v gives %v", config, err)
		}
	}
	for _, unlike := range [][]string{nil, {""}, {"a b", "A  b"}, {"a", "b"}} {
		if _, err := topics.Find(t.Context(), tfidf.Texts(unlike), topics.Config{}); !errors.Is(err, topics.ErrNoTopics) {
			t.Errorf("%q gives %v", unlike, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := topics.Find(ctx, tfidf.Texts(texts), topics.Config{Progress: func(float64) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gives %v", err)
	}
	once := func(yield func(string, error) bool) {
		tfidf.Texts(texts)(yield)
		texts = nil
	}
	if _, err := topics.Find(t.Context(), once, topics.Config{}); err == nil {
		t.Error("texts that can be read only once give no error")
	}
}

func TestTopicsMatchRealLabels(t *testing.T) {
	for _, set := range []struct {
		name   string
		topics int
		floor  float64
	}{{"20ng", 20, 0.55}, {"banking77", 77, 0.60}} {
		var texts, labels []string
		for line := range bytes.Lines(testenv.ReadShared(t, "data/classify/"+set.name+"/train.jsonl.zst")) {
			var record struct{ Text, Label string }
			if err := json.Unmarshal(line, &record); err != nil {
				t.Fatal(err)
			}
			texts, labels = append(texts, record.Text), append(labels, record.Label)
		}
		score := nmi(find(t, texts, topics.Config{Count: set.topics}).Of, labels)
		t.Logf("%s: NMI %.3f", set.name, score)
		if score < set.floor {
			t.Error("want at least", set.floor)
		}
	}
}
