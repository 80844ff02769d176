package lex

import (
	"sort"
	"unsafe"
)

// rewriter copies a text with some parts replaced, and can trace places in the
// copy back to the source.
type rewriter struct {
	source string
	done   int // how much of source is dealt with
	out    []byte
	track  bool
	edits  []edit
}

type edit struct{ sourceStart, sourceEnd, outStart, outEnd int }

func (w *rewriter) reset(source string, track bool) {
	*w = rewriter{source: source, out: w.out[:0], track: track, edits: w.edits[:0]}
}

// replace puts with in place of source[start:end], which must not be dealt with yet.
func (w *rewriter) replace(start, end int, with string) {
	if start > w.done {
		w.out = append(w.out, w.source[w.done:start]...)
	}
	if w.track && with != w.source[start:end] {
		w.edits = append(w.edits, edit{start, end, len(w.out), len(w.out) + len(with)})
	}
	w.out = append(w.out, with...)
	w.done = end
}

func (w *rewriter) finish() []byte {
	w.out = append(w.out, w.source[w.done:]...)
	w.source = ""
	return w.out
}

// origin returns the part of the source that became out[start:end].
func (w *rewriter) origin(start, end int) (int, int) {
	if e, ok := w.lastEditBefore(start + 1); ok && start < e.outEnd {
		start = e.sourceStart
	} else if ok {
		start += e.sourceEnd - e.outEnd
	}
	if e, ok := w.lastEditBefore(end); ok {
		end = e.sourceEnd + max(0, end-e.outEnd)
	}
	return start, end
}

func (w *rewriter) lastEditBefore(place int) (edit, bool) {
	n := sort.Search(len(w.edits), func(i int) bool { return w.edits[i].outStart >= place })
	if n == 0 {
		return edit{}, false
	}
	return w.edits[n-1], true
}

// view is data as a string, for use only until data changes.
func view(data []byte) string { return unsafe.String(unsafe.SliceData(data), len(data)) }
