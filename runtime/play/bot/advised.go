package bot

import (
	"errors"

	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Adviser is a game's rules together with a way to choose, such as a script.
type Adviser interface {
	match.Rules
	// NeedsWorld reports whether a real decision offers values that only the adviser's own rules
	// can make for it, by playing the step.
	NeedsWorld(d *match.Decision) bool
	// Advise returns the index of one of some choices. The match is the real one, or a world on the
	// adviser's rules. Either way, the advice may depend only on the deciding seat's [table.View].
	Advise(m *match.Match, d *match.Decision, choices []match.Choice, stream *table.Stream) (int, error)
}

// Advised returns the kind of bot that does as an adviser says. It never guesses.
func Advised(name string, newAdviser func(game match.Game) (Adviser, error)) Kind {
	return Kind{Name: name, Watches: true, New: func(game match.Game) (Bot, error) {
		adviser, err := newAdviser(game)
		if err != nil {
			return nil, err
		}
		positions := infoset.FindPositions(adviser)
		return &advised{planner: newPlanner(name, adviser), adviser: adviser, positions: positions}, nil
	}}
}

type advised struct {
	*planner
	adviser   Adviser
	positions infoset.Positions
	rerun     infoset.Rerun
	// choices holds one choice for each key.
	choices []match.Choice
}

func (a *advised) Decide(m *match.Match, d *match.Decision) (match.Choice, error) {
	choice, err := a.decide(m, d, func() (int, error) {
		index, err := a.advise(m, d)
		if err != nil {
			return 0, m.Locate(err)
		}
		return index, nil
	})
	return a.positions.Blind(d, choice, &a.stream), err
}

func (a *advised) advise(m *match.Match, d *match.Decision) (int, error) {
	if a.adviser.NeedsWorld(d) {
		err := a.catchUp(m)
		if err == nil {
			return a.adviseInWorld(m.Quiet)
		}
		if !errors.Is(err, infoset.ErrNoWorld) {
			return 0, a.blame(m, err, nil)
		}
	}
	a.choices = a.choices[:0]
	for i, option := range a.options {
		if i == 0 || option.Key != a.options[i-1].Key {
			a.choices = append(a.choices, option.Choice)
		}
	}
	return a.adviser.Advise(m, d, a.choices, &a.stream)
}

func (a *advised) adviseInWorld(quiet bool) (index int, err error) {
	const mixingWork = 2
	world := a.determinizer.Sample(mixingWork)
	a.rerun.Begin(a.imagined, world, true)
	a.imagined.SeatAll(match.DeciderFunc(func(m *match.Match, d *match.Decision) (match.Choice, error) {
		if choice, found := a.rerun.Next(d); found {
			return choice, nil
		}
		a.choices = a.choices[:0]
		for _, key := range a.keys {
			a.choices = append(a.choices, world.Choice(key, &a.stream))
		}
		m.Quiet = quiet
		index, err = a.adviser.Advise(m, d, a.choices, &a.stream)
		m.Quiet = true
		return match.NoOption, match.ErrStopped
	}))
	stopped := a.imagined.PlayStep()
	if !errors.Is(stopped, match.ErrStopped) {
		return 0, stopped
	}
	return index, err
}
