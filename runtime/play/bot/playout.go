package bot

import (
	"math"
	"slices"

	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// farthestHorizon is the most turns that a game is played on for because all stand level.
const farthestHorizon = 400

// horizonFor returns the turns that an iteration plays before it is judged as it stands: the same
// number for every seat, and more with a larger budget, which can see through more noise. An
// evaluation needs fewer than the score does.
func horizonFor(iterations, seats int, evaluates bool) int {
	turns := max(int(1.25*math.Sqrt(float64(iterations))), 8)
	if evaluates {
		turns /= 4
	}
	return (turns + seats - 1) / seats * seats
}

// stage is how far an imagined game has come.
type stage uint8

const (
	rerunning stage = iota
	inTree
	rollingOut
)

// playout plays imagined games from a world. It is the decider of every seat.
type playout struct {
	*planner
	scorer
	tree tree
	// weigher is nil for a game whose options are all alike.
	weigher Guide
	policy  policyUse
	horizon int
	// foresight is how far the tree trusts the end of an iteration over the end of its first step.
	foresight float64
	// stepEnd holds the rewards when the first step ended, and blended those that teach that step.
	stepEnd, blended []reward

	world *infoset.World
	// certain means that there is only one world, and keepOrders that hidden hands are not shuffled.
	certain, keepOrders bool
	rerun               infoset.Rerun
	stage               stage
	// option indexes the key that the bot takes, and future seeds all chance after it.
	option int
	future uint64
	// learning is false for a playout that ends with the step, and leaves the tree alone.
	learning bool
	streams  []table.Stream // by seat
	// made holds the choices since the bot's own, which is the first.
	made        []match.Choice
	turnsPlayed int
}

func newPlayout(owner *planner, iterations int) playout {
	const evenTrust = 800 // iterations
	seats := owner.imagined.Definition().Players
	p := playout{planner: owner, scorer: newScorer(seats), tree: newTree(owner.imagined)}
	if guide, guides := owner.imagined.Rules.(Guide); guides {
		evaluates, weighs := guide.Guidance()
		if evaluates {
			p.evaluator = guide
		}
		if weighs {
			p.weigher = guide
		}
	}
	p.horizon = horizonFor(iterations, seats, p.evaluator != nil)
	p.foresight = float64(iterations) / float64(iterations+evenTrust)
	p.streams, p.stepEnd, p.blended = make([]table.Stream, seats), make([]reward, seats), make([]reward, seats)
	return p
}

// finishStep takes an option of the world, plays out the step, and leaves the rewards with the scorer.
// All chance after the option comes from the seed future, so options can be tried on equal luck.
func (p *playout) finishStep(option int, future uint64) error {
	return p.playWithFallbacks(func() error { return p.start(option, future, false) })
}

// iterate is finishStep, but plays on to the end of the game or the horizon, and teaches the tree.
func (p *playout) iterate(option int, future uint64) error {
	return p.playWithFallbacks(func() error { return p.playAndLearn(option, future) })
}

func (p *playout) playAndLearn(option int, future uint64) error {
	p.turnsPlayed = 0
	err := p.start(option, future, true)
	if err != nil {
		return err
	}
	copy(p.stepEnd, p.rewards)
	p.tree.firstLate = len(p.tree.path)
	err = p.playOn()
	if err != nil {
		return err
	}
	for seat, stepEnd := range p.stepEnd {
		p.blended[seat] = stepEnd
		p.blended[seat].add(p.rewards[seat].less(stepEnd), p.foresight)
	}
	p.tree.learn(p.blended, p.rewards)
	return nil
}

// playOn plays to the horizon, and on to further ones while all stand level.
func (p *playout) playOn() error {
	m := p.imagined
	first := m.Turns
	for horizon := first + p.horizon - 1; ; horizon += p.horizon {
		err := m.PlayUntil(horizon)
		if err != nil {
			return err
		}
		p.turnsPlayed = m.Turns - first
		level, err := p.assess(m)
		if err != nil || m.Over() || !level || p.evaluator != nil || horizon >= first+farthestHorizon {
			return err
		}
	}
}

// playWithFallbacks makes a playout, but does not blame the rules for a world that they could not have reached.
// If it fails, it is made again with the hidden hands in their own order. If that fails too in a
// world that may be impossible, it is worth nothing to anyone.
func (p *playout) playWithFallbacks(play func() error) error {
	p.keepOrders = p.certain
	err := play()
	if err != nil && !p.keepOrders {
		p.keepOrders = true
		err = play()
	}
	if err == nil || p.world.Possible() {
		return err
	}
	clear(p.rewards)
	clear(p.stepEnd)
	clear(p.shares)
	return nil
}

// start plays and scores the step in which the bot takes an option.
func (p *playout) start(option int, future uint64, learning bool) error {
	p.stage, p.option, p.future, p.learning, p.made = rerunning, option, future, learning, p.made[:0]
	p.imagined.SeatAll(p)
	p.world.KeepOrders(p.keepOrders)
	p.rerun.Begin(p.imagined, p.world, p.policy.Rollouts)
	err := p.imagined.PlayStep()
	if err != nil {
		return err
	}
	_, err = p.assess(p.imagined)
	return err
}

func (p *playout) Decide(m *match.Match, d *match.Decision) (match.Choice, error) {
	var choice match.Choice
	switch p.stage {
	case rollingOut:
		choice = p.rollOut(m, d)
	case inTree:
		choice = p.descend(m, d)
	case rerunning:
		if choice, found := p.rerun.Next(d); found {
			return choice, nil
		}
		choice = p.takeOption(m, d)
	}
	p.made = append(p.made, choice)
	return choice, nil
}

func (p *playout) takeOption(m *match.Match, d *match.Decision) match.Choice {
	seeds := table.Stream(p.future)
	m.Table.Reseed(p.future)
	for seat := range p.streams {
		p.streams[seat] = table.Stream(seeds.Next())
	}
	choice := p.world.Choice(p.keys[p.option], &seeds)
	if !p.keepOrders {
		p.world.HideOrders(m.Table, d, choice, &seeds)
	}
	p.stage = rollingOut
	if p.learning {
		p.stage, m.Table.ChanceOverride = inTree, &p.tree
		p.tree.begin(p.certain)
		p.tree.follow(d, choice, p.keys[p.option])
	}
	return choice
}

func (p *playout) restricted(d *match.Decision) bool { return len(p.rules) > 0 && d.Seat == p.seat }

func (p *playout) optionsOf(t *table.Table, d *match.Decision) []match.Choice {
	if p.restricted(d) {
		return p.permitted(t, d)
	}
	return d.Options()
}

// descend decides by the tree, and leaves it after the first option that is new there. If the
// options have weights, those choose which are tried.
func (p *playout) descend(m *match.Match, d *match.Decision) match.Choice {
	t, stream := m.Table, &p.streams[d.Seat]
	if d.Candidates() == 0 {
		return d.Draw(stream)
	}
	if p.restricted(d) && p.atRandom(t, d) {
		choice := p.drawPermitted(t, d, stream)
		p.tree.follow(d, choice, d.Key(choice, d.Seat))
		return choice
	}
	key, node := p.tree.locate(d)
	if !node.worthExpanding(d) {
		choice := p.rollOut(m, d)
		if choice >= 0 || !d.Empty() {
			p.stage = rollingOut
		}
		return choice
	}
	p.tree.offer(key, node, d, func() []match.Choice { return p.optionsOf(t, d) })
	if len(p.tree.available) == 0 {
		return match.NoOption
	}
	forced := len(p.tree.available) == 1
	if (p.weigher != nil || p.policy.Rollouts) && !forced {
		p.tree.keepUntried(d.Key(p.rollOut(m, d), d.Seat))
	}
	taken := p.tree.descend(d, stream)
	if taken.visits == 0 && !forced {
		p.stage = rollingOut
	}
	p.tree.follow(d, taken.choice, taken.key)
	return taken.choice
}

// rollOut decides at random, by the policy or the game's weights if there are any.
func (p *playout) rollOut(m *match.Match, d *match.Decision) match.Choice {
	const mostWeighed, sample = 24, 6
	t, stream := m.Table, &p.streams[d.Seat]
	switch {
	case p.weigher == nil && !p.policy.Rollouts || p.restricted(d) && p.atRandom(t, d):
		return p.draw(t, d, stream)
	case p.policy.Rollouts || d.Candidates() <= mostWeighed:
		return p.drawWeighted(m, d, p.optionsOf(t, d))
	}
	var drawn [sample]match.Choice
	for i := range drawn {
		drawn[i] = p.draw(t, d, stream)
		if drawn[i] == match.NoOption {
			return match.NoOption
		}
	}
	return p.drawWeighted(m, d, drawn[:])
}

func (p *playout) draw(t *table.Table, d *match.Decision, stream *table.Stream) match.Choice {
	if p.restricted(d) {
		return p.drawPermitted(t, d, stream)
	}
	return d.Draw(stream)
}

// drawWeighted picks an option with a chance in proportion to its weight, or any if all weigh nothing.
func (p *playout) drawWeighted(m *match.Match, d *match.Decision, options []match.Choice) match.Choice {
	switch len(options) {
	case 0:
		return match.NoOption
	case 1:
		return options[0]
	}
	weightOf := func(index int) float64 { return p.weigher.Weigh(d, options[index]) }
	if p.policy.Rollouts {
		weights := p.policy.weigh(m, d, options)
		weightOf = func(index int) float64 { return float64(weights[index]) }
	}
	stream := &p.streams[d.Seat]
	chosen, total := options[stream.Below(len(options))], 0.0
	for index, option := range options {
		weight := weightOf(index)
		total += weight
		if stream.Fraction()*total < weight {
			chosen = option
		}
	}
	return chosen
}

// labelChoices plays the failed game again, to label its last choices.
func (p *playout) labelChoices() []string {
	const mostListed = 12
	m, made := p.imagined, slices.Clone(p.made)
	if len(made) == 0 {
		return nil
	}
	defer func(failed match.Progress) { m.Progress = failed }(m.Progress)
	var labels []string
	p.stage, p.learning = rerunning, false
	p.rerun.Begin(m, p.world, false)
	m.SeatAll(match.DeciderFunc(func(m *match.Match, d *match.Decision) (match.Choice, error) {
		if p.stage == rerunning {
			if choice, found := p.rerun.Next(d); found {
				return choice, nil
			}
			p.takeOption(m, d)
		}
		if len(made) == 0 {
			return match.NoOption, match.ErrStopped
		}
		choice := made[0]
		made = made[1:]
		if choice >= 0 {
			labels = append(labels, table.SeatLabel(d.Seat)+" "+d.Label([]match.Choice{choice})[0].Label)
		}
		return choice, nil
	}))
	for len(made) > 0 && !m.Over() {
		if m.PlayStep() != nil {
			break
		}
	}
	if len(labels) > mostListed {
		labels = slices.Replace(labels, 0, len(labels)-mostListed, "...")
	}
	return labels
}
