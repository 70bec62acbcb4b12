package infoset

import (
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// World is one game that a seat cannot tell from the real one, up to the seat's pending decision.
type World struct {
	seat    int
	history *history
	// step is the last step: the history's own, or else reordered.
	step *step
	// reordered is the last step with the hidden hands in other orders, or nil.
	reordered *step
	// labels, unless it is empty, rearranges the cards that nothing has read, at the decision.
	labels []table.Card
}

// Possible reports whether the rules could have led to the world from the game's beginning, once
// [World.KeepOrders] is on.
func (w *World) Possible() bool {
	doubtful := func(s *step) bool { return s.looseHands || !s.complete }
	return w.history.root == nil && !slices.ContainsFunc(w.history.steps, doubtful)
}

// KeepOrders says whether hidden hands lie in the order in which their cards came. At first they do
// not, if an option could stand for a position in one.
func (w *World) KeepOrders(keep bool) {
	w.step = w.history.last()
	if !keep && w.reordered != nil && w.reordered.complete {
		w.step = w.reordered
	}
}

// Choice returns one of the world's options that have a key, which must be that of a real option.
func (w *World) Choice(key uint64, stream *table.Stream) match.Choice {
	return AnyWithKey(w.step.options, key, stream)
}

// Rerun brings a match to the decision of a world, with no checks. The zero Rerun is ready to use.
type Rerun struct {
	world *World
	table *table.Table
	// step is being played. forks is what is left of it, and listener is the table's own.
	step     *step
	forks    []fork
	hands    table.Stream
	listener func(table.Event)
	reorder  func(table.Event)
}

// Begin puts a match at the start of the world's last step, which the caller must then play,
// asking [Rerun.Next] at each decision. With watched, the table goes on tracking the seat's knowledge.
func (r *Rerun) Begin(m *match.Match, w *World, watched bool) {
	if r.table != nil && r.table.ChanceOverride == r {
		r.release()
	}
	m.Restore(&w.step.start)
	if !watched {
		m.Table.Watch(0)
	}
	r.world = w
	r.direct(m.Table, w.step)
}

func (r *Rerun) direct(t *table.Table, s *step) {
	if r.reorder == nil {
		r.reorder = r.onEvent
	}
	r.table, r.listener = t, t.Listener
	r.step, r.forks, r.hands = s, s.forks, s.handSeed
	t.ChanceOverride = r
	if s.handSeed != 0 {
		t.Listener = r.reorder
	}
	for i := range s.forks {
		if s.forks[i].kind == shuffleFork || s.forks[i].kind == listingFork {
			t.Listener = r.reorder
		}
	}
	r.skipDepartures()
	r.order(bagFork)
}

func (r *Rerun) release() { r.table.ChanceOverride, r.table.Listener = nil, r.listener }

// order applies the coming forks of a kind that orders cards.
func (r *Rerun) order(kind forkKind) {
	for len(r.forks) > 0 && r.forks[0].kind == kind {
		r.orderOne()
	}
}

func (r *Rerun) orderOne() {
	defer r.table.NoteReads(r.table.NoteReads(false))
	copy(r.table.Cards(table.Pile(r.forks[0].id)), r.forks[0].cards)
	r.advance()
}

// advance moves past a fork, and past those after it that call for nothing.
func (r *Rerun) advance() {
	r.forks = r.forks[1:]
	r.skipDepartures()
}

func (r *Rerun) skipDepartures() {
	for len(r.forks) > 0 && (r.forks[0].kind == departureFork || r.forks[0].kind == jumbleFork) {
		r.forks = r.forks[1:]
	}
}

func (r *Rerun) take() int {
	r.order(arrangementFork)
	value := r.forks[0].value
	r.advance()
	return value
}

// Next returns the world's next choice. At the seat's pending decision there is none, and the
// table is then left to chance.
func (r *Rerun) Next(d *match.Decision) (choice match.Choice, found bool) {
	if len(r.forks) > 0 {
		d.Unlist()
		return match.Choice(r.take()), true
	}
	r.release()
	if len(r.world.labels) > 0 {
		r.table.Rearrange(r.world.labels)
	}
	return match.NoOption, false
}

// Roll gives the world's roll.
func (r *Rerun) Roll(table.Die, int, int) int { return r.take() }

// Pick gives the world's pick.
func (r *Rerun) Pick(from table.Pile, _ table.Card) table.Card { return r.table.CardAt(from, r.take()) }

// Jumble gives the world's order of a bag.
func (r *Rerun) Jumble(pile table.Pile, occasion uint64) []table.Card {
	if made := findJumble(r.step.forks, r.table, pile, occasion); made != nil {
		return made.cards
	}
	return nil
}

func (r *Rerun) onEvent(event table.Event) {
	if event.Kind == table.Shuffled {
		r.orderOne()
	}
	if marksCard(r.table, event) {
		after := r.take()
		if after >= 0 {
			r.table.ListMarked(r.world.seat, event.Mark, table.Card(event.Subject.ID()), after)
		}
	}
	if r.listener != nil {
		r.listener(event)
	}
	if r.step.handSeed != 0 {
		shuffleMovedHands(r.table, r.world.seat, event, &r.hands)
	}
}

// HideOrders shuffles the hands that are hidden from the seat, unless its choice is of a card. Any
// other choice may stand for a position in one, and a hand has no order that others can follow.
func (w *World) HideOrders(t *table.Table, d *match.Decision, choice match.Choice, stream *table.Stream) {
	if choice >= 0 && !d.HasCard(choice) {
		shuffleHands(t, w.seat, stream)
	}
}

func shuffleHands(t *table.Table, seat int, stream *table.Stream) {
	for pile := range table.Pile(t.PileCount()) {
		shuffleHand(t, seat, pile, stream)
	}
}

// shuffleHand shuffles a pile if it is a hand that a seat cannot see.
func shuffleHand(t *table.Table, seat int, pile table.Pile, stream *table.Stream) {
	if isHiddenHand(t, seat, pile) {
		table.Shuffle(t.Cards(pile), stream)
	}
}

// isHiddenHand reports whether a pile is a hand of several cards that a seat cannot see.
func isHiddenHand(t *table.Table, seat int, pile table.Pile) bool {
	return t.Spec(pile).Shape == table.Hand && t.Len(pile) > 1 && t.HidesOrder(seat, pile)
}

// shuffleMovedHands shuffles the hidden hands at the ends of a move. If a whole pile is moving, it
// waits for the last card.
func shuffleMovedHands(t *table.Table, seat int, event table.Event, stream *table.Stream) {
	if event.Kind != table.Moved {
		return
	}
	if from, inPile := event.From.Pile(); inPile {
		shuffleHand(t, seat, from, stream)
	}
	to, inPile := event.To.Pile()
	if inPile && (event.Index != table.NoIndex || t.CardAt(to, t.Len(to)-1) == table.Card(event.Subject.ID())) {
		shuffleHand(t, seat, to, stream)
	}
}

// Play plays the whole of a possible world on a match that has just begun, so that the match's
// observers hear all of it. From the seat's pending decision on, it asks the match's own deciders,
// and it returns when that step ends or is stopped.
func (w *World) Play(m *match.Match) error {
	rerun := Rerun{world: w}
	deciders := append([]match.Decider(nil), m.Deciders...)
	defer copy(m.Deciders, deciders)
	m.Table.Reseed(0)
	m.SeatAll(match.DeciderFunc(func(m *match.Match, d *match.Decision) (match.Choice, error) {
		if choice, found := rerun.Next(d); found {
			return choice, nil
		}
		copy(m.Deciders, deciders)
		return deciders[d.Seat].Decide(m, d)
	}))
	for _, s := range w.history.steps {
		rerun.direct(m.Table, s)
		err := m.PlayStep()
		rerun.release()
		if err != nil {
			return err
		}
	}
	return nil
}
