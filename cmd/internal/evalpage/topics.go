package evalpage

import (
	_ "embed"
	"io"
	"math"
	"strings"

	"github.com/gramsift/gramsift/classify/topics"
	"github.com/gramsift/gramsift/cmd/internal/engine"
)

//go:embed topics.html
var topicsSource string

// Topics is the page for a set of topics.
type Topics struct {
	*topics.Result
	Data     string // what the texts are called
	InPython bool
}

type topicRow struct {
	topics.Topic
	Number  int
	Share   float64 // of the texts
	Bar     float64 // its length in percent
	Quotes  []engine.Quote
	Nearest *topicRow
}

// Name is its best phrases.
func (r topicRow) Name() string {
	const phrases = 3
	return strings.Join(firstOf(r.Phrases, phrases).Items, ", ")
}

// Write writes a page that needs no other file.
func (p Topics) Write(w io.Writer) error {
	const mostMapped, leastLikeness = 30, 0.2
	rows := make([]topicRow, len(p.Topics))
	for i, topic := range p.Topics {
		size, closest := float64(topic.Size), leastLikeness
		rows[i] = topicRow{Topic: topic, Number: i + 1, Share: size / float64(len(p.Of)), Bar: math.Ceil(100 * size / float64(p.Topics[0].Size))}
		for _, typical := range topic.Typical {
			rows[i].Quotes = append(rows[i].Quotes, engine.Quote{Text: typical.Text}.Cut())
		}
		for other, likeness := range topic.Likeness {
			if other != i && likeness > closest {
				rows[i].Nearest, closest = &rows[other], likeness
			}
		}
	}
	mapped := firstOf(rows, mostMapped)
	return render(w, "Topics of "+p.Data, topicsSource, nil, struct {
		Data           string
		InPython       bool
		Texts, Without int
		Rows           []topicRow
		Map            topicMap
		Unmapped       int
	}{p.Data, p.InPython, len(p.Of), engine.WithoutTopic(p.Result), rows, mapOf(mapped.Items), mapped.More})
}
