package infoset

import (
	"cmp"
	"math"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// history is an imagined game. Every step of it is complete, but perhaps the last. During a repair, or
// after one has failed, others may be broken too: each of those keeps the course that it had when it was last complete.
type history struct {
	log      *Log
	replayer *replayer
	steps    []*step
	// root is where the history starts, or nil if that is the game's beginning.
	root *root
	// version counts the changes, and work the steps replayed. A long step counts as several.
	version, work int

	// labels gives, while a proposal is tried, the card that takes the part of each card.
	labels     []table.Card
	relabelled []table.Card
	// replayed holds the steps that the proposal has changed, or nil for the others.
	replayed []*step
	spare    []*step
	planned  step
	scratch  match.Position
}

// proposal is a change to a history.
type proposal struct {
	swaps   []swap
	changes []forkChange
}

// at names a fork of a history.
type at struct{ step, fork int }

func (a at) compare(b at) int {
	return cmp.Or(cmp.Compare(a.step, b.step), cmp.Compare(a.fork, b.fork))
}

// swap makes two cards of a fork go each other's way from there on.
type swap struct {
	at
	a, b table.Card
}

type forkChange struct {
	at
	change
}

func (p *proposal) reset() { p.swaps, p.changes = p.swaps[:0], p.changes[:0] }

func (p *proposal) empty() bool { return len(p.swaps) == 0 && len(p.changes) == 0 }

// firstStep sorts the proposal, and returns the first step that it changes, or else last.
func (p *proposal) firstStep(last int) int {
	slices.SortStableFunc(p.swaps, func(a, b swap) int { return a.compare(b.at) })
	slices.SortStableFunc(p.changes, func(a, b forkChange) int { return a.compare(b.at) })
	if len(p.swaps) > 0 {
		last = p.swaps[0].step
	}
	if len(p.changes) > 0 {
		last = min(last, p.changes[0].step)
	}
	return last
}

// from drops the parts of a sorted proposal that come before a step.
func (p proposal) from(step int) proposal {
	for len(p.swaps) > 0 && p.swaps[0].step < step {
		p.swaps = p.swaps[1:]
	}
	for len(p.changes) > 0 && p.changes[0].step < step {
		p.changes = p.changes[1:]
	}
	return p
}

func (p *proposal) begins(step int) bool {
	return len(p.swaps) > 0 && p.swaps[0].step == step || p.changesValue(step)
}

func (p *proposal) changesValue(step int) bool {
	return len(p.changes) > 0 && p.changes[0].step == step
}

func (h *history) last() *step { return h.steps[len(h.steps)-1] }

func (h *history) complete() bool {
	return !slices.ContainsFunc(h.steps, func(s *step) bool { return !s.complete })
}

func (h *history) clear() {
	h.spare, h.steps = append(h.spare, h.steps...), h.steps[:0]
	h.version++
}

func (h *history) newStep() *step {
	if len(h.spare) == 0 {
		return &step{}
	}
	s := h.spare[len(h.spare)-1]
	h.spare = h.spare[:len(h.spare)-1]
	return s
}

// replay plays a step from where the replayer's match stands.
func (h *history) replay(logged int, planned plan, repairing bool) *step {
	r, s := h.replayer, h.newStep()
	r.plan, r.repairing = planned, repairing
	if logged == dealStep {
		r.deal(s, h.root)
	} else {
		r.play(s, h.log, logged)
	}
	const observationsPerReplay = 16
	h.work += 1 + r.next/observationsPerReplay
	return s
}

// extend adds a step, which begins where the replayer's match stands.
func (h *history) extend(logged int) {
	h.steps = append(h.steps, h.replay(logged, plan{}, true))
	h.version++
}

// rewind drops every step, and plays the first of them afresh.
func (h *history) rewind() {
	logged := h.steps[0].logged
	h.load(h.steps[0])
	h.clear()
	h.extend(logged)
	if logged == dealStep {
		h.extend(h.root.logged)
	}
}

// loosen lets the hidden hands lie in any order as a broken step begins.
func (h *history) loosen(index int) {
	s, t := h.steps[index], h.steps[index].start.Table
	h.planned.reset(0)
	for pile := range table.Pile(t.PileCount()) {
		if isHiddenHand(t, h.log.seat, pile) {
			h.planned.add(fork{kind: bagFork, id: uint64(pile), cards: t.Cards(pile)})
		}
	}
	for _, r := range s.reads {
		h.planned.reads = append(h.planned.reads, read{r.card, r.forks + int32(len(h.planned.forks)), r.depth})
	}
	for _, f := range s.forks {
		h.planned.add(f)
	}
	s.follow(&h.planned)
	s.looseHands = true
	h.version++
	h.tryRepair(proposal{}, index, math.MaxInt)
}

// replayLast replays the last step, and keeps the result even if it is incomplete.
func (h *history) replayLast() {
	h.tryRepair(proposal{}, len(h.steps)-1, math.MaxInt)
}

func (h *history) swapLabels(s swap) {
	h.labels[s.a], h.labels[s.b] = h.labels[s.b], h.labels[s.a]
	h.relabelled = append(h.relabelled, s.a, s.b)
}

func (h *history) resetLabels() {
	for _, card := range h.relabelled {
		h.labels[card] = card
	}
	h.relabelled = h.relabelled[:0]
}

// load puts the replayer's match at the start of a step, with the cards relabelled.
func (h *history) load(s *step) {
	h.replayer.match.Restore(&s.start)
	h.replayer.mixedBags = s.mixedBags
	if len(h.relabelled) > 0 {
		h.replayer.table.Relabel(h.labels)
	}
}

// standsAt reports whether the replayer's match is just where load would put it. It leaves that
// table in h.scratch.
func (h *history) standsAt(s *step) bool {
	r := h.replayer
	if h.scratch.Table == nil {
		h.scratch.Table = s.start.Table.Clone()
	}
	h.scratch.Table.CopyFrom(s.start.Table)
	h.scratch.Table.Relabel(h.labels)
	return r.match.Progress == s.start.Progress && r.mixedBags == s.mixedBags && h.scratch.Table.SamePlay(r.table)
}

func (h *history) readsRelabelled(s *step) bool {
	return slices.ContainsFunc(s.reads, func(r read) bool { return h.labels[r.card] != r.card })
}

// planFor returns a step's forks as a proposal changes them, and moves the labels past that step. It
// leaves the step's forks and reads, relabelled, in h.planned.
func (h *history) planFor(index int, p proposal) plan {
	old := h.steps[index]
	h.planned.reset(0)
	h.planned.reads = append(h.planned.reads, old.reads...)
	reads := h.planned.reads
	for position := 0; ; position++ {
		for ; len(reads) > 0 && int(reads[0].forks) <= position; reads = reads[1:] {
			reads[0].card = h.labels[reads[0].card]
		}
		if position == len(old.forks) {
			return plan{forks: h.planned.forks, retry: !old.complete, looseHands: old.looseHands}
		}
		here, f := at{index, position}, old.forks[position]
		for ; len(p.swaps) > 0 && p.swaps[0].at == here; p.swaps = p.swaps[1:] {
			h.swapLabels(p.swaps[0])
		}
		for ; len(p.changes) > 0 && p.changes[0].at == here; p.changes = p.changes[1:] {
			f.change = p.changes[0].change
		}
		h.planned.add(f)
		h.relabel(h.planned.forks[position].cards)
	}
}

func (h *history) relabel(cards []table.Card) {
	for i, card := range cards {
		cards[i] = h.labels[card]
	}
}

// tryMove replays the steps that a proposal could change . It keeps the proposal
// if they are all complete, and accept agrees to how much more surprising they are.
func (h *history) tryMove(p proposal, accept func(extra surprise) bool) bool {
	first := h.beginTrial(&p, len(h.steps)-1)
	h.replayer.extraSurprise = 0
	extra, live := surprise(0), false
	for index := first; index < len(h.steps); index++ {
		old, rest := h.steps[index], p.from(index)
		if !rest.begins(index) && !h.readsRelabelled(old) && (!live || h.standsAt(old)) {
			live = false
			continue
		}
		replayed := h.replayChanged(index, rest, live, false)
		if !replayed.complete {
			return h.endTrial(p, first, false)
		}
		extra, live = extra+replayed.surprise-old.surprise, true
	}
	return h.endTrial(p, first, accept(extra+h.replayer.extraSurprise))
}

// tryRepair replays a broken step, the last step, and those that a proposal could change. It keeps the
// proposal unless that raises the penalty of the broken steps by more than a tolerance.
func (h *history) tryRepair(p proposal, broken, tolerance int) bool {
	last := len(h.steps) - 1
	first := min(h.beginTrial(&p, last), broken)
	rise, live := 0, false
	for _, s := range h.steps[first:] {
		rise -= s.penalty()
	}
	for index := first; index <= last && rise <= tolerance; index++ {
		old, rest := h.steps[index], p.from(index)
		drifted := live && !h.standsAt(old)
		if !drifted && index != broken && index != last && !rest.begins(index) && !h.readsRelabelled(old) {
			rise, live = rise+old.penalty(), false
			continue
		}
		replayed := h.replayChanged(index, rest, live, true)
		rise, live = rise+replayed.penalty(), true
		if replayed.complete || index == last {
			continue
		}
		// The old course tells how play would go on only if it still has the same cards to work with.
		if rest.changesValue(index) || drifted && !h.scratch.Table.SamePlaces(replayed.start.Table) {
			return h.endTrial(p, first, false)
		}
		replayed.follow(&h.planned)
		h.load(h.steps[index+1])
		if drifted {
			h.replayer.table.CarryChanges(h.scratch.Table, replayed.start.Table)
		}
	}
	return h.endTrial(p, first, rise <= tolerance)
}

// beginTrial sorts a proposal, and returns the first step that it changes, or else last.
func (h *history) beginTrial(p *proposal, last int) int {
	h.replayed = append(h.replayed[:0], make([]*step, len(h.steps))...)
	return p.firstStep(last)
}

// replayChanged replays a step under the rest of a proposal. live means that the match stands where the
// step before left it.
func (h *history) replayChanged(index int, rest proposal, live, repairing bool) *step {
	old := h.steps[index]
	if !live {
		h.load(old)
	}
	replayed := h.replay(old.logged, h.planFor(index, rest), repairing)
	replayed.effort, h.replayed[index] = old.effort, replayed
	return replayed
}

func (h *history) endTrial(p proposal, first int, keep bool) bool {
	h.resetLabels()
	if keep {
		h.commit(p, first)
	}
	for _, s := range h.replayed[first:] {
		if s != nil {
			h.spare = append(h.spare, s)
		}
	}
	return keep
}

// commit takes in the replayed steps, leaving the old ones in their place, and relabels the others.
func (h *history) commit(p proposal, first int) {
	const relabelsPerReplay = 4
	for index := first; index < len(h.steps); index++ {
		s := h.steps[index]
		if h.replayed[index] != nil {
			h.steps[index], h.replayed[index] = h.replayed[index], s
		} else if len(h.relabelled) > 0 {
			s.start.Table.Relabel(h.labels)
			for _, f := range s.forks {
				h.relabel(f.cards)
			}
		}
		for ; len(p.swaps) > 0 && p.swaps[0].step == index; p.swaps = p.swaps[1:] {
			h.swapLabels(p.swaps[0])
		}
	}
	h.resetLabels()
	h.work += (len(h.steps) - first) / relabelsPerReplay
	h.version++
}

// promises reports whether a broken step, by itself, would get further under a proposal that only swaps
// cards. That is cheap to tell.
func (h *history) promises(p proposal, index int) bool {
	old := h.steps[index]
	p.firstStep(index)
	for ; len(p.swaps) > 0 && p.swaps[0].step < index; p.swaps = p.swaps[1:] {
		h.swapLabels(p.swaps[0])
	}
	h.load(old)
	s := h.replay(old.logged, h.planFor(index, p), true)
	h.resetLabels()
	h.spare = append(h.spare, s)
	return s.complete || s.matched > old.matched
}
