package cli

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records"
	"github.com/gramsift/gramsift/langid"
)

// readThresholds returns the thresholds of a file by the detector's own tags. The file
// is a table with the columns language and threshold, such as an edited summary, or
// just those two on each line.
func readThresholds(path string, detector *langid.Detector) (map[string]float64, error) {
	entries, err := readThresholdEntries(path)
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 {
		return nil, fmt.Errorf("%s has no thresholds; %w", path, errThresholdForm)
	}
	thresholds, setBy := map[string]float64{}, map[string]claim{}
	for _, e := range entries {
		threshold, err := parseThreshold(e.threshold)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.place, err)
		}
		if e.tag == langid.Unknown { // as in a summary
			continue
		}
		meant, err := detector.Resolve(e.tag)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", e.place, err)
		}
		for _, tag := range meant {
			switch earlier, isSet := setBy[tag]; {
			case !isSet || len(meant) < earlier.breadth:
				thresholds[tag], setBy[tag] = threshold, claim{e.place, len(meant)}
			case len(meant) == earlier.breadth && threshold != thresholds[tag]:
				return nil, fmt.Errorf("%s: %s has another threshold at %s; remove one", e.place, tag, earlier.place)
			}
		}
	}
	return thresholds, nil
}

// claim is a line that sets a threshold. The narrower wins, as zh-Hant does over zh.
type claim struct {
	place   string
	breadth int
}

type thresholdEntry struct{ place, tag, threshold string }

var errThresholdForm = errors.New(`write a tag and a number on each line, as in "en 0.9", or give a table with the columns language and threshold`)

func parseThreshold(written string) (float64, error) {
	threshold, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(written), ",", ".", 1), 64)
	if err != nil || !(threshold >= 0 && threshold <= 1) {
		return 0, fmt.Errorf("the threshold %q is not a number from 0 to 1; %w", written, errThresholdForm)
	}
	return threshold, nil
}

// readThresholdEntries takes the file for a table if its name says so and it has the columns.
func readThresholdEntries(path string) ([]thresholdEntry, error) {
	if _, err := records.OutputFormat(path); err == nil {
		if entries, err := readThresholdTable(path); err == nil {
			return entries, nil
		}
	}
	entries, err := readThresholdPairs(path)
	if broken, ok := errors.AsType[*records.BrokenError](err); ok { // --lenient and --encoding are not for this file
		return nil, fmt.Errorf("%s: this is not text in UTF-8; %w", broken.Place, errThresholdForm)
	}
	return entries, err
}

func readThresholdTable(path string) (entries []thresholdEntry, err error) {
	table, err := records.Open([]string{path}, records.Options{TextColumns: []string{"threshold"}, IDColumn: "language"})
	if err != nil {
		return nil, err
	}
	defer table.Close()
	for record, err := range table.Records(context.Background()) {
		if err != nil {
			return nil, err
		}
		if strings.TrimSpace(record.Text) != "" {
			entries = append(entries, thresholdEntry{record.Place(), strings.TrimSpace(record.ID), record.Text})
		}
	}
	return entries, nil
}

// pairPattern matches a tag and its threshold, with whatever CSV, YAML or JSON puts around them.
const pairPattern = `^[\s{,;]*["']?([\pL\d_.@-]+)["']?[\s,;:=]+["']?([^\s"',;}]+(?:,\d+)?)["']?[\s,;}]*`

func readThresholdPairs(path string) (entries []thresholdEntry, err error) {
	pair := regexp.MustCompile(pairPattern)
	for line, err := range records.Lines(path, records.Options{}) {
		if err != nil {
			return nil, err
		}
		place := fmt.Sprintf("%s:%d", path, line.Number)
		rest, _, _ := strings.Cut(strings.Clone(line.Text), "#")
		for strings.Trim(rest, " \t{},;") != "" {
			match := pair.FindStringSubmatch(rest)
			if match == nil {
				return nil, fmt.Errorf("%s: %w", place, errThresholdForm)
			}
			if isHeader := len(entries) == 0 && isLanguageHeading(match[1]); !isHeader {
				entries = append(entries, thresholdEntry{place, match[1], match[2]})
			}
			rest = rest[len(match[0]):]
		}
	}
	return entries, nil
}

func isLanguageHeading(name string) bool {
	return strings.EqualFold(name, "language") || strings.EqualFold(name, "lang") || strings.EqualFold(name, "tag")
}
