package table

import (
	"math"
	"slices"
)

// Mix begins a deal: it gives each slot a random card of its class. [View.Fix] may then settle
// some slots, [View.Deal] lays the cards out, and [View.Confine] corrects the result.
func (v *View) Mix(stream *Stream) {
	count := len(v.dealt)
	v.slots, v.settled = slices.Grow(v.slots[:0], count)[:count], slices.Grow(v.settled[:0], count)[:count]
	clear(v.settled)
	for card := range Card(count) {
		v.dealt[card], v.slots[card] = card, card
	}
	for _, class := range v.classes {
		for last := len(class) - 1; last > 0; last-- {
			v.exchange(class[last], class[stream.Below(last+1)])
		}
	}
}

func (v *View) exchange(slot, other Card) {
	v.dealt[slot], v.dealt[other] = v.dealt[other], v.dealt[slot]
	v.slots[v.dealt[slot]], v.slots[v.dealt[other]] = slot, other
}

func (v *View) classOf(slot Card) []Card {
	if class := v.table.classesOf(v.seat)[slot]; class != known {
		return v.classes[class-1]
	}
	return nil
}

// SlotOf returns the slot that a card fills in this deal, or NoCard if the seat knows the card.
func (v *View) SlotOf(card Card) Card {
	if v.classOf(card) == nil {
		return NoCard
	}
	return v.slots[card]
}

// Admits reports whether, for all that the seat knows, a slot could hold a face.
func (v *View) Admits(slot Card, face int32) bool {
	return slices.ContainsFunc(v.classOf(slot), func(card Card) bool { return v.table.Layout.CardFaces[card] == face })
}

// Fix settles a slot on a face, and reports whether its class had one to spare. The other slots
// stay uniformly random.
func (v *View) Fix(slot Card, face int32, stream *Stream) bool {
	shows := func(slot Card) bool { return v.table.Layout.CardFaces[v.dealt[slot]] == face }
	if !shows(slot) {
		source := v.anyUnsettled(v.classOf(slot), shows, stream)
		if source == NoCard || v.settled[slot] {
			return false
		}
		v.exchange(slot, source)
	}
	v.settled[slot] = true
	return true
}

// anyUnsettled returns a random one of the unsettled slots that pass a test, or NoCard.
func (v *View) anyUnsettled(slots []Card, passes func(slot Card) bool, stream *Stream) Card {
	chosen, count := NoCard, 0
	for _, slot := range slots {
		if !v.settled[slot] && passes(slot) {
			if count++; stream.Below(count) == 0 {
				chosen = slot
			}
		}
	}
	return chosen
}

// Deal makes a table the deal, with chance streams of its own and the view's seat watched.
// A hidden counter is drawn from its range, or where that is open, from within doubt of a guess.
func (v *View) Deal(into *Table, doubt int, stream *Stream) {
	into.CopyFrom(&v.table)
	into.Reseed(stream.Next())
	if len(v.classes) > 0 {
		v.substitute(into, v.dealt)
	}
	for _, counter := range v.guessed {
		spec := &into.Layout.Counters[counter]
		low, high := spec.Min, spec.Max
		if !(high-low < math.MaxInt32) {
			guess, reach := v.guessAt(counter)
			low, high = max(low, guess-reach-float64(doubt)), min(high, guess+reach+float64(doubt))
		}
		into.counters[counter] = low + float64(stream.Below(int(high-low)+1))
	}
}

// guessAt supposes that a hidden counter has gone about as far from its start as one of the same
// name that the seat knows, give or take as far again. Without one, it is still at its start.
func (v *View) guessAt(counter Counter) (guess, reach float64) {
	const farthest = 1 << 28
	specs := v.table.Layout.Counters
	for other := range Counter(len(specs)) {
		if specs[other].Name == specs[counter].Name && v.table.knowsCount(v.seat, other) {
			gone := math.Round(min(max(v.table.counters[other]-specs[other].Start, -farthest), farthest))
			guess = min(max(specs[counter].Start+gone, specs[counter].Min), specs[counter].Max)
			return guess, math.Abs(gone)
		}
	}
	return specs[counter].Start, 0
}

// substitute puts by[card] in the position of each card of a dealt table.
func (v *View) substitute(t *Table, by []Card) {
	t.substitute(by)
	for card := range Card(len(by)) {
		if v.bearers[card] = by[card]; v.loose[card] {
			v.bearers[card] = card
		}
	}
	t.handOverMarks(v.bearers)
}

// Confine moves a card of a dealt table to a random index of a pile, from first to last, in
// exchange for another of its class. It does nothing where that would go against what the seat
// knows, or against an earlier Fix or Confine.
func (v *View) Confine(dealt *Table, card Card, pile Pile, first, last int, stream *Stream) {
	slot, slots := v.SlotOf(card), v.table.Cards(pile)
	first, last = max(first, 0), min(last, len(slots)-1)
	if slot == NoCard || v.settled[slot] || first > last {
		return
	}
	classes := v.table.classesOf(v.seat)
	target := v.anyUnsettled(slots[first:last+1], func(other Card) bool { return classes[other] == classes[slot] }, stream)
	if target == NoCard {
		return
	}
	swap := make([]Card, len(v.dealt))
	for other := range swap {
		swap[other] = Card(other)
	}
	swap[card], swap[v.dealt[target]] = v.dealt[target], card
	v.substitute(dealt, swap)
	v.exchange(slot, target)
	v.settled[target] = true
}

// UsedChance reports whether any stream has been drawn from since [Table.Reseed].
func (t *Table) UsedChance() bool {
	return slices.ContainsFunc(t.streams, func(stream Stream) bool { return stream != 0 })
}
