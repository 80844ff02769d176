package cli

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/heap"
	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/rank"
)

// The values of --signatures.
const printSignatures, readSignatures = "print", "read"

func (c *dedupeCommand) dropGroups(inv *invocation, corpus *records.Corpus, rows []rank.Row, placements []rank.Placement) error {
	verdicts, err := c.job.Verdicts(rows, placements)
	if err != nil {
		return err
	}
	closing, err := c.drop(inv, corpus, func(row *records.Row) (next rank.Verdict, _ error) {
		if len(verdicts) == 0 {
			return next, fmt.Errorf("%s: the input grew while it was read; run the command again", row.Place(0))
		}
		next, verdicts = verdicts[0], verdicts[1:]
		return next, nil
	})
	if err == nil {
		inv.printf("%s, keeping the first of each group", closing)
	}
	return err
}

func (c *dedupeCommand) dropCopies(inv *invocation, corpus *records.Corpus) error {
	finder, err := rank.NewCopyFinder(c.job.CopyConfig)
	if err != nil {
		return err
	}
	if c.signatures == printSignatures {
		return signRecords(inv, corpus, finder)
	}
	defer heap.KeepTight()()
	var compared rank.Row
	var alike engine.LookAlikes
	closing, err := c.drop(inv, corpus, func(row *records.Row) (rank.Verdict, error) {
		if c.signatures == readSignatures {
			return addSigned(finder, row)
		}
		refill(&compared, row)
		verdict := finder.Add(compared)
		if !verdict.IsCopy {
			alike.Add(compared, verdict)
		}
		return verdict, nil
	})
	if err != nil || c.signatures != "" {
		return err
	}
	count, isPartial, err := alike.Count(inv.ctx, c.job.Threads)
	if err != nil {
		return err
	}
	inv.printf("%s as copies; %s", closing, describeLookAlikes(count, isPartial))
	return nil
}

func describeLookAlikes(count int, isPartial bool) string {
	phrase := strconv.Itoa(count) + " more look alike"
	switch {
	case count == 0 && isPartial:
		return "no more were seen to look alike"
	case count == 0:
		return "no more look alike"
	case count == 1:
		phrase = "1 more looks alike"
	}
	if isPartial {
		phrase = "at least " + phrase
	}
	return phrase + ": see their groups without --keep-one, or drop them with --min-score or --min-overlap"
}

func refill(compared *rank.Row, row *records.Row) {
	compared.Fields, compared.Same = records.AppendFields(compared.Fields[:0], row), records.AppendSame(compared.Same[:0], row)
}

// drop writes the records that judge keeps, and the others to --rejected. It gives judge
// the sound ones in order, and returns the start of the closing line.
func (c *dedupeCommand) drop(inv *invocation, corpus *records.Corpus, judge func(*records.Row) (rank.Verdict, error)) (string, error) {
	var sample, fields result.Result
	addOriginal(&sample, "", 0)
	out, err := c.out.newSorter(inv, corpus, c.out.destination(nil), c.rejected, &sample)
	if err != nil {
		return "", err
	}
	var number, dropped int
	var originals []string // by name, if there are rejects to name them in
	encoder := out.newEncoder()
	place := func(row *records.Row, part *records.Part) error {
		number++
		fields.Reset()
		if errors.Is(row.Err, records.ErrUndecodable) {
			fields.Null("duplicate_of")
			fields.Null("score")
			return encoder.reject(part, row, &fields)
		}
		if row.Err != nil { // Nothing shows it to be a copy.
			return encoder.keep(part, row, nil, "")
		}
		verdict, err := judge(row)
		switch {
		case err != nil:
			return err
		case !verdict.IsCopy:
			if c.rejected != "" {
				originals = append(originals, records.Record{ID: strings.Clone(row.TextOf(row.ID)), Number: number}.Name())
			}
			return encoder.keep(part, row, nil, "")
		case c.rejected != "":
			addOriginal(&fields, originals[verdict.Original], verdict.Score)
		}
		dropped++
		return encoder.reject(part, row, &fields)
	}
	if err := corpus.Process(inv.ctx, 1, inOrder(place), out.write); err != nil {
		return "", err
	}
	return fmt.Sprintf("dropped %d of %s", dropped, engine.Plural(number, "record")), inv.outputs.commit()
}

func addOriginal(fields *result.Result, name string, score float64) {
	fields.String("duplicate_of", name)
	fields.Probability("score", score)
}

// inOrder makes the worker of a pass on one thread.
func inOrder(use func(*records.Row, *records.Part) error) func() func([]records.Row, *records.Part) error {
	return func() func([]records.Row, *records.Part) error { return eachRow(use) }
}

// signRecords prints a line of JSON for each record, with its signature and keys.
func signRecords(inv *invocation, corpus *records.Corpus, finder *rank.CopyFinder) error {
	var compared rank.Row
	var fields result.Result
	sign := func(row *records.Row, part *records.Part) error {
		compared.Fields = compared.Fields[:0]
		if row.Err == nil {
			refill(&compared, row)
		}
		signature, keys := finder.Sign(compared)
		fields.String("signature", base64.StdEncoding.EncodeToString(signature))
		fields.List("keys")
		for _, key := range keys {
			fields.Number("", strconv.FormatInt(int64(key), 10))
		}
		fields.End()
		part.Data = appendResultLine(part.Data, &fields, "jsonl")
		return nil
	}
	return corpus.Process(inv.ctx, 1, inOrder(sign), func(part *records.Part) error { return inv.print(part.Data) })
}

func addSigned(finder *rank.CopyFinder, row *records.Row) (verdict rank.Verdict, _ error) {
	signature, err := base64.StdEncoding.DecodeString(row.Text)
	if err == nil {
		verdict, err = finder.AddSigned(signature)
	}
	if err != nil {
		return verdict, fmt.Errorf("%s: the text is no signature; give those of --signatures print", row.Place(0))
	}
	return verdict, nil
}
