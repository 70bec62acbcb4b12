package table

import (
	"slices"
	"strconv"
)

// Shape says how a pile's cards lie.
type Shape uint8

// The shapes of pile.
const (
	// Stack is ordered, and onlookers can follow only its two ends and the cards that they know.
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
	if t.observed() {
		t.tellOwner(Created, pile)
	}
	return pile
}

// PileCount returns the number of piles, those created during play included.
func (t *Table) PileCount() int { return len(t.piles) }

// AnyOwner, as an owner, selects piles whoever owns them.
const AnyOwner = -2

// PilesOf appends the piles of one spec that have an owner, in the order made.
func (t *Table) PilesOf(into []Pile, spec, owner int) []Pile {
	kept := len(into)
	into = slices.Grow(into, len(t.piles))[:kept+len(t.piles)]
	ownerMatters := int32(-1)
	if owner == AnyOwner {
		ownerMatters = 0
	}
	// Writing every pile, and keeping some, spares a branch that cannot be predicted.
	for pile := range t.piles {
		into[kept] = Pile(pile)
		if state := &t.piles[pile]; (state.spec^int32(spec))|(state.owner^int32(owner))&ownerMatters == 0 {
			kept++
		}
	}
	return into[:kept]
}

// SpecIndex returns a pile's index in Layout.PileSpecs.
func (t *Table) SpecIndex(pile Pile) int { return int(t.piles[pile].spec) }

// Spec describes a pile.
func (t *Table) Spec(pile Pile) *PileSpec { return &t.Layout.PileSpecs[t.piles[pile].spec] }

// OwnerOf returns a pile's owner, or NoSeat.
func (t *Table) OwnerOf(pile Pile) int { return int(t.piles[pile].owner) }

// Give changes a pile's owner.
func (t *Table) Give(pile Pile, owner int) {
	t.piles[pile].owner = int32(owner)
	if t.observed() {
		t.tellOwner(Given, pile)
	}
	t.seeIfVisible(pile)
}

// Len returns the number of cards in a pile.
func (t *Table) Len(pile Pile) int { return int(t.piles[pile].length) }

// cards is [Table.Cards] for the table's own use, which counts as no read.
func (t *Table) cards(pile Pile) []Card {
	state := &t.piles[pile]
	return t.slots[state.start : state.start+state.length]
}

// indexOf returns the index of a card that lies in a pile.
func (t *Table) indexOf(pile Pile, card Card) int {
	cards := t.cards(pile)
	index := len(cards) - 1
	for cards[index] != card {
		index--
	}
	return index
}

// Reverse turns a pile end for end.
func (t *Table) Reverse(pile Pile) {
	slices.Reverse(t.cards(pile))
	missed := t.movesHiddenAt(InPile(pile))
	for seat := range (missed & t.knowledge.watched).All {
		t.blur(seat, t.cards(pile))
	}
	if t.Listener != nil {
		t.emit(Event{Kind: Reversed, Subject: HandleValue(KindPile, pile), hidden: missed})
	}
}

// grow moves a pile to a larger run at the end of the slots.
func (t *Table) grow(pile Pile, room int32) {
	state := &t.piles[pile]
	start := len(t.slots)
	t.slots = slices.Grow(t.slots, int(room))[:start+int(room)]
	copy(t.slots[start:], t.cards(pile))
	state.start, state.room = int32(start), room
}

func (t *Table) insert(pile Pile, card Card, index int) {
	state := &t.piles[pile]
	if state.length == state.room {
		t.grow(pile, 2*state.room)
	}
	state.length++
	cards := t.cards(pile)
	if index+1 < len(cards) {
		copy(cards[index+1:], cards[index:])
	}
	cards[index] = card
	t.places[card] = InPile(pile)
}

// insertAll moves all of one pile's cards to an index of another.
func (t *Table) insertAll(to, from Pile, index int) {
	state, count := &t.piles[to], t.piles[from].length
	if state.length+count > state.room {
		t.grow(to, max(2*state.room, state.length+count))
	}
	state.length += count
	cards := t.cards(to)
	copy(cards[index+int(count):], cards[index:])
	for offset, card := range t.cards(from) {
		cards[index+offset], t.places[card] = card, InPile(to)
	}
	t.piles[from].length = 0
}

// lift takes a card out of its place. The caller must put it down.
func (t *Table) lift(card Card) {
	place := t.places[card]
	if space, onGrid := place.Space(); onGrid {
		t.setCell(space, Vacant)
		t.liftedFrom = NoIndex
		return
	}
	pile := Pile(place)
	cards, index := t.cards(pile), t.indexOf(pile, card)
	t.liftedFrom = index
	if index+1 < len(cards) {
		copy(cards[index:], cards[index+1:])
	}
	t.piles[pile].length--
}
