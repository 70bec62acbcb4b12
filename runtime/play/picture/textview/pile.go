package textview

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/picture"
	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// maxListed is how many of a pile's entries the picture of a whole table lists.
func (d drawer) maxListed(pile picture.Item) int {
	switch {
	case pile.Layout == picture.Stack && d.runOn:
		return 1
	case pile.Layout == picture.Stack:
		return 5
	case pile.Layout == picture.Bag:
		return 12
	}
	return pile.Count
}

// piles returns a block of lines for each pile, and one that names the empty piles.
func (d drawer) piles(piles []picture.Item, width int) [][]phrase {
	var blocks [][]phrase
	var empty []phrase
	for _, pile := range piles {
		if pile.Count > 0 || pile.Uncounted {
			blocks = append(blocks, d.pile(pile, d.maxListed(pile), width))
		} else if !pile.Series || len(pile.Badges) > 0 {
			empty = append(empty, title(pile))
		}
	}
	return append(blocks, wrap(plain("empty: "), ",", empty, width))
}

func (d drawer) pile(pile picture.Item, most, width int) []phrase {
	heading := title(pile)
	tellsSomething := func(card picture.Card) bool { return card.Face != picture.FaceDown || len(card.Badges) > 0 }
	switch {
	case pile.Uncounted:
		return wrap(beforeList(heading), ",", append(d.entries(pile, most), plain("? cards")), width)
	case pile.Count == 0:
		return paragraph(join(heading, plain(": empty")), width)
	case pile.Layout == picture.Row:
		return d.cardLines(beforeList(heading), pile, width)
	case !slices.ContainsFunc(pile.Cards, tellsSomething):
		return paragraph(join(heading, plain(": "+text.Counted(pile.Count, "card"))), width)
	case pile.Layout == picture.Stack && len(pile.Cards) > 1:
		heading = join(heading, plain(fmt.Sprintf(" (%d, top first): ", pile.Count)))
	default:
		heading = join(heading, plain(fmt.Sprintf(" (%d): ", pile.Count)))
	}
	return wrap(heading, d.separator(pile), d.entries(pile, most), width)
}

// separator parts short names by a space alone, unless they have spaces of their own.
func (d drawer) separator(item picture.Item) string {
	hasSpace := func(card picture.Card) bool {
		return card.Count > 1 || strings.Contains(d.cardName(card, true).String(), " ")
	}
	if item.Short && !slices.ContainsFunc(item.Cards, hasSpace) {
		return ""
	}
	return ","
}

// cardLines lists every card of an item.
func (d drawer) cardLines(heading phrase, item picture.Item, width int) []phrase {
	cards := make([]phrase, len(item.Cards))
	for i, card := range item.Cards {
		cards[i] = d.card(card, item.Short)
	}
	return wrap(heading, d.separator(item), cards, width)
}

// entries lists the first few entries of a pile, and counts the cards that follow.
func (d drawer) entries(pile picture.Item, most int) []phrase {
	var entries []phrase
	left := pile.Count
	for _, card := range pile.Cards {
		entry := d.card(card, pile.Short)
		switch {
		case len(entries) >= most && card.Count < left:
			return append(entries, plain(fmt.Sprintf("and %d more", left)))
		case card.Face == picture.FaceDown && len(card.Badges) == 0:
			entry = plain(fmt.Sprintf("%d hidden", card.Count))
		case card.Count > 1:
			entry = join(entry, plain(fmt.Sprintf(" x%d", card.Count)))
		}
		entries = append(entries, entry)
		left -= card.Count
	}
	return entries
}

func (d drawer) cardName(card picture.Card, short bool) phrase {
	if card.Face == picture.FaceDown {
		return plain(table.HiddenLabel)
	}
	face := d.Faces[card.Face]
	if !picture.Mentions(face.Brief, face.Suit) {
		face.Colour = "" // It would be the only sign of the suit.
	}
	if short {
		return coloured(face.Short, face.Colour)
	}
	return coloured(face.Brief, face.Colour)
}

// card names a card with its badges. A short one has their symbols, where they have any.
func (d drawer) card(card picture.Card, short bool) phrase {
	name := d.cardName(card, short)
	if !short {
		return withBadges(name, card.Badges)
	}
	symbols, others := splitSymbols(card.Badges)
	return withBadges(join(name, symbols), others)
}

var superscripts = strings.NewReplacer("-", "⁻", "0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴",
	"5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

func isWholeNumber(symbol string) bool {
	return symbol != "" && strings.Trim(symbol, "-0123456789") == ""
}

// symbolOf raises a symbol that is a whole number, so that it is not read as part of a name.
func symbolOf(badge picture.Badge) phrase {
	if isWholeNumber(badge.Symbol) {
		return coloured(superscripts.Replace(badge.Symbol), badge.Colour)
	}
	return coloured(badge.Symbol, badge.Colour)
}

// splitSymbols returns the symbols of the badges that have one, and the other badges.
func splitSymbols(badges []picture.Badge) (symbols phrase, others []picture.Badge) {
	for _, badge := range badges {
		if badge.Symbol == "" {
			others = append(others, badge)
		} else {
			symbols = join(symbols, symbolOf(badge))
		}
	}
	return symbols, others
}

// cardTexts gives the text of the cards in the player's hands, and of those that the game has
// set out one by one.
func (d drawer) cardTexts() []phrase {
	var texts []string
	names := map[string][]phrase{}
	told := map[int]bool{picture.FaceDown: true}
	tell := func(cards []picture.Card) {
		for _, card := range cards {
			if told[card.Face] || d.Faces[card.Face].Text == "" {
				continue
			}
			told[card.Face] = true
			face := d.Faces[card.Face]
			if names[face.Text] == nil {
				texts = append(texts, face.Text)
			}
			names[face.Text] = append(names[face.Text], plain(face.Name))
		}
	}
	eachItem(d.Shared, func(item picture.Item) {
		if item.Kind == picture.CardsItem && len(item.Cards) == 1 && !item.Short {
			tell(item.Cards)
		}
	})
	if d.Player != table.NoSeat {
		eachItem(d.Seats[d.Player].Items, func(item picture.Item) {
			if item.Layout == picture.Hand && !item.Short {
				tell(item.Cards)
			}
		})
	}
	var blocks [][]phrase
	for _, cardText := range texts {
		blocks = append(blocks, paragraph(join(joinWith(", ", names[cardText]), plain(": "+cardText)), Columns))
	}
	if d.runOn {
		return packed(blocks, Columns)
	}
	return slices.Concat(blocks...)
}
