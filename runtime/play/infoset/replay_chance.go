package infoset

import (
	"slices"

	"houserules/runtime/play/table"
)

// plan is the forks that a replay should follow.
type plan struct {
	forks []fork
	next  int
	// retry means that a replay of this step has failed before.
	retry bool
	// looseHands and handSeed become the step's.
	looseHands bool
	handSeed   table.Stream
}

// take returns the next fork of a kind and id, or nil, with the arrangements that led up to it.
// It passes over a few forks that the replay no longer meets.
func (p *plan) take(kind forkKind, id uint64) (found *fork, arrangements []fork) {
	const mostSkipped = 12
	for index := p.next; index < min(p.next+mostSkipped, len(p.forks)); index++ {
		if p.forks[index].kind != kind || p.forks[index].id != id {
			continue
		}
		first := index
		for first > p.next && p.forks[first-1].kind == arrangementFork {
			first--
		}
		p.next = index + 1
		return &p.forks[index], p.forks[first:index]
	}
	return nil, nil
}

// bagBit returns a pile's bit in a set of bags. Places that have none are never taken as mixed.
func bagBit(place table.Place) uint64 {
	if place < 0 || place >= 64 {
		return 0
	}
	return 1 << place
}

func (r *replayer) mixBags() {
	t := r.table
	for pile := range table.Pile(min(t.PileCount(), 64)) {
		bit := bagBit(table.InPile(pile))
		if r.mixedBags&bit == 0 && t.Len(pile) > 1 && t.Spec(pile).Shape == table.Bag && t.HidesOrder(r.seat, pile) {
			r.shuffle(bagFork, pile)
			r.mixedBags |= bit
		}
	}
}

// orderLooseHands makes a fork of each hidden hand's order.
func (r *replayer) orderLooseHands() {
	t := r.table
	for pile := range table.Pile(t.PileCount()) {
		if !isHiddenHand(t, r.seat, pile) {
			continue
		}
		planned, _ := r.plan.take(bagFork, uint64(pile))
		if planned != nil {
			r.reorder(pile, planned.cards)
		}
		r.addOrder(bagFork, pile)
	}
}

// shuffle gives a pile its planned order, or a random one.
func (r *replayer) shuffle(kind forkKind, pile table.Pile) {
	planned, _ := r.plan.take(kind, uint64(pile))
	if planned == nil || planned.change.redraw {
		table.Shuffle(r.table.Cards(pile), r.stream)
	} else {
		r.reorder(pile, planned.cards)
	}
	r.addOrder(kind, pile)
}

// findJumble returns the fork that gives the order of a bag, as it is now, on an occasion, or nil.
func findJumble(forks []fork, t *table.Table, pile table.Pile, occasion uint64) *fork {
	elsewhere := func(card table.Card) bool { return t.PlaceOf(card) != table.InPile(pile) }
	for i := range forks {
		f := &forks[i]
		if f.kind == jumbleFork && f.key == occasion && !slices.ContainsFunc(f.cards, elsewhere) {
			return f
		}
	}
	return nil
}

// Jumble lists a bag in its planned order, or else in a random one.
func (r *replayer) Jumble(pile table.Pile, occasion uint64) []table.Card {
	t := r.table
	if made := findJumble(r.step.forks, t, pile, occasion); made != nil {
		return made.cards
	}
	if r.diverged {
		return nil
	}
	order := append(r.ordered[:0], t.Cards(pile)...)
	if planned := findJumble(r.plan.forks, t, pile, occasion); planned != nil && !planned.change.redraw {
		copy(order, planned.cards)
	} else {
		table.Shuffle(order, r.stream)
		r.orderAsSeenLeaving(pile, order)
	}
	r.ordered = order
	if t.HidesOrder(r.seat, pile) {
		copy(t.Cards(pile), order)
		r.mixedBags &^= bagBit(table.InPile(pile))
	}
	r.addCards(jumbleFork, pile, order)
	r.step.forks[len(r.step.forks)-1].key = occasion
	r.ReadPile(pile)
	return order
}

