package bot

import (
	"slices"

	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
)

// Guide is the help that a game's [match.Rules] may give to bots.
type Guide interface {
	// Guidance reports whether the game has an evaluation, and weights for its options.
	Guidance() (evaluates, weighs bool)
	// Evaluate fills in how well each seat is doing. It is called between steps.
	Evaluate(m *match.Match, values []float64) error
	// Weigh returns how readily a playout should take an option of the pending decision.
	Weigh(d *match.Decision, choice match.Choice) float64
}

// Policy is a way to play, such as a learnt one, that can help a search.
type Policy interface {
	// Weigh fills in how readily the deciding seat takes each of some options, from 0 up. It may
	// depend only on what that seat knows. An imagined match watches only the searching seat.
	Weigh(m *match.Match, d *match.Decision, options []match.Choice, weights []float32)
}

// Follower is a [Policy] that remembers the real game. A search seats it when it sits down itself.
type Follower interface {
	Sit(m *match.Match, seat int, seed uint64)
}

// Guidance says how a policy helps a search. The zero Guidance uses none.
type Guidance struct {
	// NewPolicy makes the policy of one bot.
	NewPolicy func(game match.Game) (Policy, error)
	// Prior is the head start, in shares of a win, of the option that the policy weighs most. Other
	// options get a part of it in proportion to their weights.
	Prior float64
	// Rollouts lets the policy play every seat of the imagined games, in place of chance.
	Rollouts bool
}

// policyUse applies a guidance.
type policyUse struct {
	Guidance
	policy  Policy
	choices []match.Choice
	weights []float32
}

func newPolicyUse(game match.Game, guidance Guidance) (policyUse, error) {
	if guidance.NewPolicy == nil {
		return policyUse{}, nil
	}
	policy, err := guidance.NewPolicy(game)
	return policyUse{Guidance: guidance, policy: policy}, err
}

// weigh returns the policy's weights for some options, good until the next call.
func (u *policyUse) weigh(m *match.Match, d *match.Decision, options []match.Choice) []float32 {
	u.weights = slices.Grow(u.weights[:0], len(options))[:len(options)]
	u.policy.Weigh(m, d, options, u.weights)
	return u.weights
}

// setPriors gives a head start to each of a field, which has one entry for each key of the options.
func (u *policyUse) setPriors(m *match.Match, d *match.Decision, options []infoset.Option, field []rootOption) {
	if u.Prior == 0 {
		return
	}
	u.choices = u.choices[:0]
	for _, option := range options {
		u.choices = append(u.choices, option.Choice)
	}
	index, most := -1, 0.0
	for i, weight := range u.weigh(m, d, u.choices) {
		if i == 0 || options[i].Key != options[i-1].Key {
			index++
		}
		field[index].prior += float64(weight)
		most = max(most, field[index].prior)
	}
	if most == 0 {
		return
	}
	for i := range field {
		field[i].prior *= u.Prior / most
	}
}
