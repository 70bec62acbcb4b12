package picture

import (
	"cmp"

	"houserules/runtime/play/table"
)

// Arrangement is what a game says of how its table lies at one moment. It must be made from
// what the viewer knows.
type Arrangement struct {
	Items []Placement
	Notes []Note
	// Text is set instead if the game draws its whole picture as text.
	Text string
}

// Placement is a line of text, a component or card, or a group of placements.
type Placement struct {
	// Thing is the text, component or card. For a group it is the title, which may be absent. A
	// group at the top whose title is a seat lies in front of that seat.
	Thing table.Value
	// Badge, if set, stands by itself in place of a thing.
	Badge *Badge
	// Group marks a group of Items, which lie in a Layout, Down by default.
	Group  bool
	Items  []Placement
	Layout Layout
	// Short asks for the group's cards to be drawn small.
	Short bool
	// Key marks a group that only a terminal needs.
	Key bool
}

// Note is a badge that the game puts on something.
type Note struct {
	On    table.Value
	Badge Badge
}

// UnknownCard, as a [Placement.Thing], is a card that the viewer does not know.
var UnknownCard = cardValue(table.NoCard)

func (b *builder) arrange(placements []Placement) {
	var shared []Placement
	for _, placement := range placements {
		if !placement.Group || placement.Thing.Kind != table.KindSeat {
			shared = append(shared, placement)
			continue
		}
		seat := placement.Thing.ID()
		area := b.area(seat)
		placement.Thing = table.Value{}
		group := b.group(placement, seat, false)
		if group.Layout == Down {
			*area = append(*area, group.Items...)
		} else {
			*area = append(*area, group)
		}
	}
	b.view.Shared = append(b.view.Shared, b.group(Placement{Items: shared}, table.NoSeat, false).Items...)
}

// group shows a group in a seat's area, or in the shared one. Cards that follow one another make
// one item, as do badges, except in a tree.
func (b *builder) group(placement Placement, area int, short bool) Item {
	var group Item
	if placement.Thing.Kind != table.None {
		group = b.heading(placement.Thing, area)
		b.placed[placement.Thing] = true
	}
	group.Kind, group.Layout = GroupItem, cmp.Or(placement.Layout, Down)
	group.Key = placement.Key
	short = short || placement.Short
	for _, child := range placement.Items {
		item := b.place(child, area, short)
		last := len(group.Items) - 1
		joins := item.Kind == CardsItem || item.Kind == MarkItem
		if joins && last >= 0 && group.Items[last].Kind == item.Kind && group.Layout != Tree {
			group.Items[last].Cards = append(group.Items[last].Cards, item.Cards...)
			group.Items[last].Badges = append(group.Items[last].Badges, item.Badges...)
		} else {
			group.Items = append(group.Items, item)
		}
	}
	return group
}

func (b *builder) place(placement Placement, area int, short bool) Item {
	thing := placement.Thing
	if placement.Group {
		return b.group(placement, area, short)
	}
	if placement.Badge != nil {
		return Item{Kind: MarkItem, Badges: []Badge{*placement.Badge}}
	}
	if thing.Kind == table.KindCard {
		return Item{Kind: CardsItem, Cards: []Card{b.placeCard(thing)}, Short: short}
	}
	if thing.Kind == table.KindText {
		return Item{Kind: TextItem, Label: thing.Text}
	}
	b.placed[thing] = true
	item := b.item(thing, area)
	item.Short = short
	return item
}

func (b *builder) placeCard(value table.Value) Card {
	card := table.Card(value.ID())
	if value == UnknownCard || !b.knows(card) {
		return Card{Face: FaceDown, Count: 1}
	}
	b.placed[value] = true
	return b.show(b.entry(card))
}
