package catalogue

import (
	"fmt"
	"slices"
	"strconv"

	"houserules/runtime/rules/script"
	"houserules/runtime/rules/sheet"
	"houserules/runtime/text"
)

// Cards shows each pile's starting cards, with the types of their fields.
func Cards(game *script.Game) string {
	content := ""
	for _, list := range game.CardLists() {
		rows, total := [][]string{{"qty"}, {""}}, 0
		for _, column := range list.Sheet.Columns {
			rows[0], rows[1] = append(rows[0], column.Name), append(rows[1], "("+column.Type.String()+")")
		}
		for _, row := range list.Sheet.Rows {
			cells := []string{strconv.Itoa(row.Quantity)}
			for _, cell := range row.Cells {
				cells = append(cells, sheet.FormatCell(cell))
			}
			rows, total = append(rows, cells), total+row.Quantity
		}
		content += section(fmt.Sprintf("%s: %d cards", list.Pile, total), rows)
		for _, note := range list.Sheet.Notes {
			content += "  note: " + text.Line(note) + "\n"
		}
	}
	if content == "" {
		return text.Line(game.Name()) + " has no cards.\n"
	}
	return content[1:]
}

// Sheet joins all of a game's cards in one sheet. If they begin in several piles, a first column
// says which.
func Sheet(game *script.Game) *sheet.Sheet {
	lists := game.CardLists()
	if len(lists) == 1 {
		return lists[0].Sheet
	}
	joined := &sheet.Sheet{Columns: []sheet.Column{{Name: "starting_pile", Type: sheet.Text}}}
	indexOf := func(name string) int {
		return slices.IndexFunc(joined.Columns, func(column sheet.Column) bool { return column.Name == name })
	}
	for _, list := range lists {
		for _, column := range list.Sheet.Columns {
			if indexOf(column.Name) < 0 {
				joined.Columns = append(joined.Columns, column)
			}
		}
	}
	for _, list := range lists {
		for _, row := range list.Sheet.Rows {
			cells := make([]any, len(joined.Columns))
			cells[0] = list.Pile
			for i, cell := range row.Cells {
				cells[indexOf(list.Sheet.Columns[i].Name)] = cell
			}
			joined.Rows = append(joined.Rows, sheet.Row{Quantity: row.Quantity, Cells: cells})
		}
	}
	return joined
}
