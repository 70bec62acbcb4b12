package table

import "slices"

// A pile of a series that is made or changes hands in secret is unseen by the other seats, until play in
// the open involves it. To such a seat it does not exist, and the later piles are numbered as if so.

// SeesPile reports whether a seat knows that a pile exists.
func (t *Table) SeesPile(seat int, pile Pile) bool {
	unseen := t.knowledge.unseenPiles
	return int(pile) >= len(unseen) || seat == Omniscient || !unseen[pile].Has(seat)
}

// HasUnseenPiles reports whether any pile has ever been kept from a seat.
func (t *Table) HasUnseenPiles() bool { return len(t.knowledge.unseenPiles) > 0 }

// SeenPlace returns a place as a seat would number it, or Somewhere for a pile that it does not see.
func (t *Table) SeenPlace(seat int, place Place) Place {
	if !t.HasUnseenPiles() {
		return place
	}
	return t.renumbered(seat, place)
}

func (t *Table) renumbered(seat int, place Place) Place {
	pile, inPile := place.Pile()
	switch {
	case !inPile || place == Somewhere:
		return place
	case !t.SeesPile(seat, pile):
		return Somewhere
	}
	for earlier := range pile {
		if !t.SeesPile(seat, earlier) {
			place--
		}
	}
	return place
}

// SeenHandle is [Table.SeenPlace] for a value that may be a pile.
func (t *Table) SeenHandle(seat int, value Value) Value {
	if value.Kind != KindPile {
		return value
	}
	return HandleValue(KindPile, Pile(t.SeenPlace(seat, Place(value.ID()))))
}

// seenNumber returns the number of a pile among those of its series that a seat sees.
func (t *Table) seenNumber(seat int, pile Pile) int {
	number := int(t.piles[pile].number)
	for earlier := range min(pile, Pile(len(t.knowledge.unseenPiles))) {
		if t.piles[earlier].spec == t.piles[pile].spec && !t.SeesPile(seat, earlier) {
			number--
		}
	}
	return number
}

// hidePile keeps a pile and its cards from some seats.
func (t *Table) hidePile(pile Pile, seats Seats) {
	for seat := range (seats & t.knowledge.watched).All {
		t.markUnseen(seat, pile)
		t.setUncounted(seat, pile, true)
		t.forget(seat, t.cards(pile))
	}
}

func (t *Table) markUnseen(seat int, pile Pile) {
	k := &t.knowledge
	for len(k.unseenPiles) <= int(pile) {
		k.unseenPiles = append(k.unseenPiles, 0)
	}
	k.unseenPiles[pile] |= Only(seat)
}

// tellOwner tells of a pile that has just been made or given, and hides it from those who miss that.
func (t *Table) tellOwner(kind EventKind, pile Pile) {
	missed := t.missWrites() &^ entitledBy(t.Spec(pile).Visible, t.OwnerOf(pile))
	if t.Len(pile) > 0 {
		missed &^= t.seers(InPile(pile))
	}
	t.noticePlace(^missed, InPile(pile))
	t.hidePile(pile, missed)
	if t.Listener != nil {
		t.emit(Event{Kind: kind, Subject: HandleValue(KindPile, pile), Seat: t.OwnerOf(pile), hidden: missed})
	}
}

// Notice tells the table that some seats saw a value being used. If it is a pile or a card, they now see the pile.
func (t *Table) Notice(seats Seats, value Value) {
	switch {
	case !t.HasUnseenPiles():
	case value.Kind == KindPile:
		t.noticePlace(seats, Place(value.ID()))
	case value.Kind == KindCard:
		t.noticePlace(seats, t.places[value.ID()])
	}
}

// NoticeAnnounced makes the piles that a remark names seen by those who hear it.
func (t *Table) NoticeAnnounced(values []Value) {
	for _, value := range values {
		if value.Kind == KindPile {
			t.Notice(^t.missWrites(), value)
		}
	}
}

