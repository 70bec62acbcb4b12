package infoset

import (
	"cmp"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// observation is one thing that a seat saw. It names no card by its number.
type observation struct {
	kind observationKind
	// key summarises all that the other fields leave out.
	key uint64
	// number is the seat that chose, the side that was rolled, the index that a card moved from, or
	// how many things a mark lists after a card.
	number int
	// source is the place that a card moved from or was shown in, and face what it showed, or noFace.
	source table.Place
	face   int32
	// value is what was written or announced.
	value table.Value
}

type observationKind uint8

const (
	sawChange observationKind = iota
	sawMove
	sawCard
	sawRoll
	sawListing
	sawOptions
	sawChoice
	sawDisclosure
	sawStepEnd
)

const noFace = -1

// faceInSight returns the face of a card that moved from a place in the seat's sight, or noFace.
func (o *observation) faceInSight() int32 { return int32(o.key>>32) - 1 }

// Filter leaves things out of a log, so that games which differ in them still look alike.
type Filter struct {
	// Options leaves out which options the seat was offered.
	Options bool
	// Text, if set, rewrites all text that the rules announce.
	Text func(text string) string
}

// observer turns what happens in a match, real or imagined, into the observations of one seat.
type observer struct {
	seat   int
	filter Filter
	// backField indexes the field that shows on the back of a card, or is -1.
	backField int
	// note takes each observation, with the hidden card that it tells of, or NoCard.
	note func(seen observation, card table.Card)
	// spread orders the cards of a hand or bag that is shown whole.
	spread func(t *table.Table, cards []table.Card) []table.Card
}

func (o *observer) sit(t *table.Table, seat int, filter Filter) {
	o.seat, o.filter, o.backField = seat, filter, slices.Index(t.Layout.Fields, table.BackField)
}

func (o *observer) see(kind observationKind, key table.Digest, number int) {
	o.note(observation{kind: kind, key: uint64(key), number: number, face: noFace}, table.NoCard)
}

func (o *observer) seeValue(key table.Digest, value table.Value, card table.Card) {
	o.note(observation{key: uint64(key), face: noFace, value: value}, card)
}

func (o *observer) seeCards(t *table.Table, pile table.Pile, cards []table.Card) {
	source := t.SeenPlace(o.seat, table.InPile(pile))
	for _, card := range cards {
		o.note(observation{kind: sawCard, source: source, face: t.Layout.CardFaces[card]}, card)
	}
}

func (o *observer) seeBack(t *table.Table, card table.Card) {
	if o.backField >= 0 {
		o.seeValue(0, t.Field(card, o.backField), card)
	}
}

func (o *observer) changed(m *match.Match, actual table.Event) {
	t := m.Table
	event, seen := t.SeenEvent(o.seat, actual)
	if !seen {
		return
	}
	key, id := table.Digest(event.Kind)<<32, event.Subject.ID()
	switch event.Kind {
	case table.Learned:
	case table.Moved:
		o.seeMove(t, event)
	case table.Shown:
		o.seeShowing(t, event)
	case table.Rolled:
		o.see(sawRoll, table.Digest(id), event.Value.ID())
	case table.Shuffled, table.Given:
		o.see(sawChange, key+table.Digest(t.SeenPlace(o.seat, table.Place(id))), event.Seat)
		if pile := table.Pile(id); t.VisibleTo(o.seat, table.InPile(pile)) {
			o.seeCards(t, pile, t.Cards(pile))
		}
	default:
		key.Add(uint64(event.Mark))
		key.AddValue(t.LookOfValue(o.seat, event.Subject))
		o.seeValue(key, t.LookOfValue(o.seat, event.Value), table.NoCard)
	}
}

// marksCard reports whether an event puts a mark on a card that did not bear it.
func marksCard(t *table.Table, event table.Event) bool {
	return event.Kind == table.Marked && event.Subject.Kind == table.KindCard &&
		event.Before == t.Layout.Marks[event.Mark].Default && event.Value != event.Before
}

// listing returns how many things a mark lists after the card that an event has marked, if the seat sees that.
func (o *observer) listing(t *table.Table, event table.Event) (after int, seen bool) {
	_, seen = t.SeenEvent(o.seat, event)
	if !seen || !marksCard(t, event) {
		return 0, false
	}
	return t.MarkedAfter(o.seat, event.Mark, table.Card(event.Subject.ID()))
}

func (o *observer) seeMove(t *table.Table, move table.Event) {
	card := table.Card(move.Subject.ID())
	seen := observation{kind: sawMove, number: move.Index, source: t.SeenPlace(o.seat, move.From), face: noFace}
	seen.key = uint64(uint32(t.SeenPlace(o.seat, move.To)))
	switch {
	case t.VisibleTo(o.seat, move.From):
		seen.key |= uint64(t.Layout.CardFaces[card]+1) << 32
		o.note(seen, table.NoCard)
	case t.VisibleTo(o.seat, move.To):
		seen.face = t.Layout.CardFaces[card]
		o.note(seen, card)
	default:
		o.note(seen, table.NoCard)
		o.seeBack(t, card)
	}
}

func (o *observer) seeShowing(t *table.Table, showing table.Event) {
	place := table.Place(showing.Subject.ID())
	card := table.Card(showing.Subject.ID())
	if showing.Subject.Kind == table.KindCard {
		place = t.PlaceOf(card)
	}
	switch {
	case !showing.Audience.Has(o.seat):
		o.see(sawChange, table.Digest(showing.Audience), int(t.SeenPlace(o.seat, place)))
	case showing.Subject.Kind == table.KindCard:
		source := t.SeenPlace(o.seat, place)
		o.note(observation{kind: sawCard, source: source, face: t.Layout.CardFaces[card]}, card)
	case t.HidesOrder(o.seat, table.Pile(place)):
		o.seeCards(t, table.Pile(place), o.spread(t, t.Cards(table.Pile(place))))
	default:
		o.seeCards(t, table.Pile(place), t.Cards(table.Pile(place)))
	}
}

func sortByFace(t *table.Table, cards []table.Card) []table.Card {
	faces := t.Layout.CardFaces
	return slices.SortedFunc(slices.Values(cards), func(a, b table.Card) int { return cmp.Compare(faces[a], faces[b]) })
}

func (o *observer) announced(m *match.Match, format string, values []table.Value) {
	t := m.Table
	if !t.Hears(o.seat) {
		return
	}
	o.seeValue(0, o.filtered(table.TextValue(format)), table.NoCard)
	for _, value := range values {
		card := table.NoCard
		if value.Kind == table.KindCard {
			named := table.Card(value.ID())
			value = table.Value{Kind: table.KindCard}
			if t.Recognises(o.seat, named) {
				card, value.Text = named, t.Layout.FaceOf(named).Name
			}
		}
		o.seeValue(1, o.filtered(t.SeenHandle(o.seat, value)), card)
	}
}

func (o *observer) filtered(value table.Value) table.Value {
	if o.filter.Text != nil && value.Kind == table.KindText {
		value.Text = o.filter.Text(value.Text)
	}
	return value
}

// asked sees the seat's own options. Nobody notices a decision that offers nothing but a pass.
func (o *observer) asked(m *match.Match, d *match.Decision) {
	if d.Seat != o.seat || d.Empty() {
		return
	}
	defer m.Table.NoteReads(m.Table.NoteReads(false))
	key := table.Digest(d.Secrecy)
	if !o.filter.Options {
		for _, choice := range d.Options() {
			key += table.Digest(d.Key(choice, o.seat))
		}
	}
	o.see(sawOptions, key, 0)
}

func (o *observer) stepEnded(m *match.Match) {
	t := m.Table
	for pile := range table.Pile(t.PileCount()) {
		length, _ := t.SeenLen(o.seat, pile)
		if o.backField >= 0 && length > 0 && t.Spec(pile).Shape == table.Stack {
			o.seeBack(t, t.CardAt(pile, length-1))
		}
	}
	next, _ := m.NextSeat()
	key := t.Look(o.seat)
	for _, number := range [...]int{int(m.Step), m.Round, m.Phase, m.Ending, int(m.Out)} {
		key.Add(uint64(number))
	}
	o.see(sawStepEnd, key, next)
}

// ChoiceKey summarises a choice as a seat sees it made. Of a card in a hand that is hidden from
// the seat, it tells only which hand.
func ChoiceKey(t *table.Table, d *match.Decision, choice match.Choice, seat int) uint64 {
	if choice < 0 {
		return uint64(-choice)
	}
	var buffer [match.MaxParts]table.Value
	name, values := d.Values(buffer[:0], choice)
	var key table.Digest
	key.AddText(name)
	for _, value := range values {
		if value.Kind == table.KindCard {
			addChosenCard(&key, t, table.Card(value.ID()), seat, seat == d.Seat)
		} else {
			key.AddValue(t.SeenHandle(seat, value))
		}
	}
	return uint64(key)
}

func addChosenCard(key *table.Digest, t *table.Table, card table.Card, seat int, own bool) {
	place, position := t.PlaceOf(card), -1
	if pile, inPile := place.Pile(); inPile {
		shape := t.Spec(pile).Shape
		if t.VisibleTo(seat, place) || shape == table.Row && t.SeesBack(seat, card) || shape.Ordered() && own {
			position = t.Position(pile, card)
		}
	}
	key.Add(uint64(uint32(t.SeenPlace(seat, place)))<<32 | uint64(uint32(position)))
	inSight := position >= 0 || t.SeesBack(seat, card) && !inStack(t, place)
	if own && t.RecognisesOption(seat, card) || inSight && t.Recognises(seat, card) {
		key.Add(uint64(t.Layout.CardFaces[card]))
	}
}

func inStack(t *table.Table, place table.Place) bool {
	pile, inPile := place.Pile()
	return inPile && t.Spec(pile).Shape == table.Stack
}
