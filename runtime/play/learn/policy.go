package learn

import (
	"slices"
	"sync"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Name is the name of the self-taught bot, as written after --bots.
const Name = "learned"

// Policy is a way of playing that training has found. It never changes, so it is safe for concurrent use.
type Policy struct {
	network network
	history history
}

// history is what training found out beside the weights.
type history struct {
	Games, Decisions int
	Curve            []Stretch
	// Failed counts the games in which the rules failed, and Failure is the shortest of them.
	Failed  int
	Failure *Failure
	// TurnCutoff is the count of turns after which a game seems to have stalled.
	TurnCutoff int
	// Tolerance is for [sharpen].
	Tolerance float32
}

// Stretch describes one stretch of training. The learner explores as it trains, so it plays better afterwards.
type Stretch struct {
	// Games counts the games played by the end of the stretch.
	Games int
	// SelfPlay counts the stretch's games among learners. Score and Turns are their means.
	SelfPlay     int
	Score, Turns float64
	// Trials counts its games of one learner against random players, and Share is the learner's mean share of those.
	Trials int
	Share  float64
}

// Games returns the number of games in the policy's latest training or adaptation.
func (p *Policy) Games() int { return p.history.Games }

// Decisions returns how much of its budget that training used.
func (p *Policy) Decisions() int { return p.history.Decisions }

// Failures returns the number of its games in which the rules failed, and the shortest of them or nil.
// Training learns nothing from such games, so the policy may never lead play to the same fault.
func (p *Policy) Failures() (int, *Failure) { return p.history.Failed, p.history.Failure }

// Curve returns the course of that training.
func (p *Policy) Curve() []Stretch { return slices.Clone(p.history.Curve) }

// Bot returns the policy as a kind of bot, which can play any rule set.
func (p *Policy) Bot() bot.Kind {
	var known lastPositions
	return bot.Kind{Name: Name, Watches: true, New: func(game match.Game) (bot.Bot, error) {
		positions, err := known.of(game)
		return &player{policy: p, positions: positions}, err
	}}
}

// lastPositions keeps the positions of the last game that was asked for, since every seat needs them.
type lastPositions struct {
	mutex      sync.Mutex
	definition *match.Definition
	positions  infoset.Positions
}

func (l *lastPositions) of(game match.Game) (infoset.Positions, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.definition != game.Definition() {
		rules, err := game.NewRules()
		if err != nil {
			return nil, err
		}
		l.definition, l.positions = game.Definition(), infoset.FindPositions(rules)
	}
	return l.positions, nil
}

// player is a policy at a seat.
type player struct {
	policy *Policy
	agent  *agent
	memory memory
	stream table.Stream
	stall  stall
	// positions are picked at random, as a habit could profit from the order of a hidden hand.
	positions infoset.Positions
}

func (p *player) Sit(m *match.Match, seat int, seed uint64) {
	p.agent, p.stream, p.stall = agentOf(m), table.Stream(seed), stall{}
	p.agent.tracker.follow(m, seat, &p.memory)
}

func (p *player) Decide(m *match.Match, d *match.Decision) (match.Choice, error) {
	return p.DecideAmong(m, d, d.Options())
}

// DecideAmong takes one of some options.
func (p *player) DecideAmong(m *match.Match, d *match.Decision, choices []match.Choice) (match.Choice, error) {
	switch {
	case len(choices) == 0:
		return match.NoOption, nil
	case len(choices) == 1:
		return choices[0], nil
	}
	a := p.agent
	a.consider(&p.policy.network, &p.memory, m, d, choices, &p.stream, nil)
	chosen := 0
	if len(a.options.distinct) > 1 {
		sharpen(a.pass.logits, p.policy.history.Tolerance)
		if p.stall.breaks(m, p.policy.history.TurnCutoff, &p.stream) {
			clear(a.pass.logits)
		}
		chosen = a.draw(&p.stream)
	}
	return p.positions.Blind(d, a.options.distinct[chosen].choice, &p.stream), nil
}

// sharpen makes the options that trail the best by more than a tolerance far less likely. Those within it
// keep their odds, since training may have balanced them so as not to be predictable.
func sharpen(logits []float32, tolerance float32) {
	const steepness = 6
	edge := slices.Max(logits) - tolerance
	for i, logit := range logits {
		logits[i] = min(logit, edge+float32((logit-edge)*steepness))
	}
}

// stall keeps a policy from repeating itself for ever, in one turn or over many.
type stall struct{ turn, decisions int }

// breaks counts a decision, and reports whether to make it at random.
func (s *stall) breaks(m *match.Match, turnCutoff int, stream *table.Stream) bool {
	const longTurn, odds = 1000, 8
	if s.turn != m.Turns {
		*s = stall{turn: m.Turns}
	}
	s.decisions++
	return (s.decisions > longTurn || m.Turns > turnCutoff) && stream.Below(odds) == 0
}
