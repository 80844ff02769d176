package similar

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/gramsift/gramsift/internal/parallel"
	"github.com/gramsift/gramsift/tfidf"
)

// Link is two texts, the earlier first, their cosine, and the cosine that they need.
type Link struct {
	A, B       int32
	Score, Bar float64
}

func (l Link) key() uint64 { return uint64(l.A)<<32 | uint64(l.B) }

// margin keeps rounding from pruning a pair that scores just enough.
const margin = 1e-5

// Links returns the pairs of vectors whose cosine is at least least, the closest first.
// A vector gets all its links, unless it has more than enough at one column: a crowd
// of copies would have the square of their number, and a few each connect them.
//
// This is prefix filtering. Call a vector's columns from one on its tail there. Two
// vectors have all that they share in their tails at their first common column, so
// their cosine is at most the product of those tails' lengths. Rare columns come
// first, so tails are too short before any common column is reached.
func Links(ctx context.Context, vectors []tfidf.Vector, columns int, least float64, enough, threads int) ([]Link, error) {
	lists := listTails(vectors, columns, least-margin)
	joiners := make([]joiner, parallel.Workers(threads))
	err := parallel.For(ctx, len(joiners), len(lists), func(worker, i int) error {
		j := &joiners[worker]
		j.vectors, j.least, j.enough = vectors, least, enough
		return j.join(ctx, lists[len(lists)-1-i]) // the longest first, to share the work evenly
	})
	var links []Link
	for _, j := range joiners {
		links = append(links, j.links...)
	}
	sortLinks(links)
	return links, err
}

// sortLinks puts first those that clear their bars by most.
func sortLinks(links []Link) {
	slices.SortFunc(links, func(x, y Link) int {
		return cmp.Or(cmp.Compare(y.Score-y.Bar, x.Score-x.Bar), cmp.Compare(x.key(), y.key()))
	})
}

// tail is the columns of a vector from one on.
type tail struct {
	// sketch has a bit for each of the columns. A bit that is clear proves a column absent.
	sketch  sketch
	squares float32
	vector  int32
	from    int32
	before  int32 // the vector's column before the tail, or a negative number of its own
}

const sketchBits = 128

type sketch [sketchBits / 64]uint64

func bitOf(column int32) uint32 { return uint32(column) * 0x9E3779B1 >> 25 }

// listTails returns, for each column that has several, the tails that start there and are long enough.
func listTails(vectors []tfidf.Vector, columns int, least float64) [][]tail {
	sizes := make([]int32, columns)
	eachTail(vectors, least, func(column int32, _ tail) { sizes[column]++ })
	var lists [][]tail
	listOf := sizes
	for column, size := range sizes {
		listOf[column] = -1
		if size > 1 {
			listOf[column], lists = int32(len(lists)), append(lists, make([]tail, 0, size))
		}
	}
	eachTail(vectors, least, func(column int32, t tail) {
		if list := listOf[column]; list >= 0 {
			lists[list] = append(lists[list], t)
		}
	})
	return lists
}

func eachTail(vectors []tfidf.Vector, least float64, visit func(column int32, t tail)) {
	for number, vector := range vectors {
		var seen sketch
		squares := 0.0
		for i, column := range slices.Backward(vector.Columns) {
			bit := bitOf(column)
			seen[bit>>6] |= 1 << (bit & 63)
			squares += vector.Values[i] * vector.Values[i]
			if math.Sqrt(squares) >= least {
				before := ^int32(number)
				if i > 0 {
					before = vector.Columns[i-1]
				}
				visit(column, tail{seen, float32(squares), int32(number), int32(i), before})
			}
		}
	}
}

// joiner finds links on one goroutine.
type joiner struct {
	vectors []tfidf.Vector
	least   float64
	enough  int
	links   []Link

	// For each tail of the list:
	outlines []outline
	runs     []int // how many from it on have the same column before them

	// left is the most of one tail's squares that another has, if it lacks so many bits.
	left [sketchBits + 1]float32
}

// outline has the length of a tail's part under each bit of its sketch, in steps, rounded up.
type outline [sketchBits]uint8

const steps = 255

