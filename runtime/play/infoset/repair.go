package infoset

import (
	"math"
	"math/bits"
	"slices"

	"houserules/runtime/play/table"
)

// repair changes the history until it is complete, and reports whether that was within its budget.
func (d *Determinizer) repair() bool {
	h := &d.history
	for _, s := range h.steps {
		s.effort = effort{best: s.matched}
	}
	for limit := h.work + d.budget(); d.pickBroken(); d.mendBroken() {
		if h.work > limit {
			return false
		}
	}
	return true
}

// repairLast makes the last step complete at the cost of breaking any others, and reports whether it could.
func (d *Determinizer) repairLast() bool {
	const overriding = 1 << 20
	h := &d.history
	d.broken = len(h.steps) - 1
	h.replayLast()
	h.last().tries += overriding
	for limit := h.work + d.budget(); !h.last().complete && h.work <= limit; {
		d.mendBroken()
	}
	return h.last().complete
}

// budget returns the replays that a repair may spend.
func (d *Determinizer) budget() int {
	const fewestSteps, mostSteps = 32, 128
	return d.repairWork * min(max(len(d.history.steps), fewestSteps), mostSteps)
}

// mendBroken tries one proposal for a broken step. It keeps one that lowers the penalty of the whole
// history, and now and then one that raises it.
func (d *Determinizer) mendBroken() {
	const riseOneIn, patienceWithOrders = 16, 16
	h := &d.history
	s := h.steps[d.broken]
	// The order in which the rules find a hand's cards tells when each arrived. That is dear to
	// match, and no seat is meant to follow it.
	if s.stuck >= patienceWithOrders && s.readHand && len(s.wants) > 1 && !s.looseHands {
		s.stuck = 0
		h.loosen(d.broken)
		return
	}
	d.proposal.reset()
	proposed, tolerance := d.proposeRepair(s.stuck), 0
	s.tries++
	s.stuck++
	if d.stream.Below(riseOneIn) == 0 {
		tolerance = s.penalty()
	}
	if !proposed {
		h.work++
		return
	}
	h.tryRepair(d.proposal, d.broken, tolerance)
	s = h.steps[d.broken]
	if s.matched > s.best {
		s.best, s.stuck = s.matched, 0
	}
}

// pickBroken chooses one of the broken steps at random, and reports whether there is any.
func (d *Determinizer) pickBroken() bool {
	count := 0
	for index, s := range d.history.steps {
		if s.complete {
			continue
		}
		count++
		if count == 1 || d.stream.Below(count) == 0 {
			d.broken = index
		}
	}
	return count > 0
}

// proposeRepair makes a proposal, the more at random the more tries have been in vain. It reports
// whether the proposal is worth a try.
func (d *Determinizer) proposeRepair(stuck int) bool {
	d.routes.update(&d.history)
	s := d.history.steps[d.broken]
	likely := func(in, of int) bool { return stuck == 0 || d.stream.Below(of) < in }
	switch {
	case len(s.wants) > 0 && s.readHand && likely(1, 2) && d.proposeOrder(s.wants[0]):
	case len(s.wants) > 0 && likely(2, 3) && d.proposeFaces(s.wants, stuck):
	case stuck == 0 && s.expected.Kind != table.None && d.proposeGuessesAgain():
	case s.expected.Kind != table.None && likely(1, 3) && d.proposeValue(s.got, s.expected):
	case s.guessed.card != table.NoCard && likely(1, 3) && d.proposeFaces([]want{s.guessed}, stuck):
	default:
		return d.proposeAtRandom()
	}
	return true
}

func (d *Determinizer) proposeAtRandom() bool {
	for range 8 {
		switch roll := d.stream.Below(20); {
		case roll < 8 && d.proposeSuspects():
			return len(d.history.steps) == 1 || d.stream.Below(8) == 0 || d.history.promises(d.proposal, d.broken)
		case roll >= 8 && roll < 10 && d.proposeRedraw(true):
			return true
		case roll >= 10 && roll < 16 && d.proposeSmallRedraw():
			return true
		case roll == 16 && d.proposeRetry(), roll == 17 && d.proposeExchange():
			return true
		case roll > 17 && d.proposeRedeal(1<<d.stream.Below(7)):
			return true
		}
	}
	return d.proposeRetry()
}

// suspectValues lists the hidden values up to the broken step.
func (d *Determinizer) suspectValues() []at {
	return slices.DeleteFunc(d.hiddenForks(false), func(where at) bool { return where.step > d.broken })
}

// proposeSmallRedraw draws one hidden value afresh, or two in a row, such as the coordinates of a space.
func (d *Determinizer) proposeSmallRedraw() bool {
	forks := d.suspectValues()
	if len(forks) == 0 {
		return false
	}
	first := d.stream.Below(len(forks))
	for _, where := range forks[first:min(first+1+d.stream.Below(2), len(forks))] {
		d.proposal.changes = append(d.proposal.changes, forkChange{where, change{redraw: true}})
	}
	return true
}

