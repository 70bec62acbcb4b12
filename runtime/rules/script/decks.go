package script

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
)

// Deck is the cards with which one pile begins, or the rows of a sheet that the rules read for
// themselves with game.sheet.
type Deck struct {
	// Name is the pile's label, or the sheet's file name without its extension.
	Name string
	// Pile is table.NoPile for a sheet.
	Pile  table.Pile
	Cards []DeckCard
	// NoCards marks a sheet that is not to be printed: a board's, or one that the game hides.
	NoCards bool
	// Notes say what was skipped or decided as the sheet was read.
	Notes []string
}

// DeckCard is one kind of card in a deck.
type DeckCard struct {
	Fields picture.Fields
	Face   picture.Face
	Copies int
}

// Decks returns every card of the rule set, after the variants' edits, in the order written.
func (g *Game) Decks() []Deck {
	var decks []Deck
	t := g.Unplayed()
	for pile := range table.Pile(t.PileCount()) {
		if t.Len(pile) > 0 {
			decks = append(decks, g.pileDeck(pile))
		}
	}
	return append(decks, g.sheetDecks()...)
}

func (g *Game) pileDeck(pile table.Pile) Deck {
	t := g.Unplayed()
	deck := Deck{Name: t.PileLabel(pile), Pile: pile, Notes: g.first.sheetNotes[pile]}
	indexes := map[int32]int{}
	for _, card := range slices.Backward(t.Cards(pile)) {
		face := t.Layout.CardFaces[card]
		index, listed := indexes[face]
		if !listed {
			index = len(deck.Cards)
			indexes[face] = index
			fields := picture.Fields{Names: t.Layout.Fields, Values: t.Layout.Faces[face].Values}
			deck.Cards = append(deck.Cards, DeckCard{Fields: fields, Face: g.Style().Face(int(face))})
		}
		deck.Cards[index].Copies++
	}
	return deck
}

// sheetDecks leaves out each row from which the rules have made a card of the same name.
func (g *Game) sheetDecks() []Deck {
	onTable := map[string]bool{}
	layout := g.Unplayed().Layout
	for _, face := range layout.Faces {
		onTable[picture.Fields{Names: layout.Fields, Values: face.Values}.Get("name").Text] = true
	}
	var decks []Deck
	for _, file := range g.first.plainSheetNames() {
		deck := Deck{Name: strings.TrimSuffix(path.Base(file), path.Ext(file)), Pile: table.NoPile}
		rows := g.first.plainSheets[file]
		deck.NoCards = g.Style().Hides(deck.Name) || len(rows) > 0 && g.first.isOnBoard(&rows[0])
		listed := map[string]bool{} // The rules may have read the sheet more than once.
		for _, row := range rows {
			key := fmt.Sprint(row.fields)
			if row.copies > 0 && !onTable[row.name()] && !listed[key] {
				fields := fieldsOfRow(&row)
				deck.Cards = append(deck.Cards, DeckCard{fields, g.Style().FaceOf(fields), row.copies})
			}
			listed[key] = true
		}
		if len(deck.Cards) > 0 {
			decks = append(decks, deck)
		}
	}
	return decks
}

// isOnBoard reports whether a sheet's row is a place or a link of some board.
func (r *Rules) isOnBoard(row *cardRow) bool {
	for _, spaces := range r.spaceRows {
		for _, space := range spaces {
			differs := func(field cardField) bool { return truthy(field.value) && space.get(field.name) != field.value }
			if !slices.ContainsFunc(row.fields, differs) {
				return true
			}
		}
	}
	return false
}

func fieldsOfRow(row *cardRow) picture.Fields {
	fields := picture.Fields{Names: []string{"name"}, Values: []table.Value{table.TextValue(row.name())}}
	for _, field := range row.fields {
		if field.name != "name" {
			fields.Names = append(fields.Names, field.name)
			fields.Values = append(fields.Values, field.value)
		}
	}
	return fields
}
