package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/classify"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/pipe"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/rank"
	"github.com/gramsift/gramsift/tfidf"
)

// pipeArgument makes the binary serve the Python package. It is no command, as nothing about it is promised.
const pipeArgument = "--python-pipe"

func servePipe() int {
	err := pipe.Serve(os.Stdin, os.Stdout, map[string]pipe.Task{
		"train":    pipeTask(func() pipeCommand { return new(pipeTrain) }),
		"evaluate": pipeTask(func() pipeCommand { return new(pipeEvaluate) }),
		"fit":      pipeTask(func() pipeCommand { return new(pipeFit) }),
		"index":    pipeTask(func() pipeCommand { return new(pipeIndex) }),
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, "gramsift:", err)
		return 1
	}
	return 0
}

// readLabelled returns a call's texts as records, whose places are those in Python's list.
func readLabelled(call *pipe.Call) ([]records.Record, error) {
	var data struct {
		Labels  [][]string
		Weights []float64
		Groups  []string
		Rows    []int
	}
	texts, err := call.Read(&data)
	all := make([]records.Record, len(texts))
	for i, text := range texts {
		all[i] = records.Record{Text: text, Labels: data.Labels[i], File: fmt.Sprintf("row %d", data.Rows[i])}
		if data.Weights != nil {
			all[i].Weight = data.Weights[i]
		}
		if data.Groups != nil {
			all[i].Group = data.Groups[i]
		}
	}
	return all, err
}

type pipeTrain struct {
	recipe    recipeFlags
	rejection rejectionFlags
	vectors   vectorFlags
}

func (p *pipeTrain) addFlags(cmd *cobra.Command) *featureFlags {
	p.rejection.add(cmd)
	p.vectors.add(cmd)
	p.recipe.addGoals(cmd)
	p.recipe.add(cmd)
	return &p.recipe.features
}

func (p *pipeTrain) answer(cmd *cobra.Command, call *pipe.Call) (any, error) {
	config, err := p.recipe.config(cmd)
	if err != nil {
		return nil, err
	}
	if err := p.rejection.check(); err != nil {
		return nil, err
	}
	if config.Vectors, err = p.vectors.read(cmd, config); err != nil {
		return nil, err
	}
	all, err := readLabelled(call)
	if err != nil {
		return nil, err
	}
	examples := make([]classify.Example, len(all))
	for i, r := range all {
		examples[i] = classify.Example{Text: r.Text, Labels: r.Labels, Weight: r.Weight, Group: r.Group}
	}
	rejection := p.rejection.given(cmd)
	config.Thresholds, rejection.Thresholds = rejection.Thresholds, nil
	defer keepHeapTight()()
	model, report, err := classify.Train(context.Background(), classify.Examples(examples), config)
	if err != nil {
		return nil, err
	}
	if model, err = rejection.Configure(model); err != nil {
		return nil, err
	}
	warnAboutExamples(cmd, model, report, all)
	if tuning := model.Info().Tuning; tuning != nil {
		for _, label := range tuning.Labels {
			warnAboutTarget(cmd, label)
		}
		warnAboutPruning(cmd, model.Info().Config)
	}
	facts, err := call.Hold(&engine.Model{Classifier: model})
	return map[string]any{"facts": facts, "estimate": report.Estimate, "suspects": report.Suspects}, err
}

type pipeEvaluate struct {
	subjectFlags
	threads int
}

func (p *pipeEvaluate) addFlags(cmd *cobra.Command) *featureFlags {
	p.addOptions(cmd)
	addThreadsFlag(cmd, &p.threads)
	return nil
}

func (p *pipeEvaluate) answer(cmd *cobra.Command, call *pipe.Call) (any, error) {
	if err := p.rejection.check(); err != nil {
		return nil, err
	}
	s, err := p.subjectOf(cmd, "this model", call.Model)
	if err != nil {
		return nil, err
	}
	all, err := readLabelled(call)
	if err != nil {
		return nil, err
	}
	if len(all) == 0 {
		return nil, errors.New("there are no examples to score")
	}
	const batchSize = 256
	batches := parallel.Batches(func(yield func(evalRow, error) bool) {
		for _, record := range all {
			if !yield(evalRow{Record: record, texts: [2]string{record.Text}}, nil) {
				return
			}
		}
	}, batchSize, func(evalRow) int { return 1 })
	tally := newEvalTally([]*subject{s})
	if err := tally.score(context.Background(), p.threads, batches); err != nil {
		return nil, err
	}
	evaluation := tally.page("").Evaluation
	warnAboutForeignLabels(cmd, s.knows, evaluation.Labels)
	return evaluation, nil
}

type pipeFit struct{ vectorizerFlags }

func (p *pipeFit) addFlags(cmd *cobra.Command) *featureFlags {
	p.addRecipe(cmd)
	addThreadsFlag(cmd, &p.threads)
	return &p.features
}

func (p *pipeFit) answer(cmd *cobra.Command, call *pipe.Call) (any, error) {
	var wanted struct{ Matrix, Keywords bool }
	if err := json.Unmarshal(call.Data, &wanted); err != nil {
		return nil, err
	}
	var weighting tfidf.Weighting
	if wanted.Keywords {
		weighting = keywordWeighting
	}
	_, config, err := p.resolve(cmd, p.base(weighting))
	if err != nil {
		return nil, err
	}
	var (
		v    *tfidf.Vectorizer
		rows []tfidf.Vector
	)
	if wanted.Matrix {
		v, rows, err = tfidf.FitTransform(context.Background(), call.Texts(), config)
		call.AddMatrix(rows)
	} else {
		v, err = tfidf.Fit(context.Background(), call.Texts(), config)
	}
	if err != nil {
		return nil, err
	}
	return call.Hold(&engine.Model{Vectorizer: v})
}

type pipeIndex struct{ indexFlags }

func (p *pipeIndex) addFlags(cmd *cobra.Command) *featureFlags {
	fit := new(pipeFit)
	p.vectorizerFlags = &fit.vectorizerFlags
	p.addScoring(cmd)
	return fit.addFlags(cmd)
}

func (p *pipeIndex) answer(cmd *cobra.Command, call *pipe.Call) (any, error) {
	config, err := p.config(cmd)
	if err != nil {
		return nil, err
	}
	var documents []rank.Document
	texts, err := call.Read(&documents)
	if err != nil {
		return nil, err
	}
	for i, text := range texts {
		documents[i].Text = text
	}
	collection, err := rank.NewCollection(context.Background(), rank.Documents(documents), config)
	if err != nil {
		return nil, err
	}
	return call.Hold(&engine.Model{Index: collection})
}