// join finds the links whose first common column is that of list.
func (j *joiner) join(ctx context.Context, list []tail) error {
	slices.SortFunc(list, func(a, b tail) int { return cmp.Compare(b.squares, a.squares) })
	needed := float32(j.least*j.least - margin)
	end := len(list)
	j.outlines = slices.Grow(j.outlines[:0], end)[:end]
	j.runs = slices.Grow(j.runs[:0], end)[:end]
	for i := range slices.Backward(list) {
		j.draw(&j.outlines[i], &list[i])
		j.runs[i] = 1
		if i+1 < end && list[i+1].before == list[i].before {
			j.runs[i] += j.runs[i+1]
		}
	}
	for i := range list {
		a := &list[i]
		for end > i+1 && a.squares*list[end-1].squares < needed {
			end--
		}
		if end <= i+1 {
			break
		}
		j.compareAll(list[:end], i, needed)
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// isFull is true of a tail so long that its sketch tells nothing.
func (j *joiner) isFull(t *tail) bool {
	return len(j.vectors[t.vector].Columns[t.from:]) > 2*sketchBits
}

func (j *joiner) draw(o *outline, t *tail) {
	if j.isFull(t) {
		for bit := range o {
			o[bit] = steps
		}
		return
	}
	clear(o[:])
	vector := j.vectors[t.vector]
	for i, column := range vector.Columns[t.from:] {
		length, before := vector.Values[int(t.from)+i]*steps, &o[bitOf(column)]
		if *before > 0 {
			length = math.Sqrt(length*length + float64(*before)*float64(*before))
		}
		*before = uint8(min(int(length)+1, steps))
	}
}

// compareAll compares a tail with the later ones whose sketches and outlines allow
// the needed squared cosine.
func (j *joiner) compareAll(tails []tail, first int, needed float32) {
	a, outline := &tails[first], &j.outlines[first]
	isFull := j.isFull(a)
	if !isFull {
		j.study(a, outline)
	}
	least, mostLinks := int((j.least-margin)*steps*steps), len(j.links)+j.enough
	for i := first + 1; i < len(tails) && len(j.links) < mostLinks; i++ {
		if !isFull {
			i += countUnlike(tails[i:], a.sketch, &j.left, needed)
			if i == len(tails) {
				return
			}
		}
		if b := &tails[i]; b.before == a.before {
			i += j.runs[i] - 1 // They met in an earlier list.
		} else if isFull || mostShared(a.sketch, b.sketch, outline, &j.outlines[i]) >= least {
			j.compare(a, b)
		}
	}
}

// study supposes that the bits which another tail lacks are the lightest of a.
func (j *joiner) study(a *tail, o *outline) {
	var buffer [sketchBits]uint8
	lightest := buffer[:0]
	for half, set := range a.sketch {
		for ; set != 0; set &= set - 1 {
			lightest = append(lightest, o[half<<6|bits.TrailingZeros64(set)])
		}
	}
	slices.Sort(lightest)
	j.left[0] = a.squares
	for lacking, length := range lightest {
		j.left[lacking+1] = j.left[lacking] - float32(length-1)*float32(length-1)/(steps*steps)
	}
}

// countUnlike counts the first tails that lack too many bits of a sketch. It is most of the work.
func countUnlike(others []tail, of sketch, left *[129]float32, needed float32) int {
	for i := range others {
		b := &others[i]
		lacking := bits.OnesCount64(of[0]&^b.sketch[0]) + bits.OnesCount64(of[1]&^b.sketch[1])
		if left[lacking]*b.squares >= needed {
			return i
		}
	}
	return len(others)
}

// mostShared bounds the dot product of two tails, in squared steps.
func mostShared(a, b sketch, x, y *outline) (sum int) {
	for half := range a {
		for set := a[half] & b[half]; set != 0; set &= set - 1 {
			bit := (half<<6 | bits.TrailingZeros64(set)) % sketchBits
			sum += int(x[bit]) * int(y[bit])
		}
	}
	return sum
}

// compare links two vectors if they are close enough, unless an earlier column's list does.
func (j *joiner) compare(a, b *tail) {
	x, y := j.vectors[a.vector], j.vectors[b.vector]
	if shareAny(x.Columns[:a.from], y.Columns[:b.from]) {
		return
	}
	x = tfidf.Vector{Columns: x.Columns[a.from:], Values: x.Values[a.from:]}
	y = tfidf.Vector{Columns: y.Columns[b.from:], Values: y.Values[b.from:]}
	if score := Rounded(x.Dot(y)); score >= j.least {
		j.links = append(j.links, Link{min(a.vector, b.vector), max(a.vector, b.vector), score, j.least})
	}
}

// shareAny starts from the commonest columns, where a shared one is likeliest.
func shareAny(a, b []int32) bool {
	for i, k := len(a)-1, len(b)-1; i >= 0 && k >= 0; {
		if a[i] == b[k] {
			return true
		}
		i, k = i-oneIf(a[i] > b[k]), k-oneIf(a[i] < b[k])
	}
	return false
}

// Rounded drops the noise of a cosine's last digits, so that equal vectors score exactly 1.
func Rounded(cosine float64) float64 { return math.Round(cosine*1e9) / 1e9 }
