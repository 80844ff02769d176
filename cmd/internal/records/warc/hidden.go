package warc

import (
	"hash/crc32"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// openElements follows the nesting of a page just far enough to know where a hidden
// element ends, which is often at no tag of its own. html.Parse would know, but takes twice as long.
type openElements struct {
	stack       []atom.Atom
	hiddenDepth int // the length of the stack with the outermost hidden element, or 0
}

func (o *openElements) areHidden() bool { return o.hiddenDepth > 0 }

// elementOf gives custom elements a number too, which no atom has.
func elementOf(name []byte) atom.Atom {
	if element := atom.Lookup(name); element != 0 {
		return element
	}
	return atom.Atom(crc32.ChecksumIEEE(name) | 1<<31)
}

// start closes what the HTML standard lets the element close, and opens it.
func (o *openElements) start(element atom.Atom, isHidden bool) {
	switch element {
	case atom.Li:
		o.close(func(open atom.Atom) bool {
			return open == atom.Ul || open == atom.Ol || open == atom.Menu || isScope(open)
		}, atom.Li)
	case atom.Dd, atom.Dt:
		o.close(func(open atom.Atom) bool { return open == atom.Dl || isScope(open) }, atom.Dd, atom.Dt)
	case atom.Rp, atom.Rt:
		o.close(func(open atom.Atom) bool { return open == atom.Ruby || isScope(open) }, atom.Rp, atom.Rt)
	case atom.Tbody, atom.Thead, atom.Tfoot:
		o.close(isTableScope, atom.Tbody, atom.Thead, atom.Tfoot)
		fallthrough
	case atom.Tr:
		o.close(isTableScope, atom.Tr)
		fallthrough
	case atom.Td, atom.Th:
		o.close(isTableScope, atom.Td, atom.Th, atom.Caption, atom.Colgroup)
	case atom.Optgroup:
		o.close(isScope, atom.Optgroup)
		fallthrough
	case atom.Option:
		o.close(isScope, atom.Option)
	case atom.A, atom.Button:
		o.close(isScope, element)
	case atom.Html, atom.Head, atom.Body: // Pages that hide these show them by a script.
		return
	}
	if endsParagraph(element) {
		o.close(func(open atom.Atom) bool { return open == atom.Button || isScope(open) }, atom.P)
	}
	if isVoid(element) {
		return
	}
	o.stack = append(o.stack, element)
	if isHidden && !o.areHidden() {
		o.hiddenDepth = len(o.stack)
	}
}

func (o *openElements) end(element atom.Atom) {
	switch element {
	case atom.Template:
		o.close(func(atom.Atom) bool { return false }, element)
	case atom.Table, atom.Caption, atom.Tbody, atom.Thead, atom.Tfoot, atom.Tr, atom.Td, atom.Th:
		o.close(isTableScope, element)
	case atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6:
		o.close(isScope, atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6)
	default:
		o.close(isScope, element)
	}
}

// close closes the innermost of the elements with all that is in it, unless a boundary comes first.
func (o *openElements) close(isBoundary func(atom.Atom) bool, elements ...atom.Atom) {
	const deepest = 512 // This keeps the time linear
	for i := len(o.stack) - 1; i >= max(len(o.stack)-deepest, 0); i-- {
		if slices.Contains(elements, o.stack[i]) {
			o.stack = o.stack[:i]
			if i < o.hiddenDepth {
				o.hiddenDepth = 0
			}
			return
		}
		if isBoundary(o.stack[i]) {
			return
		}
	}
}

func isTableScope(element atom.Atom) bool { return element == atom.Table || element == atom.Template }

func isScope(element atom.Atom) bool {
	return isTableScope(element) || element == atom.Td || element == atom.Th || element == atom.Caption || element == atom.Object
}

func endsParagraph(element atom.Atom) bool {
	switch element {
	case atom.Br, atom.Legend, atom.Option, atom.Select, atom.Textarea, atom.Title:
		return false
	}
	return separatorOf(element) == '\n'
}

func isVoid(element atom.Atom) bool {
	switch element {
	case atom.Area, atom.Base, atom.Br, atom.Col, atom.Embed, atom.Frame, atom.Hr, atom.Image, atom.Img, atom.Input,
		atom.Link, atom.Meta, atom.Param, atom.Source, atom.Track, atom.Wbr:
		return true
	}
	return false
}

// isHidden reports whether the element that tokens has just started is not shown, as far as its own tag says.
func isHidden(element atom.Atom, tokens *html.Tokenizer, hasAttributes bool) bool {
	switch element {
	case atom.Script, atom.Style, atom.Noscript, atom.Iframe, atom.Noembed, atom.Noframes, atom.Datalist, atom.Rp:
		return true
	}
	isClosed := element == atom.Template || element == atom.Dialog
	for more := hasAttributes && (isClosed || mayHide(tokens.Raw())); more; {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		switch string(key) {
		case "hidden":
			if !strings.EqualFold(string(value), "until-found") { // a folded section
				return true
			}
		case "style":
			style := ";" + strings.ToLower(strings.Join(strings.Fields(string(value)), ""))
			if strings.Contains(style, ";display:none") || strings.Contains(style, ";visibility:hidden") {
				return true
			}
		case "open", "shadowrootmode":
			isClosed = false
		}
	}
	return isClosed
}

// mayHide spares most tags the cost of reading their attributes.
func mayHide(tag []byte) bool {
	const hidd, none = 'h'<<24 | 'i'<<16 | 'd'<<8 | 'd', 'n'<<24 | 'o'<<16 | 'n'<<8 | 'e'
	var lastFour uint32
	for _, char := range tag {
		lastFour = lastFour<<8 | uint32(char|('a'-'A'))
		if lastFour == hidd || lastFour == none {
			return true
		}
	}
	return false
}
