package subword

import (
	"encoding/binary"
	"sort"
	"unicode/utf8"

	"github.com/gramsift/gramsift/classify/internal/digest"
	"github.com/gramsift/gramsift/internal/lex"
	"github.com/gramsift/gramsift/internal/modelfile"
	"github.com/gramsift/gramsift/internal/vocab"
)

// Write adds v's sections, which docs/model-format.md describes, to a model.
func (v *Vocabulary) Write(file *modelfile.Writer) {
	v.analyzer.WriteStamp(file)
	file.JSON("subword", v.settings)
	file.Section("words", v.words.Encode())
	pairs := v.pairs.pairs
	spelt := sort.Search(len(pairs), func(i int) bool { return pairs[i].isDigest() })
	file.Section("pairs", encodePairs(pairs[:spelt], v.words.Len()))
	if v.settings.Edition > 0 {
		file.Section("hidden_pairs", encodeDigests(pairs[spelt:]))
	}
	file.Section("grams", v.grams.Encode())
	file.Section("masses", v.masses)
	if v.settings.Edition > 0 {
		file.Section("rarities", v.rarities)
	}
}

// Read reads what Write wrote.
func Read(file *modelfile.File, analyzer *lex.Analyzer) (*Vocabulary, error) {
	var s settings
	if err := file.StrictJSON("subword", &s); err != nil {
		return nil, err
	}
	words, err := vocab.ReadKeys(file, "words", func(key []byte) bool { return digest.IsKey(key) || utf8.Valid(key) })
	if err != nil {
		return nil, err
	}
	if words.Len() == 0 || len(words.Key(edge)) > 0 || !s.valid() {
		return nil, modelfile.Damaged("bad settings of the features")
	}
	pairs, err := readPairs(file, words.Len())
	if err != nil {
		return nil, err
	}
	pairs, err = appendHiddenPairs(pairs, file, s)
	if err != nil {
		return nil, err
	}
	grams, err := vocab.ReadKeys(file, "grams", utf8.Valid)
	if err != nil {
		return nil, err
	}
	masses, err := file.Section("masses")
	if err != nil {
		return nil, err
	}
	if len(masses) != words.Len()+len(pairs)+grams.Len() {
		return nil, modelfile.Damaged("the terms and their masses differ in number")
	}
	rarities, err := readRarities(file, s, words.Len())
	if err != nil {
		return nil, err
	}
	return newVocabulary(analyzer, s, words, pairs, grams, masses, rarities), nil
}

func readRarities(file *modelfile.File, s settings, words int) ([]byte, error) {
	if s.Edition == 0 {
		return make([]byte, words), nil
	}
	rarities, err := file.Section("rarities")
	if err == nil && len(rarities) != words {
		return nil, modelfile.Damaged("the words and their rarities differ in number")
	}
	return rarities, err
}

func (s settings) valid() bool {
	within := func(x, limit float64) bool { return x >= 0 && x <= limit }
	return s.Distance >= 1 && s.Distance <= maxDistance && within(s.RareIDF, 100) && within(s.Pruned, 1) && within(s.Gain, 100) &&
		within(float64(s.Edition), edition) && within(s.Typical, 1) && within(float64(s.DigestBits), wholeDigest)
}

// encodePairs writes the step from each pair to the next, where a pair counts as
// 1 + (first × words + second) × 2 + gapped.
func encodePairs(pairs []pair, words int) (data []byte) {
	previous := uint64(0)
	for _, p := range pairs {
		number := 1 + (uint64(p.first())*uint64(words)+uint64(p.second()))*2 + uint64(oneIf(p.gapped()))
		data, previous = binary.AppendUvarint(data, number-previous), number
	}
	return data
}

func readPairs(file *modelfile.File, words int) (pairs []pair, err error) {
	data, err := file.Section("pairs")
	if err != nil {
		return nil, err
	}
	n := uint64(words)
	for number := uint64(0); len(data) > 0; {
		step, size := binary.Uvarint(data)
		if size <= 0 || step == 0 || step > 2*n*n-number {
			return nil, modelfile.Damaged("bad pair %d", len(pairs))
		}
		number, data = number+step, data[size:]
		both := (number - 1) / 2
		pairs = append(pairs, makePair(int32(both/n), int32(both%n), number%2 == 0))
	}
	return pairs, nil
}

// encodeDigests writes the step from each digest to the next, starting from -1.
func encodeDigests(digests []pair) (data []byte) {
	next := pair(0)
	for _, digest := range digests {
		data, next = binary.AppendUvarint(data, uint64(digest+1-next)), digest+1
	}
	return data
}

func appendHiddenPairs(pairs []pair, file *modelfile.File, s settings) ([]pair, error) {
	if s.Edition == 0 {
		return pairs, nil
	}
	data, err := file.Section("hidden_pairs")
	if err != nil {
		return nil, err
	}
	for next := uint64(0); len(data) > 0; {
		step, size := binary.Uvarint(data)
		if size <= 0 || step == 0 || step > 1<<s.DigestBits-next {
			return nil, modelfile.Damaged("bad pair %d", len(pairs))
		}
		next, data = next+step, data[size:]
		pairs = append(pairs, pair(next-1))
	}
	return pairs, nil
}
