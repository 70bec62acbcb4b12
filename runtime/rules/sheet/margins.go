package sheet

import (
	"fmt"
	"slices"
)

// block is a run of columns with headers, between columns that have none.
type block struct{ from, to int }

func (b block) filledIn(rec record) bool {
	cells := rec.cells[min(b.from, len(rec.cells)):min(b.to, len(rec.cells))]
	return slices.ContainsFunc(cells, func(cell string) bool { return cell != "" })
}

func blocksOf(header record) (blocks []block) {
	for column, cell := range header.cells {
		switch {
		case cell == "":
		case header.cell(column-1) == "":
			blocks = append(blocks, block{column, column + 1})
		default:
			blocks[len(blocks)-1].to++
		}
	}
	return blocks
}

// withoutMargins returns a table, from its header down, without the notes that stand beside it.
func (r *reader) withoutMargins(table []record) []record {
	header, rows := table[0], table[1:]
	blocks := blocksOf(header)
	main := slices.MaxFunc(blocks, func(a, b block) int { return r.weight(header, a) - r.weight(header, b) })
	inTable := make([]bool, len(header.cells))
	for _, b := range blocks {
		if b != main && r.standsBeside(table, b, main) {
			r.notef("%s in column %s stands beside the table, so it was not read.", quote(header.cells[b.from]),
				heading{index: b.from})
			continue
		}
		for column := b.from; column < b.to; column++ {
			inTable[column] = true
		}
	}
	r.checkUnheaded(header, rows, main)
	return keepColumns(table, func(column int) bool { return column < len(inTable) && inTable[column] })
}

// weight is highest for the block that holds the cards' names, and otherwise for the first.
func (r *reader) weight(header record, b block) int {
	return min(r.knownNames(record{cells: header.cells[b.from:b.to]}), 1)
}

// filling is how a block's rows lie beside those of the main block.
type filling struct {
	// cards counts the main block's rows, beside those of them that the block fills, and below its other rows.
	cards, beside, below int
	// hasGap is set if it fills a card's row after one that it leaves blank.
	hasGap bool
}

func (b block) fillingOf(rows []record, main block) (f filling) {
	for _, rec := range rows {
		switch isCard, isFilled := main.filledIn(rec), b.filledIn(rec); {
		case isCard && isFilled:
			f.hasGap = f.hasGap || f.beside < f.cards
			f.cards++
			f.beside++
		case isCard:
			f.cards++
		case isFilled:
			f.below++
		}
	}
	return f
}

// standsBeside reports whether a block is notes or a small table of its own, and not more fields
// of the main block's cards. A small table fills the top rows, with no gap.
func (r *reader) standsBeside(table []record, b, main block) bool {
	header, rows := table[0], table[1:]
	filled := b.fillingOf(rows, main)
	if filled.beside == filled.cards {
		return false
	}
	var mainNames []string
	for _, cell := range header.cells[main.from:main.to] {
		mainNames = append(mainNames, fieldName(cell))
	}
	var isOwnTable, isMixed, isQuantity bool
	for column := b.from; column < b.to; column++ {
		name := fieldName(header.cells[column])
		isRepeat := slices.Contains(mainNames, name)
		if r.isDeclared(name) && !isRepeat {
			return false
		}
		counts := r.countsCards(name)
		isSecondQuantity := counts && slices.ContainsFunc(mainNames, r.countsCards)
		_, stray := usualType(column, rows)
		isOwnTable = isOwnTable || isRepeat || isSecondQuantity || isNumeral(name)
		isMixed = isMixed || len(stray) > 0
		isQuantity = isQuantity || counts
	}
	if isOwnTable {
		return true
	}
	if isQuantity || filled.hasGap && 2*filled.beside > filled.cards {
		return false
	}
	if isMixed || filled.below > 0 {
		return true
	}
	if !filled.hasGap && b.to-b.from > 1 && filled.beside > 0 {
		r.doubtf("Column %s and those after it were read as fields, but may be a table of their own. "+
			"If they are fields, delete the empty column before them.", heading{index: b.from})
	}
	return false
}

// checkUnheaded looks at the cells that have no header. Most are notes. But a column that most
// cards fill has lost its header, and a cell that spills past a typed row has lost its quotes.
func (r *reader) checkUnheaded(header record, rows []record, main block) {
	type tally struct {
		first          record
		cells, numbers int
	}
	var tallies []tally
	cards := 0
	for _, rec := range rows {
		if main.filledIn(rec) {
			cards++
		}
		for column, cell := range rec.cells {
			if cell == "" || header.cell(column) != "" {
				continue
			}
			if r.separator != 0 && column == header.width && rec.cell(column-1) != "" {
				hint := fmt.Sprintf("Name the column in row %d, or clear the cell. A cell that holds %q needs quotes round it.",
					header.row, rune(r.separator))
				r.problemf(rec, heading{index: column}, hint, "%s is in a column that has no header", quote(cell))
				break
			}
			tallies = append(tallies, make([]tally, max(column+1-len(tallies), 0))...)
			if tallies[column].cells == 0 {
				tallies[column].first = rec
			}
			tallies[column].cells++
			if isNumeral(cell) {
				tallies[column].numbers++
			}
		}
	}
	for column, each := range tallies {
		touchesTable := header.cell(column+1) != "" || header.cell(column-1) != ""
		fitting := each.numbers
		if column < main.from {
			fitting = each.cells
		}
		switch {
		case touchesTable && 2*fitting > cards:
			r.problemf(each.first, heading{index: column},
				fmt.Sprintf("Name the column in row %d, or clear it.", header.row),
				"%s is in a column that has no header", quote(each.first.cell(column)))
		case each.cells > 0:
			r.notef("Column %s has no header, so it was not read.", heading{index: column})
		}
	}
}
