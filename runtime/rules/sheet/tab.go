package sheet

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"houserules/runtime/text/lazy"
)

var rawValues = excelize.Options{RawCellValue: true}

// tabText returns up to so many of a tab's rows, with each cell's stored value as text. A row
// of formulas that gave nothing is kept, with no cells.
func (w *workbook) tabText(tab string, most int) (records []record, err error) {
	rows, err := w.book.Rows(tab)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for row := 1; len(records) < most && rows.Next(); row++ {
		cells, err := rows.Columns(rawValues)
		if err != nil {
			return nil, err
		}
		for _, cell := range cells {
			w.spent += bytesPerCell + len(cell)
		}
		if w.spent > 2*w.unpackedLimit() {
			return nil, w.tooManyCells()
		}
		before := len(records)
		records = appendRecord(records, record{row: row, line: row, cells: cells})
		if len(records) == before && len(cells) > 0 {
			records = append(records, record{row: row, line: row})
		}
	}
	return records, rows.Error()
}

func nonBlank(records []record) []record { return keepColumns(records, func(int) bool { return true }) }

// readTab returns the rows of the tab that holds the cards, with the types of their cells.
func (w *workbook) readTab(tab string) ([]record, error) {
	records, err := w.tabText(tab, math.MaxInt)
	filled := nonBlank(records)
	if err != nil || len(filled) == 0 {
		return nil, err
	}
	merges, err := w.book.GetMergeCells(tab, true)
	if err != nil {
		return nil, err
	}
	var merged []cellRange
	for _, merge := range merges {
		merged = append(merged, rangeOf(merge.GetStartAxis()+":"+merge.GetEndAxis()))
	}
	// Otherwise the library would search the merged cells at each cell that it is asked for.
	err = w.book.UnmergeCell(tab, "A1", "XFD1048576")
	if err != nil {
		return nil, err
	}
	header := filled[w.findHeader(filled)]
	if header.filled() > maxColumns {
		return filled, nil
	}
	start := slices.IndexFunc(records, func(rec record) bool { return rec.row == header.row })
	var hidden []int
	for i := range records[start:] {
		rec := &records[start+i]
		err = w.readTypes(tab, rec, header)
		if err != nil {
			return nil, err
		}
		if visible, _ := w.book.GetRowVisible(tab, rec.row); !visible {
			hidden = append(hidden, rec.row)
		}
	}
	if len(hidden) > 0 {
		w.doubtf("Hidden rows were read like any other: %d of them, from row %d.", len(hidden), hidden[0])
	}
	for _, cells := range merged {
		w.fillMerged(header, records[start+1:], cells)
	}
	return nonBlank(records), nil
}

// readTypes gives each cell below a header its stored type, and the text that a person would see.
func (w *workbook) readTypes(tab string, rec *record, header record) error {
	rec.cells = append(rec.cells, make([]string, max(len(header.cells)-len(rec.cells), 0))...)
	rec.stored = make([]storedType, len(header.cells))
	for column, title := range header.cells {
		if title == "" {
			continue
		}
		name, err := excelize.CoordinatesToCellName(column+1, rec.row)
		if err == nil {
			rec.cells[column], rec.stored[column], err = w.readCell(tab, name, rec.cells[column])
		}
		if err != nil {
			return fmt.Errorf("cell %s: %w", name, err)
		}
	}
	return nil
}

func (w *workbook) readCell(tab, name, value string) (string, storedType, error) {
	kind, err := w.book.GetCellType(tab, name)
	if err != nil {
		return "", storedValue, err
	}
	if (value == "" || value == "0") && w.lacksResult(tab, name, kind, value) {
		return "=", storedWithoutResult, nil
	}
	switch kind {
	case excelize.CellTypeBool:
		return strconv.FormatBool(value == "1" || value == "true"), storedValue, nil
	case excelize.CellTypeError:
		return value, storedError, nil
	case excelize.CellTypeDate:
		return value, storedDate, nil
	case excelize.CellTypeUnset, excelize.CellTypeNumber:
		return w.readNumber(tab, name, value)
	}
	if value == "" { // the stream of rows gives a damaged cell as a blank one
		_, err = w.book.GetCellValue(tab, name, rawValues)
	}
	return value, storedText, err
}

