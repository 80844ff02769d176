package xlsx

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"
)

// style is the number format of some cells: a built-in one, or else a code.
type style struct {
	id   int
	code string
}

// numberFormats gives numbers and dates as a sheet shows them, unless that hides
// part of the value. Then it gives numbers in full, and dates as ISO 8601.
type numberFormats struct {
	styles   []style
	from1904 bool

	used    map[style]*numberFormat
	scratch *excelize.File // the library formats only the cells of a workbook
}

type numberFormat struct {
	style
	cell      string // of the scratch workbook, or "" if the library is of no use
	dateParts string // the letters of a date or time, as in "yyyymmdd"
	isElapsed bool
	isCode    bool // it makes digits a postcode or a phone number, which other formats hold as text
	from1904  bool
}

// general is the format of a cell that has none.
var general = new(numberFormat)

// numbered returns the format of a cell's style.
func (f *numberFormats) numbered(number int) *numberFormat {
	if number < 0 || number >= len(f.styles) || f.styles[number] == (style{}) {
		return general
	}
	return f.format(f.styles[number])
}

// mostFormats is well over the 250 or so that Excel allows.
const mostFormats = 1000

func (f *numberFormats) show(stored string, number float64, format *numberFormat) string {
	full, shown := inFull(stored, number), ""
	if format.cell != "" && f.scratch.SetCellDefault(scratchSheet, format.cell, full) == nil {
		shown, _ = f.scratch.GetCellValue(scratchSheet, format.cell) // it is empty on an error
	}
	isShown := shown != "" && shown != full
	if format.dateParts == "" && isShown && showsNumber(shown, full, number) {
		return shown
	} else if format.dateParts == "" || !isDay(number) {
		return full
	}
	switch moment := momentOf(number, f.from1904); {
	case isShown && showsClock(format.dateParts, moment) && (number < 1 || format.isElapsed || showsDate(format.dateParts, moment)):
		return shown
	case format.isElapsed:
		return strconv.FormatInt(milliseconds(number)/time.Hour.Milliseconds(), 10) + moment.Format(":04:05.999")
	default:
		return moment.Format(isoLayout(number))
	}
}

// inFull returns all the digits of an integer, and the shortest that give any other number.
func inFull(stored string, number float64) string {
	switch size := math.Abs(number); {
	case strings.Trim(strings.TrimPrefix(stored, "-"), "0123456789") == "":
		return stored
	case size != 0 && (size < 1e-20 || size >= 1e21):
		return strconv.FormatFloat(number, 'E', -1, 64)
	}
	return strconv.FormatFloat(number, 'f', -1, 64)
}

// showsNumber reports whether the sign and every digit are there. In a fraction, those
// past Excel's 15 are the noise of arithmetic.
func showsNumber(shown, full string, number float64) bool {
	if number < 0 && !strings.ContainsAny(shown, "-(") { // only its colour tells
		return false
	}
	wanted := digitsOf(full)
	if number != math.Trunc(number) {
		significand, _, _ := strings.Cut(strconv.FormatFloat(number, 'E', 14, 64), "E")
		wanted = strings.TrimRight(digitsOf(significand), "0")
	}
	return strings.Contains(digitsOf(shown), wanted)
}

func digitsOf(text string) string {
	return strings.Map(func(char rune) rune {
		if char < '0' || char > '9' {
			return -1
		}
		return char
	}, text)
}

const secondsPerDay = 24 * 60 * 60

func isDay(days float64) bool {
	const lastDay = 2958465 // 9999-12-31
	return 0 <= days && days < lastDay+1
}

