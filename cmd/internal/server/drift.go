package server

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/gramsift/gramsift/cmd/internal/engine"
)

const (
	// mostAnswerSeries is how many of a model's answers are counted by name.
	// Any further ones are counted together, as otherAnswers.
	mostAnswerSeries = 100
	otherAnswers     = "(other)"

	// examinedPerSecond is how many bytes of a model's texts are searched for unseen
	// words. That reads a text a second time, so heavy traffic is only sampled.
	examinedPerSecond = 64 << 10
)

// traffic is the metrics of what is asked and answered under one model's name.
// They go on across reloads.
type traffic struct {
	name                 string
	metrics              *metrics
	texts, words, unseen prometheus.Counter

	// series has the counter of each answer. It is replaced, never changed, under growing.
	series  atomic.Pointer[map[string]prometheus.Counter]
	growing sync.Mutex

	second, examined atomic.Int64 // a Unix time, and the bytes that were examined in it
}

func (m *metrics) newTraffic(name string) *traffic {
	t := &traffic{name: name, metrics: m, texts: m.texts.WithLabelValues(name), words: m.words.WithLabelValues(name), unseen: m.unseenWords.WithLabelValues(name)}
	t.series.Store(&map[string]prometheus.Counter{})
	return t
}

// follow counts m's answers from now on, and drops the series of those that only an earlier model gave.
func (t *traffic) follow(m *engine.Model) {
	answers := m.Answers()
	if len(answers) == 0 {
		return
	}
	t.growing.Lock()
	defer t.growing.Unlock()
	series := maps.Clone(*t.series.Load())
	for answer := range series {
		if !slices.Contains(answers, answer) {
			t.metrics.answers.DeleteLabelValues(t.name, labelValue(answer))
			delete(series, answer)
		}
	}
	// A counter that starts at 0 shows its first rise. The first answer is the one for none.
	var other prometheus.Counter
	if len(answers) > mostAnswerSeries {
		answers, other = answers[:1], t.counterFor(otherAnswers)
	}
	for _, answer := range answers {
		series[answer] = t.counterFor(answer)
	}
	t.series.Store(&series)

	var confidences prometheus.Observer
	if m.Index == nil {
		confidences = t.metrics.confidences.WithLabelValues(t.name)
	}
	m.Observe = func(answer string, confidence float64) {
		if confidences != nil {
			confidences.Observe(confidence)
		}
		if counter := t.counterOf(answer); counter != nil {
			counter.Inc()
		} else if other != nil {
			other.Inc()
		}
	}
}

// counterOf returns nil if an answer has no series, and there is no room for one.
func (t *traffic) counterOf(answer string) prometheus.Counter {
	series := *t.series.Load()
	if counter := series[answer]; counter != nil || len(series) >= mostAnswerSeries {
		return counter
	}
	t.growing.Lock()
	defer t.growing.Unlock()
	series = maps.Clone(*t.series.Load())
	if len(series) < mostAnswerSeries {
		series[answer] = t.counterFor(answer)
		t.series.Store(&series)
	}
	return series[answer]
}

func (t *traffic) counterFor(answer string) prometheus.Counter {
	return t.metrics.answers.WithLabelValues(t.name, labelValue(answer))
}

// labelValue keeps a label from a Go caller's model, which may hold any bytes, from making the client library panic.
func labelValue(answer string) string { return strings.ToValidUTF8(answer, "\ufffd") }

// count notes texts that m answered in the given second.
func (t *traffic) count(m *engine.Model, texts []string, second int64) {
	t.texts.Add(float64(len(texts)))
	if last := t.second.Load(); second > last && t.second.CompareAndSwap(last, second) {
		t.examined.Store(0)
	}
	for _, text := range texts {
		if t.examined.Load() >= examinedPerSecond {
			return
		}
		text = text[:min(len(text), examinedPerSecond)]
		t.examined.Add(int64(len(text)) + 1) // An empty text takes time too.
		unseen, words := m.CountUnseen(text)
		t.words.Add(float64(words))
		t.unseen.Add(float64(unseen))
	}
}
