package sheet

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"

	"houserules/runtime/text/fault"
	"houserules/runtime/text/lazy"
)

const (
	maxTitleRows = 30
	nameColumn   = "name"
	// longNameColumn stands for nameColumn in a sheet that lacks it.
	longNameColumn = "card_name"
)

// commonHeader matches the usual names of fields, which show that a row of words is a header.
var commonHeader = lazy.Regexp(`(^|_)(names?|cards?|titles?|id|types?|kind|class|category|suits?|ranks?|` +
	`colou?rs?|family|faction|set|deck|tags?|words?|text|description|effects?|ability|power|action|costs?|values?|` +
	`points?|level|rarity|image|icon|symbol|shape|notes?|front|back|question|answer|prompt|role|item|label)(_|$)`)

// isCommonHeader reports whether a cell of at most so many words has the usual name of a field.
func isCommonHeader(cell string, mostWords int) bool {
	name := fieldName(cell)
	return strings.Count(name, "_") < mostWords && commonHeader().MatchString(name)
}

// heading is a column of the file.
type heading struct {
	index int
	name  string
}

func (h heading) String() string {
	letters, err := excelize.ColumnNumberToName(h.index + 1)
	if err != nil {
		letters = strconv.Itoa(h.index + 1)
	}
	if h.name == "" {
		return letters
	}
	return fmt.Sprintf("%s (%.60s)", letters, h.name)
}

// fieldName returns a header's words in lower case, joined by _. A header without any,
// such as #, stays as it is.
func fieldName(header string) string {
	words := strings.FieldsFunc(norm.NFC.String(strings.ToLower(header)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
	})
	if len(words) == 0 {
		return header
	}
	return strings.Join(words, "_")
}

// knownNames counts the cells that name a column we expect.
func (r *reader) knownNames(rec record) int {
	count := 0
	for _, cell := range rec.cells {
		name := fieldName(cell)
		if r.isDeclared(name) || name == nameColumn || name == longNameColumn || r.countsCards(name) {
			count++
		}
	}
	return count
}

// findHeader returns the index of the header among records, which must not be empty.
func (r *reader) findHeader(records []record) int {
	top := records[:min(len(records), maxTitleRows+1)]
	header := r.skipTitles(top)
	for i := header + 1; i < len(top); i++ {
		// A card may be called Count, so one known name is not enough to displace a full row.
		known, wider := r.knownNames(top[i]), top[i].filled() > top[header].filled()
		apart := top[i].row > top[i-1].row+1
		onlyNames := top[header].filled() == 1 && fieldName(top[i].cells[0]) == nameColumn &&
			!isCommonHeader(top[header].words(), 1)
		likelier := known > r.knownNames(top[header]) && (known > 1 || wider || apart || onlyNames)
		if likelier && !slices.ContainsFunc(top[i].cells, isNumeral) {
			header = i
		}
	}
	return header
}

// skipTitles returns the index of the first row that is not a title by its shape: a comment,
// a lone cell above a wider table, or a short row set apart from a longer one of words.
func (r *reader) skipTitles(top []record) int {
	widest := 0
	for _, rec := range top {
		widest = max(widest, rec.filled())
	}
	for i, rec := range top[:len(top)-1] {
		next, known := top[i+1], r.knownNames(rec)
		comment := strings.HasPrefix(rec.cells[0], "# ") && known == 0 && (rec.filled() < widest || widest == 1)
		lone := rec.filled() == 1 && widest > 1 && known == 0
		apart := next.row > rec.row+1 && next.filled() > rec.filled() && r.knownNames(next) >= known &&
			!slices.ContainsFunc(next.cells, isNumeral)
		if !comment && !lone && !apart {
			return i
		}
	}
	if last := len(top) - 1; r.knownNames(top[last]) > 0 {
		return last
	}
	return 0
}

// layout says what each column of the file is for.
type layout struct {
	header   record
	fields   []heading
	quantity heading // its index is -1 if there is none
}

// columns lists the fields, and then any quantity.
func (l layout) columns() []heading {
	if l.quantity.index < 0 {
		return l.fields
	}
	return append(slices.Clip(l.fields), l.quantity)
}

func (l layout) has(field string) bool {
	return slices.ContainsFunc(l.fields, func(h heading) bool { return h.name == field })
}

