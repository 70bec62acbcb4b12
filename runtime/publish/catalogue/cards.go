package catalogue

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"houserules/runtime/play/table"
	"houserules/runtime/publish/kit"
	"houserules/runtime/rules/sheet"
	"houserules/runtime/text"
)

// Cards shows each deck's cards, with the types of their fields.
func Cards(cards *kit.Kit) string {
	if len(cards.Decks) == 0 {
		return text.Line(cards.Game.Name()) + " has no cards.\n"
	}
	content := ""
	if cards.IsPartial() || slices.ContainsFunc(cards.Decks, cards.Varies) {
		content = "The cards for " + cards.Scope() + ".\n"
	}
	for _, deck := range cards.Decks {
		content += section(deck.Name+": "+text.Counted(deck.Count(), "card"), deckRows(cards, deck))
		for _, note := range deck.Notes {
			content += "  note: " + text.Line(note) + "\n"
		}
	}
	return strings.TrimPrefix(content, "\n")
}

func deckRows(cards *kit.Kit, deck kit.Deck) [][]string {
	listed := sheetOf([]kit.Deck{deck})
	names, types := []string{"qty"}, []string{""}
	for _, column := range listed.Columns {
		names = append(names, column.Name)
		types = append(types, "("+column.Type.String()+")")
	}
	rows := [][]string{names, types}
	for i, row := range listed.Rows {
		cells := []string{strconv.Itoa(row.Quantity)}
		for _, cell := range row.Cells {
			cells = append(cells, sheet.FormatCell(cell))
		}
		rows = append(rows, append(cells, playersNote(cards, deck.Cards[i])))
	}
	return rows
}

// playersNote says how a card's copies depend on the number of players.
func playersNote(cards *kit.Kit, card kit.Card) string {
	switch {
	case len(card.Batches) > 1:
		return fmt.Sprintf("(%d for %s)", card.Needed[0], text.Counted(cards.Players[0], "player"))
	case card.Batches[0].Players != nil:
		return "(only for " + card.Batches[0].Users() + ")"
	}
	return ""
}

// Sheet joins all of a game's cards in one sheet. If there are several decks, a first column
// says which each card is in.
func Sheet(cards *kit.Kit) *sheet.Sheet { return sheetOf(cards.Decks) }

var columnTypes = map[table.Kind]sheet.Type{
	table.KindNumber: sheet.Number, table.KindBool: sheet.Boolean, table.KindText: sheet.Text,
}

func sheetOf(decks []kit.Deck) *sheet.Sheet {
	joined := &sheet.Sheet{}
	if len(decks) != 1 {
		joined.Columns = []sheet.Column{{Name: "starting_pile", Type: sheet.Text}}
	}
	indexOf := func(name string) int {
		return slices.IndexFunc(joined.Columns, func(column sheet.Column) bool { return column.Name == name })
	}
	for _, deck := range decks {
		for _, column := range columnsOf(deck) {
			if indexOf(column.Name) < 0 {
				joined.Columns = append(joined.Columns, column)
			}
		}
	}
	for _, deck := range decks {
		for _, card := range deck.Cards {
			cells := make([]any, len(joined.Columns))
			if len(decks) != 1 {
				cells[0] = deck.Name
			}
			for name, value := range card.Fields.All {
				cells[indexOf(name)] = cellOf(value)
			}
			joined.Rows = append(joined.Rows, sheet.Row{Quantity: card.Copies, Cells: cells})
		}
	}
	return joined
}

// columnsOf lists the fields that any card of a deck has, in the order in which they were declared.
func columnsOf(deck kit.Deck) []sheet.Column {
	types := map[string]sheet.Type{}
	for _, card := range deck.Cards {
		for name, value := range card.Fields.All {
			types[name] = columnTypes[value.Kind]
		}
	}
	var columns []sheet.Column
	for _, card := range deck.Cards {
		for _, name := range card.Fields.Names {
			if columnType, unlisted := types[name]; unlisted {
				columns = append(columns, sheet.Column{Name: name, Type: columnType})
				delete(types, name)
			}
		}
	}
	return columns
}

func cellOf(value table.Value) any {
	switch value.Kind {
	case table.KindNumber:
		return value.Number
	case table.KindBool:
		return value == table.BoolValue(true)
	}
	return value.Text
}
