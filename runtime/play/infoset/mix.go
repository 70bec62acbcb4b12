package infoset

import (
	"slices"

	"houserules/runtime/play/table"
)

// This file moves a complete history at random, so that in the long run each possible history comes
// up as often as it would if the other seats chose at random.

// mixing is what a determinizer has learnt, in one game, about moving its history.
type mixing struct {
	// credit is the work that is left for mixing, and sweepWork what recent sweeps have cost on average.
	credit, sweepWork float64
	// reach is how many cards a redeal moves, and redealable how many the last one could have.
	reach      float64
	redealable int
	// These count proposals.
	redraws, exchangesDrawn, exchangesPossible int
}

// mix makes as many sweeps as some more work pays for. Each is charged at the average cost, since
// to stop sooner after a dear one would favour the histories that are dear to reach.
func (d *Determinizer) mix(work float64) {
	const mostSweeps, memory = 4, 16
	d.credit = min(d.credit, work) + work
	for sweeps, fresh := 0, false; sweeps < mostSweeps && !fresh && d.credit > 0; sweeps++ {
		before := d.history.work
		fresh = d.sweep()
		d.sweepWork += (float64(d.history.work-before) - d.sweepWork) / memory
		d.credit -= d.sweepWork
	}
}

// sweep tries one move of each kind that the history allows. It reports whether the result owes
// little to the history before, so that another sweep would add nothing.
func (d *Determinizer) sweep() (fresh bool) {
	fresh = true
	if d.propose(func() bool { return d.proposeRedeal(int(d.reach)) }) {
		fresh = d.reach >= surestReach*float64(d.redealable)
		d.adaptReach(d.tryMove())
	}
	// An exchange costs as much as a redeal and changes less, so in a long game it comes seldom.
	const cheapSweep = 16
	blind := d.hasBlindFork()
	if (blind || !fresh) && d.sweepWork < cheapSweep || d.stream.Below(4) == 0 {
		fresh = fresh && !blind
		d.tryExchanges()
	}
	if d.propose(func() bool { return d.proposeRedraw(false) }) {
		fresh = false
		d.tryMove()
	}
	return fresh
}

// tryExchanges draws as many exchanges as make one that is possible, on average. To draw until one
// is possible would favour the histories that allow many.
func (d *Determinizer) tryExchanges() {
	const mostDraws = 16
	for range min(max((d.exchangesDrawn+1)/(d.exchangesPossible+1), 1), mostDraws) {
		d.exchangesDrawn++
		if d.propose(d.proposeExchange) {
			d.exchangesPossible++
			d.tryMove()
		}
	}
}

func (d *Determinizer) propose(move func() bool) bool {
	d.routes.update(&d.history)
	d.proposal.reset()
	return move()
}

// tryMove keeps the proposal by the Metropolis rule.
func (d *Determinizer) tryMove() bool {
	const grain = 1 << 30
	return d.proposal.empty() || d.history.tryMove(d.proposal, func(extra surprise) bool {
		return extra <= 0 || surpriseOf(grain)-surpriseOf(uint64(d.stream.Below(grain)+1)) >= extra
	})
}

// surestReach is the reach, in whole redeals, after a run of them has been kept.
const surestReach = 6

// adaptReach moves the size of redeals toward one at which about half are kept.
func (d *Determinizer) adaptReach(kept bool) {
	const factor = 1.15
	d.reach = min(d.reach, surestReach*float64(d.redealable))
	if kept {
		d.reach *= factor
	} else {
		d.reach = max(min(d.reach, 2*float64(d.redealable))/factor, 1)
	}
}

// proposeRedeal gives other faces to up to a count of the cards that the rules have read and the
// seat has not seen, from among the unseen cards that were shuffled with them.
func (d *Determinizer) proposeRedeal(count int) bool {
	g := &d.routes
	slots := d.slots[:0]
	for _, n := range g.nodes {
		if n.kind != shuffleFork && n.kind != dealFork && (n.kind == departureFork || d.isHand(n)) {
			continue
		}
		for index := n.first; index < n.first+n.count; index++ {
			if s := &g.segments[index]; s.free && s.readLater {
				slots = append(slots, index)
			}
		}
	}
	d.slots, d.redealable = slots, len(slots)
	if count < len(slots) {
		table.Shuffle(slots, d.stream)
		slots = slots[:count]
		slices.Sort(slots)
	}
	for len(slots) > 0 {
		from, same := g.segments[slots[0]].from, 1
		for same < len(slots) && g.segments[slots[same]].from == from {
			same++
		}
		d.redealAt(g.nodes[from], slots[:same])
		slots = slots[same:]
	}
	return d.redealable > 0
}

