package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"html"
	"log"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// benchCrawl times detect on pages, against plain lines of the same text. The whole job
// then runs on a crawl many times larger, to show that its memory is the same.
func benchCrawl(l *lab) {
	small, large := 200e6*l.share, 3e9*l.share
	web := newWeb(l)
	plain, wet := web.write(l, "pages.txt", small, asLines), web.write(l, "pages.wet", small, asWET)
	gzipped, warc := web.write(l, "pages.wet.gz", small, asWET), web.write(l, "pages.warc", small, asWARC)

	split := []string{"--split-dir", l.temp("split"), "--shard", "a"}
	sieve := slices.Concat(split, []string{
		"--annotate", "--min-confidence", "0.65", "--thresholds", l.write("thresholds.txt", []byte("en 0.9\n")),
		"--rejected", l.temp("rejected.jsonl"), "--summary", l.temp("summary.jsonl"),
	})
	compress, drop := []string{"--split-format", "zst"}, []string{"--drop-foreign-lines"}
	everything := slices.Concat(sieve, compress, drop)
	detect := func(input string, flags []string) command {
		limited := []string{"sh", "-c", `ulimit -n 256; exec "$@"`, "sh", l.gramsift, "detect", input}
		return command{args: slices.Concat(limited, flags)}
	}
	names, commands := []string{}, []command{}
	for _, run := range []struct {
		name, input string
		flags       []string
	}{
		{"plain lines", plain, nil},
		{"WET", wet, nil},
		{"WET, split with thresholds, rejects and summary", wet, sieve},
		{"the same, compressed", wet, slices.Concat(sieve, compress)},
		{"the same, dropping lines instead", wet, slices.Concat(sieve, drop)},
		{"the same, with both", wet, everything},
		{"WET in gzip", gzipped, nil},
		{"WARC of HTML", warc, nil},
	} {
		names, commands = append(names, run.name), append(commands, detect(run.input, run.flags))
	}
	took := l.fastest(commands...)
	rows := [][]any{{"Input", "Text MB", "Seconds", "CPU seconds", "Speed against plain lines, by CPU", "Peak MB"}}
	addRow := func(name string, size float64, u usage) {
		speed := size / u.cpu.Seconds() / (small / took[0].cpu.Seconds())
		rows = append(rows, []any{name, int(size / 1e6), u.wall.Seconds(), u.cpu.Seconds(), fmt.Sprintf("%.2f", speed), u.peakMB})
	}
	for i, name := range names {
		addRow(name, small, took[i])
	}
	for _, path := range []string{plain, wet, gzipped, warc, l.temp("split")} {
		check(os.RemoveAll(path))
	}

	addRow("WET, split with both", large, l.measure(detect(web.write(l, "large.wet", large, asWET), everything)))
	var pages, languages int
	for rows := json.NewDecoder(bytes.NewReader(must(os.ReadFile(l.temp("summary.jsonl"))))); rows.More(); languages++ {
		var row struct{ Records int }
		check(rows.Decode(&row))
		pages += row.Records
	}
	if pages != web.pages {
		log.Fatalf("the summary has %d of %d pages", pages, web.pages)
	}
	check(os.Remove(l.temp("large.wet")))
	printTable(rows...)
	fmt.Printf("The largest input has %d pages in %d languages.\n\n", pages, languages)
}

// web makes pages from test sentences. Each has a language's paragraphs and short
// lines, and English notices. A few languages have most pages, as on the real one.
type web struct {
	languages []string
	sentences map[string][]string
	pages     int // in the latest file
}

func newWeb(l *lab) *web {
	w := &web{sentences: map[string][]string{}}
	for _, set := range []string{"news", "wide", "sentences", "rare"} {
		for line := range strings.Lines(string(l.read("langid/dev/" + set + ".tsv"))) {
			tag, text, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
			w.sentences[tag] = append(w.sentences[tag], text)
		}
	}
	commonest := []string{"en", "ru", "de", "ja", "es", "fr", "it", "pt"}
	rest := slices.DeleteFunc(slices.Sorted(maps.Keys(w.sentences)), func(tag string) bool { return slices.Contains(commonest, tag) })
	w.languages = slices.Concat(commonest, rest)
	return w
}

var notices = []string{
	"Skip to content", "Privacy Policy", "Log in", "All rights reserved", "Leave a reply",
	"We use cookies to give you the best experience on our website.",
}

func (w *web) page(random *rand.Rand) (lines []string) {
	rank := int(math.Pow(float64(len(w.languages)+1), random.Float64())) - 1 // Zipf's law
	own := w.sentences[w.languages[rank]]
	sentence := func() string { return own[random.IntN(len(own))] }
	for range 10 + random.IntN(60) {
		switch kind := random.IntN(10); {
		case kind == 0:
			lines = append(lines, notices[random.IntN(len(notices))])
		case kind < 6:
			words := strings.Fields(sentence())
			lines = append(lines, strings.Join(words[:min(len(words), 1+random.IntN(4))], " "))
		default:
			lines = append(lines, sentence()+" "+sentence())
		}
	}
	return lines
}

// write makes a scratch file of the same pages on every call, until they have size bytes of text.
func (w *web) write(l *lab, name string, size float64, render func(number int, lines []string) []byte) string {
	file := must(os.Create(l.temp(name)))
	out, random := bufio.NewWriter(file), rand.New(rand.NewPCG(1, 2))
	member := gzip.NewWriter(out)
	for w.pages = 0; size > 0; w.pages++ {
		number, lines := w.pages, w.page(random)
		size -= float64(len(asLines(number, lines)))
		if !strings.HasSuffix(name, ".gz") {
			must(out.Write(render(number, lines)))
			continue
		}
		member.Reset(out) // Common Crawl compresses each record by itself.
		must(member.Write(render(number, lines)))
		check(member.Close())
	}
	check(out.Flush())
	check(file.Close())
	return file.Name()
}

func asLines(_ int, lines []string) []byte { return []byte(strings.Join(lines, "\n") + "\n") }

func asWET(number int, lines []string) []byte {
	return warcRecord("conversion", "text/plain", number, asLines(number, lines))
}

func asWARC(number int, lines []string) []byte {
	page := bytes.NewBufferString("HTTP/1.1 200 OK\r\nContent-Type: text/html; charset=utf-8\r\n\r\n<!DOCTYPE html><html><body>\n")
	for i, line := range lines {
		fmt.Fprintf(page, "<div class=\"entry entry-content\"><p><a href=\"/posts/%d\">%s</a></p></div>\n", i, html.EscapeString(line))
	}
	return warcRecord("response", "application/http; msgtype=response", number, page.Bytes())
}

func warcRecord(kind, contentType string, number int, block []byte) []byte {
	return fmt.Appendf(nil, "WARC/1.0\r\nWARC-Type: %s\r\nWARC-Target-URI: https://example.com/%d\r\nWARC-Date: 2024-05-18T01:58:10Z\r\n"+
		"WARC-Record-ID: <urn:uuid:00000000-0000-4000-8000-%012[2]d>\r\nContent-Type: %s\r\nContent-Length: %d\r\n\r\n%s\r\n\r\n",
		kind, number, contentType, len(block), block)
}
