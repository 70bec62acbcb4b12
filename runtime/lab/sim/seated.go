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
	// bots holds each seat's bot in the present game, and learners those from which it is picked.
	bots     []bot.Bot
	learners [][]bot.Bot
	kinds    []int // each seat's index in ArmPlan.Bots
	watched  table.Seats
}

// guesser is a bot that counts its decisions since Sit at which no deal fitted all that it had seen.
type guesser interface{ Guesses() int }

// Seat readies an arm for play, with the rules' print silenced.
func (a *Arm) Seat() (*Seated, error) {
	rules, err := a.Game.NewRules()
	if err != nil {
		return nil, err
	}
	plan := a.plan()
	kinds, bots := make([]bot.Kind, plan.Players()), make([][]bot.Bot, plan.Players())
	for seat := range bots {
		kinds[seat] = a.botAt(seat)
		bots[seat], err = newBots(kinds[seat], a.Game)
		if err != nil {
			return nil, err
		}
	}
	seated := &Seated{Match: match.New(rules), resume: a.Resume}
	seated.Match.Quiet = true
	for rotation := range plan.seatings() {
		next := seating{
			bots: make([]bot.Bot, len(bots)), learners: arrange(&plan, bots, rotation),
			kinds: arrange(&plan, plan.LineUp, rotation),
		}
		for seat, kind := range arrange(&plan, kinds, rotation) {
			if kind.Watches {
				next.watched |= table.Only(seat)
			}
		}
		seated.rotations = append(seated.rotations, next)
	}
	return seated, nil
}

// newBots makes a bot for each of a kind's learners, or one bot if it has none.
func newBots(kind bot.Kind, game match.Game) ([]bot.Bot, error) {
	kinds := kind.Learners
	if len(kinds) == 0 {
		kinds = []bot.Kind{kind}
	}
	var bots []bot.Bot
	for _, each := range kinds {
		made, err := each.New(game)
		if err != nil {
			return nil, err
		}
		bots = append(bots, made)
	}
	return bots, nil
}

// Begin starts the game with a seed in one rotation, with no observers but the bots' own.
func (s *Seated) Begin(seed uint64, rotation int) {
	m, seating := s.Match, &s.rotations[rotation]
	m.DropObservers()
	m.Begin(seed, seating.watched)
	for seat, learners := range seating.learners {
		player := learners[0]
		if len(learners) > 1 {
			player = learners[LearnerOf(seed, len(learners))]
		}
		seating.bots[seat], m.Deciders[seat] = player, player
		player.Sit(m, seat, bot.Seed(seed, seat))
	}
	if s.resume != nil {
		s.resume(m, seed)
	}
}
