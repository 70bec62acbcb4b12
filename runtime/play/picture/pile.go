package picture

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// The picture of a whole table lists no more than this many entries of a stack or a bag.
const (
	mostOfStack = 5
	mostOfBag   = 12
)

// pilesOf draws one owner's piles, and names the empty ones on one line.
func (v *view) pilesOf(owner, width int) []string {
	var lines, empty []string
	for pile := range table.Pile(v.PileCount()) {
		if v.OwnerOf(pile) != owner {
			continue
		}
		name := text.Line(v.PileLabel(pile))
		if owner != table.NoSeat {
			name = strings.TrimPrefix(name, table.SeatLabel(owner)+".")
		}
		value, spec := table.HandleValue(table.KindPile, pile), v.Spec(pile)
		switch {
		case v.Len(pile) == 0 && spec.Series && len(v.notes[value]) == 0:
		case v.Len(pile) == 0:
			empty = append(empty, v.noted(name, value))
		case spec.Shape == table.Stack:
			lines = append(lines, v.pileLines(pile, name, mostOfStack, width)...)
		case spec.Shape == table.Bag:
			lines = append(lines, v.pileLines(pile, name, mostOfBag, width)...)
		default:
			lines = append(lines, v.pileLines(pile, name, v.Len(pile), width)...)
		}
	}
	if len(empty) > 0 {
		lines = append(lines, wrap("empty: ", empty, width)...)
	}
	return lines
}

func (v *view) pileLines(pile table.Pile, name string, most, width int) []string {
	name = v.noted(name, table.HandleValue(table.KindPile, pile))
	cards, shape := slices.Clone(v.Cards(pile)), v.Spec(pile).Shape
	switch {
	case len(cards) == 0:
		return wrap("", []string{name + ": empty"}, width)
	case shape == table.Row:
		return headed(name+": ", v.cardTexts(cards), width)
	case !slices.ContainsFunc(cards, func(card table.Card) bool { return v.Knows(v.viewer, card) }):
		return wrap("", []string{name + ": " + cardCount(len(cards))}, width)
	case shape == table.Stack && len(cards) > 1:
		slices.Reverse(cards)
		return headed(fmt.Sprintf("%s (%d, top first): ", name, len(cards)), runs(v.cardTexts(cards), most), width)
	}
	slices.SortFunc(cards, v.compareCards)
	return headed(fmt.Sprintf("%s (%d): ", name, len(cards)), runs(v.cardTexts(cards), most), width)
}

// headed is wrap for a heading that may itself be too long for a line.
func headed(heading string, items []string, width int) []string {
	items[0] = heading + items[0]
	return wrap("", items, width)
}

func (v *view) cardTexts(cards []table.Card) []string {
	texts := make([]string, len(cards))
	for i, card := range cards {
		texts[i] = v.cardText(card)
	}
	return texts
}

// compareCards puts known cards in the order of their sheets, and unknown ones last.
func (v *view) compareCards(a, b table.Card) int {
	rank := func(card table.Card) int {
		if !v.Knows(v.viewer, card) {
			return len(v.Layout.Faces)
		}
		return int(v.Layout.CardFaces[card])
	}
	if order := cmp.Compare(rank(a), rank(b)); order != 0 {
		return order
	}
	return cmp.Compare(v.cardText(a), v.cardText(b))
}

// runs merges equal neighbours, and sums up whatever follows the first few entries.
func runs(texts []string, most int) []string {
	var entries []string
	for len(texts) > 0 {
		length := 1
		for length < len(texts) && texts[length] == texts[0] {
			length++
		}
		switch {
		case len(entries) >= most && length < len(texts):
			return append(entries, fmt.Sprintf("and %d more", len(texts)))
		case texts[0] == table.HiddenLabel:
			entries = append(entries, fmt.Sprintf("%d hidden", length))
		case length > 1:
			entries = append(entries, fmt.Sprintf("%s x%d", texts[0], length))
		default:
			entries = append(entries, texts[0])
		}
		texts = texts[length:]
	}
	return entries
}
