package similar

import (
	"strconv"
	"strings"
	"sync"
	"unicode"
)

const (
	cardinals = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty"
	ordinals  = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
	// minus stands for the sign of a negative number.
	minus = "−"
)

// numerals has the digits of English number words, and of Roman numerals up to 39.
var numerals = sync.OnceValue(func() map[string]string {
	digits := map[string]string{"zero": "0"}
	for _, words := range []string{cardinals, ordinals} {
		for i, word := range strings.Fields(words) {
			digits[word] = strconv.Itoa(i + 1)
		}
	}
	units := strings.Split(",i,ii,iii,iv,v,vi,vii,viii,ix", ",")
	for n := 1; n < 40; n++ {
		digits[strings.Repeat("x", n/10)+units[n%10]] = strconv.Itoa(n)
	}
	return digits
})

// asNumber writes II, two, second, 2nd and 02 as 2, and returns any other word as it is.
// I, V and X are more often words or initials, unless they end a name.
func asNumber(word []byte, endsName bool) []byte {
	if word[0] > '9' {
		if digits, ok := numerals()[string(word)]; ok && (len(word) > 1 || endsName) {
			return []byte(digits)
		}
		return word
	}
	end := 0
	for end < len(word) && word[end] >= '0' && word[end] <= '9' {
		end++
	}
	switch string(word[end:]) {
	case "", "st", "nd", "rd", "th":
		word = word[:end]
		for len(word) > 1 && word[0] == '0' {
			word = word[1:]
		}
	}
	return word
}

func hasDigit(word string) bool { return strings.ContainsFunc(word, unicode.IsDigit) }
