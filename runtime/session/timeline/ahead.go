package timeline

import (
	"slices"

	"houserules/runtime/play/match"
	"houserules/runtime/play/record"
)

// Ahead calls look at a decision that a seat has yet to be asked in the pending simultaneous choice: its
// first, or the one after some answers. If there is none, it does not call look. The timeline does not move.
//
// The seats before it make stand-in choices. Those cannot show, since no rule can change the table
// during a simultaneous choice, and nobody is told of a choice until all have been made.
func (t *Timeline) Ahead(seat int, answers []string, look func() error) error {
	if t.pending == nil || t.pending.Together == 0 || t.pending.Seat > seat {
		return nil
	}
	block, progress, found := t.pending.Together, t.Match().Progress, false
	r := t.again()
	r.decider = func(m *match.Match, decision *match.Decision) (match.Choice, error) {
		sameStep := m.Turns == progress.Turns && m.Step == progress.Step &&
			m.Round == progress.Round && m.Phase == progress.Phase
		options := t.pending.Options
		taken := len(options) - 1 // A pass comes last, and ends any loop of choices.
		switch {
		case !sameStep || decision.Together != block || decision.Seat > seat:
			return match.NoOption, match.ErrStopped
		case decision.Seat == seat && len(answers) == 0:
			found = true
			return match.NoOption, match.ErrStopped
		case decision.Seat == seat:
			taken = slices.Index(match.Labels(options), answers[0])
			answers = answers[1:]
		}
		if len(options) == 0 {
			return match.NoOption, nil
		}
		if taken < 0 {
			return match.NoOption, match.ErrStopped
		}
		return options[taken].Choice, nil
	}
	return t.temporarily(func() error {
		_ = t.play(r) // A fault that follows from stand-in choices is not one of this game.
		if !found {
			return nil
		}
		return look()
	})
}

// Answered counts the decisions that a seat has been asked in the present turn, before the pending one.
func (t *Timeline) Answered(seat int) (count int) {
	for _, event := range t.turn.events {
		if event.Seat == seat && (event.Kind == record.Choice || event.Kind == record.NoOption) {
			count++
		}
	}
	return count
}
