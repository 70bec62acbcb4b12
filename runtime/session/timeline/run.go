package timeline

import (
	"errors"
	"fmt"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
)

// Replay says how playing recorded events again went.
type Replay struct {
	// First is the first difference of any kind. Play goes on while the choices stay legal.
	First *Divergence
	// Stopped is the event that could not be played. The timeline stands there.
	Stopped *Divergence
	// Fault is an error in the rules. The timeline stands at the last decision before it.
	Fault error
	// RulesChanged reports that the files are not those from which the record was made.
	RulesChanged bool
}

// Divergence is a point at which today's rules and a record disagree.
type Divergence struct {
	// When names the turn, and Decision counts those of the whole game from 1.
	When     string
	Decision int
	What     string
}

func (d *Divergence) String() string {
	return fmt.Sprintf("at decision %d (%s), %s", d.Decision, d.When, d.What)
}

// run is one pass from a start: it plays a script of events, and then goes on until it is
// stopped. The timeline's events are written afresh as they are played.
type run struct {
	*Timeline
	Replay
	from   int
	script []entry
	// onward makes a pausing timeline play the turn at which it starts.
	onward bool
	// loud lets the rules print once only the fresh events at the script's end are left.
	loud  bool
	fresh int
	// prepare is called for each match that takes over, between two steps.
	prepare func(m *match.Match) error
	// decider makes the decisions after the script. Without one, the run stops at the first.
	decider func(m *match.Match, decision *match.Decision) (match.Choice, error)
	// halt, if set, says before each turn after the script whether to stop, in a pausing timeline.
	halt func() bool
	// recording, if set, is called before each event is added.
	recording func()
}

func (s *Timeline) play(r *run) error {
	from := s.starts[r.from]
	r.Timeline = s
	s.state = state{events: s.events[:from.event], starts: s.starts[:r.from+1], dice: from.dice}
	if err := r.takeOver(from.engine, &from.position); err != nil {
		return err
	}
	defer func() { s.Match().Quiet = false; s.Match().DropObservers() }()
	if err := r.steps(); err != nil && !errors.Is(err, match.ErrStopped) {
		return err
	}
	return nil
}

func (r *run) takeOver(next *engine, position *match.Position) error {
	m := next.match
	r.engine = next
	m.DropObservers()
	m.Restore(position)
	m.SeatAll(r)
	m.Table.Director = r
	m.Quiet = !r.loud || len(r.script) > 0
	if r.prepare != nil {
		return r.prepare(m)
	}
	return nil
}

