package sheet

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"houserules/runtime/text/lazy"
)

var likeName = lazy.Regexp(`^(card|title|card_title|nom|nombre|naam|titre|titel|karte|carte|carta)$|_name$`)

var amountWithUnit = lazy.Regexp(`^(\p{Sc} ?-?\d[\d.,]*|-?\d[\d.,]*\p{Zs}?[%\p{Sc}])$`)

// noteDoubts points at cells that were read as written, but may not be what was meant.
func (r *reader) noteDoubts(l layout, columns []Column, body []record) {
	for i, h := range l.fields {
		if columns[i].Type == Text && h.name != nameColumn {
			r.noteSpellings(h, body)
		}
		r.noteDates(h, body)
	}
	r.noteNameMeant(l, columns)
	if l.quantity.index >= 0 || len(l.fields) < 2 {
		return
	}
	for _, rec := range body {
		if rec.filled() == 1 {
			r.doubtf("Row %d holds only %s, and was read as a card.", rec.row, quote(rec.words()))
		}
	}
}

// noteDates finds cells that a spreadsheet may have turned into dates or times as they were typed.
func (r *reader) noteDates(h heading, body []record) {
	first := slices.IndexFunc(body, func(rec record) bool { return rec.storedAs(h.index) == storedDate })
	if first >= 0 && r.declared[h.name] != Text {
		r.doubtf("Column %s holds dates or times, from row %d; they were read as text. "+
			"A spreadsheet may turn 1/2 or 3-4 into a date, and 2:1 into a time.", h, body[first].row)
	}
}

// noteNameMeant finds a column that seems to name the cards, in a sheet where none does.
func (r *reader) noteNameMeant(l layout, columns []Column) {
	if len(l.fields) < 2 || l.has(nameColumn) {
		return
	}
	for i, h := range l.fields {
		if !r.isDeclared(h.name) && columns[i].Type == Text && likeName().MatchString(h.name) {
			r.doubtf("There is no name column, so a card is named by all its cells. "+
				"If column %s holds the names, rename it to name; if not, %s.", h, declare(h, Text))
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
		if !toldOfUnits && amountWithUnit().MatchString(cell) {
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
