package script

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
)

// Deck is the cards with which one pile begins, or the rows of a sheet that the rules read for
// themselves with game.sheet.
type Deck struct {
	// Name is the pile's label, or the sheet's tab, or its file's name without the extension. A sheet
	// that would then share a name has its file's name in full.
	Name string
	// Pile is table.NoPile for a sheet.
	Pile  table.Pile
	Cards []DeckCard
	// NoCards marks a sheet that is not to be printed: one that a deck or a board is made from, or
	// that the game hides.
	NoCards bool
	// Copied marks a sheet that a deck is made from.
	Copied bool
	// Notes say what was skipped or decided as the sheet was read.
	Notes []string
}

// DeckCard is one kind of card in a deck.
type DeckCard struct {
	Fields picture.Fields
	Face   picture.Face
	Copies int
}

// Name returns the card's own name. Its face's name also says what tells it from its namesakes.
func (c DeckCard) Name() string { return c.Fields.Get("name").Text }

// Decks returns every card of the rule set, after the variants' edits, in the order written.
func (g *Game) Decks() []Deck {
	var decks []Deck
	t := g.Unplayed()
	for pile := range table.Pile(t.PileCount()) {
		if t.Len(pile) > 0 {
			decks = append(decks, g.pileDeck(pile))
		}
	}
	return append(decks, g.sheetDecks(decks)...)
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

// sheetDecks lists the plain sheets, under names that none of the piles has.
func (g *Game) sheetDecks(piles []Deck) []Deck {
	uses := map[string]int{}
	for _, pile := range piles {
		uses[pile.Name]++
	}
	for name := range g.first.plainSheets {
		uses[shortSheetName(name)]++
	}
	var decks []Deck
	for _, name := range g.first.plainSheetNames() {
		rows := g.first.plainSheets[name]
		deck := Deck{Name: shortSheetName(name), Pile: table.NoPile, Cards: g.sheetCards(rows)}
		if len(deck.Cards) == 0 {
			continue
		}
		deck.Copied = g.first.usedSheets[name] || isCopiedInto(piles, rows)
		deck.NoCards = deck.Copied || g.Style().Hides(deck.Name) || g.Style().Hides(name) || g.first.isOnBoard(&rows[0])
		if uses[deck.Name] > 1 {
			deck.Name = name
		}
		decks = append(decks, deck)
	}
	return decks
}

func shortSheetName(name string) string {
	file, tab, _ := strings.Cut(name, ":")
	return cmp.Or(tab, strings.TrimSuffix(path.Base(file), path.Ext(file)))
}

// sheetCards makes one kind of card of the rows that are alike.
func (g *Game) sheetCards(rows []cardRow) []DeckCard {
	fields := make([]picture.Fields, len(rows))
	for i := range rows {
		fields[i] = fieldsOfRow(&rows[i])
	}
	var cards []DeckCard
	indexes := map[string]int{}
	for i, face := range g.Style().FacesOf(labelsOf(rows), fields) {
		key := fields[i].Key()
		index, listed := indexes[key]
		switch {
		case listed:
			cards[index].Copies += rows[i].copies
		case rows[i].copies > 0:
			indexes[key] = len(cards)
			cards = append(cards, DeckCard{fields[i], face, rows[i].copies})
		}
	}
	return cards
}

// isCopiedInto reports whether some card has all the fields of one of the rows. A name alone is not enough.
func isCopiedInto(piles []Deck, rows []cardRow) bool {
	named := map[string][]picture.Fields{}
	for _, pile := range piles {
		for _, card := range pile.Cards {
			named[card.Name()] = append(named[card.Name()], card.Fields)
		}
	}
	return slices.ContainsFunc(rows, func(row cardRow) bool {
		fields := slices.DeleteFunc(slices.Clone(row.fields), func(field cardField) bool {
			return field.name == "name" || !truthy(field.value)
		})
		return len(fields) > 0 && slices.ContainsFunc(named[row.name()], func(card picture.Fields) bool {
			return !slices.ContainsFunc(fields, func(f cardField) bool { return card.Get(f.name) != f.value })
		})
	})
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
