package timeline

import (
	"errors"
	"fmt"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
)

// run is one pass from the start of a turn: it plays a queue of events, and then goes on until
// it is stopped. The timeline's turns are written afresh as they are played.
type run struct {
	*Timeline
	Replay
	from  turn
	queue []Event
	// present, if set, is the rule set of each turn that begins after the queue has run out.
	present *ruleSet
	// playFirstTurn makes a pausing timeline play the turn at which it starts.
	playFirstTurn bool
	// printing lets the rules print what is new: from the last fresh events of the queue on.
	printing bool
	fresh    int
	// askAll puts the decisions that have no option to the decider too.
	askAll bool
	// forcing marks the decider's choices as forced.
	forcing bool

	// prepare is called for each match that takes over, between two steps.
	prepare func(m *match.Match) error
	// decider makes the decisions after the queue. Without one, the run stops at the first.
	decider match.DeciderFunc
	// halt, if set, says before each turn after the queue whether to stop, in a pausing timeline.
	halt func() bool
	// recording, if set, is called before each event is added.
	recording func()

	// queueEnd is the number of events that the game had when the queue ran out or was given up.
	queueEnd int
	// unplayed is the part of the queue that was given up.
	unplayed []Event
}

func (t *Timeline) play(r *run) error {
	r.Timeline = t
	first := r.from
	first.events = nil
	if err := first.ruleSet.ready(); err != nil {
		return err
	}
	t.turn, t.dice, t.pending, t.outcome, t.begun = &first, first.dice, nil, nil, false
	r.queueEnd = first.first
	defer r.detach()
	err := r.attach()
	if err == nil {
		err = r.steps()
	}
	if errors.Is(err, match.ErrStopped) {
		return nil
	}
	return err
}

// attach puts the match of the turn's rules at the turn's start, and takes its decisions.
func (r *run) attach() error {
	m := r.Match()
	m.DropObservers()
	r.RulesChanged = r.RulesChanged || r.turn.ruleSet.changed
	if r.turn.previous == nil {
		m.Begin(r.seed, table.AllSeats(m.Definition().Players))
	} else if err := r.turn.ruleSet.restore(r.turn.start, r.turn.previous.ruleSet); err != nil {
		return err
	}
	m.SeatAll(r)
	m.Table.ChanceOverride = r
	m.Quiet = !r.printing || len(r.queue) > 0
	if r.prepare != nil {
		return r.prepare(m)
	}
	return nil
}

func (r *run) detach() {
	r.Match().Quiet = false
	r.Match().DropObservers()
}

func (r *run) steps() error {
	for first := true; !r.Match().Over(); first = false {
		if r.Match().Step == match.Turn {
			if err := r.beforeTurn(first); err != nil {
				return err
			}
		}
		if r.beforeSetup() {
			r.Match().Rules = stagedRules{r.Match().Rules, r.staged}
		}
		r.begun = true
		if err := r.Match().PlayStep(); err != nil {
			return err
		}
	}
	if len(r.queue) > 0 {
		r.stop("the game is over, but the record goes on: " + describe(r.queue[0]))
	}
	outcome, err := r.Match().Outcome()
	r.outcome = outcome
	return err
}

// nextTurn ends the turn in progress and begins another. It keeps the start of the old turn only
// if enough turns have passed to pay for its memory.
func (r *run) nextTurn() error {
	last := r.turn
	next := &turn{
		previous: last, ruleSet: last.ruleSet, first: r.Len(), changesBefore: last.ruleChanges(),
		dice: r.dice, start: &match.Position{},
	}
	if len(r.queue) > 0 {
		next.ruleSet = r.queue[0].ruleSet
	} else if r.present != nil {
		next.ruleSet = r.present
	}
	if err := next.ruleSet.ready(); err != nil {
		return err
	}
	if last.start != nil && last.start.Table.Bytes() > (last.sinceKept+1)*bytesPerTurn {
		if last.start != r.from.start {
			next.start = last.start // This run made it, so nothing else holds it.
		}
		last.start, next.sinceKept = nil, last.sinceKept+1
	}
	r.Match().Save(next.start)
	if next.ruleSet == last.ruleSet {
		r.turn, r.begun = next, false
		return nil
	}
	r.detach()
	r.turn, r.begun = next, false
	return r.attach()
}

func (r *run) beforeTurn(first bool) error {
	r.skipUnasked()
	if !first {
		if err := r.nextTurn(); err != nil {
			return err
		}
	}
	if err := r.applyEdits(); err != nil {
		return err
	}
	r.skipUnasked()
	if r.nextIs(record.Choice) {
		r.stop("the turn is over, but the record goes on: " + describe(r.queue[0]))
	}
	if r.pausing && len(r.queue) == 0 && (!first || !r.playFirstTurn) && (r.halt == nil || r.halt()) {
		return match.ErrStopped
	}
	now := r.turn.ruleSet.summariser.TurnEvent(r.Match())
	if !r.nextIs(record.Turn) {
		r.note(Event{Event: now})
		return nil
	}
	then := r.take()
	// A run begins from a position that was kept, which differs only by cards that have come or gone since.
	carried := first && !sameCards(r.turn.previous.ruleSet.layout(), r.turn.ruleSet.layout())
	if then.Seat != now.Seat || then.Text != now.Text && !carried {
		r.differ(r.beginsDifferently(now, then.Event))
	}
	r.noteQueued(Event{Event: now})
	return nil
}

