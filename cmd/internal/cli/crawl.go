package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gramsift/gramsift/cmd/internal/cli/sieve"
	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/langid"
)

// crawlFlags are the flags of detect that choose, clean, sort and count records.
type crawlFlags struct {
	keep                         []string
	thresholds                   string
	rejected, summary            string
	dropLines, annotate          bool
	splitDir, splitFormat, shard string
}

func (f *crawlFlags) add(cmd *cobra.Command) {
	flags := cmd.Flags()
	addLanguagesFlag(cmd, &f.keep, "keep", "write the records in these `TAGS`, instead of results")
	flags.StringVar(&f.thresholds, "thresholds", "", "`FILE` of lines such as \"en 0.9\", each in place of --min-confidence for one language")
	flags.BoolVar(&f.dropLines, "drop-foreign-lines", false, "write each record without its lines in other languages")
	flags.BoolVar(&f.annotate, "annotate", false, "add the language and confidence to each record that is written")
	flags.StringVar(&f.rejected, "rejected", "", "write the records that are not kept, or are und, to `FILE`, each with the reason")
	flags.StringVar(&f.summary, "summary", "", "write a table to `FILE` of each language's records, bytes, losses and spread of confidence")
	flags.StringVar(&f.splitDir, "split-dir", "", "write the records to one file a language in `DIR`")
	flags.StringVar(&f.splitFormat, "split-format", "", "`EXTENSION` of those files, to convert or compress them: zst, gz, jsonl.zst, parquet and so on")
	flags.StringVar(&f.shard, "shard", "", "`NAME` for this input among others that share the folder, as in DIR/en/NAME.jsonl")
}

func (f *crawlFlags) areUsed() bool {
	return len(f.keep) > 0 || f.dropLines || f.annotate || f.thresholds+f.rejected+f.summary+f.splitDir != ""
}

// check refuses the flags that could not apply.
func (f *crawlFlags) check(cmd *cobra.Command, request *engine.Detect) error {
	for _, name := range []string{"split-format", "shard"} {
		if flag := cmd.Flags().Lookup(name); flag.Changed && f.splitDir == "" {
			return usagef("--%s applies only with --split-dir", name)
		} else if flag.Changed && flag.Value.String() == "" {
			return usagef("--%s is empty; give it a value, or leave it out", name)
		}
	}
	switch {
	case f.thresholds != "" && request.Force:
		return usagef("--force leaves no answer und, so --thresholds cannot apply; give one or the other")
	case f.dropLines && (request.Spans || request.Top > 0):
		return usagef("--spans and --top would describe lines that --drop-foreign-lines removes; run them on its output")
	}
	return nil
}

// crawl is a run of detect in which records pass through a sieve.
type crawl struct {
	*crawlFlags
	*runner
	model   *engine.Model
	request engine.Detect
	sieve   *sieve.Sieve
}

func (c *crawl) run(cmd *cobra.Command, args []string, j job) (err error) {
	if c.sieve, err = c.newSieve(); err != nil {
		return err
	}
	toFile := c.output != "" && c.output != "-"
	j.copies = len(c.keep) > 0 || c.splitDir != "" || c.annotate || c.dropLines && !toFile
	j.reads, j.toFolder = append(j.reads, c.thresholds), c.splitDir != ""
	c.in.ExactText = c.in.ExactText || c.dropLines
	if err := c.checkOutputs(slices.Concat(args, j.reads), j.copies || toFile); err != nil {
		return err
	}
	corpus, err := c.open(cmd, args, j)
	if err != nil {
		return err
	}
	defer corpus.Close()

	var outputs outputSet
	defer outputs.discard()
	if j.copies || toFile {
		err = c.writeRecords(cmd, corpus, c.destination(cmd, slices.Concat(args, j.reads), j.copies), &outputs)
	} else {
		err = c.print(cmd, corpus, func() answerer { return c.newWorker().answer })
	}
	if err == nil && c.summary != "" {
		err = c.writeSummary(&outputs)
	}
	if err != nil {
		return err
	}
	return outputs.commit()
}

func (c *crawl) newSieve() (s *sieve.Sieve, err error) {
	s = &sieve.Sieve{MinConfidence: c.request.MinConfidence, DropLines: c.dropLines}
	guessing := c.request
	guessing.MinConfidence, guessing.Codes = 0, langid.BCP47
	if s.Detector, err = guessing.Configure(c.model.Detector); err != nil {
		return nil, err
	}
	s.Codes = sieve.CodesOf(s.Detector, c.request.Codes)
	if s.Keep, err = keptTags(s.Detector, c.keep); err != nil {
		return nil, usageError{err}
	}
	if c.summary != "" {
		s.Summary = new(sieve.Summary)
	}
	if c.thresholds != "" {
		s.Thresholds, err = sieve.ReadThresholds(c.thresholds, s.Detector)
	}
	return s, err
}

