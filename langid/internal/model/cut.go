package model

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/gramsift/gramsift/langid/internal/kernel"
)

// Cut returns a model that answers only the languages that keep is true for,
// with new priors. Their nearest relatives stay as rivals. A word costs each script's Other
// column what it cost the cheapest of the rest, plus otherCost, so that text in
// those languages is still recognised as such.
func (m *Model) Cut(keep []bool, priors []uint8, otherCost uint8) *Model {
	stays, hosts := slices.Clone(keep), m.hostsOf(keep)
	for i := range m.Scripts {
		m.Scripts[i].markRivals(keep, stays)
	}
	for _, host := range hosts {
		stays[host] = true
	}
	cut := &Model{Calibration: m.Calibration, Order: m.Order, MaxCost: m.MaxCost}
	renumbered := make([]int, len(keep))
	for i, language := range m.Languages {
		language.Rival, language.Prior = !keep[i], priors[i]
		if stays[i] {
			renumbered[i], cut.Languages = len(cut.Languages), append(cut.Languages, language)
		}
	}
	scriptPlaces := make([]int, len(m.Scripts))
	for i := range m.Scripts {
		c := cutter{from: &m.Scripts[i], to: Script{Name: m.Scripts[i].Name}}
		for column, language := range c.from.Languages {
			if stays[language] {
				c.columns, c.to.Languages = append(c.columns, column), append(c.to.Languages, renumbered[language])
				if c.from.HasBackground() {
					c.to.UsualGains = append(c.to.UsualGains, c.from.UsualGains[column])
				}
			} else {
				c.dropped = append(c.dropped, column)
			}
			if keep[language] {
				c.kept = append(c.kept, column)
			}
		}
		if _, isHost := hosts[i]; c.kept == nil && !isHost {
			continue
		}
		for column := c.from.Other(); column < c.from.Columns(); column++ {
			c.columns = append(c.columns, column)
		}
		if c.from.HasTables() {
			c.cutWords(otherCost)
			c.cutGrams()
		}
		scriptPlaces[i], cut.Scripts = len(cut.Scripts), append(cut.Scripts, c.to)
	}
	for i := range m.Tails {
		if tail := m.Tails[i].cut(keep, renumbered, scriptPlaces); tail.Len() > 0 {
			cut.Tails = append(cut.Tails, tail)
		}
	}
	return cut
}

// hostsOf returns, for each script in which a tail has a kept language, the
// commonest language with a column there. It stays, as a script needs one.
func (m *Model) hostsOf(keep []bool) map[int]int {
	hosts := map[int]int{}
	for _, t := range m.Tails {
		for i := range t.Len() {
			if member := t.Member(i); keep[member.Language] {
				hosts[member.Script] = slices.MinFunc(m.Scripts[member.Script].Languages, func(a, b int) int {
					return cmp.Compare(m.Languages[a].Prior, m.Languages[b].Prior)
				})
			}
		}
	}
	return hosts
}

// cut returns the tail of the kept languages, given the new places of languages and scripts.
func (t *Tail) cut(keep []bool, languages, scripts []int) (cut Tail) {
	places := map[int]int{}
	for i := range t.Len() {
		if member := t.Member(i); keep[member.Language] {
			places[i], member.Language, member.Script = cut.Len(), languages[member.Language], scripts[member.Script]
			cut.AddMember(member, t.profile(i))
		}
	}
	var listings []Placed
	for bucket := range t.Buckets() {
		for data := range slices.Chunk(t.bucket(bucket), listingSize) {
			l := Listing(binary.LittleEndian.Uint32(data))
			if place, ok := places[l.Member()]; ok {
				listings = append(listings, Placed{uint32(bucket), NewListing(uint64(l>>16), place, l.Gain())})
			}
		}
	}
	// As in merged, neighbouring buckets can become one.
	by := 1
	for t.Buckets()%(2*by) == 0 && t.Buckets()/(2*by) >= TailBuckets(len(listings)) {
		by *= 2
	}
	for i := range listings {
		listings[i].Bucket /= uint32(by)
	}
	cut.SetWords(t.Buckets()/by, listings)
	return cut
}

// markRivals sets stays for the languages in which a kept one's words cost least.
func (s *Script) markRivals(keep, stays []bool) {
	const rivals, ownCost = 3, PerNat
	for own, language := range s.Languages {
		if !keep[language] {
			continue
		}
		// Each is a total cost above a column.
		keys := make([]int64, len(s.Languages))
		for row := range slices.Chunk(s.WordRows, s.Width()) {
			for column := 0; row[own] <= ownCost && column < len(keys); column++ {
				keys[column] += int64(row[column]) << 8
			}
		}
		for column := range keys {
			keys[column] |= int64(column)
		}
		slices.Sort(keys)
		for _, key := range keys[:min(1+rivals, len(keys))] {
			stays[s.Languages[uint8(key)]] = true
		}
	}
}

type cutter struct {
	from    *Script
	to      Script
	columns []int // of from, for each of to
	kept    []int // those of from that are not rivals
	dropped []int
}

// narrow returns a row of the cut script. Other gets the cost of the cheapest
// dropped language plus surcharge, if that is less than its own.
func (c *cutter) narrow(row []byte, surcharge uint8) []byte {
	narrow := slices.Repeat([]byte{math.MaxUint8}, c.to.Width())
	for to, from := range c.columns {
		narrow[to] = row[from]
	}
	other := &narrow[c.to.Other()]
	for _, column := range c.dropped {
		*other = uint8(min(int(*other), int(row[column])+int(surcharge)))
	}
	return narrow
}

