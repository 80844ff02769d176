package xlsx

import (
	"archive/zip"
	"encoding/xml"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"

	"github.com/gramsift/gramsift/cmd/internal/records/batch"
	"github.com/gramsift/gramsift/internal/disk"
)

// workbook is what the sheets of a file share.
type workbook struct {
	options *batch.Options
	files   map[string]*zip.File // by name in lower case
	memory  int64                // that its lists take

	sheets  []sheet
	strings sharedStrings
	formats numberFormats
	isStale bool // its writer asks for the formulas to be calculated
}

type sheet struct {
	name, part string
	isHidden   bool
}

// relationship leads from one part to another.
type relationship struct{ id, kind, part string }

func damaged(cause any) error {
	return fmt.Errorf("cannot read it as a workbook (%v); save it again as .xlsx, without a password", cause)
}

func openWorkbook(content *io.SectionReader, options *batch.Options, held *batch.Resources) (*workbook, error) {
	archive, err := zip.NewReader(content, content.Size())
	if err != nil {
		return nil, damaged(err)
	}
	w := &workbook{options: options, files: map[string]*zip.File{}}
	held.Add(w.strings.older.Close)
	left := uint64(options.MaxExpandedSize)
	for _, file := range archive.File {
		if file.UncompressedSize64 > left {
			return nil, batch.TooExpanded(options.MaxExpandedSize)
		}
		left -= file.UncompressedSize64
		w.files[strings.ToLower(resolve("", file.Name))] = file
	}

	top, err := w.relationships("")
	if err != nil {
		return nil, err
	}
	for _, link := range top {
		if link.kind == "officeDocument" {
			return w, w.readParts(link.part)
		}
	}
	return nil, damaged("it has no sheets")
}

// resolve returns the part that a link in a folder leads to.
func resolve(folder, target string) string {
	target = strings.ReplaceAll(target, `\`, "/")
	if path.IsAbs(target) {
		folder = ""
	}
	return path.Join("/", folder, target)[1:]
}

// reserve counts the memory for one more item of a list, which may be far more than its XML.
func (w *workbook) reserve(bytes int64) error {
	w.memory += bytes
	if w.memory > w.options.MaxExpandedSize {
		return batch.TooExpanded(w.options.MaxExpandedSize)
	}
	return nil
}

// itemCost is about the memory for a link, a sheet or a style.
const itemCost = 200

func (w *workbook) relationships(from string) (links []relationship, err error) {
	folder, name := path.Split(from)
	err = w.each(folder+"_rels/"+name+".rels", func(_ *part, element xml.StartElement) error {
		links = append(links, relationship{attribute(element, "Id"), path.Base(attribute(element, "Type")), resolve(folder, attribute(element, "Target"))})
		return w.reserve(itemCost)
	})
	return links, err
}

// readParts reads the list of sheets, and the parts that their cells refer to.
func (w *workbook) readParts(main string) error {
	links, err := w.relationships(main)
	if err != nil {
		return err
	}
	parts, first := map[string]string{}, map[string]string{}
	for _, link := range links {
		parts[link.id] = link.part
		if first[link.kind] == "" && w.files[strings.ToLower(link.part)] != nil {
			first[link.kind] = link.part
		}
	}
	err = w.each(main, func(_ *part, element xml.StartElement) error {
		switch element.Name.Local {
		case "workbookPr":
			w.formats.from1904 = w.formats.from1904 || isTrue(attribute(element, "date1904"))
		case "calcPr":
			w.isStale = isTrue(attribute(element, "fullCalcOnLoad"))
		case "sheet":
			// A sheet of macros may have no part.
			if id := attribute(element, "id"); id != "" {
				state := attribute(element, "state")
				w.sheets = append(w.sheets, sheet{unescape(attribute(element, "name")), parts[id], state != "" && state != "visible"})
			}
			return w.reserve(itemCost)
		}
		return nil
	})
	if err == nil && first["styles"] != "" {
		err = w.readStyles(first["styles"])
	}
	if err == nil && first["sharedStrings"] != "" {
		err = w.readStrings(first["sharedStrings"])
	}
	return err
}

func (w *workbook) readStyles(name string) error {
	var section string
	custom := map[int]string{}
	return w.each(name, func(p *part, element xml.StartElement) error {
		if p.depth == 2 {
			section = element.Name.Local
		}
		id, _ := strconv.Atoi(attribute(element, "numFmtId"))
		switch {
		case section == "numFmts" && element.Name.Local == "numFmt":
			custom[id] = attribute(element, "formatCode")
		case section == "cellXfs" && element.Name.Local == "xf":
			w.formats.styles = append(w.formats.styles, style{id, custom[id]})
		default:
			return nil
		}
		return w.reserve(itemCost)
	})
}

func (w *workbook) readStrings(name string) error {
	return w.each(name, func(p *part, element xml.StartElement) error {
		if element.Name.Local != "si" {
			return nil
		}
		text, err := p.richText()
		if err != nil {
			return err
		}
		const endCost = 16 // with the room that a slice grows by
		if err := w.reserve(endCost); err != nil {
			return err
		}
		return w.strings.add(text)
	})
}

// sharedStrings is the texts that cells refer to by number, end to end.
type sharedStrings struct {
	older  disk.Scratch
	latest []byte
	ends   []int64
}

const mostStringsInMemory = 16 << 20 // bytes

func (s *sharedStrings) add(text string) (err error) {
	s.latest = append(s.latest, text...)
	s.ends = append(s.ends, s.older.Size()+int64(len(s.latest)))
	if len(s.latest) > mostStringsInMemory {
		_, err = s.older.Write(s.latest)
		s.latest = s.latest[:0]
	}
	return err
}

// get may be called once all have been added.
func (s *sharedStrings) get(number string) (string, error) {
	index, err := strconv.Atoi(number)
	if err != nil || index < 0 || index >= len(s.ends) {
		return "", damaged("the text of some cells is missing")
	}
	start, end := int64(0), s.ends[index]
	if index > 0 {
		start = s.ends[index-1]
	}
	if onDisk := s.older.Size(); start >= onDisk {
		return batch.View(s.latest[start-onDisk : end-onDisk]), nil
	}
	text := make([]byte, end-start)
	_, err = io.ReadFull(s.older.Section(start, end), text)
	return batch.View(text), err
}
