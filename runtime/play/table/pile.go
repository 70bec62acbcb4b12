package table

import (
	"slices"
	"strconv"
)

// Shape says how a pile's cards lie.
type Shape uint8

// The shapes of pile.
const (
	// Stack is ordered, and onlookers can follow only its two ends.
	Stack Shape = iota
	// Row is ordered, and onlookers can follow every position.
	Row
	// Hand has no order that others can follow. Drawing from it takes a random card.
	Hand
	// Bag is a hand that nobody holds.
	Bag
)

// Ordered reports whether a card's position in such a pile means anything.
func (s Shape) Ordered() bool { return s == Stack || s == Row }

// NoPile stands for the absence of a pile.
const NoPile Pile = -1

// PileSpec describes a declared pile, or every pile of a series.
type PileSpec struct {
	Identity
	Shape   Shape
	Visible Visibility
	// Number tells apart piles that were declared together, from 1. It is 0 for a lone pile.
	Number int
	// Shuffled piles are shuffled as a game begins.
	Shuffled bool
	// Refill is shuffled into this pile when a card must be drawn and it is empty; or NoPile.
	Refill Pile
	// Series marks a spec whose piles are created during play.
	Series bool

	stream int
}

type pileState struct {
	start, length, room int32
	spec, owner, number int32
}

const firstRoom = 8

// AddPileSpec declares a kind of pile, from which [Table.CreatePile] makes piles.
func (t *Table) AddPileSpec(spec PileSpec) int {
	spec.stream = t.addStream("pile " + spec.Label() + "/" + strconv.Itoa(spec.Number))
	t.Layout.PileSpecs = append(t.Layout.PileSpecs, spec)
	return len(t.Layout.PileSpecs) - 1
}

// CreatePile makes an empty pile. Piles of a series are numbered in the order made.
func (t *Table) CreatePile(spec, owner int) Pile {
	number := int32(t.Layout.PileSpecs[spec].Number)
	if t.Layout.PileSpecs[spec].Series {
		number = 1
		for i := len(t.piles) - 1; i >= 0; i-- {
			if t.piles[i].spec == int32(spec) {
				number = t.piles[i].number + 1
				break
			}
		}
	}
	pile := Pile(len(t.piles))
	t.piles = append(t.piles, pileState{spec: int32(spec), owner: int32(owner), number: number})
	t.grow(pile, firstRoom)
	if t.Listener != nil {
		t.Listener(Event{Kind: Created, Subject: HandleValue(KindPile, pile)})
	}
	return pile
}

// PileCount returns the number of piles, those created during play included.
func (t *Table) PileCount() int { return len(t.piles) }

// SpecIndex returns a pile's index in Layout.PileSpecs.
func (t *Table) SpecIndex(pile Pile) int { return int(t.piles[pile].spec) }

// Spec describes a pile.
func (t *Table) Spec(pile Pile) *PileSpec { return &t.Layout.PileSpecs[t.piles[pile].spec] }

// OwnerOf returns a pile's owner, or NoSeat.
func (t *Table) OwnerOf(pile Pile) int { return int(t.piles[pile].owner) }

// Give changes a pile's owner.
func (t *Table) Give(pile Pile, owner int) {
	t.piles[pile].owner = int32(owner)
	if t.Listener != nil {
		t.Listener(Event{Kind: Given, Subject: HandleValue(KindPile, pile), Seat: owner})
	}
	t.seeIfVisible(pile)
}

// Len returns the number of cards in a pile.
func (t *Table) Len(pile Pile) int { return int(t.piles[pile].length) }

// Cards returns a pile's cards from bottom to top, or left to right. The slice is the table's
// own, and is good until the next change.
func (t *Table) Cards(pile Pile) []Card {
	state := &t.piles[pile]
	return t.slots[state.start : state.start+state.length]
}

// Position returns a card's index in a pile, or -1.
func (t *Table) Position(pile Pile, card Card) int {
	if t.places[card] != InPile(pile) {
		return -1
	}
	cards := t.Cards(pile)
	index := len(cards) - 1
	for cards[index] != card {
		index--
	}
	return index
}

// Reverse turns a pile end for end.
func (t *Table) Reverse(pile Pile) {
	slices.Reverse(t.Cards(pile))
	if t.Listener != nil {
		t.Listener(Event{Kind: Reversed, Subject: HandleValue(KindPile, pile)})
	}
}

// grow moves a pile to a larger run at the end of the slots.
func (t *Table) grow(pile Pile, room int32) {
	state := &t.piles[pile]
	start := len(t.slots)
	t.slots = slices.Grow(t.slots, int(room))[:start+int(room)]
	copy(t.slots[start:], t.Cards(pile))
	state.start, state.room = int32(start), room
}

func (t *Table) insert(pile Pile, card Card, index int) {
	state := &t.piles[pile]
	if state.length == state.room {
		t.grow(pile, 2*state.room)
	}
	state.length++
	cards := t.Cards(pile)
	copy(cards[index+1:], cards[index:])
	cards[index] = card
	t.places[card] = InPile(pile)
}

// lift takes a card out of its place. The caller must put it down.
func (t *Table) lift(card Card) {
	place := t.places[card]
	if space, onGrid := place.Space(); onGrid {
		t.setCell(space, Vacant)
		return
	}
	pile := Pile(place)
	cards, index := t.Cards(pile), t.Position(pile, card)
	copy(cards[index:], cards[index+1:])
	t.piles[pile].length--
}