func (t *Table) noticePlace(seats Seats, place Place) {
	unseen := t.knowledge.unseenPiles
	pile, inPile := place.Pile()
	if !inPile || int(pile) >= len(unseen) {
		return
	}
	noticing := unseen[pile] & seats
	unseen[pile] &^= noticing
	for seat := range (noticing & t.seers(place)).All {
		t.learnPile(seat, pile)
	}
}

// SecretEffects says what a secret block does on some runs and not on others. It holds the names of piles,
// and [GridCards].
type SecretEffects struct {
	// Sizes names the piles that gain or lose a varying number of cards, and Owners those that may change hands.
	Sizes, Owners []string
	// PlainRoutes means that no secret decides who chooses in the block, or between which places cards then move.
	PlainRoutes bool
}

// GridCards stands, among the names of piles, for the cards on hidden grids.
const GridCards = ""

// ExpectEffects tells the table what the secret block that has just begun may do. Those who miss its secrets
// lose track of all that, whatever it does this time, or they would learn which it did.
func (t *Table) ExpectEffects(effects *SecretEffects) { t.knowledge.effects = effects }

// hideEffects makes some seats lose track of the running block's effects.
func (t *Table) hideEffects(seats Seats) {
	effects := t.knowledge.effects
	if effects == nil {
		return
	}
	for pile := range Pile(len(t.piles)) {
		if spec := t.Spec(pile); spec.Series && slices.Contains(effects.Owners, spec.Name) {
			t.hidePile(pile, seats&^t.seers(InPile(pile)))
		}
	}
	for seat := range (seats & t.knowledge.watched).All {
		t.hideSizes(seat, effects.Sizes)
	}
}

// hideSizes makes a seat lose count of the piles with some names, and of those like them. All their cards
// become one class.
func (t *Table) hideSizes(seat int, names []string) {
	var cards []Card
	for pile := range Pile(len(t.piles)) {
		alike := func(spec PileSpec) bool { return spec.isLike(t.Spec(pile)) && slices.Contains(names, spec.Name) }
		if !t.VisibleTo(seat, InPile(pile)) && slices.ContainsFunc(t.Layout.PileSpecs, alike) {
			t.setUncounted(seat, pile, true)
			cards = append(cards, t.cards(pile)...)
		}
	}
	if slices.Contains(names, GridCards) {
		t.knowledge.uncountedGrids |= Only(seat)
		cards = t.appendHiddenOnGrids(cards, seat)
	}
	t.forget(seat, cards)
}

// dropUnseenPiles takes out of a view the piles that its seat does not see, and renumbers the others. The
// cards go to a pile of which the seat has lost count, or else to one last unseen pile.
func (t *Table) dropUnseenPiles(seat int) {
	old, k := t.Clone(), &t.knowledge
	var homeless []Card
	home := NoPile
	t.piles, k.uncountedPiles, k.unseenPiles = t.piles[:0], k.uncountedPiles[:0], k.unseenPiles[:0]
	for pile, state := range old.piles {
		if !old.SeesPile(seat, Pile(pile)) {
			homeless = append(homeless, old.cards(Pile(pile))...)
			continue
		}
		kept := Pile(len(t.piles))
		state.number = int32(old.seenNumber(seat, Pile(pile)))
		t.piles = append(t.piles, state)
		for _, card := range t.cards(kept) {
			t.places[card] = InPile(kept)
		}
		if old.uncounted(seat, Pile(pile)) {
			t.setUncounted(seat, kept, true)
			home = kept
		}
	}
	if home == NoPile && len(homeless) > 0 {
		home = t.CreatePile(old.SpecIndex(Pile(old.places[homeless[0]])), NoSeat)
		t.hidePile(home, Only(seat))
	}
	for _, card := range homeless {
		t.insert(home, card, t.Len(home))
	}
	for i, entry := range t.marks.entries {
		t.marks.entries[i] = Marking{entry.Mark, old.SeenHandle(seat, entry.On), old.SeenHandle(seat, entry.Value)}
	}
	for i, on := range t.tokens {
		t.tokens[i] = old.SeenHandle(seat, on)
	}
	for i, shown := range k.shownPiles {
		k.shownPiles[i].id = int32(old.SeenPlace(seat, Place(shown.id)))
	}
}
