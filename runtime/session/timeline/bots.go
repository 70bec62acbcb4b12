package timeline

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/heap"
	"houserules/runtime/play/limit"
	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/text/fault"
)

// Auto lets bots play, one kind for each seat, until the game ends, ctx is done, or stop says so.
// stop is asked at each decision, which [Timeline.Pending] then gives, and in a pausing timeline
// before each turn; it may be nil. A seat whose kind is the zero Kind stops play too. After a
// fault the timeline stands at the last decision before it.
func (t *Timeline) Auto(ctx context.Context, kinds []bot.Kind, stop func() (bool, error)) error {
	if t.outcome != nil {
		return nil
	}
	r := t.again()
	watches := slices.ContainsFunc(kinds, func(kind bot.Kind) bool { return kind.Watches })
	if watches && len(kinds) <= LargeTableSeats {
		r = t.historyRun()
	}
	// The seeds depend on the length of the record so far, or each call would begin with the same draws.
	events := uint64(t.Len() + t.turn.ruleChanges())
	seedOf := func(seat int) uint64 { return table.Derive(bot.Seed(t.seed, seat), events) }
	return t.letBotsPlay(ctx, r, kinds, seedOf, stop)
}

// checkMemory is checkHeap, once in a while.
func (t *Timeline) checkMemory() error {
	const eventsBetweenChecks = 256
	if t.Len() < t.nextMemoryCheck {
		return nil
	}
	err := t.checkHeap()
	if err == nil {
		t.nextMemoryCheck = t.Len() + eventsBetweenChecks
	}
	return err
}

// checkHeap refuses to let a game grow once the process has reached its limit on memory.
func (t *Timeline) checkHeap() error {
	most := t.Game().Options().Limits.MemoryBytes
	if heap.Fits(0, uint64(most)) {
		return nil
	}
	return fault.Hintf(limit.RaisedBy("--max-memory"),
		"the game's history needs more memory than the limit of %d bytes allows", most)
}

// TakeForced makes moves on behalf of seats that have no other, for as long as only gives one. It is
// asked at each decision, which [Timeline.Pending] then gives.
func (t *Timeline) TakeForced(ctx context.Context, only func() (option match.Option, forced bool)) error {
	var stopErr error
	before, r := t.Bookmark(), t.again()
	r.printing, r.forcing = true, true
	r.decider = func(_ *match.Match, decision *match.Decision) (match.Choice, error) {
		t.pending.complete(decision)
		option, forced := only()
		if forced {
			stopErr = cmp.Or(ctx.Err(), t.checkMemory())
		}
		if !forced || stopErr != nil {
			return match.NoOption, match.ErrStopped
		}
		kept := t.undone.after(Event{Event: record.ChoiceEvent(decision.Seat, t.pending.Options, option.Choice)})
		if kept.events == nil && t.CanRedo() {
			t.branches = append(t.branches, before)
		}
		t.undone = kept.from(t.Len() + 1)
		return option.Choice, nil
	}
	err := t.play(r)
	if err != nil {
		err = joined(err, t.rewindPastFault(nil))
	}
	t.revise()
	return joined(err, stopErr)
}

// LargeTableSeats is the largest table whose bots watch earlier turns again. At a larger one they start from
// what their seats now know, since each would take seconds to account for all that it had seen.
const LargeTableSeats = 8

// turnsRecalled is how many turns are played again for bots to watch, before they decide.
const turnsRecalled = 200

// historyRun returns the run that lets bots see how the game came to where it stands: from setup,
// or from the last change of rules, or from [turnsRecalled] ago if that is later.
func (s *state) historyRun() *run {
	from := s.turn
	for turns := 1; from.previous != nil && from.previous.ruleSet == s.turn.ruleSet; turns++ {
		if turns >= turnsRecalled && from.canStart() {
			break
		}
		from = from.previous
	}
	return s.runFrom(from, s.Len())
}

// Simulate has bots play the whole game from its start, just as a simulation does with its seed.
func (t *Timeline) Simulate(ctx context.Context, kinds []bot.Kind) error {
	r := &run{from: setupUnder(t.turn.ruleSet), askAll: true}
	return t.letBotsPlay(ctx, r, kinds, func(seat int) uint64 { return bot.Seed(t.seed, seat) }, nil)
}

func (t *Timeline) letBotsPlay(
	ctx context.Context, r *run, kinds []bot.Kind, seedOf func(seat int) uint64, stop func() (bool, error),
) error {
	var stopErr error
	stopped := func() (done bool) {
		stopErr = t.checkMemory()
		if stop != nil && stopErr == nil {
			done, stopErr = stop()
		}
		return done || stopErr != nil || ctx.Err() != nil
	}
	before, bots := t.Bookmark(), make([]bot.Bot, len(kinds))
	r.printing, r.halt = true, stopped
	r.prepare = func(m *match.Match) (err error) {
		for seat, kind := range kinds {
			if kind.New == nil || t.turn.ruleSet != before.state.turn.ruleSet {
				continue
			}
			bots[seat], err = kind.New(t.Game())
			if err != nil {
				return err
			}
			bots[seat].Sit(m, seat, seedOf(seat))
			search, canStop := bots[seat].(bot.Interruptible)
			if canStop {
				search.InterruptBy(ctx.Err)
			}
		}
		return nil
	}
	r.decider = func(m *match.Match, decision *match.Decision) (match.Choice, error) {
		if bots[decision.Seat] == nil || stopped() {
			return match.NoOption, match.ErrStopped
		}
		choice, err := bots[decision.Seat].Decide(m, decision)
		if ctx.Err() != nil { // The bot was stopped before it had made up its mind.
			return match.NoOption, match.ErrStopped
		}
		return choice, err
	}
	err := t.play(r)
	moved := t.LastMove(t.Len()) >= before.state.Len()
	if err != nil && !moved {
		return joined(err, t.Return(before))
	}
	if moved && before.state.CanRedo() {
		t.branches = append(t.branches, before)
		t.undone = undone{}
	}
	if err != nil {
		err = joined(err, t.rewindPastFault(nil))
	}
	if t.Len() != before.state.Len() {
		t.revise()
	}
	return errors.Join(err, stopErr, ctx.Err())
}
