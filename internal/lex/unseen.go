package lex

// CountUnseen returns for how many of a text's words isSeen is false, and how many
// words there are besides stop words. Where single words are not terms, it counts
// the n-grams that are.
func (a *Analyzer) CountUnseen(text string, isSeen func(key []byte) bool) (unseen, total int) {
	count := func(key []byte, _, _ int) {
		total++
		if !isSeen(key) {
			unseen++
		}
	}
	s := a.NewScanner()
	s.Reset(text)
	if a.Words.Min != 1 {
		s.Terms(count)
		return unseen, total
	}
	s.Words(func(words []Word) {
		for _, word := range words {
			if stem := s.Filter(s.Text[word.Start:word.End]); stem != nil {
				count(stem, word.Start, word.End)
			}
		}
	})
	return unseen, total
}
