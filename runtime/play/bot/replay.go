package bot

import (
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// replay plays the step on a dealt table, making what the seat saw happen again and checking that
// it does. It is the decider of every seat, and the table's director.
type replay struct {
	eyes
	wants
	log   []sighting
	table *table.Table
	// next indexes the sighting that should come next, and singled counts the cards that hidden
	// choices have singled out since the last one.
	next, singled int
	// strayed is set once the replay has shown the seat something that it did not see. While only
	// faces were wrong, the replay is still onTrack, and later sightings can be learned from.
	strayed, onTrack bool
	// hesitant lets others pass up a chance to make the choice that they were seen to make next.
	hesitant bool
	// missed would have let a seat make the choice at index missedAt, which it could not.
	missed   want
	missedAt int
	// arrive is called at the decision that the bot faces, and reports whether it looks right.
	arrive  func(m *match.Match, d *match.Decision) (bool, error)
	arrived bool

	world    *world
	matching []match.Choice
	cards    []table.Card
}

func (r *replay) begin(log []sighting, hesitant bool) {
	r.log, r.next, r.singled, r.hesitant, r.missedAt = log, 0, 0, hesitant, -1
	r.strayed, r.onTrack, r.arrived = false, true, false
}

func (r *replay) observer() match.Observer {
	return match.Observer{
		Changed: r.changed, Announced: r.announced,
		Disclosed: func(*match.Match) { r.see(event{kind: disclosed}) },
	}
}

func (r *replay) derail() { r.strayed, r.onTrack = true, false }

// expected returns the next sighting, if it is of a kind.
func (r *replay) expected(kind eventKind) (sighting, bool) {
	if r.next == len(r.log) || !r.onTrack {
		return sighting{}, false
	}
	return r.log[r.next], r.log[r.next].kind == kind
}

// check compares a sighting of the replay with the real one.
func (r *replay) check(seen sighting, card table.Card) {
	actual, sameKind := r.expected(seen.kind)
	if !sameKind || actual.event != seen.event || (actual.face == noFace) != (seen.face == noFace) {
		r.derail()
		return
	}
	if actual.face != noFace {
		r.saw(r.next, actual.face, card)
		r.strayed = r.strayed || actual.face != seen.face
	}
	r.next, r.singled = r.next+1, 0
}

// align orders a pile's cards to agree with the coming sightings as far as they can.
func (r *replay) align(_ *table.Table, cards []table.Card) []table.Card {
	cards = slices.Clone(cards)
	coming := r.log[r.next:min(r.next+len(cards), len(r.log))]
	for i, seen := range coming {
		for j, card := range cards {
			if r.faces[card] == seen.face && (j >= i || coming[j].face != seen.face) {
				cards[i], cards[j] = card, cards[i]
				break
			}
		}
	}
	return cards
}

func (r *replay) changed(m *match.Match, change table.Event) {
	if change.Kind == table.Shuffled && r.onTrack {
		cards := r.table.Cards(table.Pile(change.Subject.ID()))
		r.strayed = !r.arrange(r.next, cards) || r.strayed
		r.world.orders = append(r.world.orders, cards...)
	}
	r.eyes.changed(m, change)
}

func (r *replay) Roll(_ table.Die, sides, side int) int {
	if actual, isRoll := r.expected(rolled); isRoll && actual.number < sides {
		side = actual.number
	}
	r.world.rolls = append(r.world.rolls, side)
	return side
}

func (r *replay) Pick(from table.Pile, card table.Card) table.Card {
	cards := r.table.Cards(from)
	switch actual, isPick := r.expected(picked); {
	case !isPick || actual.number >= len(cards):
	case actual.number != noPosition:
		card = cards[actual.number]
	default:
		card = r.singleOut(card, cards, cards)
	}
	r.world.picks = append(r.world.picks, card)
	return card
}

// singleOut returns the card to take unseen from among some of a pile: a wanted one, or else the
// one that chance gave.
func (r *replay) singleOut(card table.Card, among, pile []table.Card) table.Card {
	at := origin{r.next, -1 - r.singled}
	r.singled++
	if index := r.find(at); index >= 0 {
		wanted := r.list[index]
		if supplied := r.supply(wanted, among); supplied != table.NoCard {
			card = supplied
		} else {
			r.order(wanted, pile)
			r.strayed = true
		}
	}
	r.origins[card] = at
	return card
}

func (r *replay) Decide(m *match.Match, d *match.Decision) (match.Choice, error) {
	if r.strayed {
		return match.NoOption, match.ErrStopped
	}
	if d.Seat == r.seat && r.next == len(r.log) && !empty(d) {
		var err error
		if r.arrived, err = r.arrive(m, d); err != nil {
			return match.NoOption, err
		}
		return match.NoOption, match.ErrStopped
	}
	choice := r.repeat(d)
	if r.strayed {
		return match.NoOption, match.ErrStopped
	}
	r.world.choices = append(r.world.choices, choice)
	return choice, nil
}

// repeat makes a choice that looks as the real one did.
func (r *replay) repeat(d *match.Decision) match.Choice {
	if d.Seat != r.seat && r.concealed(d) {
		r.world.guessed = true
		r.matching = append(r.matching[:0], d.Options()...)
		return r.anyMatching(d)
	}
	r.matching = r.matching[:0]
	actual, isChoice := r.expected(chose)
	if isChoice && actual.number == d.Seat {
		for _, option := range d.Options() {
			if r.choice(r.table, d, option) == actual.event {
				r.matching = append(r.matching, option)
			}
		}
		if len(r.matching) == 0 && d.Seat != r.seat {
			r.noteMiss()
		}
	}
	mayPass := d.Mode == match.May && (d.Seat != r.seat || empty(d))
	switch {
	case len(r.matching) > 0 && (!mayPass || !r.hesitant || r.stream.Below(2) == 0):
		choice := r.anyMatching(d)
		r.see(actual.event)
		return choice
	case mayPass:
		return match.Pass
	case !empty(d) || d.Mode == match.Must && (d.Seat == r.seat || r.missedAt == r.next):
		r.derail()
	}
	return match.NoOption
}

// concealed reports whether the seat has not been told how another made this decision.
func (r *replay) concealed(d *match.Decision) bool {
	return d.Secrecy == match.Secret ||
		d.Secrecy == match.Simultaneous && !slices.ContainsFunc(r.log[r.next:], func(seen sighting) bool { return seen.kind == disclosed })
}

// anyMatching returns a random one of the matching choices, but with the cards that are wanted.
func (r *replay) anyMatching(d *match.Decision) match.Choice {
	if len(r.matching) == 0 {
		return match.NoOption
	}
	choice := r.matching[r.stream.Below(len(r.matching))]
	for part := range match.MaxParts {
		card := cardIn(d, choice, part)
		if card == table.NoCard || !masked(r.table, r.seat, card) {
			continue
		}
		r.world.guessed = true
		r.cards = r.cards[:0]
		for _, other := range r.matching {
			if rival := cardIn(d, other, part); rival != table.NoCard {
				r.cards = append(r.cards, rival)
			}
		}
		card = r.singleOut(card, r.cards, r.table.Cards(table.Pile(r.table.PlaceOf(card))))
		r.matching = slices.DeleteFunc(r.matching, func(other match.Choice) bool { return cardIn(d, other, part) != card })
		choice = r.matching[r.stream.Below(len(r.matching))]
	}
	return choice
}

// cardIn returns one part of a choice, or NoCard if that is no card.
func cardIn(d *match.Decision, choice match.Choice, part int) table.Card {
	if choice < 0 {
		return table.NoCard
	}
	candidate := d.Candidate(choice)
	if part < d.Offers[candidate.Offer].Parts {
		if value := d.Source.Value(candidate.Offer, part, candidate.Picks[part]); value.Kind == table.KindCard {
			return table.Card(value.ID())
		}
	}
	return table.NoCard
}

// noteMiss supposes that a seat cannot make its next choice for lack of the next card that was
// seen to come out of a hand.
func (r *replay) noteMiss() {
	r.missedAt, r.missed = r.next, want{origin: nowhere}
	for cause := r.next; cause < len(r.log); cause++ {
		if seen := r.log[cause]; seen.source != table.NoPile && int(seen.source) < r.table.PileCount() {
			if card := r.changeable(r.table.Cards(seen.source), seen.face); card != table.NoCard {
				r.missed = want{r.origins[card], seen.face, cause}
			}
			return
		}
	}
}

// learnFromMiss acts on the last miss, if the replay got no further.
func (r *replay) learnFromMiss() {
	if r.missedAt != r.next || r.missed.origin == nowhere {
		return
	}
	r.list = slices.DeleteFunc(r.list, func(other want) bool { return other.cause == r.missed.cause && other.at < r.next })
	r.add(r.missed)
}