// skipUnasked goes past the passes with which the queue goes on after their turn has ended. It keeps
// those that were chosen.
func (r *run) skipUnasked() {
	for r.nextIs(record.NoOption) || r.nextIs(record.Choice) && r.queue[0].Text == match.PassLabel {
		then := r.take()
		if !then.isUnasked() {
			r.differ("a decision is no longer asked: " + describe(then))
		}
		if then.Kind == record.Choice {
			then.Options = 0
			r.noteQueued(then)
		}
	}
}

// unaskedFollows reports whether the queue's next choice in this turn is a pass that was no longer asked.
func (r *run) unaskedFollows() bool {
	next := slices.IndexFunc(r.queue, func(event Event) bool { return event.Kind != record.NoOption })
	return next >= 0 && r.queue[next].isUnasked()
}

// Decide answers from the queue while it lasts.
func (r *run) Decide(m *match.Match, decision *match.Decision) (match.Choice, error) {
	for {
		if err := r.applyEditsAt(decision); err != nil {
			return match.NoOption, err
		}
		options := decision.Labelled()
		asked := len(r.queue) == 0 && (r.askAll || r.AlwaysAsked.Has(decision.Seat))
		if record.Empty(options) && !asked {
			return r.skip(decision), nil
		}
		if !r.nextIs(record.NoOption) {
			return r.choose(m, decision, options)
		}
		then := r.take()
		if !r.unaskedFollows() {
			r.differ(askedInstead(decision, then))
		}
	}
}

// skip answers a decision that has no option but a pass.
func (r *run) skip(decision *match.Decision) match.Choice {
	event := Event{Event: record.Event{Kind: record.NoOption, Seat: decision.Seat}}
	if r.nextIs(record.NoOption) && r.queue[0].Seat == decision.Seat {
		r.take()
		r.noteQueued(event)
	} else {
		if len(r.queue) > 0 {
			r.differ(fmt.Sprintf("%s has no option to %s, but the record has: %s",
				table.SeatLabel(decision.Seat), decision.Name(), describe(r.queue[0])))
		}
		r.note(event)
	}
	if decision.Mode == match.May {
		return match.Pass
	}
	return match.NoOption
}

func (r *run) choose(m *match.Match, decision *match.Decision, options []match.Option) (match.Choice, error) {
	choice, queued := r.playQueued(decision, options)
	if queued {
		return choice, nil
	}
	r.pending = newPending(decision, options)
	choice, err := match.NoOption, match.ErrStopped
	if r.decider != nil {
		choice, err = r.decider(m, decision)
	}
	if errors.Is(err, match.ErrStopped) {
		r.pending.complete(decision)
	}
	if err != nil {
		return match.NoOption, err
	}
	r.pending = nil
	r.note(Event{Event: record.ChoiceEvent(decision.Seat, options, choice), Forced: r.forcing})
	return choice, nil
}

// playQueued makes the queue's next choice, if it has one that is legal.
func (r *run) playQueued(decision *match.Decision, options []match.Option) (match.Choice, bool) {
	if len(r.queue) == 0 {
		return match.NoOption, false
	}
	then, seat := r.queue[0], table.SeatLabel(decision.Seat)
	if then.Kind != record.Choice || then.Seat != decision.Seat {
		r.stop(askedInstead(decision, then))
		return match.NoOption, false
	}
	recorded := func(option match.Option) bool { return option.Label == then.Text }
	index := slices.IndexFunc(options, recorded)
	if index < 0 {
		index = slices.IndexFunc(decision.Version1Labels(), recorded)
	}
	if index < 0 {
		r.stop(fmt.Sprintf("%q is no longer an option for %s", then.Text, seat))
		return match.NoOption, false
	}
	r.take()
	if then.Options != len(options) && !then.isUnasked() {
		r.differ(fmt.Sprintf("%s has %d options, but the record has %d", seat, len(options), then.Options))
	}
	then.Text, then.Options = options[index].Label, len(options)
	r.noteQueued(then)
	return options[index].Choice, true
}

func (r *run) nextIs(kind record.Kind) bool { return len(r.queue) > 0 && r.queue[0].Kind == kind }

func (r *run) take() Event {
	next := r.queue[0]
	r.queue = r.queue[1:]
	r.Match().Quiet = !r.printing || len(r.queue) >= max(r.fresh, 1)
	return next
}

// note adds an event to the turn in progress.
func (r *run) note(event Event) {
	if r.recording != nil {
		r.recording()
	}
	event.ruleSet = r.turn.ruleSet
	r.turn.events = append(r.turn.events, event)
}

// noteQueued is note for an event that was taken from the queue.
func (r *run) noteQueued(event Event) {
	r.note(event)
	r.queueEnd = r.Len()
}

func (r *run) differ(what string) {
	if r.First == nil {
		r.First = r.divergence(what)
	}
}

// stop gives up the rest of the queue.
func (r *run) stop(what string) {
	r.differ(what)
	r.Stopped = r.divergence(what)
	r.unplayed, r.queue = r.queue, nil
}
