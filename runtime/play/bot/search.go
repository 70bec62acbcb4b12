package bot

import (
	"math/bits"
	"strconv"

	"houserules/runtime/play/match"
)

// Greedy takes the option after which it stands best when the turn ends.
var Greedy = searching("greedy", 0)

// MCTS returns the kind of bot that imagines a number of games, 1 or more, for each decision.
func MCTS(iterations int) Kind { return searching("mcts:"+strconv.Itoa(iterations), iterations) }

func searching(name string, iterations int) Kind {
	return Kind{Name: name, Watches: true, New: func(game match.Game) (Bot, error) {
		b, _, err := newSearcher(name, game, iterations)
		return b, err
	}}
}

func newSearcher(name string, game match.Game, iterations int) (*mind, *search, error) {
	rules, err := game.NewRules()
	if err != nil {
		return nil, nil, err
	}
	b := &mind{name: name, imagination: newImagination(rules)}
	s := &search{playout: newPlayout(b.imagination, &b.restraint, iterations), iterations: iterations}
	b.thinker = s
	return b, s, nil
}

// mostGlances is the number of worlds in which a greedy bot tries each option, and the most in
// which a search does before its iterations.
const mostGlances = 8

// search is information-set Monte Carlo tree search. At its own decision it halves the field
// round by round, trying every contender in the same worlds with the same luck, so that a small
// budget compares options rather than deals. After that decision, the tree guides every seat.
type search struct {
	playout
	// iterations is 0 for a greedy bot.
	iterations int
	// thorough keeps every option in the field to the end.
	thorough bool
	// interrupted, if set, is asked before each world whether to give up.
	interrupted func() error
	// contenders is sorted, the best first, once the search is over.
	contenders []contender
	unused     bool // the world has just been found
}

func (s *search) think() (int, error) {
	s.made = s.made[:0]
	if err := s.firstWorld(); err != nil {
		return 0, err
	}
	s.unused, s.contenders = true, s.contenders[:0]
	for option := range s.situation.keys {
		s.contenders = append(s.contenders, contender{option: option})
	}
	shuffle(s.contenders, &s.stream)
	s.tree.reset()
	var err error
	switch {
	case s.iterations == 0:
		err = s.survey(mostGlances)
	case s.thorough:
		err = s.contest(s.contenders, max(s.iterations/len(s.contenders), 1))
	default:
		if err = s.survey(min(max(s.iterations/len(s.contenders), 1), mostGlances)); err == nil {
			err = s.halve()
		}
	}
	return s.contenders[0].option, err
}

// nextWorld moves on to another world, if there can be one, and returns a seed for its future.
func (s *search) nextWorld() (future uint64, err error) {
	if s.interrupted != nil && s.interrupted() != nil {
		return 0, errNoWorld
	}
	if !s.unused && !s.certain() {
		s.made = s.made[:0]
		_, err = s.imagine()
	}
	s.unused = false
	return s.stream.Next(), err
}

// survey ranks the options by how the step ends.
func (s *search) survey(worlds int) error {
	var scale yardstick
	for range worlds {
		future, err := s.nextWorld()
		if err != nil {
			return err
		}
		for i := range s.contenders {
			c := &s.contenders[i]
			if err := s.glance(c.option, future); err != nil {
				return err
			}
			result := s.rewards[s.replay.seat]
			scale.add(result.margin)
			c.glimpse(result)
		}
	}
	rank(s.contenders, &scale)
	return nil
}

// roundsFor returns the number of halvings that leave one of a field.
func roundsFor(field int) int { return bits.Len(uint(field - 1)) }

// halve spends the iterations on as many of the best options as they can do justice to.
func (s *search) halve() error {
	field, left := len(s.contenders), s.iterations
	for field > 2 && field*roundsFor(field) > left {
		field--
	}
	for ; field > 1; field = (field + 1) / 2 {
		worlds := max(left/roundsFor(field)/field, 1)
		if err := s.contest(s.contenders[:field], worlds); err != nil {
			return err
		}
		left -= worlds * field
	}
	return nil
}

// contest tries each of a field in some more worlds, and ranks the field.
func (s *search) contest(field []contender, worlds int) error {
	seat := s.replay.seat
	for range worlds {
		future, err := s.nextWorld()
		if err != nil {
			return err
		}
		for i := range field {
			c := &field[i]
			if err := s.iterate(c.option, future); err != nil {
				return err
			}
			c.glimpse(s.near[seat])
			c.changes, c.wins = append(c.changes, s.rewards[seat].less(s.near[seat])), c.wins+s.shares[seat]
			if !s.match.Over() {
				c.cutOff++
			}
		}
	}
	rank(field, &s.tree.late[seat])
	return nil
}
