package sim

import (
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Seated is a match with a line-up of bots, to be played over and over on one goroutine.
type Seated struct {
	Match *match.Match

	rotations []seating
	resume    func(m *match.Match, seed uint64)
}

// seating is one rotation of a line-up.
type seating struct {
	bots    []bot.Bot
	kinds   []int // each seat's index in ArmPlan.Bots
	watched table.Seats
}

// guesser is a bot that counts its decisions since Sit that it made at random, as it could not search.
type guesser interface{ Guesses() int }

// Seat readies an arm for play, with the rules' print silenced.
func (a *Arm) Seat() (*Seated, error) {
	rules, err := a.Game.NewRules()
	if err != nil {
		return nil, err
	}
	plan := a.plan()
	kinds, bots := make([]bot.Kind, plan.Players()), make([]bot.Bot, plan.Players())
	for seat := range bots {
		kinds[seat] = a.botAt(seat)
		if bots[seat], err = kinds[seat].New(a.Game); err != nil {
			return nil, err
		}
	}
	seated := &Seated{Match: match.New(rules), resume: a.Resume}
	seated.Match.Quiet = true
	for rotation := range plan.seatings() {
		next := seating{bots: arrange(&plan, bots, rotation), kinds: arrange(&plan, plan.LineUp, rotation)}
		for seat, kind := range arrange(&plan, kinds, rotation) {
			if kind.Watches {
				next.watched |= table.Only(seat)
			}
		}
		seated.rotations = append(seated.rotations, next)
	}
	return seated, nil
}

// Begin starts the game with a seed in one rotation, with no observers but the bots' own.
func (s *Seated) Begin(seed uint64, rotation int) {
	m, seating := s.Match, &s.rotations[rotation]
	m.DropObservers()
	m.Begin(seed, seating.watched)
	for seat, player := range seating.bots {
		m.Deciders[seat] = player
		player.Sit(m, seat, bot.Seed(seed, seat))
	}
	if s.resume != nil {
		s.resume(m, seed)
	}
}
