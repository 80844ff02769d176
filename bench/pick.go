package main

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/gramsift/gramsift/classify"
)

const pickRounds, pickBatch, pickSeeds = 10, 100, 3

// curve is the mean accuracy after each round of labelling, in percent.
type curve [pickRounds]float64

// labelsFor returns how many labels c takes to reach an accuracy, between its rounds too, or 0.
func (c curve) labelsFor(accuracy float64) float64 {
	for round, reached := range c {
		switch {
		case reached < accuracy:
		case round == 0:
			return pickBatch
		default:
			return pickBatch * (float64(round) + (accuracy-c[round-1])/(reached-c[round-1]))
		}
	}
	return 0
}

func (l *lab) readExamples(set, part string) []classify.Example {
	return decodeLines[classify.Example](l.readSet(set, part))
}

// labelInRounds adds a seed's share to both curves. Each seed has its own four fifths of all.
func labelInRounds(all, test []classify.Example, seed uint64, picked, random *curve) {
	ctx := context.Background()
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	pool := all[:len(all)*4/5]
	texts := make([]string, len(pool))
	for i, example := range pool {
		texts[i] = example.Text
	}
	train := func(examples []classify.Example, accuracy *float64) *classify.Model {
		model, _, err := classify.Train(ctx, classify.Examples(examples), classify.Config{})
		check(err)
		*accuracy += 100 * must(model.Evaluate(ctx, classify.Examples(test))).Accuracy / pickSeeds
		return model
	}
	var config classify.PickConfig
	var labelled []classify.Example
	for round := range pickRounds {
		for _, row := range must(classify.Pick(ctx, texts, pickBatch, config)) {
			labelled, config.Labelled = append(labelled, pool[row]), append(config.Labelled, texts[row])
		}
		config.Model = train(labelled, &picked[round])
		train(pool[:len(labelled)], &random[round])
	}
}

func benchPick(l *lab) {
	const last, half = pickRounds - 1, pickRounds/2 - 1
	rows := [][]any{{"Accuracy %, pick / random", "100 labels", "500", "1,000", "Labels saved at 500", "at 1,000"}}
	var plots []plot
	for _, set := range []string{"banking77", "20ng", "trec6", "sst2", "zh-waimai", "sms"} {
		all, test := l.readExamples(set, "train"), l.readExamples(set, "test")
		var picked, random curve
		for seed := range uint64(pickSeeds) {
			labelInRounds(all, test, seed, &picked, &random)
		}
		both := func(round int) string { return fmt.Sprintf("%.1f / %.1f", picked[round], random[round]) }
		saved := func(round int) string {
			needed := picked.labelsFor(random[round])
			if needed == 0 {
				return "none"
			}
			return fmt.Sprintf("%.0f%%", 100-100*needed/float64(pickBatch*(round+1)))
		}
		rows = append(rows, []any{set, both(0), both(half), both(last), saved(half), saved(last)})
		plots = append(plots, plot{set, picked[:], random[:]})
	}
	printTable(rows...)
	drawCurves("pick", "Accuracy % against labels spent", "pick", "random rows", pickBatch, plots)
}
