package picture

import (
	"fmt"
	"strconv"

	"houserules/runtime/play/table"
)

// sight answers what one viewer can tell of a table. Views and the log both ask it.
type sight struct {
	*table.Table
	viewer int
}

func (s sight) sees(visible table.Visibility, owner int) bool {
	return s.viewer == table.Omniscient || visible.To(s.viewer, owner)
}

func (s sight) knows(card table.Card) bool { return s.Knows(s.viewer, card) }

// canPointAt reports whether the viewer can tell a card from the others in its place.
func (s sight) canPointAt(card table.Card) bool {
	place := s.PlaceOf(card)
	pile, inPile := place.Pile()
	if !inPile || s.viewer == table.Omniscient || s.VisibleTo(s.viewer, place) {
		return true
	}
	shape, cards := s.Spec(pile).Shape, s.Cards(pile)
	atAnEnd := card == cards[0] || card == cards[len(cards)-1]
	return shape == table.Row || shape == table.Stack && atAnEnd && s.knows(card)
}

// label names what a mark or token points at. A card that the viewer knows to be somewhere in a
// hidden hand is not named, as that would tell it from its neighbours.
func (s sight) label(value table.Value) string {
	if value.Kind == table.KindCard && !s.canPointAt(table.Card(value.ID())) {
		return table.HiddenLabel
	}
	return s.Label(value, s.viewer)
}

var idPrefixes = map[table.Kind]string{
	table.KindPile: "pile:", table.KindSeat: "seat:", table.KindGrid: "board:",
	table.KindCounter: "counter:", table.KindToken: "token:", table.KindDie: "die:",
}

// lastingID returns the ID of anything but a card. A word or a number has none.
func lastingID(value table.Value) ID {
	if value.Kind == table.KindSpace {
		space := table.Space(value.ID())
		x, y := space.XY()
		return ID(fmt.Sprintf("space:%d/%d,%d", space.Grid(), x, y))
	}
	prefix, found := idPrefixes[value.Kind]
	if !found {
		return ""
	}
	return ID(prefix + strconv.Itoa(value.ID()))
}

func placeValue(place table.Place) table.Value {
	space, onGrid := place.Space()
	if onGrid {
		return table.HandleValue(table.KindSpace, space)
	}
	return table.HandleValue(table.KindPile, table.Pile(place))
}

func cardValue(card table.Card) table.Value { return table.HandleValue(table.KindCard, card) }
