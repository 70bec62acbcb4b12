package script

import (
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
		for _, row := range g.first.plainSheets[file] {
			if row.copies > 0 && !onTable[row.name()] {
				fields := fieldsOfRow(&row)
				deck.Cards = append(deck.Cards, DeckCard{fields, g.Style().FaceOf(fields), row.copies})
			}
		}
		if len(deck.Cards) > 0 {
			decks = append(decks, deck)
		}
	}
	return decks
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
