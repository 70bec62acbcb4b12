package sheet

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"houserules/runtime/text"
	"houserules/runtime/text/fault"
	"houserules/runtime/text/lazy"
)

const maxTabs = 200

// notesTab matches the names of tabs that are about the cards, and do not list them.
var notesTab = lazy.Regexp(`^(notes?|read_?me|about|info|instructions|rules|change_?log|changes|history|to_?do|` +
	`summary|totals|stats|statistics|analysis|legend|key|settings|meta(data)?|cover)$`)

// workbook is an open XLSX file.
type workbook struct {
	*reader
	book       *excelize.File
	dateStyles map[int]bool
	// lacksResults reports that some formula was saved without its result.
	lacksResults bool
	// spent counts the bytes of the cells that were read, over all tabs.
	spent int
}

func (r *reader) workbookRecords(data []byte) (records []record, err error) {
	defer func() {
		if recover() != nil { // the library indexes by what the file says
			err = errors.New("it is damaged")
		}
		if _, told := errors.AsType[*fault.Error](err); err != nil && !told {
			err = r.failf(saveAs, "cannot read this file as an XLSX workbook: %.200s", err.Error())
		}
	}()
	w := &workbook{reader: r, dateStyles: map[int]bool{}}
	err = w.checkArchive(data)
	if err != nil {
		return nil, err
	}
	// With equal limits the library unpacks nothing to disk.
	limit := int64(w.unpackedLimit())
	w.book, err = excelize.OpenReader(bytes.NewReader(data),
		excelize.Options{UnzipSizeLimit: limit, UnzipXMLSizeLimit: limit})
	if err != nil {
		return nil, err
	}
	defer w.book.Close()
	tab, err := w.cardsTab()
	if err != nil || tab == "" {
		return nil, err
	}
	return w.readTab(tab)
}

// cardsTab returns the tab that the game names, or else the only one that could hold the cards.
func (w *workbook) cardsTab() (string, error) {
	all := w.book.GetSheetList()
	switch {
	case len(all) == 0:
		return "", errors.New("it is another kind of file")
	case len(all) > maxTabs:
		return "", w.failf("", "the workbook has more than %d tabs", maxTabs)
	case w.options.Tab != "":
		if tab := tabCalled(all, w.options.Tab); tab != "" {
			return tab, nil
		}
		return "", w.failf(fault.Choices(w.options.Tab, all), "the workbook has no tab %s", quote(w.options.Tab))
	}
	used, likely, err := w.surveyTabs(all)
	switch {
	case err != nil || len(used) == 0:
		return "", err
	case len(used) == 1:
		return used[0], nil
	case len(likely) == 0:
		likely = used
	}
	if len(likely) > 1 {
		return "", w.failf("Name the right one in the game, as in { sheet = "+quote(likely[0])+" }.",
			"the tabs %s could each hold the cards", text.List(quoteAll(likely)))
	}
	others := slices.DeleteFunc(used, func(tab string) bool { return tab == likely[0] })
	w.notef("The cards are from the tab %s. Not read: %s.", quote(likely[0]), strings.Join(quoteAll(others), ", "))
	return likely[0], nil
}

// surveyTabs lists the tabs that are not empty, and those of them that could well hold the cards.
func (w *workbook) surveyTabs(all []string) (used, likely []string, err error) {
	var visible []string
	headers := map[string]record{}
	for _, tab := range all {
		top, err := w.tabText(tab, maxTitleRows+2)
		if err != nil {
			return nil, nil, err
		}
		top = nonBlank(top)
		if len(top) == 0 {
			continue
		}
		used = append(used, tab)
		if shown, _ := w.book.GetSheetVisible(tab); !shown {
			continue
		}
		visible = append(visible, tab)
		table := top[w.findHeader(top):]
		if !notesTab().MatchString(fieldName(tab)) && w.isTable(table) {
			headers[tab] = table[0]
		}
	}
	likely = w.likelyTabs(visible, headers)
	if cards := tabCalled(visible, "cards"); cards != "" {
		likely = []string{cards}
	}
	if own := tabCalled(used, w.options.Deck); own != "" && !slices.Contains(likely, own) {
		likely = append(likely, own)
	}
	return used, likely, nil
}

// isTable reports whether the top of a tab, from its header down, is a table and not prose.
func (w *workbook) isTable(table []record) bool {
	header := table[0]
	isProse := header.filled() == 1 && slices.ContainsFunc(table, func(rec record) bool {
		return strings.HasSuffix(rec.words(), ".")
	})
	isCardField := isCommonHeader(header.words(), 1) && !notesTab().MatchString(fieldName(header.words()))
	return len(table) > 1 && (!isProse || w.knownNames(header) > 0 || isCardField)
}

// likelyTabs lists the tables that have every column that the game declares. It also lists any
// that has names as one of those does, and is as wide, since a column of it may just have been renamed.
func (w *workbook) likelyTabs(tabs []string, headers map[string]record) (likely []string) {
	narrowest := maxColumns
	for _, header := range headers {
		if w.hasDeclared(header) && header.hasField(nameColumn) {
			narrowest = min(narrowest, header.filled())
		}
	}
	for _, tab := range tabs {
		header, isTable := headers[tab]
		if isTable && (w.hasDeclared(header) || header.filled() >= narrowest && header.hasField(nameColumn)) {
			likely = append(likely, tab)
		}
	}
	return likely
}

func (w *workbook) hasDeclared(header record) bool {
	for name := range w.declared {
		if name != nameColumn && !header.hasField(name) {
			return false
		}
	}
	return true
}

func (rec record) hasField(name string) bool {
	return slices.ContainsFunc(rec.cells, func(cell string) bool { return fieldName(cell) == name })
}

func tabCalled(tabs []string, name string) string {
	if slices.Contains(tabs, name) {
		return name
	}
	for _, tab := range tabs {
		if fieldName(tab) == fieldName(name) {
			return tab
		}
	}
	return ""
}

func quoteAll(names []string) (quoted []string) {
	for _, name := range names {
		quoted = append(quoted, quote(name))
	}
	return quoted
}
