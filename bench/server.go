package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// httpServer is a process that has logged its url=.
type httpServer struct {
	*exec.Cmd
	url string
}

func startHTTPServer(args ...string) httpServer {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	messages := bufio.NewReader(must(cmd.StderrPipe()))
	check(cmd.Start())
	line, _ := messages.ReadString('\n')
	_, url, found := strings.Cut(strings.TrimSpace(line), "url=")
	if !found {
		log.Fatalf("%s: %s", args[0], line)
	}
	go func() { _, _ = io.Copy(io.Discard, messages) }()
	return httpServer{cmd, url}
}

// stop returns the processor time that the server has used.
func (s httpServer) stop() time.Duration {
	check(s.Process.Signal(syscall.SIGTERM))
	_ = s.Wait() // The empty server dies of the signal.
	return s.ProcessState.UserTime() + s.ProcessState.SystemTime()
}

// metrics returns a function that adds up the samples that match a pattern.
func (s httpServer) metrics() func(pattern string) float64 {
	response, err := http.Get(s.url + "/metrics")
	check(err)
	defer func() { check(response.Body.Close()) }()
	text := string(must(io.ReadAll(response.Body)))
	return func(pattern string) (sum float64) {
		for _, match := range regexp.MustCompile(`(?m)^`+pattern+` (\S+)$`).FindAllStringSubmatch(text, -1) {
			sum += must(strconv.ParseFloat(match[1], 64))
		}
		return sum
	}
}

// wrkTotals is what one run of wrk saw.
type wrkTotals struct{ requests, failures, microseconds, p99Microseconds int }

func (t wrkTotals) rate() float64 { return float64(t.requests) / float64(t.microseconds) * 1e6 }

// startWrk sends the requests in a file until the time is up or the process is interrupted.
func startWrk(url, requests string, connections int, duration string) (_ *os.Process, wait func() wrkTotals) {
	cmd := exec.Command("wrk", "--threads=1", fmt.Sprint("--connections=", connections), "--duration="+duration,
		"--timeout=10s", "--script=peers/requests.lua", url, "--", requests)
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = &output, os.Stderr, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	check(cmd.Start())
	return cmd.Process, func() (t wrkTotals) {
		check(cmd.Wait())
		_, totals, _ := strings.Cut(output.String(), "totals ")
		must(fmt.Sscan(totals, &t.requests, &t.failures, &t.microseconds, &t.p99Microseconds))
		return t
	}
}

// writeRequests makes a file for peers/requests.lua, which takes the paths in turn.
func (l *lab) writeRequests(texts []string, paths ...string) string {
	var lines []byte
	for i, text := range texts {
		lines = fmt.Appendf(lines, "%s\t%s\n", paths[i%len(paths)], must(json.Marshal(map[string][]string{"texts": {text}})))
	}
	return l.write("requests.tsv", lines)
}

// requestSentences returns 10,000 sentences in 75 languages, shuffled.
func (l *lab) requestSentences() (sentences []string) {
	for line := range strings.Lines(string(l.read("langid/dev/sentences.tsv"))) {
		_, text, _ := strings.Cut(strings.TrimSpace(line), "\t")
		sentences = append(sentences, text)
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(sentences), func(i, j int) { sentences[i], sentences[j] = sentences[j], sentences[i] })
	return sentences[:min(len(sentences), 10_000)]
}

// benchServe sends the same requests to an empty handler and to gramsift, in turns.
func benchServe(l *lab) {
	debian("wrk")
	type run struct {
		wrkTotals
		cpu time.Duration
	}
	requests := l.writeRequests(l.requestSentences(), "/v1/detect")
	servers := [][]string{{l.goPeer("emptyhttp")}, {l.gramsift, "serve", "--listen=127.0.0.1:0"}}
	runs := make([][]run, len(servers))
	for range l.runs {
		for i, args := range servers {
			server := startHTTPServer(args...)
			_, wait := startWrk(server.url, requests, 64, "4s")
			totals := wait()
			runs[i] = append(runs[i], run{totals, server.stop()})
			if totals.failures > 0 {
				log.Fatalf("%s: %d requests failed", args[0], totals.failures)
			}
		}
	}
	fastest := func(i int) run {
		return slices.MaxFunc(runs[i], func(a, b run) int { return cmp.Compare(a.rate(), b.rate()) })
	}
	rows := [][]any{{"One sentence a request, 64 connections", "Requests/s", "Of empty", "Server CPU µs a request", "99th percentile ms"}}
	for i, name := range []string{"empty `net/http` handler", "gramsift `/v1/detect`"} {
		r := fastest(i)
		rows = append(rows, []any{
			name, int(r.rate()), fmt.Sprintf("%.0f%%", 100*r.rate()/fastest(0).rate()),
			float64(r.cpu.Microseconds()) / float64(r.requests), float64(r.p99Microseconds) / 1000,
		})
	}
	printTable(rows...)
}

// benchServeReloads sends a million requests to three models while their files are
// read again and again. The classifier's is by turns one model, another, and broken.
func benchServeReloads(l *lab) {
	const wanted, parts, reloadEvery = 1_000_000, 5, 250 * time.Millisecond
	debian("wrk")
	build := func(args ...string) []byte {
		l.measure(command{args: slices.Concat([]string{l.gramsift}, args, []string{l.temp("model")})})
		return must(os.ReadFile(l.temp("model")))
	}
	data := l.write("banking.jsonl", l.read("classify/banking77/train.jsonl.zst"))
	svm := build("train", data, "--folds=1", "-o")
	classifiers := [][]byte{build("train", data, "--folds=1", "--algorithm=nb", "-o"), svm[:len(svm)/2], svm}
	server := startHTTPServer(l.gramsift, "serve", "--listen=127.0.0.1:0",
		"--model="+l.write("intents", svm),
		"--model="+l.write("terms", build("vectorize", data, "--save-model")),
		"--model="+l.write("five", build("cut-languages", "--languages=en,fr,de,es,it", "-o")))
	defer server.stop()

	requests := l.writeRequests(l.requestSentences(),
		"/v1/detect", "/v1/models/intents/predict", "/v1/models/terms/vectorize", "/v1/models/five/detect")
	wrk, wait := startWrk(server.url, requests, 256, "15m")
	var peakMB [parts]float64
	// A few more than wanted, as wrk does not count those in flight when it stops.
	for turn, answered := 0, 0; answered < wanted+1000; turn++ {
		l.write("intents", classifiers[turn%len(classifiers)])
		check(server.Process.Signal(syscall.SIGHUP))
		time.Sleep(reloadEvery)
		sum := server.metrics()
		answered = int(sum(`gramsift_requests_total\{.*route="/v1/.*`))
		part := min(answered*parts/wanted, parts-1)
		peakMB[part] = max(peakMB[part], sum("process_resident_memory_bytes")/1e6)
	}
	check(wrk.Signal(os.Interrupt))
	totals, sum := wait(), server.metrics()
	printTable(
		[]any{"256 connections", "Requests", "Failures", "Requests/s", "Reloads", "Refused reloads", "Peak MB in each fifth"},
		[]any{
			"detect, predict and vectorize", totals.requests, totals.failures, int(totals.rate()),
			int(sum(`gramsift_reloads_total\{model="intents",outcome="ok"\}`)), int(sum(`gramsift_reloads_total\{.*outcome="failed"\}`)),
			strings.Trim(fmt.Sprintf("%.0f", peakMB), "[]"),
		},
	)
}
