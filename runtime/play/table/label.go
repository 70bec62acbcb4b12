package table

import (
	"fmt"
	"strconv"
)

// Omniscient, in place of a seat, is the viewer who sees every card.
const Omniscient = -1

// HiddenLabel stands for a card that the viewer does not know.
const HiddenLabel = "?"

// SeatLabel names a seat as users read it.
func SeatLabel(seat int) string { return "P" + strconv.Itoa(seat+1) }

// Label names a component, as in "deck" or "P2.hand".
func (i Identity) Label() string {
	if i.Owner == NoSeat {
		return i.Name
	}
	return SeatLabel(i.Owner) + "." + i.Name
}

// PileLabel names a pile, as in "P2.row3".
func (t *Table) PileLabel(pile Pile) string { return t.SeenPlaceLabel(Omniscient, InPile(pile)) }

// Coordinates names a space within its grid: "Ash" on a board, "c4" on a small rectangle, or "(1,-2)".
func (l *Layout) Coordinates(space Space) string {
	if network := l.Grids[space.Grid()].Network; network != nil {
		return network.Names[space.Index()]
	}
	x, y := space.XY()
	if width := l.Grids[space.Grid()].Width; width > 0 && width <= 26 {
		return string(rune('a'+x-1)) + strconv.Itoa(y)
	}
	return fmt.Sprintf("(%d,%d)", x, y)
}

// SpaceLabel names a space. It leaves out the grid if that is nobody's, and is a board or the first.
func (l *Layout) SpaceLabel(space Space) string {
	spec := &l.Grids[space.Grid()]
	if (space.Grid() == 0 || spec.Network != nil) && spec.Owner == NoSeat {
		return l.Coordinates(space)
	}
	return spec.Label() + " " + l.Coordinates(space)
}

// PlaceLabel names a pile or a space.
func (t *Table) PlaceLabel(place Place) string { return t.SeenPlaceLabel(Omniscient, place) }

// SeenPlaceLabel names a pile or a space as a viewer would.
func (t *Table) SeenPlaceLabel(viewer int, place Place) string {
	if t.SeenPlace(viewer, place) == Somewhere {
		return "somewhere unseen"
	}
	if space, onGrid := place.Space(); onGrid {
		return t.Layout.SpaceLabel(space)
	}
	pile := Pile(place)
	label := Identity{t.Spec(pile).Name, t.OwnerOf(pile)}.Label()
	if number := t.seenNumber(viewer, pile); number > 0 {
		label += strconv.Itoa(number)
	}
	return label
}

// Label names a value as a viewer sees it.
func (t *Table) Label(value Value, viewer int) string {
	layout, id := t.Layout, value.ID()
	switch value.Kind {
	case KindNumber:
		return strconv.FormatFloat(value.Number, 'g', 14, 64)
	case KindText:
		return value.Text
	case KindBool:
		return strconv.FormatBool(id == 1)
	case KindCard:
		if !t.Knows(viewer, Card(id)) {
			return HiddenLabel
		}
		return layout.FaceOf(Card(id)).Name
	case KindPile:
		return t.SeenPlaceLabel(viewer, Place(id))
	case KindSeat:
		return SeatLabel(id)
	case KindSpace:
		return layout.SpaceLabel(Space(id))
	case KindGrid:
		return layout.Grids[id].Label()
	case KindCounter:
		return layout.Counters[id].Label()
	case KindToken:
		return layout.Tokens[id].Label()
	case KindDie:
		if Die(id) == NoDie {
			return "chance"
		}
		return layout.Dice[id].Label()
	}
	return "nothing"
}
