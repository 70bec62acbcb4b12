package picture

import (
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// Scene is all that a [View] is made from. Only Table and Viewer must be set.
type Scene struct {
	Table *table.Table
	// Viewer is a seat, or table.Omniscient.
	Viewer      int
	Progress    *match.Progress
	Style       *Style
	Arrangement Arrangement
	// Question is the pending decision. It is left out unless the viewer may see it.
	Question *Question
}

// View returns the table as the viewer sees it: first what the arrangement places, and then
// every other component that the style does not hide.
func (s Scene) View() *View {
	b := s.newBuilder()
	view := b.view
	for seat := range s.Table.Layout.Seats {
		view.Seats = append(view.Seats, b.seat(seat))
	}
	b.arrange(s.Arrangement.Items)
	b.addUnplaced()
	view.Arranged = len(s.Arrangement.Items) > 0
	view.Text = s.Arrangement.Text
	view.Options = b.options()
	return view
}

// Board returns one grid's item, as it would be in the view.
func (s Scene) Board(grid table.Grid) Item {
	return s.newBuilder().item(table.HandleValue(table.KindGrid, grid), table.NoSeat)
}

// builder makes one view.
type builder struct {
	sight
	style    *Style
	progress *match.Progress
	question *Question
	view     *View
	// badges holds the tokens, marks and notes on each thing.
	badges map[table.Value][]Badge
	// loose holds, for each mark, its values on things that are not drawn.
	loose map[table.Mark][]table.Marking
	// faces maps an index of the layout's faces to one of the view's.
	faces map[int32]int
	// entries holds the entries of each pile that has been listed, and entryOf those of its cards.
	entries map[table.Pile][]Card
	entryOf map[table.Card]Card
	// placed holds what the arrangement has placed, and drawn all that the view shows.
	placed map[table.Value]bool
	drawn  map[ID]bool
}

func (s Scene) newBuilder() *builder {
	b := &builder{
		sight: sight{s.Table, s.Viewer}, style: s.Style, progress: s.Progress,
		view:   &View{Viewer: s.Viewer, Player: s.Viewer, Faces: []Face{}, Shared: []Item{}},
		badges: map[table.Value][]Badge{}, loose: map[table.Mark][]table.Marking{}, faces: map[int32]int{},
		entries: map[table.Pile][]Card{}, entryOf: map[table.Card]Card{},
		placed: map[table.Value]bool{}, drawn: map[ID]bool{},
	}
	if b.style == nil {
		b.style = NewStyle(s.Table.Layout, Display{})
	}
	if s.Question != nil && (s.Viewer == table.Omniscient || s.Viewer == s.Question.seat) {
		b.question = s.Question
		b.view.Player = s.Question.seat
	} else if s.Viewer == table.Omniscient && s.Progress != nil {
		b.view.Player = s.Progress.Seat
	}
	b.addTokenBadges()
	b.addMarkBadges()
	for _, note := range s.Arrangement.Notes {
		b.badges[note.On] = append(b.badges[note.On], note.Badge)
	}
	return b
}

func (b *builder) seat(seat int) Seat {
	value := table.HandleValue(table.KindSeat, seat)
	b.drawn[lastingID(value)] = true
	return Seat{
		ID: lastingID(value), Name: table.SeatLabel(seat), Colour: b.style.SeatColour(seat),
		Points: b.SeenPoints(b.viewer, seat), Badges: b.badges[value],
		Current: b.progress != nil && !b.progress.Over() && b.progress.Seat == seat,
		Out:     b.progress != nil && b.progress.Out.Has(seat),
	}
}

// area returns the items in front of a seat, or the shared ones for NoSeat.
func (b *builder) area(owner int) *[]Item {
	if owner == table.NoSeat {
		return &b.view.Shared
	}
	return &b.view.Seats[owner].Items
}

// addUnplaced puts each component that the arrangement has left out in front of its owner.
func (b *builder) addUnplaced() {
	add := func(value table.Value) {
		identity := b.identity(value)
		if !b.placed[value] && !b.style.Hides(identity.Name) {
			area := b.area(identity.Owner)
			*area = append(*area, b.item(value, identity.Owner))
		}
	}
	for grid, spec := range b.Layout.Grids {
		if spec.Network == nil || !spec.Network.IsLinks() {
			add(table.HandleValue(table.KindGrid, grid))
		}
	}
	for pile := range table.Pile(b.PileCount()) {
		if b.SeesPile(b.viewer, pile) && !b.allPlaced(pile) {
			add(table.HandleValue(table.KindPile, pile))
		}
	}
	for counter, spec := range b.Layout.Counters {
		if b.sees(spec.Visible, spec.Owner) {
			add(table.HandleValue(table.KindCounter, counter))
		}
	}
	for token := range b.Layout.Tokens {
		if b.SeenToken(b.viewer, table.Token(token)).Kind != table.None {
			add(table.HandleValue(table.KindToken, token))
		}
	}
	for mark, spec := range b.Layout.Marks {
		if len(b.loose[table.Mark(mark)]) > 0 {
			area := b.area(spec.Owner)
			*area = append(*area, b.markItem(table.Mark(mark)))
		}
	}
}

// identity returns the declared name and the present owner of a component.
func (b *builder) identity(value table.Value) table.Identity {
	id := value.ID()
	switch value.Kind {
	case table.KindPile:
		return table.Identity{Name: b.Spec(table.Pile(id)).Name, Owner: b.OwnerOf(table.Pile(id))}
	case table.KindGrid:
		return b.Layout.Grids[id].Identity
	case table.KindCounter:
		return b.Layout.Counters[id].Identity
	case table.KindToken:
		return b.Layout.Tokens[id]
	}
	return table.Identity{Name: b.Label(value, b.viewer), Owner: table.NoSeat}
}

// heading starts a component's item. In its owner's area, its label leaves out the owner.
func (b *builder) heading(value table.Value, area int) Item {
	if value.Kind == table.KindText {
		return Item{Label: value.Text}
	}
	if value == UnknownCard {
		return Item{Label: table.HiddenLabel}
	}
	identity := b.identity(value)
	number := b.Label(value, b.viewer)[len(identity.Label()):]
	identity.Name = b.style.Name(identity.Name) + number
	if identity.Owner == area {
		identity.Owner = table.NoSeat
	}
	b.drawn[lastingID(value)] = true
	return Item{ID: lastingID(value), Label: identity.Label(), Badges: b.badges[value]}
}

// item shows a component in a seat's area, or in the shared one.
func (b *builder) item(value table.Value, area int) Item {
	item := b.heading(value, area)
	switch value.Kind {
	case table.KindPile:
		b.fillPile(&item, table.Pile(value.ID()))
	case table.KindGrid:
		b.fillBoard(&item, table.Grid(value.ID()))
	case table.KindCounter:
		item.Kind = CounterItem
		item.Value = b.countText(table.Counter(value.ID()))
	case table.KindToken:
		item.Kind = TokenItem
		item.Value = b.tokenText(table.Token(value.ID()))
	default:
		item.Kind = TextItem
	}
	return item
}

func (b *builder) countText(counter table.Counter) string {
	spec := b.Layout.Counters[counter]
	count, seen := b.SeenCount(b.viewer, counter)
	if !seen || !b.sees(spec.Visible, spec.Owner) {
		return table.HiddenLabel
	}
	return text.Number(count)
}

func (b *builder) tokenText(token table.Token) string {
	on := b.SeenToken(b.viewer, token)
	switch on.Kind {
	case table.None:
		return "off the table"
	case table.KindCard:
		return "on " + b.label(on) + " (" + b.SeenPlaceLabel(b.viewer, b.PlaceOf(table.Card(on.ID()))) + ")"
	}
	return "on " + b.label(on)
}
