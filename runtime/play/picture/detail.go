package picture

import "houserules/runtime/play/table"

// Detail is one thing on the table, as a viewer knows it.
type Detail struct {
	// View holds the faces that the rest refers to, and the seats if the thing is one.
	View *View
	// Kind says which of the remaining fields are set.
	Kind  table.Kind
	Seat  int
	Card  Card
	Space Space
	// Label names a space, and Item is any component.
	Label string
	Item  Item
}

// Detail returns a seat, a card, a space or a component.
func (s Scene) Detail(value table.Value) Detail {
	b := s.newBuilder()
	detail := Detail{View: b.view, Kind: value.Kind}
	switch value.Kind {
	case table.KindSeat:
		for seat := range s.Table.Layout.Seats {
			b.view.Seats = append(b.view.Seats, b.seat(seat))
		}
		detail.Seat = value.ID()
	case table.KindCard:
		detail.Card = b.show(b.entry(table.Card(value.ID())))
	case table.KindSpace:
		detail.Space, detail.Label = b.space(table.Space(value.ID())), b.label(value)
	default:
		detail.Item = b.item(value, table.NoSeat)
	}
	return detail
}
