package sheet

import (
	"fmt"
	"math"
	"regexp"
	"strings"
)

// codeFence surrounds a sheet that was pasted from a chat or from Markdown.
const codeFence = "```"

const clearCell = "If the card has no such value, leave the cell blank: its field is then nil."

var (
	formulaError = regexp.MustCompile(`^(#(REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|N/A|SPILL!|CALC!|ERROR!|WERT!|BEZUG!|NV|VALEUR!)|Err:5\d\d)$`)
	noValue      = regexp.MustCompile(`(?i)^(\p{Pd}+|n/?a|none|nil|null)$`)
	totalLabel   = regexp.MustCompile(`(?i)^((grand |sub-? ?)?totals?( cards)?|sum|summe|gesamt):?$`)
)

// cards turns the rows of a file into a sheet.
func (r *reader) cards(records []record) (*Sheet, error) {
	if len(records) == 0 {
		return nil, r.failf("A sheet has a row of column names, such as name,rank,qty, and then a row for each card.", "the sheet is empty")
	}
	start := r.findHeader(records)
	for _, title := range records[:start] {
		r.notef("Row %d, above the header, was skipped: %s.", title.row, quote(strings.Join(strings.Fields(strings.Join(title.cells, " ")), " ")))
	}
	l, err := r.readHeader(records[start])
	if err != nil {
		return nil, err
	}
	body, err := r.body(l, records[start+1:])
	if err != nil {
		return nil, err
	}

	sheet := &Sheet{Rows: make([]Row, len(body))}
	for _, h := range l.fields {
		t, err := r.columnType(h, body)
		if err != nil {
			return nil, err
		}
		sheet.Columns = append(sheet.Columns, Column{h.name, t})
	}
	decimals, total := r.decimalMarks(l, sheet.Columns, body), 0
	for i, rec := range body {
		if sheet.Rows[i], err = r.row(l, sheet.Columns, rec, decimals); err != nil {
			return nil, err
		}
		if total += sheet.Rows[i].Quantity; total > r.maxCards {
			return nil, r.tooManyCards(l, rec)
		}
	}
	r.noteDoubts(l, sheet.Columns, body)
	sheet.Notes, sheet.Doubts = r.notes, r.doubts
	return sheet, nil
}

// body returns the rows that are cards, having checked that they fit the header.
func (r *reader) body(l layout, records []record) ([]record, error) {
	if len(records) == 0 {
		return nil, r.failf("", "there are no cards below the header in row %d", l.header.row)
	}
	if len(records)*len(l.fields) > maxCells {
		return nil, r.failf("", "the sheet has more than %d cells", maxCells)
	}
	var body []record
	sum := 0.0
	for i, rec := range records {
		if err := r.checkCells(l, rec); err != nil {
			return nil, err
		}
		quantity, _ := withPoint.read(rec.cell(l.quantity.index))
		label, isTotal := totalRow(l, rec)
		last, addsUp := i == len(records)-1, quantity == sum && len(body) > 1
		switch {
		case last && len(body) > 0 && filled(rec) == 1 && rec.cells[0] == codeFence:
			r.notef("Row %d was skipped: it closes a block of code.", rec.row)
			continue
		case isTotal && addsUp && last && sum > 0:
			r.notef("Row %d was skipped: it is the total of the rows above.", rec.row)
			continue
		case isTotal && len(body) > 0 && r.declared[label.name] != Text:
			return nil, r.failAt(rec, label, "Delete the row. If it is a card, "+declare(label, Text)+".",
				"%s looks like a row of totals, not a card", quote(rec.cell(label.index)))
		case addsUp && last && sum > 0 && filled(rec) == 1 && len(l.fields) > 0:
			return nil, r.failAt(rec, l.quantity, "Delete the row, or fill in the card.", "%v looks like the total of the rows above, not a card", sum)
		}
		body, sum = append(body, rec), sum+quantity
	}
	return body, nil
}

// totalRow finds the label of a row that holds a word such as Total, and otherwise numbers.
func totalRow(l layout, rec record) (label heading, found bool) {
	for _, h := range l.fields {
		if cell := rec.cell(h.index); totalLabel.MatchString(cell) {
			label, found = h, true
		} else if cell != "" && !isNumeral(cell) {
			return label, false
		}
	}
	return label, found && filled(rec) > 1
}

func (r *reader) checkCells(l layout, rec record) error {
	repeatsHeader := len(rec.cells) == len(l.header.cells) && filled(rec) > 1
	for i, cell := range rec.cells {
		header := l.header.cell(i)
		repeatsHeader = repeatsHeader && strings.EqualFold(cell, header)
		switch {
		case cell != "" && header == "":
			hint := fmt.Sprintf("Name the column in row %d, or clear the cell.", l.header.row)
			if r.separator != 0 {
				hint += fmt.Sprintf(" A cell that holds %q needs quotes round it.", rune(r.separator))
			}
			return r.failAt(rec, heading{index: i}, hint, "%s is in a column that has no header", quote(cell))
		case formulaError.MatchString(cell):
			return r.failAt(rec, heading{i, fieldName(header)}, "Mend it in the spreadsheet.", "a formula has failed with %s", cell)
		}
	}
	if repeatsHeader {
		return r.failAt(rec, heading{index: len(rec.cells) - filled(rec)}, "Delete the row.", "this row repeats the header in row %d", l.header.row)
	}
	return nil
}

