package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// load is the size of one run.
type load struct{ texts, labels, threads int }

func (n load) threadsFlag() string { return fmt.Sprint("--threads=", n.threads) }

// grower is a command whose load is multiplied, one part at a time.
type grower struct {
	name string
	base load // 0 for what the command does not take
	// prepare writes the inputs, and returns what is measured.
	prepare func(load) func() usage
}

var growthAxes = []struct {
	name string
	part func(*load) *int
}{
	{"texts", func(n *load) *int { return &n.texts }},
	{"labels", func(n *load) *int { return &n.labels }},
	{"threads", func(n *load) *int { return &n.threads }},
}

// benchGrowth measures each command, and again with ten times the texts, labels or threads.
func benchGrowth(l *lab) {
	rows := [][]any{{"Command", "Texts", "Labels", "Seconds", "Peak MB"}}
	for _, axis := range growthAxes {
		rows[0] = append(rows[0], "10× "+axis.name+": time, memory")
	}
	var lines []growthLine
	for _, g := range growers(l) {
		g.base.texts = int(float64(g.base.texts) * l.share)
		base := l.fastestBriefly(g.prepare(g.base))
		line := growthLine{name: g.name, factors: make([]growthFactor, len(growthAxes))}
		row := []any{"`" + g.name + "`", blankIfZero(g.base.texts), blankIfZero(g.base.labels), fmt.Sprintf("%.2f", base.wall.Seconds()), int(base.peakMB)}
		for i, axis := range growthAxes {
			larger, cell := g.base, ""
			*axis.part(&larger) *= 10
			if larger != g.base {
				u := l.fastestBriefly(g.prepare(larger))
				line.factors[i] = growthFactor{time: u.wall.Seconds() / base.wall.Seconds(), memory: u.peakMB / base.peakMB}
				cell = fmt.Sprintf("%.1f×, %.1f×", line.factors[i].time, line.factors[i].memory)
			}
			row = append(row, cell)
		}
		rows, lines = append(rows, row), append(lines, line)
	}
	printTable(rows...)
	drawGrowth(lines)
}

func blankIfZero(n int) any {
	if n == 0 {
		return ""
	}
	return n
}

// fastestBriefly returns the fastest of -runs runs, or of as many as start within a second.
func (l *lab) fastestBriefly(run func() usage) usage {
	start := time.Now()
	best := run()
	for runs := 1; runs < l.runs && time.Since(start) < time.Second; runs++ {
		if u := run(); u.wall < best.wall {
			best = u
		}
	}
	return best
}

