package kernel

import (
	"encoding/binary"
	"math/rand/v2"
	"slices"
	"testing"
)

// Each test holds the selected kernel and its portable version to a plain formula.

func random[T uint8 | uint16 | uint64](r *rand.Rand, n int) []T {
	values := make([]T, n)
	for i := range values {
		values[i] = T(r.Uint64())
	}
	return values
}

func eachWidth(check func(r *rand.Rand, width int)) {
	r := rand.New(rand.NewPCG(1, 2))
	for width := Lanes; width <= MaxWidth; width += Lanes {
		for range 20 {
			check(r, width)
		}
	}
}

func same[T comparable](t *testing.T, want, selected, portable []T) {
	t.Helper()
	if !slices.Equal(selected, want) || !slices.Equal(portable, want) {
		t.Fatalf("selected %v\nportable %v\nwant     %v", selected, portable, want)
	}
}

func TestFind(t *testing.T) {
	eachWidth(func(r *rand.Rand, buckets int) {
		table := random[uint8](r, buckets*BucketSize)
		hashes := random[uint64](r, r.IntN(40))
		bucket := func(hash uint64) []byte { return table[Bucket(hash, buckets)*BucketSize:] }
		for _, hash := range hashes[:len(hashes)/2] {
			binary.LittleEndian.PutUint16(bucket(hash)[2*r.IntN(Slots):], uint16(hash))
		}
		want := make([]uint16, len(hashes))
		for i, hash := range hashes {
			for slot := range Slots {
				if value := bucket(hash)[2*(Slots+slot):]; binary.LittleEndian.Uint16(bucket(hash)[2*slot:]) == uint16(hash) {
					if want[i] != 0 {
						clear(value[:2]) // so that the bucket is sound
					}
					want[i] |= binary.LittleEndian.Uint16(value)
				}
			}
		}
		selected, portable := random[uint16](r, len(hashes)), random[uint16](r, len(hashes))
		Find(selected, table, hashes)
		findPortable(portable, table, hashes)
		same(t, want, selected, portable)
	})
}

func TestSumRows(t *testing.T) {
	eachWidth(func(r *rand.Rand, width int) {
		count := 1 + r.IntN(9)
		rows, limits := random[uint8](r, count*width+r.IntN(width)), random[uint8](r, 1200)
		ids, want := random[uint16](r, r.IntN([]int{30, 30, 1200}[r.IntN(3)])), random[uint16](r, width)
		start, inPlace, selected, portable := slices.Clone(want), slices.Clone(want), random[uint16](r, width), random[uint16](r, width)
		for i := range ids {
			ids[i] %= 12
			row := rows
			if int(ids[i]) < count {
				row = rows[int(ids[i])*width:]
			}
			for lane := range want {
				want[lane] += uint16(min(row[lane], limits[i]))
			}
		}
		SumRows(selected, start, rows, ids, limits)
		SumRows(inPlace, inPlace, rows, ids, limits)
		sumRowsPortable(portable, start, rows, ids, limits)
		same(t, want, inPlace, portable)
		same(t, want, selected, portable)
	})
}

func TestAddExcess(t *testing.T) {
	eachWidth(func(r *rand.Rand, width int) {
		costs, want, limit := random[uint16](r, width), random[uint16](r, width), uint16(r.Uint32())
		selected, portable := slices.Clone(want), slices.Clone(want)
		for i := range want {
			want[i] += min(costs[i]-slices.Min(costs), limit)
		}
		AddExcess(selected, costs, limit)
		addExcessPortable(portable, costs, leastPortable(costs), limit)
		same(t, want, selected, portable)
	})
}

func TestExtend(t *testing.T) {
	eachWidth(func(r *rand.Rand, width int) {
		// The first half of each vector is its paths, and the second their origins.
		want, priors, costs := random[uint16](r, 2*width), random[uint16](r, width), random[uint16](r, width)
		step := Step{Shift: uint16(r.Uint32()), Entry: uint16(r.Uint32()), Origin: uint16(r.Uint32())}
		priors[0] = want[0] + step.Shift - step.Entry // a tie, which goes on
		selected, portable := slices.Clone(want), slices.Clone(want)
		for i := range width {
			if priors[i]+step.Entry < want[i]+step.Shift {
				want[width+i] = step.Origin
			}
			want[i] = min(priors[i]+step.Entry, want[i]+step.Shift) + costs[i]
		}
		Extend(selected[:width], selected[width:], priors, costs, step)
		extendPortable(portable[:width], portable[width:], priors, costs, step)
		same(t, want, selected, portable)
	})
}

func TestAtMost(t *testing.T) {
	eachWidth(func(r *rand.Rand, width int) {
		values := random[uint16](r, width)
		limit := values[r.IntN(width)] - uint16(r.IntN(2))
		var want []uint8
		for i, value := range values {
			if value <= limit {
				want = append(want, uint8(i))
			}
		}
		var selected, portable [MaxWidth]uint8
		same(t, want, AtMost(&selected, values, limit), portable[:atMostPortable(&portable, values, limit)])
	})
}
