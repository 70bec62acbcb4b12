package bot

import (
	"slices"

	"houserules/runtime/play/table"
)

// origin is a point at which chance, or a choice that the seat could not see, put a card where it
// went on to be: a slot of the deal, a position after a shuffle, or the card singled out of a pile.
type origin struct {
	// at is the index in the log of the coming sighting, or one of the values below.
	at    int
	index int
}

// Values of origin.at before the step begins. The order of jumbled pile p is at inJumble-p.
const (
	inDeal   = -1
	inJumble = -2
)

// nowhere is the origin of a card that the seat has followed all along.
var nowhere = origin{inDeal, int(table.NoCard)}

// want says that an origin must yield a face, for the sake of the sighting at index cause.
type want struct {
	origin
	face  int32
	cause int
}

// wants steers replays toward the faces that the seat saw. When a replay shows a card, the origin
// of that card is wanted to yield the right face. If the face is not to be had there, an earlier
// origin is wanted to supply it, and so on back to the deal. Cards thus change only before the
// rules can have read them, and what one replay learns serves every later one of the step.
type wants struct {
	// list holds the wants of each cause in order, from the latest origin to the earliest.
	list    []want
	origins []origin // by card, in the replay under way
	faces   []int32
	view    *table.View
	stream  *table.Stream
}

func (w *wants) find(at origin) int {
	return slices.IndexFunc(w.list, func(other want) bool { return other.origin == at })
}

func (w *wants) drop(cause int) {
	w.list = slices.DeleteFunc(w.list, func(other want) bool { return other.cause == cause })
}

// add wants an origin, in place of any want of another face there.
func (w *wants) add(wanted want) {
	if index := w.find(wanted.origin); index >= 0 {
		if w.list[index].face == wanted.face {
			return
		}
		w.drop(w.list[index].cause)
	}
	if wanted.origin != nowhere {
		w.list = append(w.list, wanted)
	}
}

// saw notes that the sighting at index cause, which should show a face, showed a card.
func (w *wants) saw(cause int, face int32, card table.Card) {
	if w.faces[card] != face {
		w.drop(cause)
	} else if slices.ContainsFunc(w.list, func(other want) bool { return other.cause == cause }) {
		return
	}
	w.add(want{w.origins[card], face, cause})
}

// extend makes the origin of a card the one that supplies a want.
func (w *wants) extend(wanted want, card table.Card) {
	if index := w.find(wanted.origin); index >= 0 {
		earlier := slices.DeleteFunc(w.list[index+1:], func(other want) bool { return other.cause == wanted.cause })
		w.list = w.list[:index+1+len(earlier)]
	}
	w.add(want{w.origins[card], wanted.face, wanted.cause})
}

// How well a card of the right face suits a want.
const (
	spokenFor = iota + 1
	spare
	followed
	reserved
)

// supply returns the one of some cards that best meets a want, or NoCard if none has its face.
func (w *wants) supply(wanted want, cards []table.Card) table.Card {
	best, bestFit, ties := table.NoCard, 0, 0
	for _, card := range cards {
		if w.faces[card] != wanted.face {
			continue
		}
		fit := w.fit(wanted, card)
		if fit > bestFit {
			bestFit, ties = fit, 0
		}
		if fit == bestFit {
			if ties++; w.stream.Below(ties) == 0 {
				best = card
			}
		}
	}
	if bestFit == spare {
		w.extend(wanted, best)
	}
	return best
}

func (w *wants) fit(wanted want, card table.Card) int {
	switch index := w.find(w.origins[card]); {
	case w.origins[card] == nowhere:
		return followed
	case index < 0:
		return spare
	case w.list[index].cause == wanted.cause:
		return reserved
	}
	return spokenFor
}

// changeable returns a random one of some cards that a later replay could give a face, or NoCard.
func (w *wants) changeable(cards []table.Card, face int32) table.Card {
	chosen, count := table.NoCard, 0
	for _, card := range cards {
		from := w.origins[card]
		if w.faces[card] == face || w.find(from) >= 0 || from == nowhere || from.at == inDeal && !w.view.Admits(table.Card(from.index), face) {
			continue
		}
		if count++; w.stream.Below(count) == 0 {
			chosen = card
		}
	}
	return chosen
}

// order asks that one of some cards, which lack a wanted face, should have it in the next replay.
// If none can, the want is given up, and so are its rivals for those cards: one of them may have
// taken the only card that would serve.
func (w *wants) order(wanted want, cards []table.Card) {
	if card := w.changeable(cards, wanted.face); card != table.NoCard {
		w.extend(wanted, card)
		return
	}
	for _, other := range slices.Clone(w.list) {
		if other.at == wanted.at || slices.ContainsFunc(cards, func(card table.Card) bool { return w.origins[card] == other.origin }) {
			w.drop(other.cause)
		}
	}
}

// arrange rearranges cards that are in random order so that each wanted position has its face,
// and reports whether all do.
func (w *wants) arrange(at int, cards []table.Card) bool {
	var here []want
	for _, wanted := range w.list {
		if wanted.at == at && wanted.index < len(cards) {
			here = append(here, wanted)
		}
	}
	met := true
	if len(here) > 0 {
		met = w.place(here, cards)
	}
	for index, card := range cards {
		w.origins[card] = origin{at, index}
	}
	return met
}

func (w *wants) place(here []want, cards []table.Card) (met bool) {
	met = true
	free := slices.Clone(cards)
	for _, wanted := range here {
		card := w.supply(wanted, free)
		if card == table.NoCard {
			w.order(wanted, free)
			met = false
			continue
		}
		index := slices.Index(cards, card)
		cards[index], cards[wanted.index] = cards[wanted.index], card
		free = slices.DeleteFunc(free, func(other table.Card) bool { return other == card })
	}
	return met
}

// fixDeal settles the wanted slots of a deal that has just been mixed.
func (w *wants) fixDeal() bool {
	for _, wanted := range w.list {
		if wanted.at == inDeal && !w.view.Fix(table.Card(wanted.index), wanted.face, w.stream) {
			w.drop(wanted.cause)
			return false
		}
	}
	return true
}

// trace sets each card's origin to its slot in the deal.
func (w *wants) trace() {
	w.origins = w.origins[:0]
	for card := range table.Card(len(w.faces)) {
		w.origins = append(w.origins, origin{inDeal, int(w.view.SlotOf(card))})
	}
}