// orderAsSeenLeaving, in a repair, puts first the cards of a pile that the seat will see leave it.
func (r *replayer) orderAsSeenLeaving(pile table.Pile, cards []table.Card) {
	if !r.repairing || r.plan.retry && r.stream.Below(2) == 0 {
		return
	}
	for _, seen := range r.log[r.next:] {
		if seen.kind != sawMove || seen.source != r.table.SeenPlace(r.seat, table.InPile(pile)) {
			continue
		}
		face := max(seen.face, seen.faceInSight())
		index := slices.IndexFunc(cards, func(card table.Card) bool { return r.table.Layout.CardFaces[card] == face })
		if index >= 0 {
			cards[0], cards[index] = cards[index], cards[0]
			cards = cards[1:]
		}
	}
}

func (r *replayer) addOrder(kind forkKind, pile table.Pile) {
	r.addCards(kind, pile, r.table.Cards(pile))
}

func (r *replayer) addCards(kind forkKind, pile table.Pile, cards []table.Card) {
	r.step.add(fork{kind: kind, id: uint64(pile), cards: cards})
	for _, card := range cards {
		r.readIndex[card] = 0
	}
}

// reorder puts a pile in a planned order. If it now holds other cards, identical ones stand in
// for those planned, and the rest fall at random.
func (r *replayer) reorder(pile table.Pile, planned []table.Card) {
	t := r.table
	cards := t.Cards(pile)
	elsewhere := func(card table.Card) bool { return t.PlaceOf(card) != table.InPile(pile) }
	if len(planned) == len(cards) && !slices.ContainsFunc(planned, elsewhere) {
		copy(cards, planned)
		return
	}
	isPlanned := func(card table.Card) bool { return slices.Contains(planned, card) }
	spare := slices.DeleteFunc(slices.Clone(cards), isPlanned)
	table.Shuffle(spare, r.stream)
	order, faces := r.ordered[:0], t.Layout.CardFaces
	for _, card := range planned {
		if elsewhere(card) && len(spare) > 0 {
			index := max(slices.IndexFunc(spare, func(twin table.Card) bool { return faces[twin] == faces[card] }), 0)
			card = spare[index]
			spare = slices.Delete(spare, index, index+1)
		}
		if !elsewhere(card) {
			order = append(order, card)
		}
	}
	for _, card := range spare {
		order = slices.Insert(order, r.stream.Below(len(order)+1), card)
	}
	r.ordered = order
	copy(cards, order)
}

// arrange gives hands and bags the orders that were planned for a pick or a choice.
func (r *replayer) arrange(arrangements []fork) {
	for _, planned := range arrangements {
		if pile := table.Pile(planned.id); int(pile) < r.table.PileCount() && r.table.HidesOrder(r.seat, pile) {
			r.reorder(pile, planned.cards)
			r.addOrder(arrangementFork, pile)
		}
	}
}

// arranged reports whether a pile has been arranged for the coming pick or choice.
func (r *replayer) arranged(pile table.Pile) bool {
	for _, earlier := range slices.Backward(r.step.forks) {
		if earlier.kind != arrangementFork {
			break
		}
		if earlier.id == uint64(pile) {
			return true
		}
	}
	return false
}

// Roll repeats a roll that the seat saw, and follows the plan for any other.
func (r *replayer) Roll(die table.Die, sides, side int) int {
	if r.diverged {
		return side
	}
	planned, _ := r.plan.take(rollFork, uint64(die))
	made := fork{kind: rollFork, id: uint64(die), value: side, values: sides}
	if !r.table.RollAudience(die).Has(r.seat) {
		r.drawHidden(&made, planned, func(wanted table.Value) int {
			if die == table.NoDie {
				return -1
			}
			return slices.Index(r.table.Layout.Dice[die].Faces, wanted)
		})
	} else if actual, isRoll := r.expected(sawRoll); isRoll && actual.number < sides {
		made.value = actual.number
	}
	r.step.add(made)
	return made.value
}

