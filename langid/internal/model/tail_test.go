package model

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAWordGainsWhatItsListingsSay(t *testing.T) {
	const members = 9
	random := rand.New(rand.NewPCG(1, 2))
	hashes := []uint64{0, 1, 2, 0x7FFF, 0x8000, 0xFFFF} // all in the first bucket
	for range 500 {
		var listings []Placed
		wants := make([][]int16, len(hashes))
		share := random.Float64()
		for word, hash := range hashes {
			wants[word] = make([]int16, members)
			for member := range members {
				if gain := GainStep * (1 + random.IntN(1<<gainBits)); random.Float64() < share {
					listings, wants[word][member] = append(listings, Placed{Listing: NewListing(hash, member, gain)}), int16(gain)
				}
			}
		}
		var tail Tail
		tail.SetWords(1, listings)
		for word, hash := range hashes {
			got, want := make([]int16, members), wants[word]
			if most := AddGains(got, tail.Bucket(hash), hash); !slices.Equal(got, want) || most != int(slices.Max(want)) {
				t.Fatalf("word %#x gains %v, at most %d; want %v", hash, got, most, want)
			}
			for member, gain := range want {
				if got := GainIn(tail.Bucket(hash), hash, member); got != int(gain) {
					t.Fatalf("word %#x gains member %d %d, want %d", hash, member, got, gain)
				}
			}
		}
	}
}
