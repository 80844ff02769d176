package server

import (
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// metrics are those of /metrics. No label's value comes from a request. Counters
// exist from the start, as increase() does not see the rise that makes a series.
type metrics struct {
	requests, texts, reloads    *prometheus.CounterVec
	answers, words, unseenWords *prometheus.CounterVec
	durations, confidences      *prometheus.HistogramVec
	staleModels                 *prometheus.GaugeVec
	handler                     http.Handler
}

func newMetrics(c *capacity) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "gramsift_requests_in_progress", Help: "Requests that count towards --max-requests.",
	}, func() float64 { return float64(c.requests.Load()) })
	add.NewGaugeFunc(prometheus.GaugeOpts{
		Name: "gramsift_held_bytes", Help: "Bytes of large bodies and unsent answers in memory.",
	}, func() float64 { return float64(c.heldBytes.Load()) })
	return &metrics{
		requests: add.NewCounterVec(prometheus.CounterOpts{
			Name: "gramsift_requests_total", Help: "Requests by status code, which is 499 if the client left first.",
		}, []string{"route", "code"}),
		durations: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "gramsift_request_duration_seconds", Help: "Time from a request's header to its answer.",
			Buckets: []float64{0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10},
		}, []string{"route"}),
		texts: add.NewCounterVec(prometheus.CounterOpts{
			Name: "gramsift_texts_total", Help: "Texts answered.",
		}, []string{"model"}),
		answers: add.NewCounterVec(prometheus.CounterOpts{
			Name: "gramsift_answers_total", Help: "Answers by label or language.",
		}, []string{"model", "answer"}),
		confidences: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "gramsift_confidence", Help: "The confidence or probability of each answer.",
			Buckets: []float64{0.1, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99},
		}, []string{"model"}),
		words: add.NewCounterVec(prometheus.CounterOpts{
			Name: "gramsift_words_total", Help: "Words in the texts that were examined, which are a sample of heavy traffic.",
		}, []string{"model"}),
		unseenWords: add.NewCounterVec(prometheus.CounterOpts{
			Name: "gramsift_unseen_words_total", Help: "Those of gramsift_words_total that the model does not hold.",
		}, []string{"model"}),
		reloads: add.NewCounterVec(prometheus.CounterOpts{
			Name: "gramsift_reloads_total", Help: "Reloads of a model, by outcome: ok or failed.",
		}, []string{"model", "outcome"}),
		staleModels: add.NewGaugeVec(prometheus.GaugeOpts{
			Name: "gramsift_model_stale", Help: "1 if the model's last reload failed, so that the old one is in use.",
		}, []string{"model"}),
		handler: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
	}
}

// observer returns a function that counts a route's requests, with no look-up for a success.
func (m *metrics) observer(route route) func(status int, took time.Duration) {
	counterOf := func(status int) prometheus.Counter {
		return m.requests.WithLabelValues(route.path, strconv.Itoa(status))
	}
	for _, status := range route.statuses() {
		counterOf(status)
	}
	successes, durations := counterOf(http.StatusOK), m.durations.WithLabelValues(route.path)
	return func(status int, took time.Duration) {
		durations.Observe(took.Seconds())
		if status == http.StatusOK {
			successes.Inc()
		} else {
			counterOf(status).Inc()
		}
	}
}

func (m *metrics) expectReloads(model string) {
	m.reloads.WithLabelValues(model, "ok")
	m.reloads.WithLabelValues(model, "failed")
	m.staleModels.WithLabelValues(model)
}

func (m *metrics) countReload(model string, ok bool) {
	outcome, stale := "ok", 0.0
	if !ok {
		outcome, stale = "failed", 1
	}
	m.reloads.WithLabelValues(model, outcome).Inc()
	m.staleModels.WithLabelValues(model).Set(stale)
}

func (m *metrics) serve(x *exchange) error {
	m.handler.ServeHTTP(x.w, x.r)
	return nil
}
