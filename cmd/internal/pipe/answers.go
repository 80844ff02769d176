package pipe

import (
	"context"
	"fmt"

	"github.com/gramsift/gramsift/cmd/internal/engine"
	"github.com/gramsift/gramsift/cmd/internal/result"
	"github.com/gramsift/gramsift/internal/parallel"
)

func newRequest(name string) (engine.Request, error) {
	switch name {
	case "detect":
		return new(engine.Detect), nil
	case "predict":
		return &engine.Predict{NullLabel: true}, nil
	case "keywords":
		return new(engine.Keywords), nil
	case "search":
		return &engine.Search{WholeDocuments: true}, nil
	}
	return nil, fmt.Errorf("there is no request %q", name)
}

func (c *Call) prepare() (engine.Job, error) {
	request, err := newRequest(c.Request)
	if err != nil {
		return nil, err
	}
	if err := c.configure(request, threadsOption{&c.threads}); err != nil {
		return nil, err
	}
	return c.Model.Prepare(request)
}

// answerOne replies with the fields of the only text.
func (c *Call) answerOne(work engine.Worker) error {
	texts, err := c.AllTexts()
	if err != nil {
		return err
	}
	if len(texts) != 1 {
		return fmt.Errorf("a call for one text has %d", len(texts))
	}
	c.fields.Reset()
	work(texts)(0, &c.fields)
	c.reply = append(c.fields.AppendJSON(append(c.reply[:0], `{"value":`...)), '}')
	return c.writeReply([]pieces{{c.reply}})
}

// column is one field of a batch's answers, as JSON values with a comma before each.
type column struct {
	name   string
	values []byte
}

// answerEach gives the names of the fields, and a frame for each with a JSON list.
// Python parses that many times faster than an object for each text.
func answerEach(c *Call) (any, error) {
	job, err := c.prepare()
	if err != nil {
		return nil, err
	}
	names := []string{}
	newWorker := func() func([]string) ([]column, error) { return (&columnMaker{work: job()}).answer }
	err = parallel.Map(context.Background(), c.threads, c.batches, newWorker, func(columns []column) error {
		for i, column := range columns {
			if i == len(names) {
				names, c.frames = append(names, column.name), append(c.frames, nil)
				column.values[0] = '['
			}
			c.frames[i] = append(c.frames[i], column.values)
		}
		return nil
	})
	for i := range c.frames {
		c.frames[i] = append(c.frames[i], []byte{']'})
	}
	return names, err
}

type columnMaker struct {
	work   engine.Worker
	result result.Result
	fields []result.Field
}

func (m *columnMaker) answer(texts []string) (columns []column, _ error) {
	const usualBytes = 12
	answer := m.work(texts)
	for i := range texts {
		m.result.Reset()
		answer(i, &m.result)
		m.fields = m.result.Fields(m.fields[:0])
		for j, field := range m.fields {
			if i == 0 {
				columns = append(columns, column{field.Name(), make([]byte, 0, usualBytes*len(texts))})
			}
			columns[j].values = field.AppendJSON(append(columns[j].values, ','))
		}
	}
	return columns, nil
}
