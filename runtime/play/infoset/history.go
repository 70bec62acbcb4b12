package infoset

import (
	"cmp"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// history is an imagined game. Every step of it is complete, but perhaps the last.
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
	return len(p.swaps) > 0 && p.swaps[0].step == step || len(p.changes) > 0 && p.changes[0].step == step
}

func (h *history) last() *step { return h.steps[len(h.steps)-1] }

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

// rewind drops up to a count of the latest steps, and plays the first of them afresh.
func (h *history) rewind(count int) {
	kept := max(len(h.steps)-count, 0)
	first := h.steps[kept]
	logged := first.logged
	h.load(first)
	h.spare, h.steps = append(h.spare, h.steps[kept:]...), h.steps[:kept]
	h.extend(logged)
	if logged == dealStep {
		h.extend(h.root.logged)
	}
}

// replayLast replays the last step, and keeps the result even if it is incomplete.
func (h *history) replayLast() {
	h.try(proposal{}, true, func(*step, surprise) bool { return true })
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

// standsAt reports whether the replayer's match is just where load would put it.
func (h *history) standsAt(s *step) bool {
	r := h.replayer
	if r.match.Progress != s.start.Progress || r.mixedBags != s.mixedBags {
		return false
	}
	if h.scratch.Table == nil {
		h.scratch.Table = s.start.Table.Clone()
	}
	h.scratch.Table.CopyFrom(s.start.Table)
	h.scratch.Table.Relabel(h.labels)
	return h.scratch.Table.SamePlay(r.table)
}

func (h *history) readsRelabelled(s *step) bool {
	return slices.ContainsFunc(s.reads, func(r read) bool { return h.labels[r.card] != r.card })
}

// planFor returns a step's forks as a proposal changes them, and moves the labels past that step.
func (h *history) planFor(index int, p proposal) plan {
	h.planned.reset(0)
	for position, f := range h.steps[index].forks {
		here := at{index, position}
		for ; len(p.swaps) > 0 && p.swaps[0].at == here; p.swaps = p.swaps[1:] {
			h.swapLabels(p.swaps[0])
		}
		for ; len(p.changes) > 0 && p.changes[0].at == here; p.changes = p.changes[1:] {
			f.change = p.changes[0].change
		}
		h.planned.add(f)
		h.relabel(h.planned.forks[position].cards)
	}
	return plan{forks: h.planned.forks, retry: !h.steps[index].complete, looseHands: h.steps[index].looseHands}
}

func (h *history) relabel(cards []table.Card) {
	for i, card := range cards {
		cards[i] = h.labels[card]
	}
}

// verdict decides whether to keep a proposal under which the earlier steps are still complete. It
// gets the last step as it would be, and by how much the history would be more surprising.
type verdict func(last *step, extra surprise) bool

// try replays the steps that a proposal could change, and keeps it if the verdict agrees. In a
// repair, the last step is always replayed, and may fail.
func (h *history) try(p proposal, repairing bool, accept verdict) bool {
	last := len(h.steps) - 1
	first := p.firstStep(last)
	h.replayed = append(h.replayed[:0], make([]*step, len(h.steps))...)
	extra, valid := h.replayChanged(p, first, repairing)
	h.resetLabels()
	kept := valid && accept(cmp.Or(h.replayed[last], h.steps[last]), extra)
	if kept {
		h.commit(p, first)
	}
	for _, s := range h.replayed[first:] {
		if s != nil {
			h.spare = append(h.spare, s)
		}
	}
	return kept
}

func (h *history) replayChanged(p proposal, first int, repairing bool) (extra surprise, valid bool) {
	h.replayer.extraSurprise = 0
	// live means that the match stands where the step before left it.
	live := false
	for index := first; index < len(h.steps); index++ {
		old, isLast := h.steps[index], index == len(h.steps)-1
		p = p.from(index)
		needed := p.begins(index) || repairing && isLast || h.readsRelabelled(old) || live && !h.standsAt(old)
		if !needed {
			live = false
			continue
		}
		if !live {
			h.load(old)
		}
		replayed := h.replay(old.logged, h.planFor(index, p), repairing)
		h.replayed[index], live = replayed, true
		if !replayed.complete && (!repairing || !isLast) {
			return 0, false
		}
		extra += replayed.surprise - old.surprise
	}
	return extra + h.replayer.extraSurprise, true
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

// preview returns how far the last step alone would get under a proposal that only swaps cards.
func (h *history) preview(p proposal) (matched int, complete bool) {
	last := len(h.steps) - 1
	p.firstStep(last)
	for ; len(p.swaps) > 0 && p.swaps[0].step < last; p.swaps = p.swaps[1:] {
		h.swapLabels(p.swaps[0])
	}
	h.load(h.last())
	s := h.replay(h.last().logged, h.planFor(last, p), true)
	h.resetLabels()
	h.spare = append(h.spare, s)
	return s.matched, s.complete
}
