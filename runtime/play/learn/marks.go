package learn

import "houserules/runtime/play/table"

var markedKey, pointedKey, behindKey = named("marked"), named("pointed at"), named("behind")

// markIndex holds the marks that a seat sees, and finds them by what they are on or point at.
type markIndex struct {
	entries []marking
	// on and at hold the first entry of a chain, plus 1.
	on, at [1 << chainBits]int32
	// onKinds and atKinds hold the kinds of thing that some mark is on, and points at.
	onKinds, atKinds kinds
	// highest holds each mark's highest number on any word.
	highest []float32
	// names holds each mark's key, with whose it is.
	names []key
}

const chainBits = 7

// kinds is a set of kinds of value.
type kinds uint16

func (k kinds) has(kind table.Kind) bool { return k>>kind&1 != 0 }

type marking struct {
	mark table.Mark
	// name is the mark's key, and says is that with the outline of its value unless that is a number.
	name, says key
	on, at     thing
	// number is the value if it is a number or a handle.
	number         float32
	kind           table.Kind
	nextOn, nextAt int32
}

// thing identifies a component, seat or word.
type thing uint64

func thingOf[H ~int32 | ~int](kind table.Kind, handle H) thing {
	return thing(kind)<<32 | thing(uint32(handle))
}

func (t thing) chain() int { return int(t * golden >> (64 - chainBits)) }

func (e *encoder) thing(value table.Value) thing {
	if value.Kind == table.KindText {
		return thing(e.word(value.Text).key)
	}
	if value.Kind == table.KindNumber {
		return thingOf(value.Kind, int(int64(bounded(value.Number))))
	}
	return thingOf(value.Kind, value.ID())
}

// writeMarks indexes the marks that the seat sees, and tallies them by what they say and where they are.
func (e *encoder) writeMarks() {
	index := &e.marked
	if len(index.entries) > 0 {
		*index = markIndex{entries: index.entries[:0], highest: index.highest, names: index.names}
	}
	index.highest, index.names = resized(index.highest, len(e.marks)), resized(index.names, len(e.marks))
	for mark, name := range e.marks {
		index.highest[mark], index.names[mark] = 0, name.with(e.distance(e.t.Layout.Marks[mark].Owner))
	}
	for seen := range e.t.SeenMarkings(e.seat) {
		if seen.Value.Kind == table.KindCard && e.recognised(table.Card(seen.Value.ID())) == noFace {
			seen.Value = table.BoolValue(true)
		}
		e.addMarking(&seen)
	}
}

func (e *encoder) addMarking(seen *table.Marking) {
	index := &e.marked
	index.entries = append(index.entries, marking{})
	amount, number := float32(1), int32(len(index.entries))
	entry, name := &index.entries[number-1], index.names[seen.Mark]
	entry.mark, entry.name, entry.says, entry.kind = seen.Mark, name, name, seen.Value.Kind
	switch seen.Value.Kind {
	case table.KindNumber:
		amount = float32(bounded(seen.Value.Number))
		entry.number = amount
	case table.KindCard, table.KindPile, table.KindSpace, table.KindSeat:
		entry.at = thingOf(seen.Value.Kind, seen.Value.ID())
		entry.nextAt, index.at[entry.at.chain()] = index.at[entry.at.chain()], number
		index.atKinds |= 1 << entry.kind
		fallthrough
	default:
		entry.says = name.with(e.outline(seen.Value))
	}
	entry.on = e.thing(seen.On)
	entry.nextOn, index.on[entry.on.chain()] = index.on[entry.on.chain()], number
	e.tally(entry.says.with(e.outline(seen.On)), amount)
	index.onKinds |= 1 << seen.On.Kind
	if seen.On.Kind == table.KindText {
		index.highest[seen.Mark] = max(index.highest[seen.Mark], entry.number)
	}
}

func (m *markIndex) mayBeOn(on thing) bool { return m.on[on.chain()] != 0 }

// marksOn yields the marks on a thing.
func (m *markIndex) marksOn(on thing) func(yield func(*marking) bool) {
	return func(yield func(*marking) bool) {
		for next := m.on[on.chain()]; next != 0; next = m.entries[next-1].nextOn {
			entry := &m.entries[next-1]
			if entry.on == on && !yield(entry) {
				return
			}
		}
	}
}

// writeMarksOn writes the marks on a thing.
func (e *encoder) writeMarksOn(name key, on thing) {
	name += markedKey
	for entry := range e.marked.marksOn(on) {
		switch entry.kind {
		case table.KindNumber:
			e.number(name+entry.name, entry.number)
		case table.KindPile:
			e.number(name+entry.says, float32(e.length(table.Pile(entry.at))))
		default:
			e.put(name+entry.says, 1)
		}
	}
}

// writeMarksOnWord writes the marks on a word, and how far each number is behind the mark's highest.
func (e *encoder) writeMarksOnWord(name, word key) {
	e.writeMarksOn(name, thing(word))
	for entry := range e.marked.marksOn(thing(word)) {
		if entry.kind == table.KindNumber {
			e.number(name+behindKey+entry.name, e.marked.highest[entry.mark]-entry.number)
		}
	}
}

// tallyPointers tallies the cards whose marks point at a thing: how many lie where, and by how
// much the seat's own outweigh the others.
func (e *encoder) tallyPointers(at thing) {
	index := &e.marked
	for next := index.at[at.chain()]; next != 0; next = index.entries[next-1].nextAt {
		entry := &index.entries[next-1]
		card := table.Card(entry.on)
		if entry.at != at || entry.on != thingOf(table.KindCard, card) {
			continue
		}
		name, sign := pointedKey+entry.name, float32(-1)
		pile, inPile := e.t.PlaceOf(card).Pile()
		if inPile && e.t.OwnerOf(pile) == e.seat {
			sign = 1
		}
		e.tally(name+e.placeKey(card), 1)
		if e.faceOf(card) == noFace {
			continue
		}
		for _, number := range e.faces[e.faceOf(card)].numbers {
			e.tally(name+e.numbers[number.field], float32(sign*number.value))
		}
	}
}

// tallyMarksIn tallies the marks on some cards. Where marks name seats, as claims do, it also writes
// by how many the seat leads, and by how much its best card outranks the others' best.
func (e *encoder) tallyMarksIn(name key, cards []table.Card) {
	var lead, ownBest, otherBest float32
	claimed := false
	for _, card := range cards {
		for entry := range e.marked.marksOn(thingOf(table.KindCard, card)) {
			switch {
			case entry.kind == table.KindNumber:
				e.tally(entry.says, entry.number)
				continue
			case entry.kind != table.KindSeat:
			case entry.at == thingOf(table.KindSeat, e.seat):
				claimed, lead, ownBest = true, lead+1, max(ownBest, e.rankOf(card))
			default:
				claimed, lead, otherBest = true, lead-1, max(otherBest, e.rankOf(card))
			}
			e.tally(entry.says, 1)
		}
	}
	if claimed {
		e.number(name+leadKey, lead)
		e.number(name+behindKey, otherBest-ownBest)
		e.number(name+topKey, otherBest)
	}
}

// rankOf returns the rank of a card that the seat knows, or else 0.
func (e *encoder) rankOf(card table.Card) float32 {
	if e.faceOf(card) == noFace {
		return 0
	}
	return e.faces[e.faceOf(card)].rank
}
