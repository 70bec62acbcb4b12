package picture

import (
	"cmp"
	"slices"
	"strconv"

	"houserules/runtime/play/table"
)

var pileLayouts = map[table.Shape]Layout{table.Stack: Stack, table.Row: Row, table.Hand: Hand, table.Bag: Bag}

func (b *builder) fillPile(item *Item, pile table.Pile) {
	spec := b.Spec(pile)
	item.Kind, item.Layout, item.Series = PileItem, pileLayouts[spec.Shape], spec.Series
	_, counted := b.SeenLen(b.viewer, pile)
	item.Uncounted = !counted
	item.Cards = slices.Clone(b.pileEntries(pile))
	for i, entry := range item.Cards {
		item.Count += entry.Count
		item.Cards[i] = b.show(entry)
	}
}

// sighting is a card as the viewer sees it, with its face as an index of the layout's faces.
type sighting struct {
	card   table.Card
	face   int
	badges []Badge
}

func (b *builder) look(card table.Card) sighting {
	seen := sighting{card: card, face: FaceDown}
	if b.knows(card) {
		seen.face = int(b.Layout.CardFaces[card])
	}
	if b.SeesBack(b.viewer, card) {
		seen.badges = b.badges[cardValue(card)]
	}
	return seen
}

// compareSightings puts known cards in the order of their sheets, and unknown ones last.
func compareSightings(x, y sighting) int {
	order := cmp.Compare(uint(x.face), uint(y.face))
	if order != 0 {
		return order
	}
	return slices.CompareFunc(x.badges, y.badges, func(x, y Badge) int { return cmp.Compare(x.Text, y.Text) })
}

// pileEntries lists a pile in an order that the viewer could know. Faces index the layout's.
func (b *builder) pileEntries(pile table.Pile) []Card {
	entries, listed := b.entries[pile]
	if listed {
		return entries
	}
	var sightings []sighting
	for _, card := range b.SeenCards(nil, b.viewer, pile) {
		sightings = append(sightings, b.look(card))
	}
	shape := b.Spec(pile).Shape
	_, counted := b.SeenLen(b.viewer, pile)
	if !counted {
		shape = table.Bag
	}
	if shape == table.Stack {
		slices.Reverse(sightings)
	} else if !shape.Ordered() {
		slices.SortFunc(sightings, compareSightings)
	}
	pileID := lastingID(table.HandleValue(table.KindPile, pile))
	for i, seen := range sightings {
		if i == 0 || shape == table.Row || compareSightings(sightings[i-1], seen) != 0 {
			id := pileID + "/" + ID(strconv.Itoa(len(entries)))
			entries = append(entries, Card{ID: id, Face: seen.face, Badges: seen.badges})
		}
		last := &entries[len(entries)-1]
		last.Count++
		b.entryOf[seen.card] = Card{ID: last.ID, Face: last.Face, Count: 1, Badges: last.Badges}
	}
	b.entries[pile] = entries
	return entries
}

// entry returns one card, wherever it lies. Its face indexes the layout's.
func (b *builder) entry(card table.Card) Card {
	place := b.PlaceOf(card)
	pile, inPile := place.Pile()
	if inPile {
		b.pileEntries(pile)
		entry, listed := b.entryOf[card]
		if !listed {
			return Card{Face: FaceDown, Count: 1}
		}
		return entry
	}
	seen := b.look(card)
	return Card{ID: lastingID(placeValue(place)) + "/card", Face: seen.face, Count: 1, Badges: seen.badges}
}

// show puts an entry in the view, and makes its face index the view's.
func (b *builder) show(entry Card) Card {
	b.drawn[entry.ID] = true
	if entry.Face == FaceDown {
		return entry
	}
	index, listed := b.faces[int32(entry.Face)]
	if !listed {
		index = len(b.view.Faces)
		b.faces[int32(entry.Face)] = index
		b.view.Faces = append(b.view.Faces, b.style.Face(entry.Face))
	}
	entry.Face = index
	return entry
}

// allPlaced reports whether a pile has cards, and the arrangement has placed each of them.
func (b *builder) allPlaced(pile table.Pile) bool {
	unplaced := func(card table.Card) bool { return !b.placed[cardValue(card)] }
	length, _ := b.SeenLen(b.viewer, pile)
	return length > 0 && !slices.ContainsFunc(b.SeenCards(nil, b.viewer, pile), unplaced)
}
