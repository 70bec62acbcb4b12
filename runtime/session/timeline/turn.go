package timeline

import (
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
)

// Beginning, as a count of events, is the moment before setup.
const Beginning = -1

// Event is one event of a timeline. It is never a [record.RuleChange].
type Event struct {
	record.Event
	// Forced marks a choice that was made on behalf of a seat with no other.
	Forced bool

	// ruleSet is the rule set under which it was played.
	ruleSet *ruleSet
	// arranged, if set, is the result of an edit that has no source.
	arranged *arrangement
}

// IsMove reports whether the event is a choice, a hand edit or a fixing of dice.
func (e Event) IsMove() bool {
	return e.Kind == record.Choice && !e.isUnasked() || e.Kind == record.Edit || e.Kind == record.Dice
}

// isUnasked reports whether the event is a pass for which the rules no longer ask. It stays in the
// line, as a choice among no options, in case other rules ask for it again.
func (e Event) isUnasked() bool {
	return e.Kind == record.Choice && e.Options == 0 && e.Text == match.PassLabel
}

// turn is setup or one turn, from the edits made before it to the start of the next turn. Only the
// run that makes a turn changes it, so bookmarks can share turns.
type turn struct {
	// previous is nil for setup.
	previous *turn
	ruleSet  *ruleSet
	// first is the number of events before it.
	first  int
	events []Event
	// changesBefore counts the changes of rules up to the previous turn.
	changesBefore int

	// start is the game as the turn began, under the previous turn's rules. It is nil for setup,
	// and for most past turns of a large table.
	start *match.Position
	dice  []fixedRoll
	// sinceKept counts the turns back to the last whose start is kept.
	sinceKept int
}

// bytesPerTurn is the memory that kept positions may take for each turn played.
const bytesPerTurn = 4 << 10

func setupUnder(rules *ruleSet) turn { return turn{ruleSet: rules} }

// canStart reports whether a run can begin at the turn.
func (u *turn) canStart() bool { return u.start != nil || u.previous == nil }

// ruleChanges counts the changes of rules that a record would hold, up to and including this turn's.
func (u *turn) ruleChanges() int {
	if u.previous != nil && !u.ruleSet.sameAs(u.previous.ruleSet) {
		return u.changesBefore + 1
	}
	return u.changesBefore
}

// Len returns the number of events so far.
func (s *state) Len() int { return s.turn.first + len(s.turn.events) }

// turnAt returns the last turn that has at most count events before it.
func (s *state) turnAt(count int) *turn {
	at := s.turn
	for at.previous != nil && at.first > count {
		at = at.previous
	}
	return at
}

// Events returns the events from an index on, in a new slice.
func (s *state) Events(from int) []Event {
	from = min(max(from, 0), s.Len())
	events := make([]Event, s.Len()-from)
	for at := s.turn; at != nil && at.first+len(at.events) > from; at = at.previous {
		skipped := max(from-at.first, 0)
		copy(events[at.first+skipped-from:], at.events[skipped:])
	}
	return events
}

// Last returns the index of the last event among the first count that passes a test, or -1.
func (s *state) Last(count int, test func(Event) bool) int {
	for at := s.turnAt(count); at != nil; at = at.previous {
		for index, event := range slices.Backward(at.events) {
			if at.first+index < count && test(event) {
				return at.first + index
			}
		}
	}
	return -1
}

// LastMove returns the index of the last move among the first count events, or -1.
func (s *state) LastMove(count int) int { return s.Last(count, Event.IsMove) }

// TurnBegan returns the number of events before the current turn, or Beginning during setup.
func (s *state) TurnBegan() int {
	if s.turn.previous == nil {
		return Beginning
	}
	return s.turn.first
}

// runFrom returns the run that plays the first count events again, as they were played. It starts
// at a turn, or as little before it as it can.
func (s *state) runFrom(from *turn, count int) *run {
	for !from.canStart() {
		from = from.previous
	}
	return &run{from: *from, queue: s.Events(from.first)[:count-from.first], present: s.turnAt(count).ruleSet}
}

// again returns the run that leads from the start of the turn to where the timeline stands.
func (s *state) again() *run { return s.runFrom(s.turn, s.Len()) }

// upTo returns the run that plays the first count events, and their last turn under some rules.
func (s *state) upTo(count int, rules *ruleSet) *run { return s.upToIn(s.turnAt(count), count, rules) }

// upToIn is upTo, given the last turn.
func (s *state) upToIn(last *turn, count int, rules *ruleSet) *run {
	r := s.runFrom(last, count)
	playUnder(r.queue[last.first-r.from.first:], rules)
	if r.from.previous == last.previous {
		r.from.ruleSet = rules
	}
	r.present = rules
	return r
}

func playUnder(events []Event, rules *ruleSet) []Event {
	for i := range events {
		events[i].ruleSet = rules
	}
	return events
}

func turnIn(events []Event) int {
	return slices.IndexFunc(events, func(event Event) bool { return event.Kind == record.Turn })
}