// lacksResult reports whether a blank or a 0 is a formula that was never run. A program that stores
// a 0 for such a formula asks for the workbook to be computed when it is opened.
func (w *workbook) lacksResult(tab, name string, kind excelize.CellType, value string) bool {
	settings, _ := w.book.GetCalcProps()
	isPlaceholder := value == "0" && settings.FullCalcOnLoad != nil && *settings.FullCalcOnLoad
	isMissing := value == "" && (kind != excelize.CellTypeFormula || w.lacksResults)
	if !isPlaceholder && !isMissing {
		return false
	}
	formula, _ := w.book.GetCellFormula(tab, name)
	return formula != ""
}

var clockTime = lazy.Regexp(`^\d+:\d\d[\d:.]*( [AP]M)?$`)

// readNumber returns a number unrounded, a date as year, month and day, and a time as it is shown.
func (w *workbook) readNumber(tab, name, value string) (string, storedType, error) {
	number, notNumber := strconv.ParseFloat(value, 64)
	style, err := w.book.GetCellStyle(tab, name)
	if notNumber != nil || err != nil {
		return value, storedValue, err
	}
	if !w.isDateStyle(style) {
		// Spreadsheets show 15 digits, and store the noise beyond them: 0.30000000000000004.
		number, err = strconv.ParseFloat(fmt.Sprintf("%.*g", exactDigits, number), 64)
		return FormatCell(number), storedValue, err
	}
	shown, err := w.book.GetCellValue(tab, name)
	properties, _ := w.book.GetWorkbookProps()
	date, notDate := excelize.ExcelDateToTime(number, properties.Date1904 != nil && *properties.Date1904)
	if notDate == nil && !clockTime().MatchString(shown) {
		shown = strings.TrimSuffix(date.Format(time.DateTime), " 00:00:00")
	}
	return shown, storedDate, err
}

var (
	formatLiterals = lazy.Regexp(`"[^"]*"|\[[^\]]*\]|[\\_*].`)
	// dateFormats are the ranges of built-in formats for dates and times, in all languages.
	dateFormats = [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}}
)

func (w *workbook) isDateStyle(id int) bool {
	isDate, known := w.dateStyles[id]
	if known {
		return isDate
	}
	style, err := w.book.GetStyle(id)
	switch {
	case err != nil:
	case style.CustomNumFmt != nil:
		isDate = strings.ContainsAny(strings.ToLower(formatLiterals().ReplaceAllString(*style.CustomNumFmt, "")),
			"dmyhs")
	default:
		isDate = slices.ContainsFunc(dateFormats, func(ids [2]int) bool {
			return ids[0] <= style.NumFmt && style.NumFmt <= ids[1]
		})
	}
	w.dateStyles[id] = isDate
	return isDate
}

// fillMerged gives a cell that is merged down a column to every card beside it. One merged
// across columns belongs to no one field.
func (w *workbook) fillMerged(header record, body []record, merged cellRange) {
	first, found := slices.BinarySearchFunc(body, merged.top, func(rec record, row int) int { return rec.row - row })
	column := merged.left - 1
	if !found || header.cell(column) == "" || body[first].cell(column) == "" {
		return
	}
	top := body[first]
	if merged.right > merged.left {
		isLastNote := first == len(body)-1 && top.filled() == 1 && remark().MatchString(top.words())
		if !isLastNote {
			w.problemf(top, heading{index: column}, "Unmerge the cells, or delete the row if it is not a card.",
				"%s is merged across columns", quote(top.cells[column]))
		}
		return
	}
	for i := first + 1; i < len(body) && body[i].row <= merged.bottom; i++ {
		if body[i].filled() == 0 {
			continue
		}
		body[i].cells[column], body[i].stored[column] = top.cells[column], top.stored[column]
	}
	w.notef("The merged cells from %s%d give %s to each of their rows.", heading{index: column}, top.row,
		quote(top.cells[column]))
}
