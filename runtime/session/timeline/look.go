package timeline

import (
	"errors"
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/record"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// Beginning, as a count of events, is the moment before setup.
const Beginning = -1

// Look is given a decision while it can be read.
type Look func(m *match.Match, decision *match.Decision) error

// Inspect plays up to the pending decision again, and hands it to look. prepare, which may be
// nil, is called before the turn begins: it can add observers, or seat a bot. Whatever either
// does to the table is lost.
func (s *Timeline) Inspect(prepare func(m *match.Match) error, look Look) error {
	if s.pending == nil {
		return ErrNoDecision
	}
	r, back := s.again(), s.again()
	r.prepare = prepare
	var lookErr error
	r.decider = func(m *match.Match, decision *match.Decision) (match.Choice, error) {
		lookErr = look(m, decision)
		return match.NoOption, match.ErrStopped
	}
	err := s.play(r)
	return errors.Join(lookErr, err, s.play(back))
}

// InspectIn is [Timeline.Inspect] in another Lua state of the rules in force.
func (s *Timeline) InspectIn(rules *script.Rules, look Look) error {
	from, turn := s.currentTurn()
	from.engine = newEngine(s.Spec(), rules)
	twin := &Timeline{header: s.header, state: state{events: turn, starts: []start{from}, pending: s.pending}}
	return twin.Inspect(nil, look)
}

// currentTurn returns the last start as if nothing came before it, and the events since.
func (s *Timeline) currentTurn() (start, []entry) {
	from := s.starts[len(s.starts)-1]
	events := withoutRuleChanges(s.events[from.event:])
	from.event = 0
	return from, events
}

// TurnBegan returns the number of events before the current turn, or Beginning during setup.
func (s *Timeline) TurnBegan() int {
	if len(s.starts) == 1 {
		return Beginning
	}
	return s.starts[len(s.starts)-1].event
}

// Events returns the events from an index on.
func (s *Timeline) Events(from int) []record.Event {
	var events []record.Event
	for _, event := range s.events[min(max(from, 0), len(s.events)):] {
		events = append(events, event.Event)
	}
	return events
}

// retell plays again, for an observer, all that has happened since the timeline had count events.
// It must begin earlier, with a turn, so it calls forget when it has come to that point.
func (s *Timeline) retell(count int, observer match.Observer, forget func()) error {
	if count >= len(s.events) {
		return nil
	}
	r := &run{}
	if count != Beginning {
		r = s.upTo(count, nil)
	}
	r.script = slices.Clone(s.events[s.starts[r.from].event:])
	r.prepare = func(m *match.Match) error {
		m.Observe(observer)
		return nil
	}
	r.recording = func() {
		if len(s.events) == count {
			forget()
		}
	}
	return s.attempt(func() error { return s.play(r) })
}

// Narrate tells a viewer what has happened since the timeline had count events.
func (s *Timeline) Narrate(viewer, count int) ([]string, error) {
	narrator := picture.NewNarrator(viewer)
	err := s.retell(count, narrator.Observer(), func() { narrator.Take() })
	return narrator.Take(), err
}

// Sightings counts what has come to light in a game.
type Sightings struct{ Cards, Rolls int }

// Sightings counts the times that these seats have learned a card, and seen chance fall.
func (s *Timeline) Sightings(seats table.Seats) (seen Sightings, err error) {
	last := table.Value{}
	err = s.retell(Beginning, match.Observer{Changed: func(_ *match.Match, event table.Event) {
		if event.Kind == table.Rolled {
			seen.Rolls++
		} else if event.Kind == table.Learned && seats.Has(event.Seat) && event.Subject != last {
			seen.Cards, last = seen.Cards+1, event.Subject
		}
	}}, func() {})
	return seen, err
}
