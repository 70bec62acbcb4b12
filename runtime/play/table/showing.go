package table

import "slices"

// showing is a card or a pile that was shown to some seats.
type showing struct {
	id       int32
	audience Seats
}

// Show lets an audience see a card where it lies.
func (t *Table) Show(card Card, audience Seats) {
	k := &t.knowledge
	t.noteCardRead(card)
	t.noticePlace(audience|^t.missMoves(), t.places[card])
	for seat := range (k.watched & audience).All {
		pile, inPile := t.places[card].Pile()
		if inPile && t.orderHidden(seat, pile) {
			t.identify(seat, card, t.cards(pile))
		}
		t.learn(seat, card)
	}
	if t.Watched() {
		k.shownCards = addShowing(k.shownCards, showing{int32(card), audience})
	}
	if t.Listener != nil {
		t.emitShown(HandleValue(KindCard, card), audience)
	}
}

// ShowPile lets an audience see all of a pile.
func (t *Table) ShowPile(pile Pile, audience Seats) {
	k := &t.knowledge
	t.noticePlace(^t.missMoves(), InPile(pile))
	for seat := range (k.watched & audience).All {
		t.learnPile(seat, pile)
	}
	if t.Watched() {
		k.shownPiles = addShowing(k.shownPiles, showing{int32(pile), audience})
	}
	if t.Listener != nil {
		t.emitShown(HandleValue(KindPile, pile), audience)
	}
}

func (t *Table) emitShown(subject Value, audience Seats) {
	t.emit(Event{Kind: Shown, Subject: subject, Audience: audience, hidden: t.missMoves() &^ audience})
}

func addShowing(showings []showing, added showing) []showing {
	if slices.Contains(showings, added) {
		return showings
	}
	return append(showings, added)
}

func shownTo(showings []showing, seat int, id int32) bool {
	return slices.ContainsFunc(showings, func(s showing) bool { return s.id == id && s.audience.Has(seat) })
}

// cardShownTo reports whether a card has been shown to a seat since any card last moved.
func (t *Table) cardShownTo(seat int, card Card) bool {
	return shownTo(t.knowledge.shownCards, seat, int32(card))
}

// putAwayShownCards ends the showing of single cards. From now on, onlookers cannot tell a card
// that was shown out of a hand from the others there.
func (t *Table) putAwayShownCards() { t.knowledge.shownCards = t.knowledge.shownCards[:0] }

// ShowsCards reports whether any single card is being shown.
func (t *Table) ShowsCards() bool { return len(t.knowledge.shownCards) > 0 }

// OfferFromHand tells the table that a seat which sees a hand is to choose among some of its cards.
// Unless all of them are being shown, the shown cards go back among the others first.
func (t *Table) OfferFromHand(hand Pile, offered []Card) {
	k := &t.knowledge
	notShown := func(card Card) bool {
		return !slices.ContainsFunc(k.shownCards, func(s showing) bool { return s.id == int32(card) })
	}
	if slices.ContainsFunc(offered, notShown) {
		k.shownCards = slices.DeleteFunc(k.shownCards, func(s showing) bool { return t.places[s.id] == InPile(hand) })
	}
}

func (t *Table) seeIfVisible(pile Pile) {
	for seat := range t.knowledge.watched.All {
		if t.VisibleTo(seat, InPile(pile)) && t.SeesPile(seat, pile) {
			t.learnPile(seat, pile)
		}
	}
}
