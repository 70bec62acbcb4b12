package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"houserules/runtime/text/fault"
)

const (
	// unpackedRatio times the limit on a file's size bounds a workbook once unpacked.
	unpackedRatio = 4
	// maxSharedText is far above what a spreadsheet allows in one cell.
	maxSharedText = 256 << 10
	maxTabs       = 200
)

// workbook is an open XLSX file.
type workbook struct {
	*reader
	book        *excelize.File
	dateStyles  map[int]bool
	sharedTexts int
	spent       int // bytes of XML and of cells, over all tabs
}

func (r *reader) workbookRecords(data []byte) (records []record, err error) {
	defer func() {
		if recover() != nil { // the library indexes by what the file says
			err = errors.New("it is damaged")
		}
		if _, told := errors.AsType[*fault.Error](err); err != nil && !told {
			err = r.failf("Open it in a spreadsheet program and save it as XLSX or CSV.", "cannot read this file as an XLSX workbook: %.200s", err.Error())
		}
	}()
	w := &workbook{reader: r, dateStyles: map[int]bool{}}
	if err := w.open(data); err != nil {
		return nil, err
	}
	defer func() { _ = w.book.Close() }()
	return w.cardsTab()
}

func (w *workbook) open(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return errors.New("it is damaged or cut short")
	}
	limit := int64(unpackedRatio * w.maxBytes)
	room := uint64(limit)
	for _, part := range archive.File {
		if part.UncompressedSize64 > room { // package zip holds each part to its stated size
			return w.failf("Save the tab of cards alone, or as CSV.", "the workbook unpacks to more than %d bytes", limit)
		}
		room -= part.UncompressedSize64
	}
	// With equal limits the library unpacks nothing to disk.
	w.book, err = excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: limit, UnzipXMLSizeLimit: limit})
	if err != nil {
		return err
	}
	if tabs := len(w.book.GetSheetList()); tabs == 0 {
		return errors.New("it is another kind of file")
	} else if tabs > maxTabs {
		return w.failf("", "the workbook has more than %d tabs", maxTabs)
	}
	return w.checkSharedText()
}

// checkSharedText refuses a huge text that many cells could each take a copy of.
func (w *workbook) checkSharedText() error {
	var shared struct {
		Items []struct {
			XML []byte `xml:",innerxml"`
		} `xml:"si"`
	}
	if data := w.part("xl/sharedStrings.xml"); data != nil {
		if err := xml.Unmarshal(data, &shared); err != nil {
			return err
		}
	}
	w.sharedTexts = len(shared.Items)
	for _, item := range shared.Items {
		if len(item.XML) > maxSharedText {
			return w.failf("", "a cell has more than %d bytes of text", maxSharedText)
		}
	}
	return nil
}

func (w *workbook) part(name string) []byte {
	stored, _ := w.book.Pkg.Load(name)
	data, _ := stored.([]byte)
	return data
}

// tabs reads every worksheet, and returns those that are not empty.
func (w *workbook) tabs() ([]*tab, error) {
	var links struct {
		List []struct {
			ID     string `xml:"Id,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := xml.Unmarshal(w.part("xl/_rels/workbook.xml.rels"), &links); err != nil {
		return nil, err
	}
	parts := map[string]string{}
	for _, link := range links.List {
		if parts[link.ID] = path.Join("xl", link.Target); path.IsAbs(link.Target) {
			parts[link.ID] = link.Target[1:]
		}
	}
	var tabs []*tab
	for _, entry := range w.book.WorkBook.Sheets.Sheet {
		t, err := w.readTab(entry.Name, w.part(parts[entry.ID]))
		if err != nil {
			return nil, err
		}
		if len(t.records) > 0 {
			t.rank = w.rank(t, entry.State)
			tabs = append(tabs, t)
		}
	}
	return tabs, nil
}

// cardsTab returns the rows of the one tab that is likeliest to hold the cards.
func (w *workbook) cardsTab() ([]record, error) {
	tabs, err := w.tabs()
	if len(tabs) == 0 {
		return nil, err
	}
	slices.SortStableFunc(tabs, func(a, b *tab) int { return b.rank - a.rank })
	if len(tabs) > 1 {
		if tabs[0].rank == tabs[1].rank {
			return nil, w.failf(`Rename the right one to "Cards". A second deck needs a file of its own.`,
				"the tabs %s and %s could each hold the cards", quote(tabs[0].name), quote(tabs[1].name))
		}
		var others []string
		for _, t := range tabs[1:] {
			others = append(others, quote(t.name))
		}
		w.notef("The cards are from the tab %s. Not read: %s.", quote(tabs[0].name), strings.Join(others, ", "))
	}
	return w.finish(tabs[0])
}

// rank says how likely a tab is to be the one that holds the cards.
func (w *workbook) rank(t *tab, state string) int {
	header := t.records[w.findHeader(t.records)]
	switch {
	case state != "" && state != "visible":
		return 1
	case fieldName(t.name) == "cards":
		return 5
	case w.knownNames(header) > 0:
		return 4
	case filled(header) > 1:
		return 3
	}
	return 2
}

// cellText returns a stored value as a CSV export would hold it, but with numbers unrounded.
func (w *workbook) cellText(cell storedCell, value string) (text string, isDate bool) {
	if cell.Type == "b" {
		return strconv.FormatBool(value == "1" || value == "true"), false
	}
	number, err := strconv.ParseFloat(value, 64)
	if err != nil || (cell.Type != "" && cell.Type != "n") {
		return value, cell.Type == "d"
	}
	if w.isDateStyle(cell.Style) {
		properties := w.book.WorkBook.WorkbookPr
		if date, err := excelize.ExcelDateToTime(number, properties != nil && properties.Date1904); err == nil {
			return strings.TrimSuffix(date.Format(time.DateTime), " 00:00:00"), true
		}
	}
	// Spreadsheets show 15 digits, and store the noise beyond them: 0.30000000000000004.
	number, _ = strconv.ParseFloat(fmt.Sprintf("%.*g", exactDigits, number), 64)
	return FormatCell(number), false
}

var formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)

func (w *workbook) isDateStyle(id int) bool {
	isDate, known := w.dateStyles[id]
	if known {
		return isDate
	}
	if style, err := w.book.GetStyle(id); err == nil && style.CustomNumFmt != nil {
		isDate = strings.ContainsAny(strings.ToLower(formatLiterals.ReplaceAllString(*style.CustomNumFmt, "")), "dmyhs")
	} else if err == nil {
		n := style.NumFmt // the built-in formats for dates and times
		isDate = (14 <= n && n <= 22) || (27 <= n && n <= 36) || (45 <= n && n <= 47) || (50 <= n && n <= 58)
	}
	w.dateStyles[id] = isDate
	return isDate
}