// proposeOrder supposes that the rules found the wrong one of two cards in a hand, and exchanges the two
// where they were last put in order.
func (d *Determinizer) proposeOrder(wanted want) bool {
	g := &d.routes
	one := g.segments[g.segmentAt(wanted.card, d.broken, wanted.forks)]
	t := d.history.steps[d.broken].start.Table
	for card, face := range t.Layout.CardFaces {
		if face != wanted.face || t.PlaceOf(table.Card(card)) != t.PlaceOf(wanted.card) {
			continue
		}
		shared := g.lastOrdered(one, g.segments[g.segmentAt(table.Card(card), d.broken, wanted.forks)])
		if shared != none {
			d.proposal.swaps = append(d.proposal.swaps, swap{g.nodes[shared].at, wanted.card, table.Card(card)})
			return true
		}
	}
	return false
}

// proposeFaces gives cards of the broken step the faces that are wanted.
func (d *Determinizer) proposeFaces(wants []want, stuck int) bool {
	g, stream := &d.routes, d.stream
	if stuck > 0 && stream.Below(2) == 0 {
		wants = wants[:1]
	}
	for _, wanted := range wants {
		index := g.segmentAt(wanted.card, d.broken, wanted.forks)
		g.deliver(index, wanted.face, stuck == 0 || stream.Below(2) == 0, stream)
	}
	if stuck > 0 {
		d.replaceDisplaced()
	}
	return d.proposeRoutes()
}

// replaceDisplaced gives random faces to some of the segments that a rerouting has changed by the
// way, since the faces that they got may break what was seen earlier.
func (d *Determinizer) replaceDisplaced() {
	for _, change := range d.routes.changed {
		if s := d.routes.segments[change.segment]; s.readLater && !s.pinned && d.stream.Below(3) == 0 {
			d.giveAnyFace(change.segment)
		}
	}
}

// giveAnyFace reroutes a segment to the face of a random one that the seat has not seen.
func (d *Determinizer) giveAnyFace(index int32) {
	const tries, mostSearches = 64, 4
	g, searches := &d.routes, 0
	for range tries {
		donor := g.segments[d.stream.Below(len(g.segments))]
		if donor.pinned || donor.from == none {
			continue
		}
		searches++
		if g.reroute(index, donor.face, search{preferUnread: d.stream.Below(2) == 0}, d.stream) ||
			searches == mostSearches {
			return
		}
	}
}

func (d *Determinizer) proposeRoutes() bool {
	d.proposal.swaps = d.routes.swapsFor(d.proposal.swaps)
	d.routes.undo(0)
	return len(d.proposal.swaps) > 0
}

// proposeSuspects gives random faces to one, some or all of the cards that the broken step read.
func (d *Determinizer) proposeSuspects() bool {
	const mostRerouted = 32 // A redeal is cheaper for more.
	g, suspects := &d.routes, d.history.steps[d.broken].suspects
	if len(suspects) == 0 {
		return false
	}
	switch roll := d.stream.Below(9); {
	case roll < 3:
		suspects = suspects[:d.nearStart(len(suspects))+1]
	case roll < 7:
		suspects = suspects[d.nearStart(len(suspects)):][:1]
	}
	if len(suspects) > mostRerouted {
		return d.proposeRedeal(len(g.segments))
	}
	for _, suspect := range suspects {
		if index := g.segmentAt(suspect.card, d.broken, suspect.forks); !g.segments[index].pinned {
			d.giveAnyFace(index)
		}
	}
	return d.proposeRoutes()
}

// nearStart returns an index below a count, with the first 1, 2, 4 and so on as likely to hold it.
func (d *Determinizer) nearStart(count int) int {
	return d.stream.Below(min(1<<d.stream.Below(bits.Len(uint(count))+1), count))
}

// proposeValue supposes that a hidden roll or choice gave a value that was written or announced,
// or a part of that sum.
func (d *Determinizer) proposeValue(got, expected table.Value) bool {
	forks := d.suspectValues()
	if len(forks) == 0 {
		return false
	}
	changed := forkChange{forks[len(forks)-1-d.nearStart(len(forks))], change{redraw: true, wanted: expected}}
	gap := expected.Number - got.Number
	if got.Kind == table.KindNumber && math.Abs(gap) >= 1 && math.Abs(gap) < 1<<20 && d.stream.Below(3) > 0 {
		changed.change = change{shift: int(gap)}
		if d.stream.Below(4) == 0 {
			changed.shift = -changed.shift
		}
	}
	d.proposal.changes = append(d.proposal.changes, changed)
	return true
}

// proposeGuessesAgain draws the broken step's hidden choices afresh, now that the log may tell of them.
func (d *Determinizer) proposeGuessesAgain() bool {
	for position, f := range d.history.steps[d.broken].forks {
		if f.hidden && f.kind == choiceFork {
			where := at{d.broken, position}
			d.proposal.changes = append(d.proposal.changes, forkChange{where, change{redraw: true}})
		}
	}
	return !d.proposal.empty()
}

// proposeRetry draws the broken step's forks afresh, from some point on.
func (d *Determinizer) proposeRetry() bool {
	count := len(d.history.steps[d.broken].forks)
	if count == 0 {
		return false
	}
	for position := count - 1 - d.nearStart(count); position < count; position++ {
		d.proposal.changes = append(d.proposal.changes, forkChange{at{d.broken, position}, change{redraw: true}})
	}
	return true
}
