package bot

import (
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Adviser is a game's rules together with a way to choose, such as a script.
type Adviser interface {
	match.Rules
	// Advise returns the index of one of the options. The match is one of the adviser's own rules
	// that looks to the deciding seat as the real one does, so it holds no secret to find.
	Advise(m *match.Match, d *match.Decision, options []match.Choice, stream *table.Stream) (int, error)
}

// Advised returns the kind of bot that does as an adviser says.
func Advised(name string, newAdviser func(game match.Game) (Adviser, error)) Kind {
	return Kind{Name: name, Watches: true, New: func(game match.Game) (Bot, error) {
		adviser, err := newAdviser(game)
		if err != nil {
			return nil, err
		}
		c := &consultation{imagination: newImagination(adviser), adviser: adviser}
		c.look = c.consult
		return &mind{name: name, imagination: c.imagination, thinker: c}, nil
	}}
}

type consultation struct {
	*imagination
	adviser Adviser
	advice  int
}

// adviserFault is a fault of the adviser, not of the game's rules.
type adviserFault struct{ error }

func (c *consultation) think() (int, error) {
	err := c.firstWorld()
	return c.advice, err
}

func (c *consultation) consult(m *match.Match, d *match.Decision, options []match.Choice) (err error) {
	defer func() { m.Quiet = true }()
	m.Quiet = c.situation.quiet
	if c.advice, err = c.adviser.Advise(m, d, options, &c.stream); err != nil {
		return adviserFault{err}
	}
	return nil
}

func (c *consultation) history() []string { return nil }