func growers(l *lab) []grower {
	sentences, news, intents := l.sentenceCorpus(), l.newsLineCorpus(), l.intentCorpus()
	gramsift := func(args ...string) func() usage {
		return func() usage { return l.measure(command{args: append([]string{l.gramsift}, args...)}) }
	}
	// reading is a command with one input.
	reading := func(from *corpus, args ...string) func(load) func() usage {
		return func(n load) func() usage {
			return gramsift(slices.Concat(args, []string{from.file(0, n), n.threadsFlag()})...)
		}
	}
	// made returns a file that a command writes, the first time that it is asked for.
	made := func(name string, args ...string) string {
		if _, err := os.Stat(l.temp(name)); err != nil {
			gramsift(append(args, "-o", l.temp(name))...)()
		}
		return l.temp(name)
	}
	classifier := func(labels int) string {
		return made(fmt.Sprint(labels, ".model"), "train", "--folds=1", intents.file(0, load{texts: 10_000, labels: labels}))
	}
	applying := func(name string) func(load) func() usage {
		return func(n load) func() usage { return reading(intents, name, "--model", classifier(n.labels))(n) }
	}
	out := "--output=" + l.temp("out")
	return []grower{
		{"detect", load{90_000, 0, 1}, reading(sentences, "detect")},
		{"train-languages", load{10_000, 10, 1}, func(n load) func() usage {
			return gramsift("train-languages", sentences.folder(n), out, n.threadsFlag())
		}},
		{"cut-languages", load{0, 10, 0}, func(n load) func() usage {
			return gramsift("cut-languages", "--languages", strings.Join(sentences.labels[:n.labels], ","), out)
		}},
		{"vectorize", load{25_000, 0, 1}, reading(news, "vectorize", out+".npz")},
		{"keywords", load{25_000, 0, 1}, reading(news, "keywords")},
		{"index", load{25_000, 0, 1}, reading(news, "index", out)},
		{"search --index", load{25_000, 0, 1}, func(n load) func() usage {
			index := made(fmt.Sprint(n.texts, ".index"), "index", news.file(0, n))
			return gramsift("search", "--index", index, "--queries", news.file(len(news.texts)-2000, load{texts: 2000}), n.threadsFlag())
		}},
		{"match", load{3000, 0, 1}, func(n load) func() usage {
			return gramsift("match", news.file(0, n), news.file(n.texts, n), n.threadsFlag())
		}},
		{"dedupe", load{5000, 0, 1}, reading(news, "dedupe")},
		{"train", load{3000, 22, 1}, reading(intents, "train", out)},
		{"train --stream", load{3000, 22, 1}, reading(intents, "train", "--stream", out)},
		{"predict", load{50_000, 22, 1}, applying("predict")},
		{"eval", load{50_000, 22, 1}, applying("eval")},
		{"inspect", load{0, 22, 0}, func(n load) func() usage { return gramsift("inspect", classifier(n.labels)) }},
		{"count", load{20_000, 10, 1}, reading(sentences, "count", out)},
		{"merge", load{20_000, 10, 0}, func(n load) func() usage {
			args, part := []string{"merge", out}, load{texts: n.texts / 4, labels: n.labels}
			for i := range 4 {
				args = append(args, made(fmt.Sprint(part, i, ".counts"), "count", sentences.file(i*part.texts, part)))
			}
			return gramsift(args...)
		}},
		{"serve", load{50_000, 22, 1}, func(n load) func() usage {
			model, bodies := classifier(n.labels), intents.requests(n.texts)
			return func() usage { return l.serveAll(model, bodies, n) }
		}},
	}
}

// serveAll times the answers of a classifier to ten clients, who share the requests.
func (l *lab) serveAll(model string, bodies [][]byte, n load) usage {
	server := startHTTPServer(l.gramsift, "serve", "--listen=127.0.0.1:0", "--model=m="+model, n.threadsFlag())
	defer server.stop()
	const clients = 10
	client := http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: clients}}
	defer client.CloseIdleConnections()
	var sending sync.WaitGroup
	start := time.Now()
	for first := range clients {
		sending.Go(func() {
			for i := first; i < len(bodies); i += clients {
				response, err := client.Post(server.url+"/v1/models/m/predict", "application/json", bytes.NewReader(bodies[i]))
				check(err)
				if response.StatusCode != http.StatusOK {
					log.Fatalf("serve: %s", must(io.ReadAll(response.Body)))
				}
				must(io.Copy(io.Discard, response.Body))
				check(response.Body.Close())
			}
		})
	}
	sending.Wait()
	wall := time.Since(start)
	status := must(os.ReadFile(filepath.Join("/proc", strconv.Itoa(server.Process.Pid), "status")))
	kibibytes := must(strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64))
	return usage{wall: wall, peakMB: kibibytes * 1024 / 1e6}
}

// requests returns the bodies that ask about that many texts, a hundred at a time.
func (c *corpus) requests(texts int) (bodies [][]byte) {
	for some := range slices.Chunk(c.sample(0, load{texts: texts}), 100) {
		var asked []string
		for _, text := range some {
			asked = append(asked, text.Text)
		}
		bodies = append(bodies, must(json.Marshal(map[string][]string{"texts": asked})))
	}
	return bodies
}
