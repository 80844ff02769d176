package main

import (
	"encoding/json"
	"fmt"
)

// benchNumbers trains on the sets whose label is a number.
func benchNumbers(l *lab) {
	rows := [][]any{{"Ours / RidgeCV", "RMSE", "A constant's", "Within the 90% interval", "CPU seconds to train"}}
	for _, set := range []string{"alexa-stars", "emobank-valence", "story-points"} {
		train, test := l.write("train.jsonl", l.readSet(set, "train")), l.write("test.jsonl", l.readSet(set, "test"))
		model := l.temp("numbers.model")
		var ours struct {
			RMSE, Coverage float64
			Constant       float64 `json:"constant_rmse"`
		}
		var ridge struct {
			RMSE    float64
			Seconds float64 `json:"train_cpu_seconds"`
		}
		used := l.measure(command{args: []string{l.gramsift, "train", "--numeric", train, "-o", model}})
		scores, _ := l.output(command{args: []string{l.gramsift, "eval", "--model", model, test, "--format=json"}})
		check(json.Unmarshal(scores, &ours))
		scores, _ = l.output(l.expert("ridge", train, test))
		check(json.Unmarshal(scores, &ridge))
		rows = append(rows, []any{
			set, fmt.Sprintf("%.3f / %.3f", ours.RMSE, ridge.RMSE), fmt.Sprintf("%.3f", ours.Constant),
			fmt.Sprintf("%.1f%%", 100*ours.Coverage), fmt.Sprintf("%.2f / %.1f", used.cpu.Seconds(), ridge.Seconds),
		})
	}
	printTable(rows...)
}