func (r *run) steps() error {
	for first := true; !r.Match().Over(); first = false {
		if r.Match().Step == match.Turn {
			if !first {
				r.markStart()
			}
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
	if len(r.script) > 0 {
		r.stop("the game is over, but the record goes on: " + describe(r.script[0].Event))
	}
	outcome, err := r.Match().Outcome()
	r.outcome = outcome
	return err
}

func (r *run) beforeTurn(first bool) error {
	if err := r.applyEdits(); err != nil {
		return err
	}
	for r.nextIs(record.NoOption) || r.nextIs(record.Choice) && r.script[0].Text == match.PassLabel {
		r.differ("a decision is no longer asked: " + describe(r.take().Event))
	}
	if r.nextIs(record.Choice) {
		r.stop("the turn is over, but the record goes on: " + describe(r.script[0].Event))
	}
	if r.pausing && len(r.script) == 0 && (!first || !r.onward) && (r.halt == nil || r.halt()) {
		return match.ErrStopped
	}
	now := record.TurnEvent(r.Match())
	if r.nextIs(record.Turn) {
		if then := r.take(); then.Seat != now.Seat || then.Text != now.Text {
			r.differ(fmt.Sprintf("turn %d begins with %s, %s, but the record has %s, %s",
				r.Match().Turns+1, table.SeatLabel(now.Seat), now.Text, table.SeatLabel(then.Seat), then.Text))
		}
	}
	r.note(entry{Event: now})
	return nil
}

// Decide answers from the script while it lasts.
func (r *run) Decide(m *match.Match, decision *match.Decision) (match.Choice, error) {
	for {
		if err := r.applyEditsAt(decision); err != nil {
			return match.NoOption, err
		}
		options := decision.Labelled()
		if record.Empty(options) {
			return r.skip(decision), nil
		}
		if !r.nextIs(record.NoOption) {
			return r.choose(m, decision, options)
		}
		r.differ(fmt.Sprintf("%s is asked to %s, but the record has: %s", table.SeatLabel(decision.Seat), decision.Name(), describe(r.take().Event)))
	}
}

func (r *run) skip(decision *match.Decision) match.Choice {
	sameSeat := len(r.script) > 0 && r.script[0].Seat == decision.Seat
	if sameSeat && r.nextIs(record.NoOption) {
		r.take()
	} else if len(r.script) > 0 {
		r.differ(fmt.Sprintf("%s has no option to %s, but the record has: %s", table.SeatLabel(decision.Seat), decision.Name(), describe(r.script[0].Event)))
	}
	r.note(entry{Event: record.Event{Kind: record.NoOption, Seat: decision.Seat}})
	if decision.Mode == match.May {
		return match.Pass
	}
	return match.NoOption
}

func (r *run) choose(m *match.Match, decision *match.Decision, options []match.Option) (match.Choice, error) {
	choice, scripted := r.scripted(decision, options)
	if !scripted {
		r.pending = &Pending{Seat: decision.Seat, Name: decision.Name(), Secrecy: decision.Secrecy, Options: options}
		if r.decider == nil {
			return match.NoOption, match.ErrStopped
		}
		var err error
		if choice, err = r.decider(m, decision); err != nil {
			return match.NoOption, err
		}
		r.pending = nil
	}
	r.note(entry{Event: record.ChoiceEvent(decision.Seat, options, choice)})
	return choice, nil
}

func (r *run) scripted(decision *match.Decision, options []match.Option) (match.Choice, bool) {
	if len(r.script) == 0 {
		return match.NoOption, false
	}
	then, seat := r.script[0], table.SeatLabel(decision.Seat)
	if then.Kind != record.Choice || then.Seat != decision.Seat {
		r.stop(fmt.Sprintf("%s is asked to %s, but the record has: %s", seat, decision.Name(), describe(then.Event)))
		return match.NoOption, false
	}
	index := slices.IndexFunc(options, func(option match.Option) bool { return option.Label == then.Text })
	if index < 0 {
		r.stop(fmt.Sprintf("%q is no longer an option for %s", then.Text, seat))
		return match.NoOption, false
	}
	if r.take(); then.Options != len(options) {
		r.differ(fmt.Sprintf("%s has %d options, but the record has %d", seat, len(options), then.Options))
	}
	return options[index].Choice, true
}

func (r *run) nextIs(kind record.Kind) bool { return len(r.script) > 0 && r.script[0].Kind == kind }

func (r *run) take() entry {
	next := r.script[0]
	r.script = r.script[1:]
	r.Match().Quiet = !r.loud || len(r.script) >= max(r.fresh, 1)
	return next
}

func (r *run) note(event entry) {
	if r.recording != nil {
		r.recording()
	}
	r.events = append(r.events, event)
}

func (r *run) differ(what string) {
	if r.First == nil {
		r.First = r.divergence(what)
	}
}

// stop gives up the rest of the script.
func (r *run) stop(what string) {
	r.differ(what)
	r.Stopped, r.script = r.divergence(what), nil
}

func (s *Timeline) divergence(what string) *Divergence {
	m := s.Match()
	when := m.When()
	if !s.begun {
		when = fmt.Sprintf("before turn %d", m.Turns+1)
	}
	return &Divergence{When: when, Decision: m.Decisions + 1, What: what}
}

// compareEnd sets a recorded outcome, if there is one, against how the timeline stands.
func (s *Timeline) compareEnd(then string) *Divergence {
	switch now := s.outcomeText(); {
	case then == "" || then == now:
		return nil
	case now == "":
		return s.divergence("the game goes on, but the record ends: " + then)
	default:
		return s.divergence(fmt.Sprintf("the game ends: %s; but the record ends: %s", now, then))
	}
}

func describe(event record.Event) string {
	seat := table.SeatLabel(event.Seat)
	switch event.Kind {
	case record.Turn:
		return "a turn of " + seat + " begins"
	case record.Choice:
		return fmt.Sprintf("%s chooses %q", seat, event.Text)
	case record.NoOption:
		return seat + " has no option"
	}
	return "an edit"
}
