package sheet

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var amountWithUnit = regexp.MustCompile(`^(\p{Sc} ?-?\d[\d.,]*|-?\d[\d.,]*\p{Zs}?[%\p{Sc}])$`)

// noteDoubts points at cells that were read as written, but may not be what was meant.
func (r *reader) noteDoubts(l layout, columns []Column, body []record) {
	for i, h := range l.fields {
		if columns[i].Type == Text && h.name != nameColumn {
			r.noteSpellings(h, body)
		}
	}
	r.noteNameMeant(l, columns)
	if l.quantity.index >= 0 || len(l.fields) < 2 {
		return
	}
	for _, rec := range body {
		if filled(rec) == 1 {
			r.doubtf("Row %d holds only %s, and was read as a card.", rec.row, quote(rec.cells[len(rec.cells)-1]))
		}
	}
}

// noteNameMeant finds a column that seems to name the cards, in a sheet where none does.
func (r *reader) noteNameMeant(l layout, columns []Column) {
	if len(l.fields) < 2 || slices.ContainsFunc(l.fields, func(h heading) bool { return h.name == nameColumn }) {
		return
	}
	for i, h := range l.fields {
		if _, declared := r.declared[h.name]; !declared && columns[i].Type == Text && likeName.MatchString(h.name) {
			r.doubtf("There is no name column, so a card is named by all its cells. If column %s holds the names, rename it to name; if not, %s.", h, declare(h, Text))
			return
		}
	}
}

// noteSpellings finds text that a rule would not take for what it looks like: Red beside
// red, or 50%.
func (r *reader) noteSpellings(h heading, body []record) {
	first := map[string]record{}
	toldOfUnits := r.declared[h.name] == Text
	for _, rec := range body {
		cell := rec.cell(h.index)
		if !toldOfUnits && amountWithUnit.MatchString(cell) {
			r.doubtf("Column %s is text, not numbers, since %s in row %d has a unit.", h, quote(cell), rec.row)
			toldOfUnits = true
		}
		look := strings.TrimRight(strings.Join(strings.Fields(strings.ToLower(norm.NFKC.String(cell))), " "), ".")
		if earlier, seen := first[look]; !seen {
			first[look] = rec
		} else if other := earlier.cell(h.index); other != cell {
			r.doubtf("Column %s has %s in row %d and %s in row %d, which a rule will take as different.",
				h, quote(other), earlier.row, quote(cell), rec.row)
			return
		}
	}
}
