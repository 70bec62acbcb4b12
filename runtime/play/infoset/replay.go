package infoset

import (
	"cmp"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// replayer plays one step of an imagined game, and compares what the seat sees with the log. It
// follows a plan, which is the forks of an earlier replay, and draws afresh where that has none.
// It is the decider of every seat, and the table's chance override and reader.
type replayer struct {
	observer
	match  *match.Match
	table  *table.Table
	stream *table.Stream

	plan plan
	// repairing lets the replay depart from a plan that no longer fits, and steer by the log.
	// Otherwise it must leave the odds as they are, and fails instead.
	repairing bool
	// extraSurprise is how much less likely the plan's hidden values have become.
	extraSurprise surprise

	step *step
	log  []observation
	// pending means that the log ends at the seat's decision, where the table should have this look.
	pending bool
	look    table.Digest
	// next indexes the observation that should come next, and lastDisclosure the last of its kind.
	next, lastDisclosure int
	// failed is set at the first difference. While only faces and values differ, the replay can
	// still learn from later observations, so it has not yet diverged.
	failed, diverged bool

	// everHid reports that some replay of this game has left something hidden on the table.
	everHid bool

	mixedBags uint64
	picked    table.Card
	// singledOut holds the cards that have been picked or chosen, and have not moved since.
	singledOut []table.Card
	// claimed holds the coming observations that choices have been steered by.
	claimed []int
	// lastRead gives the tick of each card's latest read, and readIndex its entry in the step's reads
	// plus 1, or 0 if it has none since its last fork.
	lastRead, readIndex []int32
	tick                int32

	matching []match.Choice
	chosen   []table.Card
	ordered  []table.Card
}

func newReplayer(rules match.Rules, stream *table.Stream) *replayer {
	m := match.New(rules)
	r := &replayer{match: m, table: m.Table, stream: stream}
	r.note, r.spread = r.compare, r.align
	r.lastRead = make([]int32, len(m.Table.Layout.CardFaces))
	r.readIndex = make([]int32, len(m.Table.Layout.CardFaces))
	m.Quiet = true
	m.SeatAll(r)
	m.Table.ChanceOverride, m.Table.Reader = r, r
	m.Observe(match.Observer{
		StepEnded: r.stepEnded, Asked: r.asked, Changed: r.changed, Announced: r.announced,
		Disclosed: func(*match.Match) { r.see(sawDisclosure, 0, 0) },
	})
	return r
}

// begin readies a step to be written, from the match's position.
func (r *replayer) begin(s *step, logged int) {
	s.reset(logged)
	r.match.Save(&s.start)
	s.mixedBags, s.looseHands, s.handSeed = r.mixedBags, r.plan.looseHands, r.plan.handSeed
	r.step, r.next, r.failed, r.diverged = s, 0, false, false
	r.picked, r.singledOut, r.claimed, r.tick = table.NoCard, r.singledOut[:0], r.claimed[:0], 0
	clear(r.readIndex)
}

// play replays a logged step into s.
func (r *replayer) play(s *step, log *Log, logged int) {
	r.begin(s, logged)
	r.log, r.pending, r.look = log.steps[logged].observations, logged == len(log.steps)-1, log.look
	r.lastDisclosure = len(r.log) - 1
	for r.lastDisclosure >= 0 && r.log[r.lastDisclosure].kind != sawDisclosure {
		r.lastDisclosure--
	}
	r.readMentioned()
	if s.looseHands {
		r.orderLooseHands()
	}
	r.mixBags()
	err := r.match.PlayStep()
	if err == nil && !r.pending && !r.failed && r.next == len(r.log) {
		s.complete = true
	}
	if s.complete {
		s.matched = r.next
		r.readMentioned()
		r.everHid = r.everHid || r.table.HidesAnything(r.seat)
		return
	}
	r.diverge()
	if r.repairing {
		r.listSuspects()
	}
}

func (r *replayer) fail() {
	if !r.failed {
		r.failed, r.step.matched, r.step.unmatched = true, r.next, len(r.log)-r.next
	}
}

func (r *replayer) diverge() {
	r.fail()
	r.diverged = true
}

// expected returns the next observation, if it is of a kind.
func (r *replayer) expected(kind observationKind) (observation, bool) {
	if r.diverged || r.next == len(r.log) {
		return observation{}, false
	}
	return r.log[r.next], r.log[r.next].kind == kind
}

// compare sets an observation of the replay against the real one.
func (r *replayer) compare(seen observation, card table.Card) {
	actual, sameKind := r.expected(seen.kind)
	sameEvent := sameKind && actual.key == seen.key && actual.number == seen.number && actual.source == seen.source
	if !sameEvent || (actual.face == noFace) != (seen.face == noFace) {
		r.diverge()
		return
	}
	switch {
	case actual.face != seen.face:
		r.fail()
		r.step.wants = append(r.step.wants, want{card, int32(len(r.step.forks)), actual.face})
	case actual.face != noFace:
		r.noteRead(card, sighted)
	case card != table.NoCard:
		r.noteRead(card, readByRules)
	}
	if actual.value != seen.value && !r.failed {
		r.fail()
		r.step.got, r.step.expected = seen.value, actual.value
	}
	r.next++
}

// align orders a hand's cards to agree with the coming observations as far as they can.
func (r *replayer) align(t *table.Table, cards []table.Card) []table.Card {
	cards = sortByFace(t, cards)
	aligned, spare := slices.Repeat([]table.Card{table.NoCard}, len(cards)), []table.Card(nil)
	for i, seen := range r.log[r.next:min(r.next+len(cards), len(r.log))] {
		for len(cards) > 0 && t.Layout.CardFaces[cards[0]] < seen.face {
			spare, cards = append(spare, cards[0]), cards[1:]
		}
		if len(cards) > 0 && t.Layout.CardFaces[cards[0]] == seen.face {
			aligned[i], cards = cards[0], cards[1:]
		}
	}
	spare = append(spare, cards...)
	table.Shuffle(spare, r.stream)
	for i := range aligned {
		if aligned[i] == table.NoCard {
			aligned[i], spare = spare[0], spare[1:]
		}
	}
	return aligned
}

func (r *replayer) changed(m *match.Match, event table.Event) {
	if r.diverged {
		return
	}
	switch event.Kind {
	case table.Shuffled:
		r.shuffle(shuffleFork, table.Pile(event.Subject.ID()))
	case table.Moved:
		if table.Card(event.Subject.ID()) == r.picked {
			r.mixedBags |= bagBit(event.From)
		}
		r.picked = table.NoCard
		r.mixedBags &^= bagBit(event.To)
		r.noteDeparture(event)
	case table.Shown:
		r.noteShowing(event)
	case table.Marked:
		r.repeatListing(event)
	default:
	}
	r.observer.changed(m, event)
	if r.step.handSeed != 0 {
		shuffleMovedHands(r.table, r.seat, event, &r.plan.handSeed)
	}
}

func (r *replayer) noteDeparture(move table.Event) {
	card := table.Card(move.Subject.ID())
	pile, inPile := move.From.Pile()
	if index := slices.Index(r.singledOut, card); index >= 0 {
		r.singledOut = slices.Delete(r.singledOut, index, index+1)
		return
	}
	r.mixedBags &^= bagBit(move.From) // Which card the rules found may depend on the order.
	if !inPile || move.Index == table.NoIndex || move.From == move.To || !r.table.HidesOrder(r.seat, pile) {
		return
	}
	r.addDeparture(pile, card)
}

// noteShowing treats what the rules show the seat out of a hidden hand as a departure, since it too
// could have come to the hand in any order.
func (r *replayer) noteShowing(showing table.Event) {
	id := showing.Subject.ID()
	switch {
	case !showing.Audience.Has(r.seat):
	case showing.Subject.Kind == table.KindPile:
		if pile := table.Pile(id); r.table.HidesOrder(r.seat, pile) && r.table.Len(pile) > 1 {
			r.plan.take(departureFork, uint64(pile))
			r.addOrder(departureFork, pile)
		}
	case r.jumbledPileOf(table.Card(id)) != table.NoPile && !slices.Contains(r.singledOut, table.Card(id)):
		r.addDeparture(r.jumbledPileOf(table.Card(id)), table.Card(id))
		r.singleOut(table.Card(id))
	}
}

// addDeparture adds the fork of a card that the rules have taken from a hand or a bag.
func (r *replayer) addDeparture(pile table.Pile, card table.Card) {
	const largest = 64
	if r.table.Len(pile) >= largest {
		return
	}
	planned, _ := r.plan.take(departureFork, uint64(pile))
	faces := r.table.Layout.CardFaces
	if planned != nil && !r.repairing {
		// No move could undo the rules' taking an identical card instead, so that would bias the odds.
		if expected := planned.cards[len(planned.cards)-1]; expected != card && faces[expected] == faces[card] {
			r.diverge()
		}
	}
	knownToStay := func(other table.Card) bool { return r.table.Knows(r.seat, other) }
	r.ordered = append(slices.DeleteFunc(append(r.ordered[:0], r.table.Cards(pile)...), knownToStay), card)
	r.addCards(departureFork, pile, r.ordered)
}

func (r *replayer) repeatListing(event table.Event) {
	if !marksCard(r.table, event) {
		return
	}
	r.plan.take(listingFork, 0)
	made := fork{kind: listingFork, value: -1}
	if actual, isListing := r.expected(sawListing); isListing {
		if _, seen := r.listing(r.table, event); seen {
			made.value = actual.number
			r.table.ListMarked(r.seat, event.Mark, table.Card(event.Subject.ID()), actual.number)
			r.next++
		}
	}
	r.step.add(made)
}

// ReadPile notes that the rules have read a whole pile.
func (r *replayer) ReadPile(pile table.Pile) {
	if r.diverged || r.table.VisibleTo(r.seat, table.InPile(pile)) {
		return
	}
	r.step.readHand = r.step.readHand || r.table.Spec(pile).Shape == table.Hand
	defer r.table.NoteReads(r.table.NoteReads(false))
	for _, card := range r.table.Cards(pile) {
		r.noteRead(card, readByRules)
	}
}

// ReadCard notes that the rules have read a card.
func (r *replayer) ReadCard(card table.Card) { r.noteRead(card, readByRules) }

func (r *replayer) noteRead(card table.Card, depth readDepth) {
	if r.diverged {
		return
	}
	r.tick++
	r.lastRead[card] = r.tick
	s := r.step
	if index := r.readIndex[card]; index > 0 {
		s.reads[index-1].depth = max(s.reads[index-1].depth, depth)
		return
	}
	s.reads = append(s.reads, read{card, int32(len(s.forks)), depth})
	r.readIndex[card] = int32(len(s.reads))
}

// readMentioned notes the hidden cards that the rules can reach without reading a pile.
func (r *replayer) readMentioned() {
	t := r.table
	for card := range t.CardsOnGrids {
		if !t.VisibleTo(r.seat, t.PlaceOf(card)) {
			r.noteRead(card, readByRules)
		}
	}
	for card := range t.MarkedCards {
		switch {
		case t.VisibleTo(r.seat, t.PlaceOf(card)):
		case t.SeesBack(r.seat, card):
			r.noteRead(card, readByRules)
		default:
			r.noteRead(card, mentioned)
		}
	}
}

// listSuspects says which cards may have made the replay fail.
func (r *replayer) listSuspects() {
	s := r.step
	for _, read := range s.reads {
		if read.depth != sighted && !r.table.Knows(r.seat, read.card) || r.step.readHand && read.depth == readByRules {
			s.suspects = append(s.suspects, read)
		}
	}
	slices.SortStableFunc(s.suspects, func(a, b read) int {
		return cmp.Compare(r.lastRead[b.card], r.lastRead[a.card])
	})
	s.guessed = r.guessWant()
}

// guessWant supposes that the replay failed for lack of a card that was soon seen to come out of
// hiding. The card that should have had its face is one that lies there, and was read of late.
func (r *replayer) guessWant() want {
	const farthest = 32
	s, t := r.step, r.table
	guessed, count := want{card: table.NoCard}, 0
	for _, seen := range r.log[s.matched:min(s.matched+farthest, len(r.log))] {
		pile, inPile := seen.source.Pile()
		if seen.face == noFace || !inPile || int(pile) >= t.PileCount() || t.Len(pile) == 0 {
			continue
		}
		count++
		if count > 1 && r.stream.Below(2*count) > 0 {
			continue
		}
		card := t.CardAt(pile, r.stream.Below(t.Len(pile)))
		latest := slices.IndexFunc(s.suspects, func(read read) bool { return t.PlaceOf(read.card) == seen.source })
		if latest >= 0 && r.stream.Below(4) > 0 {
			card = s.suspects[latest].card
		}
		guessed = want{card, int32(len(s.forks)), seen.face}
	}
	return guessed
}

// claim returns the next observation of a card leaving a pile that no earlier call has returned.
// It says which card a pick or a choice most likely took.
func (r *replayer) claim(pile table.Pile) (observation, bool) {
	const farthest, ignoreOneIn = 256, 8
	if !r.repairing || r.plan.retry && r.stream.Below(ignoreOneIn) == 0 {
		return observation{}, false
	}
	r.claimed = slices.DeleteFunc(r.claimed, func(index int) bool { return index < r.next })
	for index := r.next; index < min(r.next+farthest, len(r.log)); index++ {
		seen := r.log[index]
		leaves := (seen.kind == sawMove || seen.kind == sawCard) &&
			seen.source == r.table.SeenPlace(r.seat, table.InPile(pile))
		if leaves && !slices.Contains(r.claimed, index) {
			r.claimed = append(r.claimed, index)
			return seen, true
		}
	}
	return observation{}, false
}
