package picture

import (
	"fmt"
	"math"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
	"houserules/runtime/text"
)

// LogWords are the words that a sentence of [Display.Log] may quote.
var LogWords = []string{"it", "now", "before", "owner"}

// change is a change to a component, in the words of [LogWords].
type change struct {
	component       table.Identity
	it, now, before string
}

// phrased returns the game's sentence for a change, or else the usual one. Of a component that
// the game hides, it says nothing.
func (s *Style) phrased(c change, usual string) string {
	template, found := s.hints.Log[c.component.Name]
	if !found && s.Hides(c.component.Name) {
		return ""
	}
	if !found {
		return usual
	}
	words := map[string]string{"it": c.it, "now": c.now, "before": c.before, "owner": "nobody"}
	if c.component.Owner != table.NoSeat {
		words["owner"] = table.SeatLabel(c.component.Owner)
	}
	return fill(template, func(word string) (string, bool) {
		value, found := words[word]
		return value, found
	})
}

// unlessPhrased returns a sentence only if the game neither hides a component nor has words for it.
func (s *Style) unlessPhrased(name, usual string) string {
	_, found := s.hints.Log[name]
	if found || s.Hides(name) {
		return ""
	}
	return usual
}

func (n *Narrator) changed(m *match.Match, event table.Event) {
	n.follow(m)
	event, seen := m.Table.SeenEvent(n.sight.viewer, event)
	if !seen {
		return
	}
	subject := n.name(event.Subject)
	switch event.Kind {
	case table.Moved:
		n.moved(event)
	case table.Shown:
		n.showed(event)
	case table.Shuffled:
		n.tell(subject+" is shuffled.", event.Subject)
	case table.Reversed:
		n.tell(subject+" is turned end for end.", event.Subject)
	case table.Given:
		n.tell(subject+" changes hands.", event.Subject)
	case table.Rolled:
		n.rolled(subject, event)
	case table.Occupied:
		if event.Value.Kind == table.None {
			n.tell(subject+" is cleared.", event.Subject)
		} else {
			n.tell(n.name(event.Value)+" takes "+subject+".", event.Subject)
		}
	case table.Changed:
		n.recounted(subject, event)
	case table.Marked:
		n.marked(subject, event)
	}
}

// rolled tells several rolls of one die in one line.
func (n *Narrator) rolled(subject string, event table.Event) {
	die := table.Die(event.Subject.ID())
	if die == table.NoDie {
		return
	}
	spec := n.sight.Layout.Dice[die]
	face := n.name(spec.Faces[event.Value.ID()])
	if n.rolledDie == subject && len(n.moves) == 0 {
		last := &n.lines[len(n.lines)-1]
		last.Text = strings.TrimSuffix(last.Text, ".") + ", " + text.Line(face) + "."
		last.Dice = append(last.Dice, n.style.Badge(face))
		return
	}
	usual := subject + " rolls " + face + "."
	sentence := n.style.phrased(change{component: spec.Identity, it: subject, now: face}, usual)
	n.tell(sentence)
	if sentence == usual {
		n.rolledDie = subject
		n.lines[len(n.lines)-1].Dice = []Badge{n.style.Badge(face)}
	}
}

func (n *Narrator) marked(subject string, event table.Event) {
	spec := n.sight.Layout.Marks[event.Mark]
	if n.style.countsDice(spec.Name) {
		return
	}
	mark := n.style.OwnedBadge(spec.Identity).Text
	c := change{component: spec.Identity, it: subject, now: n.name(event.Value), before: n.name(event.Before)}
	var sentence string
	switch event.Value {
	case table.Value{}, table.BoolValue(false):
		sentence = n.style.unlessPhrased(spec.Name, fmt.Sprintf("%s loses its %s mark.", subject, mark))
	case table.BoolValue(true):
		sentence = n.style.phrased(c, fmt.Sprintf("%s is marked %s.", subject, mark))
	default:
		if spec.Owner == table.NoSeat {
			mark = "The " + mark
		}
		sentence = n.style.phrased(c, fmt.Sprintf("%s of %s is now %s.", mark, subject, c.now))
	}
	n.tell(sentence, event.Subject)
}

func (n *Narrator) recounted(subject string, event table.Event) {
	verb, size := "gains", math.Abs(event.Value.Number-event.Before.Number)
	if event.Value.Number < event.Before.Number {
		verb = "loses"
	}
	c := change{it: subject, now: n.name(event.Value), before: n.name(event.Before)}
	switch event.Subject.Kind {
	case table.KindSeat:
		n.tell(fmt.Sprintf("%s %s %s, and has %s.", subject, verb, Points(size), c.now), event.Subject)
	case table.KindToken:
		c.component = n.sight.Layout.Tokens[event.Subject.ID()]
		if event.Value.Kind == table.None {
			n.tell(n.style.unlessPhrased(c.component.Name, subject+" leaves the table."), event.Subject)
		} else {
			n.tell(n.style.phrased(c, subject+" moves to "+c.now+"."), event.Subject, event.Value)
		}
	case table.KindCounter:
		spec := n.sight.Layout.Counters[event.Subject.ID()]
		c.component = spec.Identity
		c.it = n.style.OwnedBadge(spec.Identity).Text
		if n.sight.sees(spec.Visible, spec.Owner) {
			n.tell(n.style.phrased(c, fmt.Sprintf("%s goes from %s to %s.", c.it, c.before, c.now)), event.Subject)
		} else if spec.OpenChanges && n.style.phrased(c, c.it) != "" {
			n.tell(fmt.Sprintf("%s %s %s.", c.it, verb, text.Number(size)), event.Subject)
		}
	}
}

// Points says a number of points in words.
func Points(count float64) string {
	if count == 1 {
		return "1 point"
	}
	return text.Number(count) + " points"
}
