package picture

import (
	"fmt"
	"strconv"

	"houserules/runtime/play/table"
)

// sight is a table and its viewer. Views and the log read the table only by the methods that take
// the viewer, such as [table.Table.SeenCards].
type sight struct {
	*table.Table
	viewer int
}

func (s sight) sees(visible table.Visibility, owner int) bool {
	return s.viewer == table.Omniscient || visible.To(s.viewer, owner)
}

func (s sight) knows(card table.Card) bool { return s.Knows(s.viewer, card) }

// label names a value that is singled out, as by a mark or a token.
func (s sight) label(value table.Value) string {
	if value.Kind == table.KindCard && !s.Recognises(s.viewer, table.Card(value.ID())) {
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
	if place == table.Somewhere {
		return table.Value{}
	}
	space, onGrid := place.Space()
	if onGrid {
		return table.HandleValue(table.KindSpace, space)
	}
	return table.HandleValue(table.KindPile, table.Pile(place))
}

func cardValue(card table.Card) table.Value { return table.HandleValue(table.KindCard, card) }
