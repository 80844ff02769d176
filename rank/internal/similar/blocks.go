package similar

import "slices"

// Separate gives each block of texts columns of its own, so that texts of two blocks
// have nothing in common. Blocks are numbered from -1. The columns keep their order.
func (t *Texts) Separate(blockOf []int32) {
	type renaming struct{ from, to int32 }
	latest := slices.Repeat([]renaming{{from: -1}}, len(blockOf)+1) // by block
	done, count := make([]int32, len(t.Vectors)), int32(0)
	for column, list := range invert(t.Vectors, t.Columns) {
		for _, e := range list {
			r := &latest[blockOf[e.vector]+1]
			if r.from != int32(column) {
				*r = renaming{int32(column), count}
				count++
			}
			t.Vectors[e.vector].Columns[done[e.vector]] = r.to
			done[e.vector]++
		}
	}
	t.Columns = int(count)
}