func (d *Determinizer) isHand(n node) bool {
	s := d.history.steps[n.step]
	pile := table.Pile(s.forks[n.fork].id)
	return int(pile) >= s.start.Table.PileCount() || s.start.Table.Spec(pile).Shape != table.Bag
}

// redealAt fills each of some slots with a random one of a node's free cards.
func (d *Determinizer) redealAt(n node, slots []int32) {
	g := &d.routes
	pool := append(d.pool[:0], slots...)
	for index := n.first; index < n.first+n.count; index++ {
		if _, isSlot := slices.BinarySearch(slots, index); g.segments[index].free && !isSlot {
			pool = append(pool, index)
		}
	}
	d.pool = pool
	for i := range slots {
		other := i + d.stream.Below(len(pool)-i)
		if other != i {
			a, b := g.segments[pool[i]].card, g.segments[pool[other]].card
			d.proposal.swaps = append(d.proposal.swaps, swap{n.at, a, b})
		}
	}
}

// hasBlindFork reports whether a card has been taken from a hand without the seat seeing which.
func (d *Determinizer) hasBlindFork() bool {
	d.routes.update(&d.history)
	return len(d.routes.blind) > 0
}

// proposeExchange makes two cards of a fork go each other's way, for good or until they meet again.
func (d *Determinizer) proposeExchange() bool {
	g := &d.routes
	if len(g.nodes) == 0 {
		return false
	}
	n := g.nodes[len(g.nodes)-1-d.nearStart(len(g.nodes))]
	roll := d.stream.Below(3)
	if roll == 0 {
		n = g.nodes[d.nearStart(len(g.nodes))]
	} else if roll == 1 && len(g.blind) > 0 {
		n = g.nodes[g.blind[d.stream.Below(len(g.blind))]]
	}
	a, b := n.chosen, n.first+int32(d.stream.Below(int(n.count)))
	if a == none {
		a = n.first + int32(d.stream.Below(int(n.count)))
	}
	return a != b && n.kind != departureFork && d.exchange(n, g.segments[a], g.segments[b])
}

// exchange proposes to swap two segments of a node, unless that would change what the seat saw.
func (d *Determinizer) exchange(n node, a, b segment) bool {
	g := &d.routes
	if !a.free && !b.free && a.pinned && b.pinned || n.chosen == none && !a.readLater && !b.readLater {
		return false
	}
	first := swap{n.at, a.card, b.card}
	if a.free && b.free || a.face == b.face {
		d.proposal.swaps = append(d.proposal.swaps, first)
		return true
	}
	meeting, count := int32(none), 0
	for !a.pinned && !b.pinned && min(a.to, b.to) != g.present() {
		if a.to == b.to {
			count++
			if d.stream.Below(count) == 0 {
				meeting = a.to
			}
		}
		if a.to <= b.to {
			a = g.segments[a.next]
		} else {
			b = g.segments[b.next]
		}
	}
	if meeting == none {
		return false
	}
	d.proposal.swaps = append(d.proposal.swaps, first, swap{g.nodes[meeting].at, a.card, b.card})
	return true
}

// hiddenForks lists the forks whose values the seat did not see, in order.
func (d *Determinizer) hiddenForks(doubtfulToo bool) []at {
	d.forks = d.forks[:0]
	for index, s := range d.history.steps {
		for position := range s.forks {
			if f := &s.forks[position]; f.hidden || doubtfulToo && f.doubtful {
				d.forks = append(d.forks, at{index, position})
			}
		}
	}
	return d.forks
}

// pastSeemsIrrelevant reports, most of the time, that many redraws have never left anything hidden on
// the table. The hidden values of earlier steps then make no difference to the present.
func (d *Determinizer) pastSeemsIrrelevant() bool {
	const enough, doubtOneIn = 64, 32
	return !d.history.replayer.everHid && d.redraws > enough && d.stream.Below(doubtOneIn) > 0
}

// proposeRedraw draws hidden values afresh: one, those of one step, or all from one on, perhaps
// with a redeal. Recent ones are the likeliest, since old ones have mostly come to light.
func (d *Determinizer) proposeRedraw(doubtfulToo bool) bool {
	forks := d.hiddenForks(doubtfulToo)
	if !doubtfulToo && d.pastSeemsIrrelevant() {
		forks = slices.DeleteFunc(forks, func(where at) bool { return where.step < len(d.history.steps)-1 })
	}
	if len(forks) == 0 {
		return false
	}
	d.redraws++
	index := len(forks) - 1 - d.nearStart(len(forks))
	roll := d.stream.Below(8)
	for i, where := range forks {
		if i == index || roll >= 2 && where.step == forks[index].step || roll >= 5 && i > index {
			d.proposal.changes = append(d.proposal.changes, forkChange{where, change{redraw: true}})
		}
	}
	if roll >= 6 {
		d.proposeRedeal(len(d.routes.segments))
	}
	return true
}