// merged returns how many neighbouring buckets can become one, and leave room
// for count entries. The hash that chose a bucket is not stored, but its top
// bits are the bucket's number.
func merged(buckets, count int) int {
	const slotsPerEntry = 1.5
	by := 1
	for buckets%(2*by*groupBuckets) == 0 && float64(buckets/(2*by)*kernel.Slots) >= slotsPerEntry*float64(count) {
		by *= 2
	}
	return by
}

// cutWords narrows the rows, and moves the words to a table that is just large
// enough for those that are wanted.
func (c *cutter) cutWords(otherCost uint8) {
	fates := c.narrowWordRows(otherCost)
	buckets := Buckets(c.from.Words)
	by := merged(buckets, c.countWanted(fates))
	c.to.Words = make([]byte, buckets/by*kernel.BucketSize)
	entries := make([]Slot, by*kernel.Slots)
	for bucket := range buckets / by {
		for i := range entries {
			entries[i] = SlotAt(c.from.Words, bucket*by+i/kernel.Slots, i%kernel.Slots)
		}
		c.fillBucket(bucket, entries, fates)
	}
}

// rowFate is what becomes of a row of words.
type rowFate struct {
	number uint16 // in the cut script, or 0
	wanted bool   // its words are worth their room
}

// narrowWordRows sets the cut script's rows, without repeats, and returns the fate
// of every value that a slot can have.
func (c *cutter) narrowWordRows(otherCost uint8) []rowFate {
	// A word is the kept languages' own if it costs one of them no more than
	// ownCost. Others stay only if they are common enough to give a text away.
	const ownCost, commonRows = 3 * PerNat, 5
	rowCount := len(c.from.WordRows) / c.from.Width()
	fates, numbers := make([]rowFate, math.MaxUint16+1), map[string]uint16{}
	c.to.WordRows = make([]byte, c.to.Width())
	for i := 1; i < min(rowCount, len(fates)); i++ {
		row := c.from.WordRows[i*c.from.Width():]
		narrow := c.narrow(row, otherCost)
		if numbers[string(narrow)] == 0 {
			numbers[string(narrow)] = uint16(len(numbers) + 1)
			c.to.WordRows = append(c.to.WordRows, narrow...)
		}
		if i <= int(c.from.LastGrammarRow) {
			c.to.LastGrammarRow = uint16(len(numbers))
		}
		if i <= int(c.from.LastCommonRow) {
			c.to.LastCommonRow = uint16(len(numbers))
		}
		isOwn := slices.ContainsFunc(c.kept, func(column int) bool { return row[column] <= ownCost })
		isCommon := i < rowCount/commonRows
		fates[i] = rowFate{number: numbers[string(narrow)], wanted: isOwn || isCommon}
	}
	return fates
}

func (c *cutter) countWanted(fates []rowFate) (count int) {
	for slot := range Buckets(c.from.Words) * kernel.Slots {
		if fates[SlotAt(c.from.Words, slot/kernel.Slots, slot%kernel.Slots).Value].wanted {
			count++
		}
	}
	return count
}

// fillBucket inserts as many entries as fit: the wanted first, then the commonest.
func (c *cutter) fillBucket(bucket int, entries []Slot, fates []rowFate) {
	rank := func(s Slot) int {
		if fates[s.Value].wanted {
			return int(s.Value)
		}
		return int(s.Value) + len(fates)
	}
	slices.SortStableFunc(entries, func(a, b Slot) int { return cmp.Compare(rank(a), rank(b)) })
	for _, entry := range entries {
		if number := fates[entry.Value].number; number != 0 {
			Insert(c.to.Words, bucket, Slot{entry.Fingerprint, number})
		}
	}
}

func (c *cutter) cutGrams() {
	// Other may pick a different language for each letter, which has to cost it.
	const letterSurcharge = PerNat
	from := &c.from.Grams
	for row := range slices.Chunk(from.Rows, c.from.Width()) {
		c.to.Grams.Rows = append(c.to.Grams.Rows, c.narrow(row, letterSurcharge)...)
	}
	clear(c.to.Grams.Rows[:c.to.Width()])

	var rows, lists []Gram
	buckets := Buckets(from.Table)
	for i := range kernel.Slots { // in order of worth
		for bucket := range buckets {
			slot := SlotAt(from.Table, bucket, i)
			gram := Gram{Bucket: bucket, Fingerprint: slot.Fingerprint}
			if slot.Value < listFlag {
				gram.Row = slot.Value
				if gram.Row != 0 {
					rows = append(rows, gram)
				}
				continue
			}
			for weight := range slices.Chunk(from.list(bucket, slot.Value), 2) {
				if column := slices.Index(c.columns, int(weight[0])); column >= 0 {
					gram.List = append(gram.List, byte(column), weight[1])
				}
			}
			if gram.List != nil {
				lists = append(lists, gram)
			}
		}
	}
	grams := slices.Concat(rows, lists)
	by := merged(buckets, len(grams))
	for i := range grams {
		grams[i].Bucket /= by
	}
	c.to.Grams.Pack(buckets/by, slices.Values(grams))
}