// readHeader returns the layout, unless the row may be a card and no header.
func (r *reader) readHeader(header record, rows []record) (l layout, isHeader bool) {
	l = layout{header: header, quantity: heading{index: -1}}
	if !r.checkIsHeader(header, rows) {
		return l, false
	}
	keepsLongName := r.isDeclared(longNameColumn) || header.hasField(nameColumn)
	seen := map[string]heading{}
	for i, cell := range header.cells {
		h := heading{i, fieldName(cell)}
		if h.name == longNameColumn && !keepsLongName {
			h.name = nameColumn
		}
		earlier, repeated := seen[h.name]
		seen[h.name] = h
		switch {
		case cell == "":
			continue
		case repeated:
			r.problemf(header, h, "Rename or delete one of them.", "this header repeats that of column %s", earlier)
		case !r.countsCards(h.name), r.isDeclared(h.name) && r.hasUndeclaredQuantity(header):
			l.fields = append(l.fields, h)
		case l.quantity.index >= 0:
			r.problemf(header, h, "Rename one of them, or write { quantity = "+quote(cell)+" } in the game to choose.",
				"column %s already gives the quantity", l.quantity)
		default:
			l.quantity = h
		}
		if h.name != strings.Join(strings.Fields(strings.ToLower(cell)), "_") {
			r.notef("The header %s gives the field %s.", quote(cell), quote(h.name))
		}
	}
	r.checkDeclared(l)
	return l, true
}

// hasUndeclaredQuantity reports whether a column gives the quantity that the game has not declared as a field.
func (r *reader) hasUndeclaredQuantity(header record) bool {
	return slices.ContainsFunc(header.cells, func(cell string) bool {
		return r.countsCards(fieldName(cell)) && !r.isDeclared(fieldName(cell))
	})
}

// checkIsHeader asks for some sign that the first row names the columns: a usual name, or words
// above a column of numbers. Without one, the first card would be lost.
func (r *reader) checkIsHeader(header record, rows []record) bool {
	const addHeader = "Put a row of column names, such as name,rank,qty, above the cards."
	if r.knownNames(header) > 0 {
		return true
	}
	hasSign := false
	for column, cell := range header.cells {
		usual, stray := usualType(column, rows)
		own := header.suggests(column)
		recurs := slices.ContainsFunc(rows, func(rec record) bool { return rec.cell(column) == cell })
		switch {
		case own == Number:
			r.problemf(header, heading{index: column}, addHeader, "expected a header, but found the number %s",
				quote(cell))
			return false
		case own != Text || recurs:
		case isCommonHeader(cell, 2), len(stray) == 0 && (usual == Number || usual == Boolean):
			hasSign = true
		}
	}
	if !hasSign {
		first := heading{firstFilled(header), fieldName(header.cell(firstFilled(header)))}
		r.problemf(header, heading{index: first.index}, addHeader+" If this is that row, "+declare(first, Text)+".",
			"%s could be a header, or the first card", quote(header.words()))
	}
	return hasSign
}

func (r *reader) checkDeclared(l layout) {
	var names []string
	for _, h := range l.fields {
		names = append(names, h.name)
	}
	refuse := func(hint, format string, args ...any) {
		err := r.failf(hint, format, args...)
		err.Line = l.header.line
		r.problems = append(r.problems, &problem{Error: err})
	}
	if wanted := r.options.Quantity; wanted != "" && l.quantity.index < 0 {
		refuse(fault.Choices(fieldName(wanted), names),
			"row %d: the game takes its quantities from a column %s, which this header lacks", l.header.row, quote(wanted))
	}
	for _, name := range slices.Sorted(maps.Keys(r.declared)) {
		switch t := r.declared[name]; {
		case name == l.quantity.name && l.quantity.index >= 0:
			if t == Text || t == Boolean {
				refuse("Rename the column to use it as a field.",
					"column %s is the quantity, so it cannot be declared as %s", l.quantity, t)
			}
		case !l.has(name):
			refuse(fault.Choices(name, names),
				"row %d: the game declares a column %s, which this header lacks", l.header.row, quote(name))
		case name == nameColumn && (t == Number || t == Boolean):
			refuse("Declare it as text, or not at all.",
				"the name column is always text, so it cannot be declared as %s", t)
		}
	}
}
