package sheet

import (
	"math"
	"strings"

	"houserules/runtime/text/lazy"
)

var (
	// totalLabel matches what a designer calls a row of sums or averages.
	totalLabel = lazy.Regexp(`(?i)^((grand |sub-? ?|deck )?totals?( (of |in )?(cards?|count|cost|deck|qty))?|` +
		`sums?|summe|gesamt|totaa?le?|somme|suma|averages?( \pL+)?|avg\.?|` +
		`durchschnitt|mittelwert|moyenne|promedio|[Σ∑Ø]):?$`)
	// totalWord matches a word that such a label may have, and a card's name too.
	totalWord = lazy.Regexp(`(?i)\b((sub)?totals?|sums?|deck|cards|count)\b`)
	// statisticLabel matches the labels of other figures, which a card could well be called.
	statisticLabel = lazy.Regexp(`(?i)^(mean|median|min(imum)?|max(imum)?|count|std\.? ?dev\.?):?$`)
	// remark matches a line that is written to people, and is unlike any card's name.
	remark = lazy.Regexp(`(?i)^([#*]|//|(notes?|n\.?b\.?|to ?do|source|version|updated|last updated)\b)|^(\S+ ){6}`)
	// phrase matches a line that is more likely a remark than a name.
	phrase = lazy.Regexp(`:|\.$|^(\S+ ){3}`)
)

// columnTotal adds up one column of the cards so far.
type columnTotal struct {
	sum, count        float64
	weighted, weights float64 // each row counted for its quantity
	// terms counts the numbers other than 0, and fractions those that are not whole.
	terms, fractions, texts int
}

// summarises reports whether a cell, as rounded, is the column's sum, or its average.
func (c columnTotal) summarises(cell string, rows int) (isSum, isAverage bool) {
	value := numberIn(cell)
	tolerance := 1e-9
	if point := strings.LastIndexAny(cell, ".,"); point >= 0 {
		tolerance += 0.5 * math.Pow10(point+1-len(cell))
	}
	is := func(figure float64) bool { return math.Abs(value-figure) <= tolerance }
	mean := c.sum / c.count
	isAverage = is(mean) || is(c.sum/float64(rows)) || is(c.weighted/c.weights) || value == math.Round(mean)
	return is(c.sum) || is(c.weighted), isAverage
}

func isFraction(number float64) bool { return number != math.Trunc(number) }

func numberIn(cell string) float64 {
	if value, ok := withPoint.read(cell); ok {
		return value
	}
	value, _ := withComma.read(cell)
	return value
}

// totals adds up the cards so far, to tell whether the next row sums them up.
type totals struct {
	layout  layout
	rows    int
	columns []columnTotal
	// hasLoneCard is set once a card has had only one cell.
	hasLoneCard bool
}

func newTotals(l layout) *totals {
	return &totals{layout: l, columns: make([]columnTotal, len(l.header.cells))}
}

func (t *totals) add(rec record) {
	quantity := 1.0
	if t.layout.quantity.index >= 0 {
		quantity = numberIn(rec.cell(t.layout.quantity.index))
	}
	t.rows++
	t.hasLoneCard = t.hasLoneCard || rec.filled() == 1
	for column, cell := range rec.cells {
		total := &t.columns[column]
		switch value := numberIn(cell); {
		case value != 0:
			total.terms++
			if isFraction(value) {
				total.fractions++
			}
			total.sum += value
			total.weighted += value * quantity
			fallthrough
		case isNumeral(cell):
			total.count++
			total.weights += quantity
		case cell != "":
			total.texts++
		}
	}
}

// evidence is what suggests that a row is no card.
type evidence struct {
	// label is the row's first text, or else its first number.
	label heading
	// numbers counts the row's numbers. sums counts those that add up two cells or more, and longSums
	// three or more.
	numbers, sums, longSums, texts int
	// addsUp reports that each number is a sum or an average of the cards above.
	addsUp bool
	// fractional reports that it has a fraction below a column of whole numbers.
	fractional bool
	// called reports that its only text is such as Total, and statistic that it is such as Max.
	called, statistic bool
	// lacksText and lacksNumber report that it leaves blank a column that every card above fills.
	lacksText, lacksNumber bool
}

func (t *totals) weigh(rec record) evidence {
	e := evidence{addsUp: t.rows > 1, called: true, statistic: true}
	for _, h := range t.layout.columns() {
		cell, total := rec.cell(h.index), t.columns[h.index]
		switch {
		case cell == "" || noValue().MatchString(cell) && h.name != nameColumn:
			e.lacksText = e.lacksText || t.rows > 0 && total.texts == t.rows
			e.lacksNumber = e.lacksNumber || t.rows > 0 && int(total.count) == t.rows
		case isNumeral(cell) && h.name != nameColumn:
			e.addNumber(cell, total, t.rows)
			if e.numbers == 1 && e.texts == 0 {
				e.label = h
			}
		default:
			if e.texts == 0 {
				e.label = h
			}
			e.texts++
			e.called = e.called && totalLabel().MatchString(cell)
			e.statistic = e.statistic && statisticLabel().MatchString(cell)
		}
	}
	isOneCopy := e.numbers == 1 && rec.cell(t.layout.quantity.index) == "1"
	e.addsUp = e.addsUp && e.numbers > 0 && !isOneCopy
	e.called = e.called && e.texts > 0 && e.numbers > 0
	e.statistic = e.statistic && e.texts > 0 && e.numbers > 0
	return e
}

func (e *evidence) addNumber(cell string, total columnTotal, rows int) {
	isSum, isAverage := total.summarises(cell, rows)
	e.addsUp = e.addsUp && (isSum || isAverage)
	e.fractional = e.fractional || total.fractions == 0 && isFraction(numberIn(cell))
	e.numbers++
	if isSum && total.terms > 1 {
		e.sums++
	}
	if isSum && total.terms > 2 {
		e.longSums++
	}
}

// isBareSum reports whether the row has nothing but sums, and perhaps a label, where cards have more.
func (e evidence) isBareSum() bool {
	return e.numbers > 0 && e.sums == e.numbers && e.texts <= 1 && (e.lacksText || e.lacksNumber)
}
