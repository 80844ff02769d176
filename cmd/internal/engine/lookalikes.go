package engine

import (
	"context"
	"strings"

	"github.com/gramsift/gramsift/rank"
)

// mostHeld is the bytes of short rows that LookAlikes holds: about 20,000 names.
const mostHeld = 1 << 20

// LookAlikes counts the rows of a stream that are no copies, but look like earlier ones.
// Its memory is bounded, so for a long stream the count is only of those that it saw.
type LookAlikes struct {
	short     []rank.Row
	held      int
	long      int
	isPartial bool
}

// Add takes a row that was kept. It keeps none of its strings.
func (l *LookAlikes) Add(row rank.Row, verdict rank.Verdict) {
	if verdict.LooksAlike {
		l.long++
	}
	if verdict.IsLong || l.held > mostHeld {
		l.isPartial = true
		return
	}
	l.short = append(l.short, rank.Row{Fields: l.hold(row.Fields), Same: l.hold(row.Same)})
}

func (l *LookAlikes) hold(texts []string) (held []string) {
	const overhead = 32
	for _, text := range texts {
		held = append(held, strings.Clone(text))
		l.held += len(text) + overhead
	}
	return held
}

// Count returns how many rows look alike, and whether there may be more.
func (l *LookAlikes) Count(ctx context.Context, threads int) (count int, isPartial bool, _ error) {
	placements, err := rank.DedupeRows(ctx, l.short, rank.DedupeConfig{Threads: threads})
	groups := 0
	for _, p := range placements {
		groups = max(groups, p.Group+1)
	}
	return l.long + len(placements) - groups, l.isPartial, err
}
