package learn

import (
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

var chosenKey, lastKey, latestKey, rolledKey = named("chosen"), named("last"), named("latest"), named("rolled")

// memory is what one seat has seen that the table no longer shows: recent choices and rolls.
type memory struct {
	seat int
	// step holds the latest choices of the running step, and rolls its latest rolls.
	step  []pastChoice
	rolls []roll
	// last holds each seat's last choice in the game.
	last []pastChoice
	// withheld holds others' simultaneous choices until they are disclosed.
	withheld []pastChoice
}

// mostRemembered bounds a memory's lists, so that a decision late in a long turn costs no more.
const mostRemembered = 16

// pastChoice is a choice as one seat saw it when it was made.
type pastChoice struct {
	seat int
	// offer is 0 if there was no choice.
	offer key
	count int
	parts [3]pastPart
}

type pastPart struct {
	kind table.Kind
	// handle is that of a seat, pile or space, or the face of a card.
	handle int32
	number float32
	// key names any other value.
	key key
}

type roll struct {
	die  key
	face table.Value
}

func (m *memory) reset(seats int) {
	m.beginStep()
	m.last = append(m.last[:0], make([]pastChoice, seats)...)
}

func (m *memory) beginStep() { m.step, m.rolls, m.withheld = m.step[:0], m.rolls[:0], m.withheld[:0] }

func appendRecent[T any](list []T, item T) []T {
	if len(list) == mostRemembered {
		list = list[:copy(list, list[mostRemembered/2:])]
	}
	return append(list, item)
}

func (m *memory) learn(choice pastChoice) {
	m.step, m.last[choice.seat] = appendRecent(m.step, choice), choice
}

func (m *memory) disclose() {
	for _, choice := range m.withheld {
		m.learn(choice)
	}
	m.withheld = m.withheld[:0]
}

// tracker observes a match, and keeps some seats' memories of it. Other seats never learn of a pass or a
// secret choice.
type tracker struct {
	encoder  *encoder
	memories []*memory
	hooks    match.Observer
}

func newTracker(e *encoder) *tracker {
	t := &tracker{encoder: e}
	t.hooks = match.Observer{
		StepBegan: t.stepBegan, Chose: t.chose, Disclosed: t.disclosed, Rolled: t.rolled, Dropped: t.dropped,
	}
	return t
}

// follow empties a memory, and keeps it for a seat until the match drops its observers.
func (t *tracker) follow(m *match.Match, seat int, remembered *memory) {
	if len(t.memories) == 0 {
		m.Observe(t.hooks)
	}
	remembered.seat = seat
	remembered.reset(m.Table.Layout.Seats)
	if !slices.Contains(t.memories, remembered) {
		t.memories = append(t.memories, remembered)
	}
}

func (t *tracker) dropped() { t.memories = t.memories[:0] }

func (t *tracker) stepBegan(*match.Match) {
	for _, remembered := range t.memories {
		remembered.beginStep()
	}
}

func (t *tracker) disclosed(*match.Match) {
	for _, remembered := range t.memories {
		remembered.disclose()
	}
}

func (t *tracker) chose(m *match.Match, d *match.Decision, choice match.Choice) {
	if choice < 0 {
		return
	}
	var buffer [match.MaxParts]table.Value
	name, values := d.Values(buffer[:0], choice)
	past := pastChoice{seat: d.Seat, offer: t.encoder.word(name).key}
	past.count = min(len(values), len(past.parts))
	for i, value := range values[:past.count] {
		past.parts[i] = t.part(value)
	}
	for _, remembered := range t.memories {
		seat := remembered.seat
		if d.Secrecy == match.Secret && seat != d.Seat {
			continue
		}
		for i, value := range values[:past.count] {
			if value.Kind == table.KindCard {
				past.parts[i].handle = recognisedFace(m.Table, seat, table.Card(value.ID()))
			}
		}
		if d.Secrecy == match.Simultaneous && seat != d.Seat {
			remembered.withheld = append(remembered.withheld, past)
		} else {
			remembered.learn(past)
		}
	}
}

func (t *tracker) part(value table.Value) pastPart {
	part := pastPart{kind: value.Kind}
	switch value.Kind {
	case table.KindSeat, table.KindPile, table.KindSpace:
		part.handle = int32(value.ID())
	case table.KindNumber:
		part.number = float32(value.Number)
	case table.KindText:
		part.key = t.encoder.word(value.Text).key
	case table.KindCard:
	default:
		part.key = key(value.Kind).with(key(value.ID()))
	}
	return part
}

func (t *tracker) rolled(m *match.Match, event table.Event) {
	rolled := roll{rolledKey, event.Value}
	if event.Subject.ID() != int(table.NoDie) {
		spec := &m.Table.Layout.Dice[event.Subject.ID()]
		rolled = roll{rolledKey + t.encoder.word(spec.Name).key, spec.Faces[event.Value.ID()]}
	}
	for _, remembered := range t.memories {
		_, seen := m.Table.SeenEvent(remembered.seat, event)
		if seen {
			remembered.rolls = appendRecent(remembered.rolls, rolled)
		}
	}
}

// writeMemory writes this step's choices and rolls, and each seat's last choice.
func (e *encoder) writeMemory(m *memory) {
	e.previousPile = table.NoPile
	for i := range m.step {
		e.tally(chosenKey+m.step[i].offer.with(e.distance(m.step[i].seat)), 1)
	}
	for seat := range m.last {
		if m.last[seat].offer != 0 && e.distance(seat) < distances-1 {
			e.writeChoice(lastKey, &m.last[seat], false)
		}
	}
	if len(m.step) > 0 {
		e.writeChoice(latestKey, &m.step[len(m.step)-1], true)
	}
	for i, rolled := range m.rolls {
		face := rolled.die.with(e.outline(rolled.face))
		e.tally(face, 1)
		if rolled.face.Kind == table.KindNumber {
			e.tally(rolled.die, float32(bounded(rolled.face.Number)))
		}
		if i == len(m.rolls)-1 {
			e.put(face, 1)
		}
	}
}

// writeChoice writes a past choice. What the latest was about is highlighted.
func (e *encoder) writeChoice(name key, past *pastChoice, latest bool) {
	name += past.offer.with(e.distance(past.seat))
	e.put(name, 1)
	for i, part := range past.parts[:past.count] {
		partName, face := name.with(key(i)), int32(noFace)
		switch part.kind {
		case table.KindCard:
			face = part.handle
		case table.KindNumber:
			e.number(partName, part.number)
		case table.KindSeat:
			e.put(partName+e.distance(int(part.handle)), 1)
		case table.KindSpace:
			face = e.faceAt(table.Space(part.handle))
		case table.KindPile:
			if latest {
				e.previousPile = table.Pile(part.handle)
				e.number(partName+e.pileKeys[e.previousPile], float32(e.length(e.previousPile)))
			}
		default:
			e.put(partName+part.key, 1)
		}
		if latest {
			e.highlight(partName, face)
		} else if face != noFace {
			e.put(partName+e.traits[e.faces[face].suit], 1)
		}
	}
}
