package sheet

import "slices"

// A row is skipped only if it is surely no card. One that may be either is a problem, which the
// designer settles by deleting the row or by declaring the column of its label.

// longestFooter is how many rows of figures may close a table.
const longestFooter = 6

// candidateRow is a row below the header, with all that says whether it is a card.
type candidateRow struct {
	record
	evidence
	// section is its evidence against only the cards since the last row that was no card.
	section evidence
	// apart is set if it follows an empty row, and inFooter if it follows a row that was skipped.
	apart, inFooter bool
	// closes is set if all the rows after it sum up the cards too.
	closes bool
	// unlikeCards is set if it has only one cell, though every card above has more.
	unlikeCards bool
}

// cardRows returns the rows that are cards. It skips the sums, averages and remarks that close a
// table, and reports any other row that may be one of those.
func (r *reader) cardRows(l layout, records []record) (cards []record) {
	above, section := newTotals(l), newTotals(l)
	footer := -1 // the first row that was skipped since the last card
	for i, rec := range records {
		later := records[i+1:]
		isCard := func(other record) bool { return !above.weigh(other).addsUp }
		row := candidateRow{
			record: rec, evidence: above.weigh(rec), inFooter: footer >= 0,
			apart:       i > 0 && rec.row > records[i-1].row+1,
			closes:      len(later) < longestFooter && !slices.ContainsFunc(later, isCard),
			unlikeCards: rec.filled() == 1 && len(l.columns()) > 1 && !above.hasLoneCard,
		}
		if section.rows < above.rows {
			row.section = section.weigh(rec)
		}
		what := r.footerRow(l, row)
		if what != "" && len(cards) > 0 {
			r.notef("Row %d was skipped: it is %s.", rec.row, what)
			if footer < 0 {
				footer = i
			}
			section = newTotals(l)
			continue
		}
		if footer >= 0 {
			r.refuseEarlyFooter(records[footer])
			footer = -1
		}
		if !r.mayBeCard(l, row) {
			section = newTotals(l)
			continue
		}
		cards = append(cards, rec)
		above.add(rec)
		section.add(rec)
	}
	return cards
}

func (r *reader) refuseEarlyFooter(rec record) {
	r.problemf(rec, heading{index: firstFilled(rec)}, "Delete the row, or move it below all the cards.",
		"%s looks like a total or a note, but more cards follow it", quote(rec.words()))
}

func firstFilled(rec record) int {
	return slices.IndexFunc(rec.cells, func(cell string) bool { return cell != "" })
}

// footerRow says what a row is if it is surely no card, and is otherwise empty.
func (r *reader) footerRow(l layout, row candidateRow) string {
	isNameless := row.texts == 0 && row.lacksText && l.has(nameColumn)
	isNoChance := row.inFooter || row.fractional || row.isBareSum() && row.longSums > 0
	isUnlabelled := row.texts == 0 && (row.lacksText || row.lacksNumber || row.inFooter)
	isCalledTotal := row.called || row.sums > 0 && totalLabel().MatchString(row.cell(row.label.index))
	switch {
	case row.addsUp && (isCalledTotal || isNameless || isNoChance && (isUnlabelled || row.statistic)):
		return "the total or the average of the rows above"
	case row.words() == codeFence:
		return "the end of a block of code"
	case row.statistic && row.inFooter:
		return "a figure about the rows above"
	case !row.apart && !row.inFooter || r.isDeclared(row.label.name) && l.quantity.index < 0:
	case row.statistic && row.lacksText, row.called && (row.lacksText || row.numbers < len(l.columns())-1):
		return "a figure about the rows above"
	case !row.unlikeCards:
	case remark().MatchString(row.words()), l.quantity.index >= 0 && phrase().MatchString(row.words()):
		return "a note below the table"
	}
	return ""
}

// mayBeCard reports a problem with a row that looks as much like a summary or a note as like a
// card. Declaring the column of its label says that it is a card, unless it is plainly a sum.
func (r *reader) mayBeCard(l layout, row candidateRow) bool {
	isBareSum := row.isBareSum() || row.section.isBareSum()
	isPlainlySum := isBareSum && totalWord().MatchString(row.cell(row.label.index))
	if row.label.name == "" || r.isDeclared(row.label.name) && !isPlainlySum {
		return true
	}
	kind := Text
	if row.texts == 0 {
		kind = Number
	}
	hint := "Delete the row. If it is a card, " + declare(row.label, kind) + "."
	if isPlainlySum {
		hint = "Delete the row. If it is a card, move it to the top."
	}
	switch {
	case row.mayBeTotal():
		r.problemf(row.record, row.label, hint, "%s looks like a row of totals, not a card",
			quote(row.cell(row.label.index)))
	case row.texts == 0 && row.lacksText && l.has(nameColumn) && !r.isDeclared(nameColumn):
		hint = "Delete the row, or give the card a name."
		r.problemf(row.record, row.label, hint, "this row has numbers but no name, so it may be a row of totals")
	case row.apart && row.unlikeCards && len(l.fields) > 1 && l.quantity.index < 0:
		r.problemf(row.record, row.label, hint, "%s stands alone, so it may be a heading or a note", quote(row.words()))
	default:
		return true
	}
	return false
}

// mayBeTotal reports whether a row's label, figures and place suggest that it sums up cards.
func (row candidateRow) mayBeTotal() bool {
	isLabelled := totalWord().MatchString(row.cell(row.label.index))
	isBareSum := row.isBareSum() || row.section.isBareSum()
	isAllSums := row.longSums == row.numbers && (row.longSums > 1 || row.lacksText || row.lacksNumber)
	isBlankLabel := row.texts == 0 && (row.lacksText || row.lacksNumber)
	switch {
	case row.called, row.statistic && (row.apart || row.addsUp && row.closes && row.numbers > 1):
		return true
	case isBareSum && (isLabelled || row.apart), isLabelled && row.addsUp && row.sums > 0 && row.texts == 1:
		return true
	}
	return row.addsUp && row.closes && row.texts <= 1 && (row.apart || isAllSums || isBlankLabel || row.fractional)
}
