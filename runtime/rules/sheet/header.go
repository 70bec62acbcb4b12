package sheet

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"

	"houserules/runtime/text/fault"
)

const (
	maxTitleRows = 30
	nameColumn   = "name"
	// longNameColumn stands for nameColumn in a sheet that lacks it.
	longNameColumn = "card_name"
)

var (
	// QuantityColumns are the names that a column of quantities can have, the usual one first.
	QuantityColumns = []string{"qty", "count", "copies", "quantity"}
	maybeQuantity   = regexp.MustCompile(`^(amount|amt|how_many|frequency|freq|in_deck)$`)
	likeName        = regexp.MustCompile(`^(card|title|card_title|nom|nombre|naam|titre|titel|karte|carte|carta)$|_name$`)
	likeQuantity    = regexp.MustCompile(`(^|_)(qty|copies|quantity)(_|$)|^((card|deck)_?count|count_in_deck|(number|no|num)_of_cards|anzahl|quantité|cantidad|aantal)$`)
)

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

func filled(rec record) int {
	count := 0
	for _, cell := range rec.cells {
		if cell != "" {
			count++
		}
	}
	return count
}

// knownNames counts the cells that name a column we expect.
func (r *reader) knownNames(rec record) int {
	count := 0
	for _, cell := range rec.cells {
		name := fieldName(cell)
		if _, declared := r.declared[name]; declared || name == nameColumn || name == longNameColumn || slices.Contains(QuantityColumns, name) {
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
		known, wider := r.knownNames(top[i]), filled(top[i]) > filled(top[header])
		apart := top[i].row > top[i-1].row+1
		onlyNames := filled(top[header]) == 1 && fieldName(top[i].cells[0]) == nameColumn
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
		widest = max(widest, filled(rec))
	}
	for i, rec := range top[:len(top)-1] {
		next, known := top[i+1], r.knownNames(rec)
		comment := strings.HasPrefix(rec.cells[0], "# ") && known == 0
		lone := filled(rec) == 1 && widest > 1 && known == 0
		apart := next.row > rec.row+1 && filled(next) > filled(rec) && r.knownNames(next) >= known &&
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

func (r *reader) readHeader(header record) (layout, error) {
	l := layout{header: header, quantity: heading{index: -1}}
	if filled(header) > maxColumns {
		return l, r.failf("", "row %d has more than %d columns", header.row, maxColumns)
	}
	seen, anyKnown := map[string]heading{}, r.knownNames(header) > 0
	_, keepsLongName := r.declared[longNameColumn]
	keepsLongName = keepsLongName || slices.ContainsFunc(header.cells, func(cell string) bool { return fieldName(cell) == nameColumn })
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
		case !anyKnown && isNumeral(cell):
			return l, r.failAt(header, heading{index: i}, "Put a row of column names, such as name,rank,qty, above the cards.",
				"expected a header, but found the number %s", quote(cell))
		case repeated:
			return l, r.failAt(header, h, "Rename or delete one of them.", "this header repeats that of column %s", earlier)
		case !slices.Contains(QuantityColumns, h.name):
			l.fields = append(l.fields, h)
		case l.quantity.index >= 0:
			return l, r.failAt(header, h, "Rename or delete one of them.", "column %s already gives the quantity", l.quantity)
		default:
			l.quantity = h
		}
		if h.name != strings.Join(strings.Fields(strings.ToLower(cell)), "_") {
			r.notef("The header %s gives the field %s.", quote(cell), quote(h.name))
		}
	}
	if err := r.checkDeclared(l); err != nil || l.quantity.index >= 0 {
		return l, err
	}
	return l, r.checkNoQuantityMeant(l)
}

// checkNoQuantityMeant refuses to make one card of each row while a column seems to count them.
func (r *reader) checkNoQuantityMeant(l layout) error {
	for _, h := range l.fields {
		if _, declared := r.declared[h.name]; !declared && likeQuantity.MatchString(h.name) {
			return r.failAt(l.header, h, "If so, rename it to qty. If it is a field, "+declare(h, Number)+".",
				"this column may be meant as the number of copies")
		}
	}
	r.notef("There is no qty, count or copies column, so each row is one card.")
	for _, h := range l.fields {
		if _, declared := r.declared[h.name]; !declared && maybeQuantity.MatchString(h.name) {
			r.doubtf("Column %s is a field, not the number of copies. Rename it to qty, or %s.", h, declare(h, Number))
		}
	}
	return nil
}

func (r *reader) checkDeclared(l layout) error {
	var names []string
	for _, h := range l.fields {
		names = append(names, h.name)
	}
	for _, name := range slices.Sorted(maps.Keys(r.declared)) {
		var err *fault.Error
		switch t := r.declared[name]; {
		case name == l.quantity.name && l.quantity.index >= 0:
			if t == Text || t == Boolean {
				err = r.failf("Rename the column to use it as a field.", "column %s is the quantity, so it cannot be declared as %s", l.quantity, t)
			}
		case !slices.Contains(names, name):
			err = r.failf(fault.Choices(name, names), "row %d: the game declares a column %s, which this header lacks", l.header.row, quote(name))
		case name == nameColumn && (t == Number || t == Boolean):
			err = r.failf("", "the name column is always text, so it cannot be declared as %s", t)
		}
		if err != nil {
			err.Line = l.header.line
			return err
		}
	}
	return nil
}
