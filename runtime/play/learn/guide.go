package learn

import (
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Guidance returns how the policy helps a search. It gives a head start to the options that it likes
// and, with rollouts, plays every seat of the imagined games.
func (p *Policy) Guidance(prior float64, rollouts bool) bot.Guidance {
	return bot.Guidance{Prior: prior, Rollouts: rollouts, NewPolicy: func(match.Game) (bot.Policy, error) {
		return &guide{actual: player{policy: p}}, nil
	}}
}

// guide weighs options for a search. It keeps apart what it remembers of the real game and of imagined ones.
type guide struct {
	actual player
	// real is the match at which the search sits, and followed the one on which it imagines.
	real, followed *match.Match
	// imagined is the agent of that match. It keeps a memory for each seat.
	imagined      *agent
	memories      []memory
	stream        table.Stream
	probabilities []float32
}

// Sit follows the real game for the search's seat.
func (g *guide) Sit(m *match.Match, seat int, seed uint64) {
	g.real = m
	g.actual.Sit(m, seat, seed)
	for seat := range g.memories {
		g.memories[seat].reset(len(g.memories))
	}
}

func (g *guide) Weigh(m *match.Match, d *match.Decision, options []match.Choice, weights []float32) {
	policy, a, remembered := g.actual.policy, g.actual.agent, &g.actual.memory
	if m != g.real {
		g.follow(m)
		a, remembered = g.imagined, &g.memories[d.Seat]
	}
	if len(options) <= mostOptions {
		a.consider(&policy.network, remembered, m, d, options, &g.stream, nil)
	}
	if len(options) > mostOptions || len(a.options.distinct) == 1 {
		for i := range weights {
			weights[i] = 1
		}
		return
	}
	sharpen(a.pass.logits, max(policy.history.Tolerance, 1))
	g.probabilities = softmax(g.probabilities, a.pass.logits)
	for i, number := range a.options.numbers {
		weights[i] = g.probabilities[number] / float32(a.options.distinct[number].twins)
	}
}

// follow makes sure that an imagined match's choices, but not its rolls, are remembered for every seat.
func (g *guide) follow(m *match.Match) {
	if m == g.followed {
		return
	}
	layout := m.Table.Layout
	g.followed, g.imagined, g.memories = m, newAgent(layout, newSchema(layout)), make([]memory, layout.Seats)
	g.imagined.tracker.hooks.Rolled = nil
	for seat := range g.memories {
		g.imagined.tracker.follow(m, seat, &g.memories[seat])
	}
}
