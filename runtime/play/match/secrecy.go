package match

import "houserules/runtime/play/table"

// Secrecy says when other seats learn of a choice. They never learn of a pass.
type Secrecy uint8

// The secrecies of a decision.
const (
	// Open choices are seen at once, though a hidden card in one stays hidden.
	Open Secrecy = iota
	// Simultaneous choices are seen at the next [Observer.Disclosed].
	Simultaneous
	// Secret choices are never seen.
	Secret
)

// concealment tracks the secret and simultaneous blocks of the running step.
type concealment struct {
	secrecy Secrecy
	depth   int
	// together numbers the outermost simultaneous block that is running, or is 0. That block runs
	// at togetherDepth, and blocks counts those begun.
	together, togetherDepth, blocks int
}

// Conceal raises the secrecy of the coming decisions, and returns the secrecy to go back to.
func (m *Match) Conceal(secrecy Secrecy) Secrecy {
	outer := m.secrecy
	m.secrecy = max(outer, secrecy)
	m.depth++
	if secrecy == Simultaneous && m.together == 0 {
		m.blocks++
		m.together, m.togetherDepth = m.blocks, m.depth
	}
	if m.secrecy == Secret && outer != Secret {
		m.Table.BeginSecret()
	}
	return outer
}

// Disclose undoes a [Match.Conceal]. Going back to Open shows the simultaneous choices.
func (m *Match) Disclose(outer Secrecy) {
	inner := m.secrecy
	m.secrecy = outer
	if m.depth == m.togetherDepth {
		m.together = 0
	}
	m.depth--
	if inner == Secret && outer != Secret {
		m.Table.EndSecret()
	}
	if inner != Simultaneous || outer != Open {
		return
	}
	for i := range m.observers {
		if disclosed := m.observers[i].Disclosed; disclosed != nil {
			disclosed(m)
		}
	}
}

// trackQuestion readies a watched table for a decision.
func (m *Match) trackQuestion(d *Decision) {
	t := m.Table
	t.BeforeDecision()
	if t.HasUnseenPiles() {
		d.noticeOffered()
	}
	if !t.ShowsCards() {
		return
	}
	defer t.NoteReads(t.NoteReads(false))
	for pile := range table.Pile(t.PileCount()) {
		if t.Spec(pile).Shape == table.Hand && t.VisibleTo(d.Seat, table.InPile(pile)) {
			t.OfferFromHand(pile, m.offeredFrom(d, pile))
		}
	}
}

// noticeOffered lets the deciding seat see the piles that it may choose, or choose from.
func (d *Decision) noticeOffered() {
	for _, choice := range d.Options() {
		d.notice(table.Only(d.Seat), choice)
	}
}

func (d *Decision) notice(seats table.Seats, choice Choice) {
	if choice < 0 {
		return
	}
	var buffer [MaxParts]table.Value
	_, values := d.Values(buffer[:0], choice)
	for _, value := range values {
		d.match.Table.Notice(seats, value)
	}
}

// offeredFrom returns the cards of a pile that are in a decision's domains, good until the next call.
func (m *Match) offeredFrom(d *Decision, pile table.Pile) []table.Card {
	m.cardBuffer = m.cardBuffer[:0]
	for offer := range d.Offers {
		m.cardBuffer = d.cardsFrom(m.cardBuffer, offer, pile)
	}
	return m.cardBuffer
}

// trackChoice tells a watched table what other seats missed of a choice.
func (m *Match) trackChoice(d *Decision, choice Choice) {
	t := m.Table
	defer t.NoteReads(t.NoteReads(false))
	if d.Secrecy == Secret {
		m.trackSecret(d)
	}
	if choice < 0 {
		return
	}
	if d.Secrecy == Open {
		t.ChoseOpenly()
	}
	if d.Secrecy != Secret && t.HasUnseenPiles() {
		d.notice(table.AllSeats(len(m.Deciders)), choice)
	}
	candidate := *d.Candidate(choice)
	for part, index := range candidate.Picks[:d.Offers[candidate.Offer].Parts] {
		pile := d.pileOf(candidate.Offer, part, index)
		if pile == table.NoPile || t.Spec(pile).Shape != table.Stack || t.Spec(pile).Visible == table.Everyone {
			continue
		}
		t.ChoseInStack(d.Seat, pile, m.offeredFrom(d, pile))
	}
}

func (m *Match) trackSecret(d *Decision) {
	if d.PicksOneCardOfPile() {
		m.Table.PickInSecret(table.Only(d.Seat))
		return
	}
	// The scope goes by what is on offer, never by what is taken.
	scope := table.Moves
	if d.offersAny(table.KindSeat) || d.offersAny(table.KindPile) {
		scope = table.HandSizes
		d.offerPilesInSecret()
	}
	m.Table.KeepSecret(table.Only(d.Seat), scope)
	// With one offer that must be taken, a card moves in any case, and the table will see to it.
	if (d.Mode == May || len(d.Offers) > 1) && d.offersAny(table.KindCard) {
		m.Table.HideCounts(table.Only(d.Seat))
	}
}

// offerPilesInSecret tells the table of each pile in a decision's domains.
func (d *Decision) offerPilesInSecret() {
	for number, offer := range d.Offers {
		for part, size := range offer.Sizes[:offer.Parts] {
			for index := range size {
				value := d.Source.Value(number, part, index)
				if value.Kind == table.KindPile {
					d.match.Table.OfferInSecret(table.Pile(value.ID()))
				}
			}
		}
	}
}

// pileOf returns the pile in which one value of a domain lies, or NoPile if it is no card in a pile.
func (d *Decision) pileOf(offer, part, index int) table.Pile {
	value := d.Source.Value(offer, part, index)
	if value.Kind != table.KindCard {
		return table.NoPile
	}
	pile, inPile := d.match.Table.PlaceOf(table.Card(value.ID())).Pile()
	if !inPile {
		return table.NoPile
	}
	return pile
}

// cardsFrom appends the cards of a pile that are in an offer's domains.
func (d *Decision) cardsFrom(into []table.Card, offer int, pile table.Pile) []table.Card {
	for part, size := range d.Offers[offer].Sizes[:d.Offers[offer].Parts] {
		for index := range size {
			if d.pileOf(offer, part, index) == pile {
				into = append(into, table.Card(d.Source.Value(offer, part, index).ID()))
			}
		}
	}
	return into
}

// OffersSeveralFrom reports whether a decision's domains hold more than one card of a pile.
func (d *Decision) OffersSeveralFrom(pile table.Pile) bool {
	count := 0
	for offer := range d.Offers {
		for part, size := range d.Offers[offer].Sizes[:d.Offers[offer].Parts] {
			for index := 0; index < size && count < 2; index++ {
				if d.pileOf(offer, part, index) == pile {
					count++
				}
			}
		}
	}
	return count > 1
}

// offersAny reports whether any domain begins with a value of a kind.
func (d *Decision) offersAny(kind table.Kind) bool {
	for index, offer := range d.Offers {
		for part, size := range offer.Sizes[:offer.Parts] {
			if size > 0 && d.Source.Value(index, part, 0).Kind == kind {
				return true
			}
		}
	}
	return false
}

// PicksOneCardOfPile reports whether a decision only asks which card of one pile to take.
func (d *Decision) PicksOneCardOfPile() bool {
	if d.Mode == May || len(d.Offers) != 1 || d.Offers[0].Parts != 1 {
		return false
	}
	size := d.Offers[0].Sizes[0]
	if size == 0 {
		return true
	}
	pile := d.pileOf(0, 0, 0)
	return pile != table.NoPile && len(d.cardsFrom(nil, 0, pile)) == size
}
