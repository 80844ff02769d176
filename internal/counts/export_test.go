package counts

import (
	"context"
	"io"
)

// Spilling returns job with so little memory that every batch becomes a run.
func (job Job) Spilling() Job {
	job.runEntries = 1
	return job
}

// MergeInPairs is Merge with the most rounds.
func MergeInPairs(ctx context.Context, w io.Writer, parts []Part) error {
	_, err := merger{fanIn: 2}.merge(ctx, w, parts)
	return err
}
