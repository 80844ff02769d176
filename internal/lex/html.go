package lex

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// stripHTML keeps the text that a browser would show.
func (s *Scanner) stripHTML(w *rewriter) {
	if !strings.Contains(w.source, "<") {
		unescape(w, 0, len(w.source))
		return
	}
	tokens := html.NewTokenizer(strings.NewReader(w.source))
	hidden := false
	// A tag that is never closed ends the loop, and stays as text.
	for end := 0; ; {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			return
		}
		start := end
		end += len(tokens.Raw())
		if kind == html.TextToken && !hidden {
			unescape(w, start, end)
			continue
		}
		name, _ := tokens.TagName()
		tag := atom.Lookup(name)
		hidden = kind == html.StartTagToken && (tag == atom.Script || tag == atom.Style)
		if !hidden {
			tokens.NextIsNotRawText()
		}
		if kind == html.CommentToken || mayBeInsideWord(tag) {
			w.replace(start, end, "")
		} else {
			w.replace(start, end, " ")
		}
	}
}

func mayBeInsideWord(tag atom.Atom) bool {
	switch tag {
	case atom.B, atom.I, atom.U, atom.Em, atom.Strong, atom.Mark, atom.Sub, atom.Wbr:
		return true
	}
	return false
}

// unescape replaces character references one by one, so that spans stay exact.
func unescape(w *rewriter, start, end int) {
	for {
		at := strings.IndexByte(w.source[start:end], '&')
		if at < 0 {
			return
		}
		at += start
		for start = at + 1; start < end && (isASCIIAlphanumeric(w.source[start]) || w.source[start] == '#'); {
			start++
		}
		if start < end && w.source[start] == ';' {
			start++
		}
		w.replace(at, start, html.UnescapeString(w.source[at:start]))
	}
}

func isASCIIAlphanumeric(b byte) bool { return 'a' <= b|0x20 && b|0x20 <= 'z' || isASCIIDigit(b) }

func isASCIIDigit(b byte) bool { return '0' <= b && b <= '9' }
