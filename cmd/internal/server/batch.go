package server

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/dustin/go-humanize"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/langid"
)

// answerBatch gives each text the result that the matching command prints in JSON Lines.
func answerBatch(x *exchange, m *model, req engine.Request) error {
	if x.r.URL.RawQuery != "" {
		return badRequestf("options go in the JSON body, not in the query string")
	}
	if err := x.readBody(); err != nil {
		return err
	}
	if err := x.admit(); err != nil {
		return err
	}
	// A search can take long however short its query is.
	if x.bodySize > smallBody || m.Index != nil {
		if err := x.takeCore(); err != nil {
			return err
		}
	}
	if err := x.decode(req); err != nil {
		return err
	}
	if err := x.checkCost(m, req); err != nil {
		return err
	}
	job, err := m.Prepare(req)
	if err != nil {
		return refusalOf(err)
	}
	_, isNumbered := req.(*engine.Vectorize)
	if err := x.sendResults(job(), isNumbered); err != nil {
		return err
	}
	m.traffic.count(m.Model, x.texts, x.start.Unix())
	return x.flush()
}

// sendResults sends the answer in parts, so that a long one takes little memory
// and lets other requests have a turn. The last part stays in x.out.
func (x *exchange) sendResults(work engine.Worker, isNumbered bool) error {
	const partSize, textsAtOnce = 64 << 10, 32
	x.out = append(x.out, `{"results":[`...)
	done := 0
	for texts := range slices.Chunk(x.texts, textsAtOnce) {
		answer := work(texts)
		for i := range texts {
			if len(x.out) >= partSize {
				if err := x.flush(); err != nil {
					return err
				}
				if err := x.takeCore(); err != nil {
					return err
				}
			}
			done++
			if done > 1 {
				x.out = append(x.out, ',')
			}
			x.result.Reset()
			if isNumbered {
				x.result.String("id", strconv.Itoa(done))
			}
			answer(i, &x.result)
			x.out = x.result.AppendJSON(x.out)
		}
	}
	x.out = append(x.out, "]}\n"...)
	return nil
}

// checkCost refuses options that would cost far more than the size of the body suggests.
func (x *exchange) checkCost(m *model, req engine.Request) error {
	switch req := req.(type) {
	case *engine.Detect:
		return checkTags(slices.Concat(req.Languages, req.Hints), m.Detector)
	case *engine.Search:
		return checkSearch(req)
	case *engine.Predict:
		limit := x.capacity.explainedText()
		if i := slices.IndexFunc(x.texts, func(text string) bool { return int64(len(text)) > limit }); req.Explains() && i >= 0 {
			return problemf(http.StatusRequestEntityTooLarge,
				"texts[%d] is over the limit of %s bytes for explain, which grows with --max-body; shorten it, or leave explain out", i, humanize.Comma(limit))
		}
	}
	return nil
}

// checkSearch bounds one text's result, which is held whole, and the work that is repeated for each text.
func checkSearch(req *engine.Search) error {
	const mostHits, mostValues, lastOffset = 1000, 1000, 10_000
	values := 0
	for _, listed := range req.Where {
		values += len(listed)
	}
	switch {
	case req.Top > mostHits:
		return badRequestf("top may be up to %d in a search", mostHits)
	case req.Offset > lastOffset:
		return badRequestf("offset may be up to %d in a search", lastOffset)
	case values > mostValues:
		return badRequestf("where may list %d values in all", mostValues)
	}
	return nil
}

// checkTags leaves room to name each of a detector's languages, and to give each a hint.
func checkTags(tags []string, detector *langid.Detector) error {
	most := 3000
	if len(tags) > most {
		most = max(most, 2*len(detector.Languages()))
	}
	if len(tags) > most {
		return badRequestf("languages and hints may have %d tags in all", most)
	}
	if slices.ContainsFunc(tags, func(tag string) bool { return len(tag) > longestName }) {
		return badRequestf("the tags in languages and hints may have up to %d bytes each", longestName)
	}
	return nil
}