// columnType returns the type that the game declares, or else the one that all cells share.
func (r *reader) columnType(h heading, body []record) (Type, error) {
	if h.name == nameColumn {
		return Text, nil
	}
	if t := r.declared[h.name]; t != Auto {
		return t, nil
	}
	var counts [len(typeNames)]int
	for _, rec := range body {
		counts[typeOf(rec.cell(h.index))]++
	}
	counts[Auto] = 0
	usual := Auto
	for _, t := range []Type{Number, Boolean, Text} {
		if counts[t] > counts[usual] {
			usual = t
		}
	}
	for _, rec := range body {
		if cell := rec.cell(h.index); cell != "" && typeOf(cell) != usual {
			hint := "Correct the cell, or " + declare(h, Text) + "."
			if noValue.MatchString(cell) {
				hint = clearCell
			}
			return Auto, r.failAt(rec, h, hint, "%s is %s, but the column's other cells hold %s",
				quote(cell), oneValue[typeOf(cell)], manyValues[usual])
		}
	}
	if usual == Number {
		return r.numberOrText(h, body)
	}
	return usual, nil
}

var (
	oneValue   = map[Type]string{Text: "text", Number: "a number", Boolean: "true or false"}
	manyValues = map[Type]string{Text: "text", Number: "numbers", Boolean: "true or false"}
)

// numberOrText decides on a column of numerals, which may yet be codes or lists.
func (r *reader) numberOrText(h heading, body []record) (Type, error) {
	for _, rec := range body {
		cell := rec.cell(h.index)
		if isCode(cell) {
			r.doubtf("Column %s is text, since %s in row %d would lose digits as a number; or %s.", h, quote(cell), rec.row, declare(h, Number))
			return Text, nil
		}
		if (r.separator == ',' || r.separator == 0) && strings.Contains(cell, ",") && !notations(cell).point {
			return Auto, r.failAt(rec, h, "Say which: "+declare(h, Number)+`, or as "text".`, "%s could be a number with a decimal comma, or a list", quote(cell))
		}
	}
	return Number, nil
}

func declare(h heading, t Type) string {
	key := h.name
	if strings.Trim(key, "abcdefghijklmnopqrstuvwxyz_0123456789") != "" || isNumeral(key[:1]) {
		key = fmt.Sprintf("[%q]", key)
	}
	return fmt.Sprintf("declare it in the game with { columns = { %s = %q } }", key, t)
}

// decimalMarks returns the marks that the file's plain cases use, such as 1,5 or 0.25.
// Without any, the separator decides for numbers such as 1.234 where it can.
func (r *reader) decimalMarks(l layout, columns []Column, body []record) marks {
	if r.separator == 0 {
		return marks{point: true}
	}
	var seen marks
	var unclear marks // the marks in numbers that read both ways
	for i, h := range l.fields {
		if columns[i].Type != Number {
			continue
		}
		for _, rec := range body {
			cell := rec.cell(h.index)
			if !strings.ContainsAny(cell, ".,") {
				continue
			}
			if m := notations(cell); m.point != m.comma {
				seen = marks{seen.point || m.point, seen.comma || m.comma}
			} else if m.point {
				unclear = marks{unclear.point || strings.Contains(cell, "."), unclear.comma || strings.Contains(cell, ",")}
			}
		}
	}
	if seen == (marks{}) && unclear == (marks{point: r.separator != ';', comma: r.separator == ';'}) {
		seen = unclear
	}
	if seen.comma {
		r.notef("Numbers have decimal commas: 1,5 is one and a half.")
	}
	return seen
}

func (r *reader) row(l layout, columns []Column, rec record, decimals marks) (Row, error) {
	row := Row{Line: rec.line, Quantity: 1, Cells: make([]any, len(columns))}
	var err error
	for i, h := range l.fields {
		cell := rec.cell(h.index)
		if row.Cells[i], err = parse(cell, columns[i].Type, decimals); err != nil {
			hint := fmt.Sprintf("The game declares this column as %q.", columns[i].Type)
			if columns[i].Type == Number && isNumeral(cell) {
				hint = "Write it without a thousands separator, or with a fourth decimal."
			} else if noValue.MatchString(cell) {
				hint = clearCell
			}
			return row, r.failAt(rec, h, hint, "%v", err)
		}
	}
	if l.quantity.index >= 0 {
		row.Quantity, err = r.quantity(l, rec, decimals)
	}
	return row, err
}

func (r *reader) quantity(l layout, rec record, decimals marks) (int, error) {
	const hint = "A quantity is a whole number. Write 0 to leave a card out."
	cell := rec.cell(l.quantity.index)
	if cell == "" {
		return 0, r.failAt(rec, l.quantity, hint, "the quantity is blank")
	}
	value, err := parseNumber(cell, decimals)
	if err != nil {
		return 0, r.failAt(rec, l.quantity, hint, "%v", err)
	}
	switch number, _ := value.(float64); {
	case number < 0:
		return 0, r.failAt(rec, l.quantity, hint, "the quantity %s is negative", quote(cell))
	case number != math.Trunc(number):
		return 0, r.failAt(rec, l.quantity, hint, "the quantity %s is not whole", quote(cell))
	case number > float64(r.maxCards):
		return 0, r.tooManyCards(l, rec)
	default:
		return int(number), nil
	}
}

func (r *reader) tooManyCards(l layout, rec record) error {
	at := l.quantity
	if at.index < 0 {
		at = l.fields[0]
	}
	return r.failAt(rec, at, "Raise the limit with --max-cards.", "this row takes the sheet over its limit of %d cards", r.maxCards)
}
