package bot

import (
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// sighting is one thing that a seat saw happen.
type sighting struct {
	event
	// face is that of the card seen, or noFace.
	face int32
	// source is the jumbled pile that the card was seen to come from, or NoPile.
	source table.Pile
}

// event is a sighting apart from any face.
type event struct {
	kind eventKind
	key  uint64
	// number is the seat that chose, the side rolled, or the position picked.
	number int
}

type eventKind uint8

const (
	chose eventKind = iota
	disclosed
	announced
	rolled
	picked
	shuffled
	moved
	shown
)

const (
	noFace     = -1
	noPosition = -1
)

// eyes turn what happens in a match, real or imagined, into the sightings of one seat.
type eyes struct {
	seat int
	// note takes each sighting, with the card whose face it shows.
	note func(seen sighting, card table.Card)
	// fan orders the cards of a jumbled pile that is shown whole.
	fan func(t *table.Table, cards []table.Card) []table.Card
}

func (e *eyes) see(happened event) {
	e.note(sighting{happened, noFace, table.NoPile}, table.NoCard)
}

func (e *eyes) seeCard(t *table.Table, happened event, card table.Card, from table.Place) {
	seen := sighting{happened, t.Layout.CardFaces[card], table.NoPile}
	if pile, inPile := from.Pile(); inPile && t.Jumbled(e.seat, pile) {
		seen.source = pile
	}
	e.note(seen, card)
}

func (e *eyes) seeCards(t *table.Table, pile table.Pile, cards []table.Card) {
	for _, card := range cards {
		e.seeCard(t, event{kind: shown, key: uint64(pile)}, card, table.InPile(pile))
	}
}

// changed sees the changes that involve chance or cards. [table.Table.Look] covers the rest.
func (e *eyes) changed(m *match.Match, change table.Event) {
	t, id := m.Table, change.Subject.ID()
	switch change.Kind {
	case table.Moved:
		move := event{kind: moved, key: uint64(uint32(change.From))<<32 | uint64(uint32(change.To))}
		if t.VisibleTo(e.seat, change.To) {
			e.seeCard(t, move, table.Card(id), change.From)
		} else {
			e.see(move)
		}
	case table.Shown:
		if change.Audience.Has(e.seat) {
			e.seeShown(t, change.Subject)
		}
	case table.Rolled:
		e.see(event{rolled, uint64(id), change.Value.ID()})
	case table.Picked:
		e.see(event{picked, uint64(change.From), e.position(t, table.Card(id))})
	case table.Shuffled, table.Given:
		pile := table.Pile(id)
		if change.Kind == table.Shuffled {
			e.see(event{kind: shuffled, key: uint64(pile)})
		}
		if t.VisibleTo(e.seat, table.InPile(pile)) {
			e.seeCards(t, pile, t.Cards(pile))
		}
	default:
	}
}

func (e *eyes) seeShown(t *table.Table, subject table.Value) {
	if subject.Kind == table.KindCard {
		place := t.PlaceOf(table.Card(subject.ID()))
		e.seeCard(t, event{kind: shown, key: uint64(place)}, table.Card(subject.ID()), place)
		return
	}
	pile := table.Pile(subject.ID())
	cards := t.Cards(pile)
	if t.Jumbled(e.seat, pile) {
		cards = e.fan(t, cards)
	}
	e.seeCards(t, pile, cards)
}

func (e *eyes) announced(m *match.Match, format string, values []table.Value) {
	var key table.Digest
	key.AddText(format)
	for _, value := range values {
		if value.Kind != table.KindCard {
			key.AddValue(value)
		} else if card := table.Card(value.ID()); !masked(m.Table, e.seat, card) {
			key.AddText(m.Table.Label(value, e.seat))
		}
	}
	e.see(event{kind: announced, key: uint64(key)})
}

// masked reports whether a seat cannot tell which card of its pile this is when another points
// to it, even if the seat knows that the pile holds such a card.
func masked(t *table.Table, seat int, card table.Card) bool {
	pile, inPile := t.PlaceOf(card).Pile()
	return inPile && t.Spec(pile).Shape != table.Row && !t.VisibleTo(seat, table.InPile(pile))
}

// position returns a card's index in its pile, if the seat can follow it.
func (e *eyes) position(t *table.Table, card table.Card) int {
	pile, inPile := t.PlaceOf(card).Pile()
	if !inPile || masked(t, e.seat, card) {
		return noPosition
	}
	return t.Position(pile, card)
}

// choice describes a choice as the seat sees it. Of a card that another chose, it tells only
// where the card lies.
func (e *eyes) choice(t *table.Table, d *match.Decision, choice match.Choice) event {
	var key table.Digest
	if d.Seat == e.seat {
		key.Add(d.Key(choice, e.seat))
	}
	if choice >= 0 {
		var buffer [match.MaxParts]table.Value
		name, values := d.Values(buffer[:0], choice)
		key.AddText(name)
		for _, value := range values {
			if card := table.Card(value.ID()); value.Kind == table.KindCard {
				key.Add(uint64(uint32(t.PlaceOf(card)))<<32 | uint64(uint32(e.position(t, card))))
			} else {
				key.AddValue(value)
			}
		}
	}
	return event{chose, uint64(key), d.Seat}
}

// empty reports whether a decision offers nothing but a pass, so that nobody notices it.
func empty(d *match.Decision) bool {
	options := d.Options()
	return len(options) == 0 || options[0] == match.Pass
}
