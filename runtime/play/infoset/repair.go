package infoset

import (
	"math"
	"math/bits"

	"houserules/runtime/play/table"
)

// repair changes the history until its last step is complete, or a budget of replays is spent.
// It climbs by how many observations match, and now and then steps down.
func (d *Determinizer) repair(budget int) bool {
	const stepDownOneIn, patienceWithOrders = 16, 16
	h := &d.history
	limit, best, stuck := h.work+budget, h.last().matched, 0
	for !h.last().complete {
		if h.work > limit {
			return false
		}
		// The order in which the rules find a hand's cards tells when each arrived. That is dear to
		// match, and no seat is meant to follow it.
		last := h.last()
		if stuck >= patienceWithOrders && last.readHand && len(last.wants) > 1 && !last.looseHands {
			last.looseHands, stuck = true, 0
			h.replayLast()
			continue
		}
		matched := last.matched
		d.proposal.reset()
		if d.proposeRepair(stuck) {
			h.try(d.proposal, true, func(last *step, _ surprise) bool {
				return last.complete || last.matched >= matched || d.stream.Below(stepDownOneIn) == 0
			})
		} else {
			h.work++
		}
		stuck++
		if h.last().matched > best {
			best, stuck = h.last().matched, 0
		}
	}
	return true
}

// proposeRepair makes a proposal, the more at random the more tries have been in vain. It reports
// whether the proposal is worth a try.
func (d *Determinizer) proposeRepair(stuck int) bool {
	d.routes.update(&d.history)
	last := d.history.last()
	likely := func(in, of int) bool { return stuck == 0 || d.stream.Below(of) < in }
	switch {
	case len(last.wants) > 0 && likely(2, 3) && d.proposeFaces(last.wants, stuck):
	case stuck == 0 && last.expected.Kind != table.None && d.proposeGuessesAgain():
	case last.expected.Kind != table.None && likely(1, 2) && d.proposeValue(last.got, last.expected):
	case last.guessed.card != table.NoCard && likely(1, 3) && d.proposeFaces([]want{last.guessed}, stuck):
	default:
		return d.proposeAtRandom()
	}
	return true
}

func (d *Determinizer) proposeAtRandom() bool {
	for range 4 {
		switch roll := d.stream.Below(16); {
		case roll < 8 && d.proposeSuspects():
			return len(d.history.steps) == 1 || d.stream.Below(8) == 0 || d.promising()
		case roll >= 8 && roll < 12 && d.proposeRedraw(true):
			return true
		case roll == 12 && d.proposeRetry(), roll == 13 && d.proposeExchange():
			return true
		case roll > 13 && d.proposeRedeal(1<<d.stream.Below(7)):
			return true
		}
	}
	return d.proposeRetry()
}

// promising reports whether the proposal would get further in the last step, which is cheap to tell.
func (d *Determinizer) promising() bool {
	matched, complete := d.history.preview(d.proposal)
	return complete || matched > d.history.last().matched
}

// proposeFaces gives cards of the last step the faces that are wanted.
func (d *Determinizer) proposeFaces(wants []want, stuck int) bool {
	g, stream := &d.routes, d.stream
	if stuck > 0 && stream.Below(2) == 0 {
		wants = wants[:1]
	}
	for _, wanted := range wants {
		index := g.segmentAt(wanted.card, len(d.history.steps)-1, wanted.forks)
		if d.giveFace(index, wanted.face, stuck) {
			g.pin(index)
		}
	}
	if stuck > 0 {
		d.replaceDisplaced()
	}
	return d.proposeRoutes()
}

// giveFace reroutes a segment. If no cycle of two faces will do, it first lets another card of the
// segment's fork take its way.
func (d *Determinizer) giveFace(index, face int32, stuck int) bool {
	const detours = 12
	g, stream := &d.routes, d.stream
	preferUnread := stuck == 0 || stream.Below(2) == 0
	if (stuck == 0 || stream.Below(2) == 0) && g.reroute(index, face, preferUnread, stream) {
		return true
	}
	kept := len(g.changed)
	for range detours {
		detour := g.anyFaceBeside(index, stream)
		if detour == noFace || g.segments[index].pinned {
			break
		}
		if g.reroute(index, detour, true, stream) && g.reroute(index, face, preferUnread, stream) {
			return true
		}
		g.undo(kept)
	}
	return g.reroute(index, face, true, stream)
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

// giveAnyFace reroutes a segment to the face of a random card that the seat has not seen of late.
func (d *Determinizer) giveAnyFace(index int32) {
	const tries, mostSearches = 64, 4
	g, searches := &d.routes, 0
	for range tries {
		donor := g.segments[g.latest[d.stream.Below(len(g.latest))]]
		if donor.pinned || donor.from == none {
			continue
		}
		searches++
		if g.reroute(index, donor.face, d.stream.Below(2) == 0, d.stream) || searches == mostSearches {
			return
		}
	}
}

func (d *Determinizer) proposeRoutes() bool {
	d.proposal.swaps = d.routes.swapsFor(d.proposal.swaps)
	d.routes.undo(0)
	return len(d.proposal.swaps) > 0
}

// proposeSuspects gives random faces to one, some or all of the cards that the last step read.
func (d *Determinizer) proposeSuspects() bool {
	const mostRerouted = 32 // A redeal is cheaper for more.
	g, suspects := &d.routes, d.history.last().suspects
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
		if index := g.segmentAt(suspect.card, len(d.history.steps)-1, suspect.forks); !g.segments[index].pinned {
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
	forks := d.hiddenForks(false)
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

// proposeGuessesAgain draws the last step's hidden choices afresh, now that the log may tell of them.
func (d *Determinizer) proposeGuessesAgain() bool {
	for position, f := range d.history.last().forks {
		if f.hidden && f.kind == choiceFork {
			where := at{len(d.history.steps) - 1, position}
			d.proposal.changes = append(d.proposal.changes, forkChange{where, change{redraw: true}})
		}
	}
	return !d.proposal.empty()
}

// proposeRetry draws the last step's forks afresh, from some point on.
func (d *Determinizer) proposeRetry() bool {
	last := len(d.history.steps) - 1
	count := len(d.history.last().forks)
	if count == 0 {
		return false
	}
	for position := count - 1 - d.nearStart(count); position < count; position++ {
		d.proposal.changes = append(d.proposal.changes, forkChange{at{last, position}, change{redraw: true}})
	}
	return true
}
