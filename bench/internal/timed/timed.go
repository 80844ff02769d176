// Package timed is the frame of a program that times one library call on texts in memory.
package timed

import (
	"bufio"
	"encoding/json"
	"log"
	"os"
	"syscall"
	"time"
)

// Report is what such a program prints, as JSON.
type Report struct {
	Seconds    float64 `json:"seconds"`
	CPUSeconds float64 `json:"cpu_seconds"`
	Columns    int     `json:"columns"`
}

// Texts reads the texts of the JSON Lines on standard input.
func Texts() (texts []string) {
	for lines := json.NewDecoder(bufio.NewReader(os.Stdin)); lines.More(); {
		var record struct{ Text string }
		check(lines.Decode(&record))
		texts = append(texts, record.Text)
	}
	return texts
}

// Run times vectorize, which returns the number of columns, on Texts.
func Run(vectorize func(texts []string) (int, error)) {
	texts := Texts()
	start, startCPU := time.Now(), CPU()
	columns, err := vectorize(texts)
	report := Report{time.Since(start).Seconds(), (CPU() - startCPU).Seconds(), columns}
	check(err)
	check(json.NewEncoder(os.Stdout).Encode(report))
}

// CPU returns the processor time that the program has used.
func CPU() time.Duration {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
