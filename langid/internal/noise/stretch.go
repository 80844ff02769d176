package noise

// IsStretched reports whether a word has one letter three times running, as in
// "nooo". A word made mostly of such runs is more likely a hand on a keyboard.
func IsStretched(letters []rune) bool {
	hasTriple := false
	for i := 2; i < len(letters); i++ {
		hasTriple = hasTriple || (letters[i]^letters[i-1])|(letters[i]^letters[i-2]) == 0
	}
	if !hasTriple {
		return false
	}
	runs, stretched := 0, 0
	for i, letter := range letters {
		if i == 0 || letter != letters[i-1] {
			runs++
			stretched += count(i+2 < len(letters) && letter == letters[i+1] && letter == letters[i+2])
		}
	}
	return 2*stretched <= runs
}

// Shorten appends letters to dst, with each run of three or more cut to length.
func Shorten(dst, letters []rune, length int) []rune {
	for start, end := 0, 0; start < len(letters); start = end {
		for end < len(letters) && letters[end] == letters[start] {
			end++
		}
		if end-start < 3 {
			dst = append(dst, letters[start:end]...)
		} else {
			dst = append(dst, letters[start:start+length]...)
		}
	}
	return dst
}
