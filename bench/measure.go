package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// command is a program to measure as a whole process.
type command struct {
	args   []string
	stdin  string // a file, or none
	stdout string // a file, or none
	env    []string
}

// usage is what a run took.
type usage struct {
	wall, cpu time.Duration
	peakMB    float64
}

// measure runs c once.
func (l *lab) measure(c command) usage {
	// A child of this process would start out with its peak memory. GNU time is small.
	report := l.temp("usage")
	cmd := exec.Command("/usr/bin/time", append([]string{"--format=%M", "--output=" + report}, c.args...)...)
	var messages bytes.Buffer
	cmd.Env, cmd.Stderr = append(os.Environ(), c.env...), &messages
	if c.stdin != "" {
		file := must(os.Open(c.stdin))
		defer func() { check(file.Close()) }()
		cmd.Stdin = file
	}
	if c.stdout != "" {
		file := must(os.Create(c.stdout))
		defer func() { check(file.Close()) }()
		cmd.Stdout = file
	}
	start := time.Now()
	if err := cmd.Run(); err != nil {
		check(fmt.Errorf("%s: %w\n%s", strings.Join(c.args, " "), err, &messages))
	}
	wall := time.Since(start)
	kibibytes := must(strconv.ParseFloat(strings.TrimSpace(string(must(os.ReadFile(report)))), 64))
	return usage{wall, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), kibibytes * 1024 / 1e6}
}

// fastest returns each command's fastest of -runs runs. The commands take turns,
// so that a slow spell of the machine falls on all of them.
func (l *lab) fastest(commands ...command) []usage {
	best := make([]usage, len(commands))
	for run := range l.runs {
		for i, c := range commands {
			if u := l.measure(c); run == 0 || u.wall < best[i].wall {
				best[i] = u
			}
		}
	}
	return best
}

// output runs c once and returns what it printed.
func (l *lab) output(c command) ([]byte, usage) {
	c.stdout = l.temp("output")
	u := l.measure(c)
	return must(os.ReadFile(c.stdout)), u
}

// printTable prints Markdown. The first row is the header; a float64 gets one decimal.
func printTable(rows ...[]any) {
	for i, row := range rows {
		for _, cell := range row {
			if number, ok := cell.(float64); ok {
				cell = strconv.FormatFloat(number, 'f', 1, 64)
			}
			fmt.Print("| ", cell, " ")
		}
		fmt.Println("|")
		if i == 0 {
			fmt.Println("|---" + strings.Repeat("|--:", len(row)-1) + "|")
		}
	}
	fmt.Println()
}
