package timeline

import (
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
	// Stopped is the event that could not be played. It and all after it can be redone later.
	Stopped *Divergence
	// Fault is an error in the rules. The timeline stands at the last decision before it.
	Fault error
	// RulesChanged reports that the files are not those from which the record was made.
	RulesChanged bool
	// AsPlayed reports that the rules in force could not play the events, so each was played
	// under the rules that it had at first.
	AsPlayed bool
}

// Divergence is a point at which the rules and a record disagree.
type Divergence struct {
	// When names the turn, and Decision counts those of the whole game from 1.
	When     string
	Decision int
	What     string
}

func (d *Divergence) String() string {
	return fmt.Sprintf("at decision %d (%s), %s", d.Decision, d.When, d.What)
}

func (t *Timeline) divergence(what string) *Divergence {
	m := t.Match()
	when := m.When()
	if !t.begun {
		when = fmt.Sprintf("before turn %d", m.Turns+1)
	}
	return &Divergence{When: when, Decision: m.Decisions + 1, What: what}
}

// compareEnd sets a recorded outcome, if there is one, against how the timeline stands.
func (t *Timeline) compareEnd(then string) *Divergence {
	switch now := t.outcomeText(); {
	case then == "" || then == now:
		return nil
	case now == "":
		return t.divergence("the game goes on, but the record ends: " + then)
	default:
		return t.divergence(fmt.Sprintf("the game ends: %s; but the record ends: %s", now, then))
	}
}

// beginsDifferently says how the start of a turn differs from the record's.
func (t *Timeline) beginsDifferently(now, then record.Event) string {
	what := "the cards or pieces lie differently"
	if now.Seat != then.Seat {
		what = "it is another seat's turn"
	} else if record.PointsIn(now.Text) != record.PointsIn(then.Text) {
		what = "the points differ"
	}
	for _, event := range slices.Backward(t.Events(t.turnAt(t.turn.first - 1).first)) {
		if event.Kind == record.Choice {
			what += " after " + describe(event)
			break
		}
	}
	return fmt.Sprintf("turn %d begins with %s, %s, but the record has %s, %s: %s",
		t.Match().Turns+1, table.SeatLabel(now.Seat), now.Text, table.SeatLabel(then.Seat), then.Text, what)
}

func askedInstead(decision *match.Decision, recorded Event) string {
	return fmt.Sprintf("%s is asked to %s, but the record has: %s",
		table.SeatLabel(decision.Seat), decision.Name(), describe(recorded))
}

func describe(event Event) string {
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
