package sheet

import (
	"slices"
	"strings"
)

var (
	oneValue   = map[Type]string{Text: "text", Number: "a number", Boolean: "true or false"}
	manyValues = map[Type]string{Text: "text", Number: "numbers", Boolean: "true or false"}
)

// suggests returns the type that a cell suggests for its column. It is Auto for a cell that any
// column can hold, such as a blank or a dash.
func (rec record) suggests(column int) Type {
	cell := rec.cell(column)
	t := typeOf(cell)
	switch {
	case t == Text && (noValue().MatchString(cell) || rec.failed(column)):
		return Auto
	case t == Number && rec.storedAs(column) == storedText && strings.ContainsAny(cell, "eE"):
		return Text // a code such as 1E2
	}
	return t
}

// usualType returns the type of most of a column's cells, and the rows that have another.
func usualType(column int, rows []record) (usual Type, stray []record) {
	var counts [len(typeNames)]int
	for _, rec := range rows {
		counts[rec.suggests(column)]++
	}
	counts[Auto] = 0
	for _, t := range []Type{Number, Boolean, Text} {
		if counts[t] > counts[usual] {
			usual = t
		}
	}
	for _, rec := range rows {
		if t := rec.suggests(column); t != Auto && t != usual {
			stray = append(stray, rec)
		}
	}
	return usual, stray
}

// columnType returns the type that the game declares, or else the one that all cells share.
func (r *reader) columnType(h heading, body []record) Type {
	if h.name == nameColumn {
		return Text
	}
	if t := r.declared[h.name]; t != Auto {
		return t
	}
	filled := slices.DeleteFunc(slices.Clone(body), func(rec record) bool { return rec.cell(h.index) == "" })
	allStoredAsText := !slices.ContainsFunc(filled, func(rec record) bool {
		return rec.storedAs(h.index) != storedText
	})
	usual, stray := usualType(h.index, filled)
	switch {
	case len(filled) == 0:
		return Auto
	case usual == Auto, allStoredAsText && usual == Text:
		return Text
	}
	for _, rec := range stray {
		r.problemf(rec, h, "Correct the cell, or "+declare(h, Text)+".",
			"%s is %s, but the column's other cells hold %s",
			quote(rec.cell(h.index)), oneValue[rec.suggests(h.index)], manyValues[usual])
	}
	switch {
	case len(stray) > 0:
		return Text
	case usual == Number && allStoredAsText:
		r.doubtf("Column %s is text, since the workbook stores its cells as text. For numbers, %s.", h,
			declare(h, Number))
		return Text
	case usual == Number:
		return r.numberOrText(h, filled)
	}
	return usual
}

// numberOrText decides on a column of numerals, which may yet be codes or lists.
func (r *reader) numberOrText(h heading, body []record) Type {
	for _, rec := range body {
		cell := rec.cell(h.index)
		if isCode(cell) {
			r.doubtf("Column %s is text, since %s in row %d would lose digits as a number; or %s.", h, quote(cell),
				rec.row, declare(h, Number))
			return Text
		}
		if (r.separator == ',' || r.separator == 0) && strings.Contains(cell, ",") && !notations(cell).point {
			r.problemf(rec, h, "Say which: "+declare(h, Number)+`, or as "text".`,
				"%s could be a number with a decimal comma, or a list", quote(cell))
			return Text
		}
	}
	return Number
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
				unclear = marks{unclear.point || strings.Contains(cell, "."), unclear.comma ||
					strings.Contains(cell, ",")}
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
