package xlsx

import (
	"fmt"
	"html"
	"strings"
)

// fixedPart is a file of a written workbook, other than its sheet.
type fixedPart struct{ name, xml string }

const (
	prolog    = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	mainSpace = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
	linkSpace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
	mediaType = "application/vnd.openxmlformats-officedocument.spreadsheetml"
	openLinks = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
)

var (
	contentTypes = fixedPart{"[Content_Types].xml", `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Default Extension="xml" ContentType="application/xml"/>` +
		`<Override PartName="/xl/workbook.xml" ContentType="` + mediaType + `.sheet.main+xml"/>` +
		`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + mediaType + `.worksheet+xml"/>` +
		`<Override PartName="/xl/styles.xml" ContentType="` + mediaType + `.styles+xml"/></Types>`}

	rootLinks = fixedPart{"_rels/.rels", openLinks +
		`<Relationship Id="rId1" Type="` + linkSpace + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`}

	workbookLinks = fixedPart{"xl/_rels/workbook.xml.rels", openLinks +
		`<Relationship Id="rId1" Type="` + linkSpace + `/worksheet" Target="worksheets/sheet1.xml"/>` +
		`<Relationship Id="rId2" Type="` + linkSpace + `/styles" Target="styles.xml"/></Relationships>`}
)

func workbookPart(from1904, hasFormulas bool) fixedPart {
	return fixedPart{"xl/workbook.xml", fmt.Sprintf(`<workbook xmlns="`+mainSpace+`" xmlns:r="`+linkSpace+`"><workbookPr date1904="%t"/>`+
		`<bookViews><workbookView/></bookViews><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets><calcPr fullCalcOnLoad="%t"/></workbook>`, from1904, hasFormulas)}
}

// stylesPart gives the numbered styles their number formats, and no other look.
func stylesPart(numbers map[style]int) fixedPart {
	const firstCustomID = 164
	styles := make([]style, len(numbers))
	for s, number := range numbers {
		styles[number] = s
	}
	var codes, uses strings.Builder
	custom := 0
	for _, s := range styles {
		if s.code != "" {
			s.id = firstCustomID + custom
			custom++
			fmt.Fprintf(&codes, `<numFmt numFmtId="%d" formatCode="%s"/>`, s.id, html.EscapeString(s.code))
		}
		fmt.Fprintf(&uses, `<xf numFmtId="%d" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>`, s.id)
	}
	return fixedPart{"xl/styles.xml", fmt.Sprintf(`<styleSheet xmlns="`+mainSpace+`"><numFmts count="%d">%s</numFmts>`+
		`<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>`+
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>`+
		`<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>`+
		`<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>`+
		`<cellXfs count="%d">%s</cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`,
		custom, &codes, len(styles), &uses)}
}
