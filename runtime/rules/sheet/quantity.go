package sheet

import (
	"math"
	"slices"
	"strings"

	"houserules/runtime/text/lazy"
)

// QuantityColumns are the names that a column of quantities can have, the usual one first.
var QuantityColumns = []string{"qty", "count", "copies", "quantity"}

var (
	// likeQuantity matches the headers that designers give to a column of quantities.
	likeQuantity = lazy.Regexp(`(^|_)(qty|copies|quantity)(_|$)|^counts?(_|$)|^(` +
		`(card|deck|print|total)_?(count|amount|number|num)|` +
		`((count|amount|total|number|num|no|cards)_)?(in|per)_(the_)?(deck|game|box|set)|` +
		`((number|num|no|nr|n|amount|total)_?)?(of_)?cards|how_many|amt|cnt|freq(uency)?|pcs|pieces|` +
		`q(nt|nty|t|td|te|té)|quan\pL*|dup(e?s?|lic\pL*)|repe(ats?|titions?)|copy|instances|multiplicity|` +
		`occurrences|times|total|anzahl|menge|stück|cantidad|copias|aantal|antal|ilość|liczba|nombre|nb|` +
		`exempla\pL+|ejemplares)$`)
	// likeNumbering matches the headers that may as well number the cards as count them.
	likeNumbering = lazy.Regexp(`^(#|×|x|n|nr|no|num|number|amount)$`)
	// timesSign is the x of a quantity written as "3x" or "x3".
	timesSign = lazy.Regexp(`(?i)^[x×] ?(\d+)$|^(\d+) ?[x×]$`)
)

// countsCards reports whether a header names the column that holds the quantities.
func (r *reader) countsCards(name string) bool {
	if r.options.Quantity != "" {
		return name == fieldName(r.options.Quantity)
	}
	return !r.options.NoQuantity && slices.Contains(QuantityColumns, name)
}

// checkNoQuantityMeant refuses to make one card of each row while a column seems to count them.
func (r *reader) checkNoQuantityMeant(l layout, body []record) {
	if l.quantity.index >= 0 || r.options.NoQuantity {
		return
	}
	r.notef("There is no qty, count or copies column, so each row is one card.")
	for _, h := range l.fields {
		if r.isDeclared(h.name) || !mayCountCards(l, h, body) {
			continue
		}
		written := l.header.cell(h.index)
		hint := "If so, rename it to qty, or write { quantity = " + quote(written) + " } in the game. " +
			"If it is a field, " + declare(h, Number) + "."
		// These words are more often a card's own figure.
		if slices.Contains([]string{"amount", "number", "cards", "pieces"}, h.name) && !strings.Contains(written, "#") {
			r.doubtf("Column %s was read as a field, but may be meant as the number of copies. %s", h, hint)
		} else {
			r.problemf(l.header, h, hint, "this column may be meant as the number of copies")
		}
	}
}

// mayCountCards reports whether a column looks like quantities, by its header and its cells.
func mayCountCards(l layout, h heading, body []record) bool {
	var several, steps, signed int
	previous := math.NaN()
	for _, rec := range body {
		cell := rec.cell(h.index)
		count, isNumber := withPoint.read(withoutTimesSign(cell))
		if isNumber && (count < 0 || count != math.Trunc(count)) {
			return false
		}
		if isNumber && count != 1 {
			several++
		}
		if count == previous+1 {
			steps++
		}
		if timesSign().MatchString(cell) {
			signed++
		}
		previous = count
	}
	const longRun = 6
	startsLow := len(body) > 2 && numberIn(body[0].cell(h.index)) <= 1
	numbersRows := (startsLow || len(body) >= longRun) && 3*steps >= 2*len(body)
	isCoordinate := h.name == "x" && l.has("y")
	switch {
	case several == 0:
		return false
	case likeNumbering().MatchString(h.name):
		return signed > 0 || !numbersRows && !isCoordinate
	}
	return likeQuantity().MatchString(h.name)
}

func withoutTimesSign(cell string) string {
	if !strings.ContainsAny(cell, "xX×") {
		return cell
	}
	return timesSign().ReplaceAllString(cell, "$1$2")
}

// quantity returns a row's number of cards, or 0 with a problem.
func (r *reader) quantity(l layout, rec record, decimals marks) int {
	const hint = "A quantity is a whole number. Write 0 to leave a card out."
	if l.quantity.index < 0 {
		return 1
	}
	cell := withoutTimesSign(rec.cell(l.quantity.index))
	value, err := parseNumber(cell, decimals)
	number, _ := value.(float64)
	switch {
	case rec.failed(l.quantity.index):
	case cell == "" && rec.filled() == 1:
		r.problemf(rec, l.quantity, hint+" If the row is a heading, delete it.", "the quantity is blank")
	case cell == "" || noValue().MatchString(cell):
		r.problemf(rec, l.quantity, hint, "the quantity is blank")
	case err != nil:
		r.problemf(rec, l.quantity, hint, "%v", err)
	case number < 0:
		r.problemf(rec, l.quantity, hint, "the quantity %s is negative", quote(cell))
	case number != math.Trunc(number):
		r.problemf(rec, l.quantity, hint, "the quantity %s is not whole", quote(cell))
	default:
		return int(min(number, float64(r.options.MaxCards+1)))
	}
	return 0
}
