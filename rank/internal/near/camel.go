package near

import "strings"

// A hump is where a part of an identifier such as getApiKey is in it.
type hump struct{ start, end int }

// findHumps lists, for each identifier of text in lower case, the parts that are too short to be
// found by shared letters. Only capitals tell api in getApiKey from api in capital.
func findHumps(text string) (humps map[string][]hump) {
	for at := 1; at < len(text); at++ {
		if !isUpper(text[at]) || !isLower(text[at-1]) {
			continue
		}
		start := at
		for start > 0 && isAlphanumeric(text[start-1]) {
			start--
		}
		for at < len(text) && isAlphanumeric(text[at]) {
			at++
		}
		if short := shortHumps(text[start:at]); len(short) > 0 {
			if humps == nil {
				humps = map[string][]hump{}
			}
			humps[strings.ToLower(text[start:at])] = short
		}
	}
	return humps
}

func shortHumps(word string) (short []hump) {
	if len(word) > longestWord {
		return nil
	}
	start := 0
	for end := 1; end <= len(word); end++ {
		if end < len(word) && !startsHump(word, end) {
			continue
		}
		isInner := start > 0 && end < len(word)
		if n := end - start; n == shortestRun-1 || n == shortestRun && isInner {
			short = append(short, hump{start, end})
		}
		start = end
	}
	return short
}

// startsHump is true of the U and the S in parseURLString.
func startsHump(word string, at int) bool {
	return isUpper(word[at]) && (!isUpper(word[at-1]) || at+1 < len(word) && isLower(word[at+1]))
}

func isUpper(b byte) bool        { return 'A' <= b && b <= 'Z' }
func isLower(b byte) bool        { return 'a' <= b && b <= 'z' }
func isAlphanumeric(b byte) bool { return isUpper(b) || isLower(b) || '0' <= b && b <= '9' }
