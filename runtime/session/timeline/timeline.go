// Package timeline plays one game a decision at a time, and keeps its past, for the session and
// for Lua tests.
//
// A [Timeline] keeps no waiting turn. It keeps the game's events and the position before some
// turns, and reaches any point by playing on from such a position with the events forced. It then
// stops, and leaves the table as it stands at the [Pending] decision. Every replay is a run (run.go).
//
// [Start] and [Open] make a timeline. [Timeline.Choose] and [Timeline.Auto] play, and
// [Timeline.Edit] and [Timeline.FixDie] change the table. [Timeline.Rewind] takes events back, and
// [Timeline.Forward] plays them again. [Timeline.Swap] changes the rules. A [Bookmark] returns to
// any earlier state. A method that fails leaves the timeline at a decision that works.
//
// A Timeline belongs to one goroutine.
package timeline

import (
	"cmp"
	"errors"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

// Timeline is one game in progress, with all of its past.
type Timeline struct {
	// AlwaysAsked holds the seats at which play stops even for a decision that they can only pass.
	AlwaysAsked table.Seats

	state
	seed uint64
	// pausing makes play stop before each turn, as well as at decisions.
	pausing bool
	// staged, if set, replaces the table once the decks are shuffled for setup.
	staged *match.Position
	// branches holds the lines of play that were left, oldest first.
	branches []Bookmark
	// revisions counts the changes ever made.
	revisions int
	// nextMemoryCheck is the number of events at which to look at the heap again.
	nextMemoryCheck int
}

// state is all that a failed change must put back. Nothing that it points to is ever changed.
type state struct {
	// turn is the turn in progress, which leads back to setup.
	turn *turn
	// dice holds the rolls that are fixed and still to come.
	dice    []fixedRoll
	pending *Pending
	outcome *match.Outcome
	// begun reports that play has gone on from the start of the turn.
	begun bool

	undone   undone
	revision int
}

// ErrNoDecision is the cause of a fault when a choice is made and nobody has one to make.
var ErrNoDecision = errors.New("the game is over")

// Start plays a new game up to its first decision.
func Start(load Loader, header record.Header) (*Timeline, error) {
	t := &Timeline{seed: header.Seed}
	if err := t.play(&run{from: setupUnder(&ruleSet{spec: header.RuleSet, load: load}), printing: true}); err != nil {
		return nil, err
	}
	return t, nil
}

// Match returns the match, as it stands at the pending decision. Another takes its place when
// the rules change. What is done to its table is lost, unless through [Timeline.Edit] or
// [Timeline.Commit].
func (t *Timeline) Match() *match.Match { return t.turn.ruleSet.match }

// Game returns the rule set in force.
func (t *Timeline) Game() *script.Game { return t.Rules().Game() }

// Rules returns the Lua state that plays the match.
func (t *Timeline) Rules() *script.Rules { return t.turn.ruleSet.rules }

// Seed returns the seed of the deal.
func (t *Timeline) Seed() uint64 { return t.seed }

// Pending returns the waiting decision, or nil if the game is over or paused before a turn.
func (t *Timeline) Pending() *Pending { return t.pending }

// Outcome returns how the game ended, or nil if it goes on.
func (t *Timeline) Outcome() *match.Outcome { return t.outcome }

// Revision identifies the timeline's state. Any change gives it a value that it never had, and
// [Timeline.Return] brings back the value that it had at the bookmark.
func (t *Timeline) Revision() int { return t.revision }

// outcomeText says how the game ended as a record does, or is empty if it goes on.
func (t *Timeline) outcomeText() string {
	if t.outcome == nil {
		return ""
	}
	return record.Outcome(t.Match().Definition(), t.outcome)
}

// Choose takes the option that text names, as [match.Find] reads it.
func (t *Timeline) Choose(text string) error {
	if t.pending == nil {
		return &fault.Error{Message: "there is nothing to choose: the game is over", Cause: ErrNoDecision}
	}
	if len(t.pending.Options) == 0 && text == match.PassLabel {
		return t.add(Event{Event: record.Event{Kind: record.NoOption, Seat: t.pending.Seat}})
	}
	option, err := match.Find(t.pending.Options, text)
	if err != nil {
		return err
	}
	return t.add(Event{Event: record.ChoiceEvent(t.pending.Seat, t.pending.Options, option.Choice)})
}

// add plays one more event, or changes nothing.
func (t *Timeline) add(event Event) error {
	return t.attempt(func() error {
		kept := t.undone.after(event)
		if kept.events == nil {
			t.branchOffUndone()
		}
		event.ruleSet = t.turn.ruleSet
		r := t.again()
		r.queue, r.fresh, r.printing = append(r.queue, event), 1, true
		err := t.play(r)
		t.undone = kept.from(r.queueEnd)
		return err
	})
}

// Bookmark is a timeline as it once stood, with its rules and what it could redo. It costs next to
// nothing, and can be used any number of times.
type Bookmark struct{ state state }

// Bookmark notes how the timeline stands.
func (t *Timeline) Bookmark() Bookmark { return Bookmark{t.state} }

// Return puts everything back as it was at one of the timeline's bookmarks.
func (t *Timeline) Return(mark Bookmark) error {
	t.state = mark.state
	if t.beforeSetup() {
		t.Match().Restore(t.staged)
		return nil
	}
	return t.play(t.again())
}

// attempt makes a change, and if that fails puts everything back.
func (t *Timeline) attempt(change func() error) error {
	before, branches := t.Bookmark(), len(t.branches)
	if err := change(); err != nil {
		t.branches = t.branches[:branches]
		return joined(err, t.Return(before))
	}
	t.revise()
	return nil
}

// temporarily calls a function that may take the timeline anywhere, and then puts everything back.
func (t *Timeline) temporarily(use func() error) error {
	before, branches := t.Bookmark(), t.branches
	err := use()
	t.branches = branches
	return joined(err, t.Return(before))
}

func (t *Timeline) revise() {
	t.revisions++
	t.revision = t.revisions
}

// joined is errors.Join, but leaves a lone error as it is.
func joined(first, second error) error {
	if first == nil || second == nil {
		return cmp.Or(first, second)
	}
	return errors.Join(first, second)
}
