package learn

import (
	"houserules/runtime/play/match"
)

// Failure is a training game in which the rules failed. Callers must not change it.
type Failure struct {
	Seed    uint64
	Choices []match.Choice
}

// Decide repeats the game's choices, in a match that began with its seed.
func (f *Failure) Decide(m *match.Match, d *match.Decision) (match.Choice, error) {
	if m.Decisions < len(f.Choices) && d.Allows(f.Choices[m.Decisions]) {
		return f.Choices[m.Decisions], nil
	}
	options := d.Options()
	if len(options) == 0 {
		return match.NoOption, nil
	}
	return options[0], nil
}

// Fault plays the game again, and returns the rules' error.
func (f *Failure) Fault(game match.Game) error {
	rules, err := game.NewRules()
	if err != nil {
		return err
	}
	m := match.New(rules)
	m.Quiet = true
	m.SeatAll(f)
	m.Begin(f.Seed, 0)
	_, err = m.Play()
	return err
}