func epoch(from1904 bool) time.Time {
	if from1904 {
		return time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	return time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
}

// momentOf reads a count of days, to the millisecond as Excel does.
func momentOf(days float64, from1904 bool) time.Time {
	if !from1904 && days < 60 { // Excel has a 29 February 1900
		days++
	}
	return time.UnixMilli(epoch(from1904).UnixMilli() + milliseconds(days)).UTC()
}

func milliseconds(days float64) int64 { return int64(math.Round(days * 24 * 60 * 60 * 1000)) }

// showsDate lets a format leave out the first of a month, and the century that Excel assumes.
func showsDate(parts string, moment time.Time) bool {
	has := func(letters string) bool { return strings.Contains(parts, letters) }
	showsYear := has("yyy") || has("e") || has("y") && 1930 <= moment.Year() && moment.Year() <= 2029
	return showsYear && has("m") && (has("d") || moment.Day() == 1)
}

// showsClock reports whether a format has every part of the time of day that is not zero.
func showsClock(parts string, moment time.Time) bool {
	has := func(letters string) bool { return strings.ContainsAny(parts, letters) }
	showsMinute := has("hs") && has("m")
	return (has("h") || moment.Hour() == 0) && (showsMinute || moment.Minute() == 0) &&
		(has("s") || moment.Second() == 0) && moment.Nanosecond() == 0
}

func isoLayout(days float64) string {
	const clock = "15:04:05.999"
	switch {
	case days < 1:
		return clock
	case days == math.Trunc(days):
		return time.DateOnly
	}
	return time.DateOnly + " " + clock
}

const scratchSheet = "Sheet1"

func (f *numberFormats) format(s style) *numberFormat {
	format, ok := f.used[s]
	if ok {
		return format
	}
	if f.used == nil {
		f.used, f.scratch = map[style]*numberFormat{}, excelize.NewFile(excelize.Options{ShortDatePattern: withLocale("yyyy-mm-dd")})
		_ = f.scratch.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &f.from1904}) // a new file has them
	}
	code, look := builtInDates[s.id], excelize.Style{NumFmt: s.id}
	if s.code != "" {
		code, look = s.code, excelize.Style{CustomNumFmt: new(withLocale(s.code))}
	}
	format = &numberFormat{style: s, isCode: isCode(s.code), from1904: f.from1904}
	format.dateParts, format.isElapsed = dateParts(code)
	isMisshown := format.isElapsed && f.from1904 // the library adds four years to it
	if s.code == "" && isRegionalDate(s.id) {
		format.dateParts = "ymd"
	} else if len(f.used) < mostFormats && !isMisshown {
		name := "A" + strconv.Itoa(len(f.used)+1)
		if id, err := f.scratch.NewStyle(&look); err == nil && f.scratch.SetCellStyle(scratchSheet, name, name, id) == nil {
			format.cell = name
		}
	}
	f.used[s] = format
	return format
}

// withLocale names the default locale in a plain format of dates. Without one, the library
// searches all that it knows for each part of each date, which takes half of a sheet's time.
func withLocale(code string) string {
	if strings.Trim(code, `ymdhsYMDHS\ ./:,-`) != "" || !strings.ContainsAny(code, "ydYD") {
		return code
	}
	return "[$-409]" + code
}

var (
	formatLiteral = regexp.MustCompile(`\[[^\]]*\]|\\|"`)
	codeMask      = regexp.MustCompile(`^[^.,E%/]*(00|[0#]\)?[ -]+[0#])[^.,E%/]*$`)
)

// isCode knows formats such as 00000 and (###) ###-####, which pad digits or part them.
func isCode(code string) bool {
	first, _, _ := strings.Cut(formatLiteral.ReplaceAllString(code, ""), ";")
	parts, _ := dateParts(code)
	return parts == "" && codeMask.MatchString(first)
}

// builtInDates has the parts of the formats that ECMA-376 numbers in 18.8.30.
var builtInDates = map[int]string{
	14: "yyyy-mm-dd", 15: "d-mmm-yy", 16: "d-mmm", 17: "mmm-yy", 18: "h:mm", 19: "h:mm:ss", 20: "h:mm", 21: "h:mm:ss",
	22: "yyyy-mm-dd h:mm", 45: "mm:ss", 46: "[h]:mm:ss", 47: "mm:ss.0",
}

// isRegionalDate knows the built-in dates and times of East Asia and Thailand, whose look
// depends on the reader's country.
func isRegionalDate(id int) bool {
	return 27 <= id && id <= 36 || 50 <= id && id <= 58 || 71 <= id && id <= 81
}

// dateParts returns the letters of date and time in a format's section for positive numbers.
func dateParts(code string) (parts string, isElapsed bool) {
	parser := nfp.NumberFormatParser()
	sections := parser.Parse(code)
	if len(sections) == 0 {
		return "", false
	}
	for _, token := range sections[0].Items {
		letters := strings.ToLower(token.TValue)
		isWeekday, isHalfDay := strings.HasPrefix(letters, "ddd"), strings.Contains(letters, "/")
		switch {
		case token.TType == nfp.TokenTypeElapsedDateTimes:
			// A count of minutes or seconds takes in the larger units.
			parts, isElapsed = parts+"hms"[:strings.IndexAny("hms", letters)+1], true
		case token.TType == nfp.TokenTypeDateTimes && (isWeekday || isHalfDay):
			parts += "-"
		case token.TType == nfp.TokenTypeDateTimes:
			parts += letters
		}
	}
	return parts, isElapsed
}
