package sheet

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// storedTab is what the library's stream of values leaves out. Asking the library cell by
// cell takes quadratic time, and fills in every blank cell of a sparse tab.
type storedTab struct {
	Rows []struct {
		Number int          `xml:"r,attr"`
		Hidden bool         `xml:"hidden,attr"`
		Cells  []storedCell `xml:"c"`
	} `xml:"sheetData>row"`
	Merges []struct {
		Range string `xml:"ref,attr"`
	} `xml:"mergeCells>mergeCell"`
}

type storedCell struct {
	Name    string    `xml:"r,attr"`
	Type    string    `xml:"t,attr"`
	Style   int       `xml:"s,attr"`
	Formula *struct{} `xml:"f"`
	Value   *string   `xml:"v"`
}

// tab is one worksheet as text, with what to say of it if it is the one that holds the cards.
type tab struct {
	name       string
	rank       int
	records    []record
	merges     []string
	hiddenRows []int
	dates      []cellPlace // the first in each column
	uncomputed *cellPlace  // the first formula without a result
}

type cellPlace struct{ row, column int }

// spend bounds the work that a small file can ask for, since tabs can share XML, cells can
// share text, and one far cell makes a long row.
func (w *workbook) spend(bytes int) error {
	if w.spent += bytes; w.spent > 2*unpackedRatio*w.maxBytes {
		return w.failf("Save the tab of cards alone, or as CSV.", "the workbook has too many cells, or too much text in them")
	}
	return nil
}

func (w *workbook) readTab(name string, data []byte) (*tab, error) {
	var stored storedTab
	if err := w.spend(len(data)); err != nil {
		return nil, err
	}
	if err := xml.Unmarshal(data, &stored); err != nil {
		return nil, err
	}
	t := &tab{name: name}
	for _, merge := range stored.Merges {
		t.merges = append(t.merges, merge.Range)
	}
	if len(stored.Rows) == 0 {
		return t, nil
	}
	stream, err := w.book.Rows(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = stream.Close() }()

	at := 0
	for _, row := range stored.Rows {
		number := cmp.Or(row.Number, at+1)
		if number <= at || number > excelize.TotalRows {
			return nil, errors.New("its rows are out of order")
		}
		if err := w.spend(number - at); err != nil {
			return nil, err
		}
		for ; at < number; at++ {
			stream.Next()
		}
		cells, err := w.readRow(t, stream, number, row.Cells)
		if err != nil {
			return nil, err
		}
		before := len(t.records)
		if t.records = appendRecord(t.records, record{number, number, cells}); row.Hidden && len(t.records) > before {
			t.hiddenRows = append(t.hiddenRows, number)
		}
	}
	return t, stream.Error()
}

func (w *workbook) readRow(t *tab, stream *excelize.Rows, row int, stored []storedCell) ([]string, error) {
	const bytesPerCell = 16
	used := 0
	for _, cell := range stored {
		if cell.Value != nil {
			used++
		}
	}
	if used > maxColumns {
		return nil, w.failf("", "row %d of the tab %s has more than %d columns", row, quote(t.name), maxColumns)
	}
	cells, err := stream.Columns(excelize.Options{RawCellValue: true})
	if err != nil {
		return nil, err
	}
	size, column := bytesPerCell*len(cells), 0
	for _, cell := range stored {
		if column++; cell.Name != "" {
			if column, _, err = excelize.CellNameToCoordinates(cell.Name); err != nil {
				return nil, err
			}
		}
		place := cellPlace{row, column - 1}
		if w.lacksText(cell) {
			return nil, fmt.Errorf("cell %s%d refers to text that is missing", heading{index: place.column}, row)
		}
		if t.uncomputed == nil && w.isUncomputed(cell) {
			t.uncomputed = &place
		}
		if column > len(cells) || cells[place.column] == "" {
			continue
		}
		text, isDate := w.cellText(cell, cells[place.column])
		if isDate && len(t.dates) < maxNotes && !slices.ContainsFunc(t.dates, func(p cellPlace) bool { return p.column == place.column }) {
			t.dates = append(t.dates, place)
		}
		cells[place.column], size = text, size+len(text)
	}
	return cells, w.spend(size)
}

// lacksText reports damage that the library would give as a blank cell.
func (w *workbook) lacksText(cell storedCell) bool {
	if cell.Type != "s" || cell.Value == nil || *cell.Value == "" {
		return false
	}
	index, err := strconv.Atoi(strings.TrimSpace(*cell.Value))
	return err != nil || index < 0 || index >= w.sharedTexts
}

// isUncomputed reports whether cell is a formula saved by a program that did not run it.
// Some such programs store a 0, and ask for the workbook to be computed when it is opened.
func (w *workbook) isUncomputed(cell storedCell) bool {
	if cell.Formula == nil {
		return false
	}
	if cell.Value == nil || *cell.Value == "" {
		return cell.Value == nil || cell.Type != "str"
	}
	settings := w.book.WorkBook.CalcPr
	return *cell.Value == "0" && settings != nil && settings.FullCalcOnLoad != nil && *settings.FullCalcOnLoad
}

// finish returns the rows of the tab that holds the cards.
func (w *workbook) finish(t *tab) ([]record, error) {
	if at := t.uncomputed; at != nil {
		return nil, w.failAt(record{row: at.row, line: at.row}, heading{index: at.column},
			"Open the workbook in a spreadsheet program, recalculate it and save it.", "this formula was saved without its result")
	}
	for _, at := range t.dates {
		w.doubtf("Column %s holds dates, from row %d; they were read as text. A spreadsheet may turn 1/2 or 3-4 into a date.", heading{index: at.column}, at.row)
	}
	if len(t.hiddenRows) > 0 {
		w.doubtf("Hidden rows were read like any other: %d of them, from row %d.", len(t.hiddenRows), t.hiddenRows[0])
	}
	body := t.records[w.findHeader(t.records)+1:]
	for _, merged := range t.merges {
		if err := w.fillMerged(body, merged); err != nil {
			return nil, err
		}
	}
	return t.records, nil
}

// fillMerged gives a cell that is merged down a column to every card beside it. One merged
// across columns belongs to no one field.
func (w *workbook) fillMerged(body []record, merged string) error {
	from, to, _ := strings.Cut(merged, ":")
	left, top, errFrom := excelize.CellNameToCoordinates(from)
	right, bottom, errTo := excelize.CellNameToCoordinates(cmp.Or(to, from))
	if err := cmp.Or(errFrom, errTo); err != nil {
		return err
	}
	first, found := slices.BinarySearchFunc(body, top, func(rec record, row int) int { return rec.row - row })
	if !found || body[first].cell(left-1) == "" {
		return nil
	}
	value := body[first].cell(left - 1)
	if right != left {
		return w.failAt(body[first], heading{index: left - 1}, "Unmerge the cells, or delete the row if it is not a card.",
			"%s is merged across columns, in %s", quote(value), merged)
	}
	for i := first + 1; i < len(body) && body[i].row <= bottom; i++ {
		rec := &body[i]
		if err := w.spend(left + len(value)); err != nil {
			return err
		}
		rec.cells = append(rec.cells, make([]string, max(0, left-len(rec.cells)))...)
		rec.cells[left-1] = value
	}
	w.notef("The merged cells %s give %s to each of their rows.", merged, quote(value))
	return nil
}
