// Package timeline drives one game a decision at a time, for the prompt and for Lua tests.
//
// A [Timeline] keeps no waiting turn. It keeps the game's events and the position before each
// turn, and reaches any point by playing one turn again with its events forced. It then stops,
// and leaves the table as it stands at the [Pending] decision.
//
// [Start] and [Open] make one. [Timeline.Choose] and [Timeline.Auto] play, [Timeline.Edit] and
// [Timeline.FixDie] applyEdits, [Timeline.Rewind], [Timeline.Redo] and [Timeline.Jump] travel, and
// [Timeline.Swap] changes the rules. [Timeline.Narrate] and [Timeline.Inspect] look, and a [Resumption]
// starts simulations from here. A method that fails leaves the timeline at a decision that
// works. A Timeline belongs to one goroutine.
package timeline

import (
	"errors"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

// Loader loads the timeline's game, for its number of players, under some rules.
type Loader func(rules record.Rules) (*script.Rules, error)

// Timeline is one game in progress, with all of its past.
type Timeline struct {
	load   Loader
	header record.Header
	// pausing makes play stop before each turn, as well as at decisions.
	pausing bool
	// staged, if set, replaces the table once the decks are shuffled for setup.
	staged *match.Position
	state
	// undone holds the events that Redo would play again.
	undone []entry
	// undoneOutcome is how those events ended the game, if they did.
	undoneOutcome string
}

// state is all that a failed change must put back.
type state struct {
	events []entry
	starts []start
	engine *engine
	// dice holds the rolls that are fixed and still to come.
	dice    []fixedRoll
	pending *Pending
	outcome *match.Outcome
	// begun reports that play has gone on from the last start.
	begun bool
}

// entry is an event, with what a record cannot store.
type entry struct {
	record.Event
	// kept, if set, is the result of an Edit that has no source.
	kept *start
	// engine, if set, is the rules of a RuleChange, already loaded.
	engine *engine
}

// start is the game before setup or before a turn, ahead of any edit made there.
type start struct {
	position match.Position
	engine   *engine
	dice     []fixedRoll
	// event is the number of events before it.
	event int
}

// engine is one loaded rule set.
type engine struct {
	spec  record.Rules
	rules *script.Rules
	match *match.Match
}

// Pending is the decision at which a timeline waits. It has an option other than a pass.
type Pending struct {
	Seat    int
	Name    string
	Secrecy match.Secrecy
	Options []match.Option
}

// ErrNoDecision is the cause of a fault when a choice is made and nobody has one to make.
var ErrNoDecision = errors.New("the game is over")

func newTimeline(load Loader, header record.Header) (*Timeline, error) {
	s := &Timeline{load: load, header: header}
	first, err := s.loadEngine(header.Rules)
	if err != nil {
		return nil, err
	}
	s.begin(first)
	return s, nil
}

func (s *Timeline) loadEngine(spec record.Rules) (*engine, error) {
	rules, err := s.load(spec)
	if err != nil {
		return nil, err
	}
	return newEngine(spec, rules), nil
}

func newEngine(spec record.Rules, rules *script.Rules) *engine {
	spec.Fingerprint, spec.Files = rules.Game().Fingerprint(), nil
	return &engine{spec: spec, rules: rules, match: match.New(rules)}
}

// begin forgets the past, and stands before setup.
func (s *Timeline) begin(first *engine) {
	first.match.Begin(s.header.Seed, table.AllSeats(first.rules.Definition().Players))
	s.state = state{engine: first}
	s.markStart()
}

func (s *Timeline) markStart() {
	next := start{engine: s.engine, dice: s.dice, event: len(s.events)}
	s.engine.match.Save(&next.position)
	s.starts, s.begun = append(s.starts, next), false
}

// Start plays a new game up to its first decision.
func Start(load Loader, header record.Header) (*Timeline, error) {
	s, err := newTimeline(load, header)
	if err != nil {
		return nil, err
	}
	if err := s.play(&run{loud: true}); err != nil {
		return nil, err
	}
	return s, nil
}

// Open plays a record again, as far as today's rules allow. The earlier texts of files may not fit
// with today's other files, so they are left out if the game gets further without them.
func Open(load Loader, saved *record.Record) (*Timeline, Replay, error) {
	s, replay, err := open(load, saved)
	if err == nil && replay.Fault == nil && replay.Stopped == nil {
		return s, replay, nil
	}
	if today, hadFiles := saved.WithoutFiles(); hadFiles {
		if other, otherReplay, otherErr := open(load, today); otherErr == nil && (err != nil || other.Len() > s.Len()) {
			s, replay, err = other, otherReplay, nil
		}
	}
	return s, replay, err
}

func open(load Loader, saved *record.Record) (*Timeline, Replay, error) {
	s, err := newTimeline(load, saved.Header)
	if err != nil {
		return nil, Replay{}, err
	}
	r := &run{}
	for _, event := range saved.Events {
		r.script = append(r.script, entry{Event: event})
	}
	if r.Fault = s.play(r); r.Fault != nil {
		if err := s.retreat(); err != nil {
			return nil, Replay{}, r.Fault
		}
	} else if r.First == nil {
		r.First = s.compareEnd(saved.Outcome)
	}
	r.RulesChanged = r.RulesChanged || saved.Rules.Fingerprint != s.starts[0].engine.spec.Fingerprint
	return s, r.Replay, nil
}

// Match returns the match, as it stands at the pending decision. Another takes its place when
// the rules change. What is done to its table is lost, unless through [Timeline.Edit] or
// [Timeline.Commit].
func (s *Timeline) Match() *match.Match { return s.engine.match }

// Game returns the rule set in force.
func (s *Timeline) Game() *script.Game { return s.engine.rules.Game() }

// Rules returns the Lua state that plays the match.
func (s *Timeline) Rules() *script.Rules { return s.engine.rules }

// Spec returns what the rules in force were loaded from.
func (s *Timeline) Spec() record.Rules { return s.engine.spec }

// Pending returns the waiting decision, or nil if the game is over or paused before a turn.
func (s *Timeline) Pending() *Pending { return s.pending }

// Outcome returns how the game ended, or nil if it goes on.
func (s *Timeline) Outcome() *match.Outcome { return s.outcome }

// Len returns the number of events so far.
func (s *Timeline) Len() int { return len(s.events) }

// Record returns the game so far.
func (s *Timeline) Record() *record.Record {
	saved := &record.Record{Header: s.header, Outcome: s.outcomeText()}
	saved.Players, saved.Rules = s.Match().Definition().Players, s.starts[0].engine.spec
	for _, event := range s.events {
		saved.Events = append(saved.Events, event.Event)
	}
	return saved
}

// outcomeText says how the game ended as a record does, or is empty if it goes on.
func (s *Timeline) outcomeText() string {
	if s.outcome == nil {
		return ""
	}
	return record.Outcome(s.Match().Definition(), s.outcome)
}

// Keepsake is [Timeline.Record] with the text of each file that has changed since it was in force,
// so that the game opens as it stands.
func (s *Timeline) Keepsake() *record.Record {
	saved, disk := s.Record(), script.Disk{}
	saved.Rules.Files = s.starts[0].engine.outdated(disk)
	for i, event := range s.events {
		if event.Kind == record.RuleChange {
			saved.Events[i].Rules.Files = event.engine.outdated(disk)
		}
	}
	return saved
}

func (e *engine) outdated(disk script.Disk) (files []record.File) {
	for name, text := range e.rules.Game().Outdated(disk) {
		files = append(files, record.File{Name: name, Text: string(text)})
	}
	return files
}

// Choose takes the option that text names, as [match.Find] reads it.
func (s *Timeline) Choose(text string) error {
	if s.pending == nil {
		return &fault.Error{Message: "there is nothing to choose: the game is over", Cause: ErrNoDecision}
	}
	option, err := match.Find(s.pending.Options, text)
	if err != nil {
		return err
	}
	return s.add(entry{Event: record.ChoiceEvent(s.pending.Seat, s.pending.Options, option.Choice)})
}

// Edit runs Lua that changes the table at the pending decision, and keeps it as an event.
func (s *Timeline) Edit(source string) error {
	if s.outcome != nil {
		return &fault.Error{Message: "the table cannot be changed: the game is over", Cause: ErrNoDecision}
	}
	return s.add(entry{Event: record.Event{Kind: record.Edit, Text: source}})
}

// add plays one more event, or changes nothing.
func (s *Timeline) add(event entry) error {
	return s.attempt(func() error {
		r := s.again()
		r.script, r.fresh, r.loud = append(r.script, event), 1, true
		s.undone = nil
		return s.play(r)
	})
}

// again returns the run that leads from the last start to where the timeline stands.
func (s *Timeline) again() *run {
	from := len(s.starts) - 1
	return &run{from: from, script: slices.Clone(s.events[s.starts[from].event:])}
}

// Bookmark is a timeline as it once stood, with its rules and what it could redo.
type Bookmark struct {
	state  state
	undone []entry
}

// Bookmark notes how the timeline stands, for [Timeline.Return].
func (s *Timeline) Bookmark() Bookmark {
	mark := Bookmark{s.state, s.undone}
	mark.state.events, mark.state.starts = slices.Clone(s.events), slices.Clone(s.starts)
	return mark
}

// Return puts everything back as it was at one of the timeline's bookmarks, which it uses up.
func (s *Timeline) Return(mark Bookmark) error {
	if s.state, s.undone = mark.state, mark.undone; s.beforeSetup() {
		s.Match().Restore(s.staged)
		return nil
	}
	return s.play(s.again())
}

// attempt makes a change, and if that fails puts everything back.
func (s *Timeline) attempt(change func() error) error {
	before := s.Bookmark()
	err := change()
	if err != nil {
		if backErr := s.Return(before); backErr != nil {
			return errors.Join(err, backErr)
		}
	}
	return err
}
