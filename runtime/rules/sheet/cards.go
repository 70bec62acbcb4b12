package sheet

import (
	"fmt"
	"strings"

	"houserules/runtime/text/lazy"
)

// codeFence surrounds a sheet that was pasted from a chat or from Markdown.
const codeFence = "```"

var (
	// formulaError matches a failed formula as a spreadsheet exports it, in any language.
	formulaError = lazy.Regexp(`^(#[\p{Lu}/_0¡¿]{3,}[!?]|#N/A|#NV|#GETTING_DATA|Err:5\d\d)$`)
	divider      = lazy.Regexp(`^[\p{Pd}−=_: ]+$`)
	noValue      = lazy.Regexp(`(?i)^([\p{Pd}−]+|n/?a|none|nil|null)$`)
)

// cards turns the rows of a file into a sheet.
func (r *reader) cards(records []record) (*Sheet, error) {
	if len(records) == 0 {
		return nil, r.failf("A sheet has a row of column names, such as name,rank,qty, and then a row for each card.",
			"the sheet is empty")
	}
	start := r.findHeader(records)
	for _, title := range records[:start] {
		r.notef("Row %d, above the header, was skipped: %s.", title.row, quote(title.words()))
	}
	if records[start].filled() > maxColumns {
		return nil, r.failf("", "row %d has more than %d columns", records[start].row, maxColumns)
	}
	if len(records)*len(records[start].cells) > maxCells {
		return nil, r.failf("", "the sheet has more than %d cells", maxCells)
	}
	table := r.withoutMargins(records[start:])
	l, isHeader := r.readHeader(table[0], table[1:])
	if !isHeader {
		return nil, r.err()
	}
	body := r.cardRows(l, r.withoutDividers(l, table[1:]))
	if len(body) == 0 && len(r.problems) == 0 {
		return nil, r.failf("", "there are no cards below the header in row %d", l.header.row)
	}
	r.checkNoQuantityMeant(l, body)
	r.checkFormulas(l, body)

	sheet := &Sheet{}
	for _, h := range l.fields {
		sheet.Columns = append(sheet.Columns, Column{h.name, r.columnType(h, body)})
	}
	sheet.Rows = r.rows(l, sheet.Columns, body)
	if len(r.problems) > 0 {
		return nil, r.err()
	}
	r.noteDoubts(l, sheet.Columns, body)
	sheet.Notes, sheet.Doubts = r.notes, r.doubts
	return sheet, nil
}

// withoutDividers drops the rows of dashes, and reports any that repeat the header.
func (r *reader) withoutDividers(l layout, records []record) (rest []record) {
	for _, rec := range records {
		switch {
		case rec.filled() > 1 && divider().MatchString(rec.words()):
			r.notef("Row %d was skipped: it holds only dashes.", rec.row)
		case rec.filled() > 1 && strings.EqualFold(rec.words(), l.header.words()):
			r.problemf(rec, heading{index: firstFilled(rec)}, "Delete the row.",
				"this row repeats the header in row %d", l.header.row)
		default:
			rest = append(rest, rec)
		}
	}
	return rest
}

// failed reports whether a cell is a formula that gave no value.
func (rec record) failed(column int) bool {
	stored := rec.storedAs(column)
	return stored == storedError || stored == storedWithoutResult || formulaError().MatchString(rec.cell(column))
}

func (r *reader) checkFormulas(l layout, body []record) {
	for _, h := range l.columns() {
		for _, rec := range body {
			switch {
			case rec.storedAs(h.index) == storedWithoutResult:
				r.problemf(rec, h, "Open the workbook in a spreadsheet program, recalculate it and save it.",
					"this formula was saved without its result")
			case rec.failed(h.index):
				r.problemf(rec, h, "Mend it in the spreadsheet.", "a formula has failed with %.40s", rec.cell(h.index))
			}
		}
	}
}

func (r *reader) rows(l layout, columns []Column, body []record) []Row {
	decimals := r.decimalMarks(l, columns, body)
	rows, total := make([]Row, len(body)), 0
	for i, rec := range body {
		rows[i] = Row{Line: rec.line, Quantity: r.quantity(l, rec, decimals), Cells: make([]any, len(columns))}
		for column, h := range l.fields {
			rows[i].Cells[column] = r.value(rec, h, columns[column].Type, decimals)
		}
		total += rows[i].Quantity
		if total > r.options.MaxCards {
			at := l.columns()[len(l.columns())-1]
			r.problemf(rec, at, "Raise the limit with --max-cards.",
				"this row takes the sheet over its limit of %d cards", r.options.MaxCards)
			break
		}
	}
	return rows
}

// value reads one cell of a column whose type is known. A dash among numbers is a blank.
func (r *reader) value(rec record, h heading, t Type, decimals marks) any {
	cell := rec.cell(h.index)
	value, err := parse(cell, t, decimals)
	switch {
	case err == nil || rec.failed(h.index) || noValue().MatchString(cell):
	case t == Number && isNumeral(cell):
		r.problemf(rec, h, "Write it without a thousands separator, or with a fourth decimal.", "%v", err)
	default:
		r.problemf(rec, h, fmt.Sprintf("The game declares this column as %q.", t), "%v", err)
	}
	return value
}
