package warc

import (
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
)

// appendVisibleText appends the title and the text of a page, a line for each block.
// It does not look for the main content: menus and footers are text too.
func appendVisibleText(dst []byte, page string) []byte {
	text := lineWriter{data: dst}
	tokens := html.NewTokenizer(strings.NewReader(page))
	open, preformatted := openElements{stack: make([]atom.Atom, 0, 64)}, 0
	for {
		switch token := tokens.Next(); token {
		case html.ErrorToken:
			return text.finish()
		case html.TextToken:
			if !open.areHidden() {
				text.add(tokens.Text(), preformatted > 0)
			}
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			name, hasAttributes := tokens.TagName()
			element, wasHidden := elementOf(name), open.areHidden()
			switch token {
			case html.StartTagToken:
				open.start(element, isHidden(element, tokens, hasAttributes))
			case html.EndTagToken:
				open.end(element)
			default:
				tokens.NextIsNotRawText() // as after <script/> in XHTML, or <title/> in SVG
			}
			if element == atom.Pre && token == html.StartTagToken {
				preformatted++
			} else if element == atom.Pre && preformatted > 0 {
				preformatted--
			}
			if !wasHidden || !open.areHidden() {
				text.separate(separatorOf(element))
			}
		}
	}
}

// separatorOf returns what the start or end of an element puts between words, or 0.
func separatorOf(element atom.Atom) byte {
	switch element {
	case atom.Td, atom.Th, atom.Button, atom.Label, atom.Img, atom.Input:
		return ' '
	case atom.Address, atom.Article, atom.Aside, atom.Blockquote, atom.Body, atom.Br, atom.Caption, atom.Center,
		atom.Dd, atom.Details, atom.Dialog, atom.Div, atom.Dl, atom.Dt, atom.Fieldset, atom.Figcaption, atom.Figure,
		atom.Footer, atom.Form, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Header, atom.Hr,
		atom.Legend, atom.Li, atom.Main, atom.Menu, atom.Nav, atom.Ol, atom.Option, atom.P, atom.Pre, atom.Section,
		atom.Select, atom.Summary, atom.Table, atom.Textarea, atom.Title, atom.Tr, atom.Ul:
		return '\n'
	}
	return 0
}

// lineWriter joins words with single spaces and line ends, and leaves no line empty.
type lineWriter struct {
	data    []byte
	started bool
	pending byte // the separator before the next word, if any
}

func (w *lineWriter) separate(separator byte) {
	if w.started && separator != 0 && w.pending != '\n' {
		w.pending = separator
	}
}

func (w *lineWriter) add(text []byte, keepLines bool) {
	for len(text) > 0 {
		n := 1
		switch {
		case text[0] == '\n' && keepLines:
			w.separate('\n')
		case text[0] <= ' ':
			w.separate(' ')
		default:
			n = tidyLength(text)
			if w.pending != 0 {
				w.data = append(w.data, w.pending)
			}
			w.data, w.pending, w.started = append(w.data, text[:n]...), 0, true
		}
		text = text[n:]
	}
}

// tidyLength measures some of the words at the start of text that single spaces separate.
func tidyLength(text []byte) int {
	const stretch = 256 // so that neither search runs far past what the other finds
	words := batch.View(text[:min(len(text), stretch)])
	words, _, _ = strings.Cut(words, "  ")
	at := batch.NextSpecial(words, 0)
	for at < len(words) && words[at] > ' ' { // a quote or a backslash
		at = batch.NextSpecial(words, at+1)
	}
	return len(strings.TrimRight(words[:at], " "))
}

func (w *lineWriter) finish() []byte {
	if w.started {
		return append(w.data, '\n')
	}
	return w.data
}
