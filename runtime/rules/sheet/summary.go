package sheet

import (
	"math"
	"slices"
	"strings"

	"houserules/runtime/text/lazy"
)

var (
	// totalLabel matches what a designer calls a row of sums or averages.
	totalLabel = lazy.Regexp(`(?i)^((grand |sub-? ?|deck )?totals?( (of |in )?(cards?|count|cost|deck|qty))?|` +
		`sums?|summe|gesamt|totaa?le?|somme|suma|averages?( \pL+)?|avg\.?|durchschnitt|mittelwert|moyenne|promedio|[Σ∑Ø]):?$`)
	// statisticLabel matches the labels of other figures, which a card could well be called.
	statisticLabel = lazy.Regexp(`(?i)^(mean|median|min(imum)?|max(imum)?|count|std\.? ?dev\.?):?$`)
	// remark matches a line that is written to people.
	remark = lazy.Regexp("^[#*]|^//|^```$|:|^\\S+ \\S+ \\S")
)

// columnTotal adds up one column of the cards so far.
type columnTotal struct {
	sum, count        float64
	weighted, weights float64 // each row counted for its quantity
	terms, texts      int
}

// summarises reports whether a cell, as rounded, is the column's sum, or its average.
func (c columnTotal) summarises(cell string, rows int) (isSum, isAverage bool) {
	value := numberIn(cell)
	tolerance := 1e-9
	if point := strings.LastIndexAny(cell, ".,"); point >= 0 {
		tolerance += 0.5 * math.Pow10(point+1-len(cell))
	}
	is := func(figure float64) bool { return math.Abs(value-figure) <= tolerance }
	isAverage = is(c.sum/c.count) || is(c.sum/float64(rows)) || is(c.weighted/c.weights) || value == math.Round(c.sum/c.count)
	return is(c.sum) || is(c.weighted), isAverage
}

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
}

func (t *totals) add(rec record) {
	quantity := 1.0
	if t.layout.quantity.index >= 0 {
		quantity = numberIn(rec.cell(t.layout.quantity.index))
	}
	t.rows++
	for column, cell := range rec.cells {
		total := &t.columns[column]
		switch value := numberIn(cell); {
		case value != 0:
			total.terms++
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
	// numbers counts the row's numbers, and sums those that add up several cells above.
	numbers, sums, texts int
	// addsUp reports that each number is a sum or an average of the cards above.
	addsUp bool
	// called reports that its only text is such as Total, and statistic that it is such as Max.
	called, statistic bool
	// lacksText reports that it leaves blank some text that every card above has.
	lacksText bool
}

func (t *totals) weigh(rec record) evidence {
	e := evidence{addsUp: t.rows > 1, called: true, statistic: true}
	for _, h := range t.layout.columns() {
		cell, total := rec.cell(h.index), t.columns[h.index]
		switch {
		case cell == "" || noValue().MatchString(cell) && h.name != nameColumn:
			e.lacksText = e.lacksText || t.rows > 0 && total.texts == t.rows
			continue
		case isNumeral(cell) && h.name != nameColumn:
			isSum, isAverage := total.summarises(cell, t.rows)
			e.addsUp = e.addsUp && (isSum || isAverage)
			e.numbers++
			if isSum && total.terms > 2 {
				e.sums++
			}
			if e.numbers == 1 && e.texts == 0 {
				e.label = h
			}
			continue
		case e.texts == 0:
			e.label = h
		}
		e.texts++
		e.called = e.called && totalLabel().MatchString(cell)
		e.statistic = e.statistic && statisticLabel().MatchString(cell)
	}
	isOneCopy := e.numbers == 1 && rec.cell(t.layout.quantity.index) == "1"
	e.addsUp = e.addsUp && e.numbers > 0 && !isOneCopy
	e.called = e.called && e.texts > 0 && e.numbers > 0
	e.statistic = e.statistic && e.texts > 0 && e.numbers > 0
	return e
}

// cardRows returns the rows that are cards. It skips the sums, averages and remarks that close a
// table, and reports any other row that may be one of those.
func (r *reader) cardRows(l layout, records []record) (cards []record) {
	above := &totals{layout: l, columns: make([]columnTotal, len(l.header.cells))}
	footer := -1 // the first row that was skipped since the last card
	for i, rec := range records {
		apart := i > 0 && rec.row > records[i-1].row+1
		e := above.weigh(rec)
		what := r.footerRow(l, rec, e, apart || footer >= 0)
		if what != "" && len(cards) > 0 {
			r.notef("Row %d was skipped: it is %s.", rec.row, what)
			if footer < 0 {
				footer = i
			}
			continue
		}
		if footer >= 0 {
			r.problemf(records[footer], heading{index: firstFilled(records[footer])}, "Delete the row, or move it below all the cards.",
				"%s looks like a total or a note, but more cards follow it", quote(records[footer].words()))
			footer = -1
		}
		if r.mayBeCard(l, rec, e, apart, i == len(records)-1) {
			cards = append(cards, rec)
			above.add(rec)
		}
	}
	return cards
}

func firstFilled(rec record) int {
	return slices.IndexFunc(rec.cells, func(cell string) bool { return cell != "" })
}

// footerRow says what a row is if it is surely no card, and is otherwise empty.
func (r *reader) footerRow(l layout, rec record, e evidence, apart bool) string {
	switch {
	case e.addsUp && (e.called || e.texts == 0 && e.lacksText):
		return "the total or the average of the rows above"
	case rec.words() == codeFence:
		return "the end of a block of code"
	case !apart || r.isDeclared(e.label.name) && l.quantity.index < 0:
	case (e.called || e.statistic) && (e.lacksText || e.numbers < len(l.columns())-1 || e.addsUp):
		return "a figure about the rows above"
	case rec.filled() == 1 && len(l.columns()) > 1 && remark().MatchString(rec.words()):
		return "a note below the table"
	}
	return ""
}

// mayBeCard reports a problem with a row that looks as much like a summary or a note as like a
// card. Declaring the column of its label says that it is a card.
func (r *reader) mayBeCard(l layout, rec record, e evidence, apart, last bool) bool {
	if e.label.name == "" || r.isDeclared(e.label.name) {
		return true
	}
	kind := Text
	if e.texts == 0 {
		kind = Number
	}
	hint := "Delete the row. If it is a card, " + declare(e.label, kind) + "."
	manySums := e.sums == e.numbers && (e.sums > 1 || e.lacksText)
	switch {
	case e.called || e.statistic && apart || e.addsUp && last && e.texts <= 1 && (apart || manySums):
		r.problemf(rec, e.label, hint, "%s looks like a row of totals, not a card", quote(rec.cell(e.label.index)))
	case e.texts == 0 && e.lacksText && l.has(nameColumn) && !r.isDeclared(nameColumn):
		hint = "Delete the row, or give the card a name."
		r.problemf(rec, e.label, hint, "this row has numbers but no name, so it may be a row of totals")
	case apart && rec.filled() == 1 && len(l.fields) > 1 && l.quantity.index < 0:
		r.problemf(rec, e.label, hint, "%s stands alone, so it may be a heading or a note", quote(rec.words()))
	default:
		return true
	}
	return false
}