// drawHidden gives a fork its planned value, or a random one. indexOf finds a wanted value, or gives -1.
func (r *replayer) drawHidden(made, planned *fork, indexOf func(wanted table.Value) int) {
	made.hidden, made.surprise = made.values > 1, surpriseOf(uint64(made.values))
	made.value = r.stream.Below(made.values)
	if planned == nil {
		return
	}
	value := planned.value + planned.change.shift
	if planned.change.redraw {
		value = indexOf(planned.change.wanted)
	}
	switch {
	case value >= 0 && value < made.values:
		made.value = value
		r.extraSurprise += made.surprise - planned.surprise
	case !r.repairing && !planned.change.redraw:
		r.diverge()
	}
}

// Pick takes a card of a pile at random. From a hand or a bag that the seat cannot see, the fork is
// the order of the pile. From any other, it is the index.
func (r *replayer) Pick(pile table.Pile, card table.Card) table.Card {
	if r.diverged {
		return card
	}
	planned, arrangements := r.plan.take(pickFork, uint64(pile))
	cards := r.table.Cards(pile)
	made := fork{kind: pickFork, id: uint64(pile), values: len(cards)}
	if planned != nil && planned.change.redraw {
		planned, arrangements = nil, nil
	}
	switch {
	case !r.table.HidesOrder(r.seat, pile):
		r.pickIndex(&made, planned, pile)
	case r.table.Spec(pile).Shape == table.Bag:
		r.pickFromBag(&made, arrangements, pile)
	default:
		r.pickFromHand(&made, planned, arrangements, pile)
	}
	made.cards = cards[made.value : made.value+1]
	r.step.add(made)
	r.singleOut(cards[made.value])
	return cards[made.value]
}

func (r *replayer) singleOut(card table.Card) {
	if r.jumbledPileOf(card) != table.NoPile && !slices.Contains(r.singledOut, card) {
		r.singledOut = append(r.singledOut, card)
	}
}

func (r *replayer) pickIndex(made, planned *fork, pile table.Pile) {
	r.drawHidden(made, planned, func(table.Value) int { return -1 })
	seen, steers := r.claim(pile)
	if !steers || planned != nil {
		return
	}
	if seen.kind == sawMove && seen.number >= 0 && seen.number < made.values {
		made.value = seen.number
		return
	}
	index := r.indexOfFace(pile, seen.face)
	if index >= 0 && r.table.Knows(r.seat, r.table.CardAt(pile, index)) {
		made.value = index
	}
}

func (r *replayer) pickFromBag(made *fork, arrangements []fork, pile table.Pile) {
	bit := bagBit(table.InPile(pile))
	if r.mixedBags&bit == 0 {
		r.arrange(arrangements)
		if !r.arranged(pile) {
			table.Shuffle(r.table.Cards(pile), r.stream)
			r.addOrder(arrangementFork, pile)
		}
	}
	made.value = made.values - 1
	r.mixedBags &^= bit
	r.picked = r.table.CardAt(pile, made.value)
}

func (r *replayer) pickFromHand(made, planned *fork, arrangements []fork, pile table.Pile) {
	r.arrange(arrangements)
	if !r.arranged(pile) {
		r.addOrder(arrangementFork, pile)
	}
	seen, steers := r.claim(pile)
	made.value = r.stream.Below(made.values)
	if planned != nil && planned.value < made.values {
		made.value = planned.value
		return
	}
	index := r.indexOfFace(pile, seen.face)
	if steers && index >= 0 {
		made.value = index
	}
}

// indexOfFace returns the index of a random card of a pile that has a face, or -1.
func (r *replayer) indexOfFace(pile table.Pile, face int32) int {
	cards := r.table.Cards(pile)
	first := r.stream.Below(len(cards))
	for offset := range cards {
		if index := (first + offset) % len(cards); r.table.Layout.CardFaces[cards[index]] == face {
			return index
		}
	}
	return -1
}