// keptTags returns the answers that tags stand for, or nil if there are none.
func keptTags(detector *langid.Detector, tags []string) (map[string]bool, error) {
	if len(tags) == 0 {
		return nil, nil
	}
	kept, possible := map[string]bool{}, detector.Languages()
	for _, tag := range tags {
		if tag == langid.Unknown {
			kept[tag] = true
			continue
		}
		meant, err := detector.Resolve(tag)
		if err != nil {
			return nil, err
		}
		for _, language := range meant {
			kept[language] = true
		}
		if !slices.ContainsFunc(possible, func(l langid.Language) bool { return slices.Contains(meant, l.Tag) }) {
			return nil, fmt.Errorf("--keep %s would keep nothing; add it to --languages", tag)
		}
	}
	return kept, nil
}

// checkOutputs refuses, before any long work, the files that could not be written.
func (c *crawl) checkOutputs(inputs []string, writesRecords bool) error {
	switch {
	case c.output != "" && c.output != "-" && c.splitDir != "":
		return usagef("give -o or --split-dir, not both")
	case c.rejected != "" && !writesRecords:
		return usagef("--rejected needs a place for the other records; give --keep, --split-dir or -o")
	}
	taken := []string{c.output}
	for _, path := range []string{c.rejected, c.summary} {
		if path == "" {
			continue
		}
		if _, err := records.OutputFormat(path); err != nil {
			return err
		}
		if slices.ContainsFunc(taken, func(other string) bool { return isSamePath(path, other) }) {
			return namedTwice(path)
		}
		_, missing := os.Stat(c.splitDir)
		isInNewFolder := missing != nil && isSamePath(filepath.Dir(path), c.splitDir)
		if err := checkOutput(path, inputs...); err != nil && !isInNewFolder {
			return err
		}
		taken = append(taken, path)
	}
	return nil
}

func namedTwice(path string) error {
	return usagef("%s is named for two outputs; give each its own file", path)
}

func (c *crawl) destination(cmd *cobra.Command, inputs []string, copies bool) records.Destination {
	to := records.Destination{
		Path: c.output, Stream: cmd.OutOrStdout(), NoFormulaEscape: c.noFormulaEscape, OnePass: true,
		Folder: c.splitDir, Extension: strings.TrimPrefix(c.splitFormat, "."), Shard: c.shard, Threads: c.threads,
		Allow: func(path string) error {
			if isSamePath(path, c.rejected) || isSamePath(path, c.summary) {
				return namedTwice(path)
			}
			return refuseInput(path, inputs)
		},
	}
	if c.annotate || !copies {
		to.Results = new(result.Result)
		c.newWorker().addAnswer(to.Results, "", &sieve.Verdict{})
		c.addError(to.Results, nil)
	}
	return to
}

// addRejection adds the fields that a rejected record gains.
func (c *crawl) addRejection(fields *result.Result, v *sieve.Verdict, broken error) {
	engine.AddLanguage(fields, c.sieve.Written(v.Guess))
	fields.String("reason", v.Reason.String())
	c.addError(fields, broken)
}

func (c *crawl) writeRecords(cmd *cobra.Command, corpus *records.Corpus, to records.Destination, outputs *outputSet) error {
	kept, err := corpus.NewWriter(cmd.Context(), to)
	if err != nil {
		return err
	}
	outputs.add(kept)
	var rejected *records.Writer
	if c.rejected != "" {
		aside := records.Destination{Path: c.rejected, Results: new(result.Result), NoFormulaEscape: c.noFormulaEscape, OnePass: true}
		c.addRejection(aside.Results, &sieve.Verdict{}, nil)
		if rejected, err = corpus.NewWriter(cmd.Context(), aside); err != nil {
			return err
		}
		outputs.add(rejected)
	}
	newWorker := func() func([]records.Row, *records.Part) error {
		w := c.newWorker()
		if w.kept, w.annotates = kept.NewEncoder(), to.Results != nil; rejected != nil {
			w.rejected = rejected.NewEncoder()
		}
		return w.sort
	}
	return corpus.Process(cmd.Context(), c.threads, newWorker, func(part *records.Part) error {
		if err := kept.Write(part); err != nil || rejected == nil {
			return err
		}
		return rejected.Write(part.Aside())
	})
}

func (c *crawl) writeSummary(outputs *outputSet) error {
	table, err := createTable(c.summary, sieve.SummaryColumns()...)
	if err != nil {
		return err
	}
	outputs.add(table)
	return c.sieve.WriteSummary(table.Write)
}
