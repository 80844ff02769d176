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

// metrics are those of /metrics. No label's value comes from a request.
type metrics struct {
	requests, texts, reloads *prometheus.CounterVec
	durations                *prometheus.HistogramVec
	staleModels              *prometheus.GaugeVec
	handler                  http.Handler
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
func (m *metrics) observer(route string) func(status int, took time.Duration) {
	successes, durations := m.requests.WithLabelValues(route, "200"), m.durations.WithLabelValues(route)
	return func(status int, took time.Duration) {
		durations.Observe(took.Seconds())
		if status == http.StatusOK {
			successes.Inc()
		} else {
			m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
		}
	}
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
