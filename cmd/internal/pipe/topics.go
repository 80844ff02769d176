package pipe

import (
	"bytes"
	"context"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/evalpage"
)

// findTopics has any report in a frame. Its data says whether one is wanted.
func findTopics(c *Call) (any, error) {
	var job engine.Topics
	if err := c.configure(&job); err != nil {
		return nil, err
	}
	var withReport bool
	texts, err := c.Read(&withReport)
	if err != nil {
		return nil, err
	}
	found, err := job.Run(context.Background(), c, listed(texts))
	if err != nil || !withReport {
		return found, err
	}
	var page bytes.Buffer
	err = evalpage.Topics{Result: found, Data: "the given texts", InPython: true}.Write(&page)
	c.frames = append(c.frames, pieces{page.Bytes()})
	return found, err
}
