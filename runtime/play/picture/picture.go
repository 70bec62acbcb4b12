// Package picture puts a game into text for one viewer: a seat, or [table.Omniscient].
//
// [Table] draws every component and [Component] draws one, within [Columns] columns. A
// [Narrator] tells what happens in sentences. None of them gives away what the viewer could not
// see at a real table, and users' text in them is safe for a terminal.
package picture

import (
	"strings"

	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// Columns is the width that a picture fits.
const Columns = 80

const indent = "  "

// view is a table as one viewer sees it.
type view struct {
	*table.Table
	viewer int
	// notes holds the marks and tokens on each thing, in words.
	notes map[table.Value][]string
}

func newView(t *table.Table, viewer int) *view {
	v := &view{Table: t, viewer: viewer, notes: map[table.Value][]string{}}
	for token, identity := range t.Layout.Tokens {
		on := t.TokenAt(table.Token(token))
		v.notes[on] = append(v.notes[on], text.Line(identity.Label()))
	}
	for mark := range table.Mark(len(t.Layout.Marks)) {
		for marking := range t.Markings {
			if marking.Mark == mark {
				v.notes[marking.On] = append(v.notes[marking.On], v.markText(marking))
			}
		}
	}
	return v
}

// Table draws the shared components, and then each seat's.
func Table(t *table.Table, viewer int) string {
	v := newView(t, viewer)
	lines := append(v.belongings(table.NoSeat, Columns), v.looseMarks()...)
	for seat := range t.Layout.Seats {
		belongings := v.belongings(seat, Columns-len(indent))
		lines = append(lines, v.seatLines(seat)...)
		for _, line := range belongings {
			lines = append(lines, indent+line)
		}
	}
	return joinLines(lines)
}

// Component draws one pile or grid in full, or says how any other value stands.
func Component(t *table.Table, viewer int, value table.Value) string {
	v := newView(t, viewer)
	name, id := v.label(value), value.ID()
	switch value.Kind {
	case table.KindPile:
		return joinLines(v.pileLines(table.Pile(id), name, t.Len(table.Pile(id)), Columns))
	case table.KindGrid:
		return joinLines(v.gridLines(table.Grid(id), name, Columns))
	case table.KindSeat:
		return joinLines(v.seatLines(id))
	case table.KindCard:
		return v.cardText(table.Card(id)) + "\n"
	case table.KindSpace:
		return name + ": " + v.cell(table.Space(id)).full + "\n"
	case table.KindCounter:
		return name + ": " + v.countText(table.Counter(id)) + "\n"
	case table.KindToken:
		return name + " " + v.tokenText(table.Token(id)) + "\n"
	}
	return v.noted(name, value) + "\n"
}

func (v *view) seatLines(seat int) []string {
	heading := table.SeatLabel(seat)
	if seat == v.viewer {
		heading += " (you)"
	}
	heading = v.noted(heading, table.HandleValue(table.KindSeat, seat))
	for other := range v.Layout.Seats {
		if v.Points(other) != 0 {
			heading += ": " + points(v.Points(seat))
			break
		}
	}
	return wrap("", []string{heading}, Columns)
}

// belongings draws the components of one owner.
func (v *view) belongings(owner, width int) []string {
	var lines, counters, tokens []string
	for grid, spec := range v.Layout.Grids {
		if spec.Owner == owner {
			lines = append(lines, v.gridLines(table.Grid(grid), text.Line(spec.Name), width)...)
		}
	}
	lines = append(lines, v.pilesOf(owner, width)...)
	for counter, spec := range v.Layout.Counters {
		if spec.Owner == owner && v.sees(spec.Visible, owner) {
			text := text.Line(spec.Name) + " " + v.countText(table.Counter(counter))
			counters = append(counters, v.noted(text, table.HandleValue(table.KindCounter, counter)))
		}
	}
	for token, identity := range v.Layout.Tokens {
		if identity.Owner == owner && v.TokenAt(table.Token(token)).Kind != table.None {
			text := v.noted(text.Line(identity.Name), table.HandleValue(table.KindToken, token))
			tokens = append(tokens, text+" "+v.tokenText(table.Token(token)))
		}
	}
	return append(append(lines, wrap("", counters, width)...), wrap("", tokens, width)...)
}

// looseMarks lists the marks on things that no picture draws, such as words.
func (v *view) looseMarks() []string {
	var lines []string
	for mark, spec := range v.Layout.Marks {
		var items []string
		for marking := range v.Markings {
			switch marking.On.Kind {
			case table.None, table.KindText, table.KindNumber, table.KindBool, table.KindDie:
				if marking.Mark == table.Mark(mark) {
					items = append(items, v.label(marking.On)+" "+v.valueText(marking.Value))
				}
			}
		}
		if len(items) > 0 {
			lines = append(lines, wrap(text.Line(spec.Label())+": ", items, Columns)...)
		}
	}
	return lines
}

func (v *view) sees(visible table.Visibility, owner int) bool {
	return v.viewer == table.Omniscient || visible.To(v.viewer, owner)
}

func (v *view) label(value table.Value) string { return text.Line(v.Label(value, v.viewer)) }

// valueText names what a mark or token points at. A card that the viewer knows to be somewhere
// in a hidden hand is not named, as that would tell it from its neighbours.
func (v *view) valueText(value table.Value) string {
	if value.Kind == table.KindCard && !v.canPointAt(table.Card(value.ID())) {
		return table.HiddenLabel
	}
	return v.label(value)
}

// canPointAt reports whether the viewer can tell a card from the others in its place.
func (v *view) canPointAt(card table.Card) bool {
	place := v.PlaceOf(card)
	pile, inPile := place.Pile()
	if !inPile || v.viewer == table.Omniscient || v.VisibleTo(v.viewer, place) {
		return true
	}
	shape, cards := v.Spec(pile).Shape, v.Cards(pile)
	atAnEnd := card == cards[0] || card == cards[len(cards)-1]
	return shape == table.Row || shape == table.Stack && atAnEnd && v.Knows(v.viewer, card)
}

func (v *view) markText(marking table.Marking) string {
	name := text.Line(v.Layout.Marks[marking.Mark].Label())
	if marking.Value == table.BoolValue(true) {
		return name
	}
	return name + " " + v.valueText(marking.Value)
}

// noted adds to a thing's text the marks and tokens on it.
func (v *view) noted(text string, thing table.Value) string {
	return withNotes(text, v.notes[thing])
}

func withNotes(text string, notes []string) string {
	if len(notes) == 0 {
		return text
	}
	return text + " [" + strings.Join(notes, ", ") + "]"
}

func (v *view) cardText(card table.Card) string {
	value := table.HandleValue(table.KindCard, card)
	if !v.canPointAt(card) {
		return v.label(value)
	}
	return v.noted(v.label(value), value)
}

func (v *view) countText(counter table.Counter) string {
	if spec := v.Layout.Counters[counter]; !v.sees(spec.Visible, spec.Owner) {
		return table.HiddenLabel
	}
	return number(v.Count(counter))
}

func (v *view) tokenText(token table.Token) string {
	on := v.TokenAt(token)
	if on.Kind == table.None {
		return "off the table"
	}
	if card := table.Card(on.ID()); on.Kind == table.KindCard && v.canPointAt(card) {
		return "on " + v.label(on) + " (" + text.Line(v.PlaceLabel(v.PlaceOf(card))) + ")"
	}
	return "on " + v.valueText(on)
}
