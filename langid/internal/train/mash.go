package train

import (
	"maps"
	"math/rand/v2"
	"slices"
)

// keyboards holds the letter rows of the common layouts, three rows to each.
var keyboards = map[string][]string{
	"Latin": {
		"qwertyuiop", "asdfghjkl", "zxcvbnm",
		"qwertyuiop", "asdfghjkl", "zxcvbnm", // twice, as most people have it
		"qwertzuiop", "asdfghjklö", "yxcvbnm",
		"azertyuiop", "qsdfghjklm", "wxcvbn",
	},
	"Cyrillic": {"йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю"},
	"Arabic":   {"ضصثقفغعهخحج", "شسيبلاتنمكط", "ئءؤرىةوزظ"},
	"Hebrew":   {"קראטוןםפ", "שדגכעיחלךף", "זסבהנמצתץ"},
	"Greek":    {"σερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"},
}

const mashWords = 30_000

// mash returns what fingers do on the script's keyboard, if it has one.
func (s *script) mash() []string {
	random := rand.New(rand.NewPCG(1, 1))
	rows := keyboards[s.Name]
	if rows == nil {
		return nil
	}
	mash := make([]string, mashWords)
	for i := range mash {
		letters := make([]rune, 3+random.IntN(10))
		mashKeys(random, letters, rows[3*random.IntN(len(rows)/3):][:3])
		mash[i] = string(letters)
	}
	return mash
}

func mashKeys(random *rand.Rand, letters []rune, rows []string) {
	switch random.IntN(4) {
	case 0:
		pick(random, letters, []rune(rows[0]+rows[1]+rows[2]))
	case 1:
		pick(random, letters, []rune(rows[0]+rows[2]+rows[1]+rows[1]+rows[1]+rows[1]+rows[1]+rows[1]))
	case 2:
		walk(random, letters, []rune(rows[random.IntN(3)]), []int{1, 1, 1, 1, 1, 1, 1, 1, 1, -1, 2})
	default:
		walk(random, letters, []rune(rows[random.IntN(3)]), []int{0, 0, 1, 1, -1, -1, -2, 2})
	}
}

func pick(random *rand.Rand, letters, from []rune) {
	for i := range letters {
		letters[i] = from[random.IntN(len(from))]
	}
}

func walk(random *rand.Rand, letters, row []rune, steps []int) {
	key := random.IntN(len(row)) * random.IntN(2) // often from the row's start
	for i := range letters {
		letters[i] = row[key]
		key = (key + steps[random.IntN(len(steps))] + len(row)) % len(row)
	}
}

// alphabet returns the letters of the script's common words.
func (s *script) alphabet() []rune {
	seen := map[rune]bool{}
	for _, c := range s.columns {
		for _, w := range c.words[:min(2000, len(c.words))] {
			for _, r := range w.letters {
				seen[r] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(seen))
}
