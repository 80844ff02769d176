package engine

import (
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/analysis"
	"github.com/gramsift/gramsift/cmd/internal/option"
)

func placeholders(target *analysis.Placeholders) option.Value {
	return option.Written(target, "LIST", "some of numbers, urls, emails, currency, names, or all or none", func(list string) (p analysis.Placeholders, ok bool) {
		kinds := map[string]*bool{"numbers": &p.Numbers, "urls": &p.URLs, "emails": &p.Emails, "currency": &p.Currency, "names": &p.Names}
		for name := range strings.SplitSeq(list, ",") {
			name = strings.TrimSpace(name)
			switch {
			case kinds[name] != nil:
				*kinds[name] = true
			case name == "all":
				for _, kind := range kinds {
					*kind = true
				}
			case name != "none":
				return p, false
			}
		}
		return p, true
	})
}

func lengths(target *analysis.Range) option.Value {
	return option.Written(target, "LENGTHS", "a length such as 2, a range such as 1-3, or none", func(text string) (r analysis.Range, ok bool) {
		if text == "none" {
			return r, true
		}
		first, last, isRange := strings.Cut(strings.Replace(text, ",", "-", 1), "-")
		if !isRange {
			last = first
		}
		ok = option.Count(&r.Min).Parse(first) == nil && option.Count(&r.Max).Parse(last) == nil
		return r, ok
	})
}

// documents is a number of them, or a share.
type documents struct {
	count int
	share float64
}

// parseDocuments follows scikit-learn: 1 is one document, and 1.0 is all of them.
func parseDocuments(text string) (d documents, ok bool) {
	ok = option.Whole(&d.count).Parse(text) == nil || option.Probability(&d.share).Parse(text) == nil
	return d, ok
}

func leastDocuments(target *documents) option.Value {
	return option.Written(target, "N", "a number of documents such as 2, or a share from 0.0 to 1.0", parseDocuments)
}

func mostDocuments(target *documents) option.Value {
	return option.Written(target, "N", "a number of documents from 1 up, or a share above 0; 1.0 is no limit", func(text string) (documents, bool) {
		d, ok := parseDocuments(text)
		return d, ok && d != documents{}
	})
}

func logBase(target *float64) option.Value {
	return option.Written(target, "BASE", "e or a number above 1", func(text string) (float64, bool) {
		if text == "e" {
			return 0, true
		}
		base, err := strconv.ParseFloat(text, 64)
		return base, err == nil && base > 1
	})
}
