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
		return &guide{actual: player{policy: p}, imagined: player{policy: p}}, nil
	}}
}

// guide weighs options for a search. It keeps apart what it remembers of the real game and of imagined ones.
type guide struct {
	actual, imagined player
	// real is the match at which the search sits, and followed the one on which it imagines.
	real, followed *match.Match
	probabilities  []float32
}

// Sit follows the real game for the search's seat.
func (g *guide) Sit(m *match.Match, seat int, seed uint64) {
	g.real = m
	g.actual.Sit(m, seat, seed)
	if g.followed != nil {
		g.forget()
	}
}

func (g *guide) Weigh(m *match.Match, d *match.Decision, options []match.Choice, weights []float32) {
	p := &g.actual
	if m != g.real {
		p = g.follow(m)
	}
	a := p.agent
	if len(options) <= mostOptions {
		a.consider(m, d, options, &p.stream, nil)
	}
	if len(options) > mostOptions || len(a.options.distinct) == 1 {
		for i := range weights {
			weights[i] = 1
		}
		return
	}
	sharpen(a.pass.logits, max(p.policy.history.Tolerance, 1))
	g.probabilities = softmax(g.probabilities, a.pass.logits)
	for i, number := range a.options.numbers {
		weights[i] = g.probabilities[number] / float32(a.options.distinct[number].twins)
	}
}

// follow returns the player of an imagined match, which remembers that match's choices for every seat.
func (g *guide) follow(m *match.Match) *player {
	if m != g.followed {
		g.followed = m
		g.imagined.prepare(m.Table.Layout)
		g.forget()
		choices := g.imagined.hooks
		choices.Changed = nil // The search has its own use for the table's listener.
		m.Observe(choices)
	}
	return &g.imagined
}

func (g *guide) forget() {
	seats := g.imagined.layout.Seats
	g.imagined.agent.reset(table.AllSeats(seats), seats)
}
