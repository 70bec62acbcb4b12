package bot

import (
	"errors"
	"math/bits"
	"strconv"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Greedy takes the option after which it stands best when the turn ends.
var Greedy = Guided("greedy", 0, Guidance{})

// MCTS returns the kind of bot that imagines a number of games, 1 or more, for each decision.
func MCTS(iterations int) Kind {
	return Guided("mcts:"+strconv.Itoa(iterations), iterations, Guidance{})
}

// Guided is [MCTS] with the help of a policy. With 0 iterations it is [Greedy].
func Guided(name string, iterations int, guidance Guidance) Kind {
	return Kind{Name: name, Watches: true, New: func(game match.Game) (Bot, error) {
		return newSearch(name, game, iterations, guidance)
	}}
}

const (
	// mostSurveyWorlds is the number of worlds in which a greedy bot tries each option, and the most
	// in which a search does before its iterations.
	mostSurveyWorlds = 8
	// mostSurveySteps bounds the steps of a survey, though each option gets at least one.
	mostSurveySteps = 2048
	// longestIteration is how many horizons an iteration may last on average. Those that go on
	// because all stand level cost more, so fewer of them are made.
	longestIteration = 4
)

// search is information-set Monte Carlo tree search. At its own decision it halves the field
// round by round, trying every option in the same worlds with the same luck, so that a small
// budget compares options rather than deals. After that decision, the tree guides every seat.
type search struct {
	playout
	// iterations is 0 for a greedy bot.
	iterations int
	// thorough keeps every option in the field to the end.
	thorough bool
	// interrupted, if set, is asked before each world whether to give up.
	interrupted func() error
	// field holds the bot's own options, the best first once the search is over.
	field []rootOption
	// worlds counts those sampled for this decision.
	worlds   int
	longStep longStep
}

func newSearch(name string, game match.Game, iterations int, guidance Guidance) (*search, error) {
	rules, err := game.NewRules()
	if err != nil {
		return nil, err
	}
	s := &search{playout: newPlayout(newPlanner(name, rules), iterations), iterations: iterations}
	s.policy, err = newPolicyUse(game, guidance)
	return s, err
}

func (s *search) Sit(m *match.Match, seat int, seed uint64) {
	s.planner.Sit(m, seat, seed)
	s.longStep = longStep{}
	follower, follows := s.policy.policy.(Follower)
	if follows {
		follower.Sit(m, seat, seed)
	}
}

func (s *search) InterruptBy(cause func() error) { s.interrupted = cause }

func (s *search) Decide(m *match.Match, d *match.Decision) (match.Choice, error) {
	return s.decide(m, d, func() (int, error) {
		if index, found := s.longStep.recall(m, s.keys); found {
			return index, nil
		}
		err := s.think(m, d)
		if err != nil {
			return 0, err
		}
		s.longStep.remember(s.keys, s.field[0].index)
		return s.field[0].index, nil
	})
}

// think ranks the listed options of the real match's pending decision.
func (s *search) think(m *match.Match, d *match.Decision) error {
	s.made = s.made[:0]
	err := s.catchUp(m)
	if err == nil {
		s.enterField(m, d)
		err = s.run()
	}
	if err == nil || errors.Is(err, s.interruption()) {
		return err
	}
	return s.blame(m, err, s.labelChoices())
}

func (s *search) interruption() error {
	if s.interrupted == nil {
		return nil
	}
	return s.interrupted()
}

func (s *search) enterField(m *match.Match, d *match.Decision) {
	s.field, s.worlds = s.field[:0], 0
	for index := range s.keys {
		s.field = append(s.field, rootOption{index: index})
	}
	s.policy.setPriors(m, d, s.options, s.field)
	table.Shuffle(s.field, &s.stream)
	s.tree.reset()
	s.certain = s.determinizer.Certain()
}

func (s *search) run() error {
	options := len(s.field)
	surveyWorlds := min(max(mostSurveySteps/options, 1), mostSurveyWorlds)
	switch {
	case s.iterations == 0:
		return s.survey(surveyWorlds)
	case s.thorough:
		return s.playRound(s.field, max(s.iterations/options, 1))
	}
	err := s.survey(min(max(s.iterations/options, 1), surveyWorlds))
	if err != nil {
		return err
	}
	return s.halve()
}

// nextWorld moves on to another world, in which the playouts will take about a count of steps. It
// returns a seed for that world's future.
func (s *search) nextWorld(steps int) (future uint64, err error) {
	const stepsPerReplay, iterationsPerFreeWorld = 12, 64
	leastWork := 6
	if s.iterations == 0 {
		leastWork = 3 // A replay costs several times as much as the one step that a greedy bot plays.
	}
	err = s.interruption()
	if err != nil {
		return 0, err
	}
	if s.worlds <= min(s.iterations/iterationsPerFreeWorld, mostSurveyWorlds) {
		s.determinizer.AllowSweep()
	}
	s.worlds++
	s.made = s.made[:0]
	s.world = s.determinizer.Sample(max(steps/stepsPerReplay, leastWork))
	return s.stream.Next(), nil
}

// survey ranks the options by how the step ends.
func (s *search) survey(worlds int) error {
	var scale marginScale
	for range worlds {
		future, err := s.nextWorld(len(s.field))
		if err != nil {
			return err
		}
		for i := range s.field {
			option := &s.field[i]
			err = s.finishStep(option.index, future)
			if err != nil {
				return err
			}
			scale.add(s.rewards[s.seat].margin)
			option.addStepEnd(s.rewards[s.seat])
		}
	}
	rank(s.field, &scale)
	return nil
}

// roundsFor returns the number of halvings that leave one of a field.
func roundsFor(field int) int { return bits.Len(uint(field - 1)) }

// halve spends the iterations on as many of the best options as they can do justice to.
func (s *search) halve() error {
	size, left := len(s.field), s.iterations
	for size > 2 && size*roundsFor(size) > left {
		size--
	}
	for ; size > 1; size = (size + 1) / 2 {
		worlds := max(left/roundsFor(size)/size, 1)
		err := s.playRound(s.field[:size], worlds)
		if err != nil {
			return err
		}
		left -= worlds * size
	}
	return nil
}

// playRound tries each of a field in some more worlds, and ranks the field.
func (s *search) playRound(field []rootOption, worlds int) error {
	turnsLeft := worlds * len(field) * s.horizon * longestIteration
	for world := 0; world < worlds && (turnsLeft > 0 || s.thorough); world++ {
		future, err := s.nextWorld(len(field) * s.horizon)
		if err != nil {
			return err
		}
		// In a fixed order, the tree's replies could fall into step with options that they cannot see.
		first := s.stream.Below(len(field))
		for i := range field {
			option := &field[(first+i)%len(field)]
			err = s.iterate(option.index, future)
			if err != nil {
				return err
			}
			option.addStepEnd(s.stepEnd[s.seat])
			option.changes = append(option.changes, s.rewards[s.seat].less(s.stepEnd[s.seat]))
			option.wins += s.shares[s.seat]
			if !s.imagined.Over() {
				option.cutOff++
			}
			turnsLeft -= s.turnsPlayed
		}
	}
	rank(field, &s.tree.late[s.seat])
	return nil
}
