package infoset

import (
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Log keeps what one seat has observed of a real match. The zero Log is ready for [Log.Follow].
type Log struct {
	observer
	steps []loggedStep
	// undisclosed holds others' simultaneous choices, each with the index at which it was made.
	undisclosed []undisclosedChoice
	// look is how the table looked at the decision that [Log.Face] was last given.
	look table.Digest

	phase phase
	// ended is where the last step left the game, and edited reports a change to the table since.
	ended  match.Progress
	edited bool
	// games counts the calls of Follow, so that a determinizer can tell when to start again.
	games int
	spare []*match.Position
}

type loggedStep struct {
	observations []observation
	// start is the real position as the step began, of which only the seat's view may be used.
	// It is kept for the latest steps, and for those that follow an edit.
	start *match.Position
	// afterEdit means that the rules did not lead to this step, and editedInside that the table was
	// edited while it ran.
	afterEdit, editedInside bool
}

type undisclosedChoice struct {
	observation
	at int
}

// phase says what the real match is doing.
type phase uint8

const (
	betweenSteps phase = iota
	runningRules
	deciding
)

// keptStarts is the number of latest steps from which a history can start again.
const keptStarts = 16

// Follow starts a new log of a match that watches the seat. A log that begins before setup makes
// for exact worlds; a later one knows nothing of what came before but the seat's view.
func (l *Log) Follow(m *match.Match, seat int, filter Filter) {
	l.sit(m.Table, seat, filter)
	l.note, l.spread = l.add, sortByFace
	for i := range l.steps {
		l.release(&l.steps[i])
	}
	l.steps, l.phase, l.edited = l.steps[:0], betweenSteps, false
	l.games++
	m.Observe(match.Observer{
		StepBegan: l.stepBegan, StepEnded: l.stepEnded, Asked: l.asked, Chose: l.chose,
		Disclosed: l.disclosed, Changed: l.changed, Announced: l.announced, Restored: l.noteEdit,
	})
}

// Face tells the log that the seat is at the decision for which worlds are wanted. It reports
// whether the log has followed this step from its start.
func (l *Log) Face(m *match.Match) bool {
	if len(l.steps) == 0 || l.phase != deciding || !m.Table.Watches(l.seat) {
		return false
	}
	l.look = m.Table.Look(l.seat)
	return true
}

func (l *Log) current() *loggedStep { return &l.steps[len(l.steps)-1] }

func (l *Log) add(seen observation, _ table.Card) {
	if l.phase != betweenSteps {
		l.current().observations = append(l.current().observations, seen)
	}
}

func (l *Log) release(step *loggedStep) {
	if step.start != nil {
		l.spare, step.start = append(l.spare, step.start), nil
	}
}

func (l *Log) stepBegan(m *match.Match) {
	afterEdit := l.edited || l.phase != betweenSteps || m.Progress != l.ended
	if len(l.steps) == 0 {
		afterEdit = l.edited || m.Step != match.Setup
	}
	if old := len(l.steps) - keptStarts; old >= 0 && !l.steps[old].afterEdit {
		l.release(&l.steps[old])
	}
	l.steps = slices.Grow(l.steps, 1)[:len(l.steps)+1]
	step := l.current()
	*step = loggedStep{observations: step.observations[:0], start: l.newPosition(), afterEdit: afterEdit}
	m.Save(step.start)
	l.phase, l.edited, l.undisclosed = runningRules, false, l.undisclosed[:0]
}

func (l *Log) newPosition() *match.Position {
	if len(l.spare) == 0 {
		return &match.Position{}
	}
	position := l.spare[len(l.spare)-1]
	l.spare = l.spare[:len(l.spare)-1]
	return position
}

func (l *Log) stepEnded(m *match.Match) {
	if m.Table.Watches(l.seat) {
		l.observer.stepEnded(m)
	}
	l.phase, l.ended = betweenSteps, m.Progress
}

func (l *Log) asked(m *match.Match, d *match.Decision) {
	if l.phase != betweenSteps {
		l.observer.asked(m, d)
		l.phase = deciding
	}
}

func (l *Log) chose(m *match.Match, d *match.Decision, choice match.Choice) {
	if l.phase == betweenSteps {
		return
	}
	l.phase = runningRules
	own := d.Seat == l.seat
	if own && d.Empty() || !own && (choice < 0 || d.Secrecy == match.Secret) {
		return
	}
	seen := observation{kind: sawChoice, key: ChoiceKey(m.Table, d, choice, l.seat), number: d.Seat, face: noFace}
	if !own && d.Secrecy == match.Simultaneous {
		l.undisclosed = append(l.undisclosed, undisclosedChoice{seen, len(l.current().observations)})
	} else {
		l.add(seen, table.NoCard)
	}
}

// disclosed puts the simultaneous choices where they were made.
func (l *Log) disclosed(*match.Match) {
	for _, choice := range slices.Backward(l.undisclosed) {
		l.current().observations = slices.Insert(l.current().observations, choice.at, choice.observation)
	}
	l.undisclosed = l.undisclosed[:0]
	l.see(sawDisclosure, 0, 0)
}

func (l *Log) changed(m *match.Match, event table.Event) {
	if l.phase != runningRules {
		l.noteEdit(m)
		return
	}
	if after, seen := l.listing(m.Table, event); seen {
		l.see(sawListing, 0, after)
	}
	l.observer.changed(m, event)
}

func (l *Log) noteEdit(*match.Match) {
	l.edited = true
	if l.phase != betweenSteps {
		l.current().editedInside = true
	}
}
