package records

import (
	"context"
	"iter"
)

// Groups is Records in pieces of work, for a record that costs extraBytes more
// than its text. A piece ends where a pipe runs dry, so that whoever writes to it
// can wait for the answer to each record.
func (c *Corpus) Groups(ctx context.Context, extraBytes int) iter.Seq2[[]Record, error] {
	const groupBytes, overhead = 128 << 10, 64
	return func(yield func([]Record, error) bool) {
		var group []Record
		size := 0
		flush := func() bool {
			full := group
			group, size = make([]Record, 0, len(full)), 0
			return len(full) == 0 || yield(full, nil)
		}
		for record, err := range c.records(ctx, flush) {
			if err != nil {
				if flush() {
					yield(nil, err)
				}
				return
			}
			group = append(group, record)
			size += len(record.Text) + overhead + extraBytes
			if size >= groupBytes && !flush() {
				return
			}
		}
		flush()
	}
}
