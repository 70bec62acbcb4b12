package bot

import (
	"math"
	"slices"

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
	*imagination
	judge
	tree tree
	// weigher is nil for a game whose options are all alike.
	weigher   Guide
	restraint *restraint
	horizon   int
	// foresight is how far the tree trusts the end of an iteration over the end of its first step.
	foresight float64
	// near holds the rewards when the first step ended.
	near, blended []reward

	rerun  rerun
	stage  stage
	option int
	future uint64
	// learning is false for a playout that ends with the step, and leaves the tree alone.
	learning bool
	streams  []table.Stream // by seat
	// made holds the choices since the bot's own, which is the first.
	made []match.Choice
}

func newPlayout(im *imagination, restraint *restraint, iterations int) playout {
	seats := im.match.Definition().Players
	p := playout{imagination: im, judge: newJudge(seats, nil), tree: newTree(seats), restraint: restraint, streams: make([]table.Stream, seats)}
	if im.guide != nil {
		evaluates, weighs := im.guide.Guidance()
		if evaluates {
			p.evaluator = im.guide
		}
		if weighs {
			p.weigher = im.guide
		}
	}
	p.horizon = horizonFor(iterations, seats, p.evaluator != nil)
	const evenTrust = 800 // iterations
	p.foresight = float64(iterations) / float64(iterations+evenTrust)
	p.near, p.blended = make([]reward, seats), make([]reward, seats)
	return p
}

// glance takes an option of the world, plays out the step, and leaves the rewards with the judge.
// All chance after the option comes from the seed future, so options can be tried on equal luck.
func (p *playout) glance(option int, future uint64) error {
	if err := p.start(option, future, false); err != nil {
		return err
	}
	_, err := p.assess(p.match)
	return err
}

// iterate is glance, but plays on to the end of the game or the horizon, and teaches the tree.
func (p *playout) iterate(option int, future uint64) error {
	if err := p.start(option, future, true); err != nil {
		return err
	}
	m := p.match
	if _, err := p.assess(m); err != nil {
		return err
	}
	copy(p.near, p.rewards)
	p.tree.firstLate = len(p.tree.path)
	farthest := m.Turns + farthestHorizon
	for horizon := m.Turns + p.horizon - 1; ; horizon += p.horizon {
		if err := m.PlayUntil(horizon); err != nil {
			return err
		}
		level, err := p.assess(m)
		if err != nil {
			return err
		}
		if m.Over() || !level || p.evaluator != nil || horizon >= farthest {
			for seat, near := range p.near {
				p.blended[seat] = near
				p.blended[seat].add(p.rewards[seat].less(near), p.foresight)
			}
			p.tree.learn(p.blended, p.rewards)
			return nil
		}
	}
}

func (p *playout) start(option int, future uint64, learning bool) error {
	p.stage, p.option, p.future, p.learning, p.made = rerunning, option, future, learning, p.made[:0]
	p.match.SeatAll(p)
	p.rerun.begin(p.match, p.world)
	return p.match.PlayStep()
}

func (p *playout) Decide(m *match.Match, d *match.Decision) (match.Choice, error) {
	var choice match.Choice
	switch p.stage {
	case rollingOut:
		choice = p.rollOut(m.Table, d)
	case inTree:
		choice = p.descend(m, d)
	case rerunning:
		if choice, found := p.rerun.next(); found {
			return choice, nil
		}
		choice = p.takeOption(m, d)
	}
	p.made = append(p.made, choice)
	return choice, nil
}

func (p *playout) takeOption(m *match.Match, d *match.Decision) match.Choice {
	choice, seeds := p.world.options[p.option], table.Stream(p.future)
	m.Table.Reseed(p.future)
	for seat := range p.streams {
		p.streams[seat] = table.Stream(seeds.Next())
	}
	if p.stage = rollingOut; p.learning {
		p.stage, m.Table.Director = inTree, &p.tree
		p.tree.begin(p.certain())
		p.tree.follow(m, d, choice, p.situation.keys[p.option])
	}
	return choice
}

func (p *playout) restrained(d *match.Decision) bool {
	return len(p.restraint.restrictions) > 0 && d.Seat == p.replay.seat
}

func (p *playout) permitted(t *table.Table, d *match.Decision) []match.Choice {
	if p.restrained(d) {
		return p.restraint.permitted(t, d)
	}
	return d.Options()
}

// descend decides by the tree, and leaves it after the first option that is new there. If the
// game weighs its options, the weights choose which are tried.
func (p *playout) descend(m *match.Match, d *match.Decision) match.Choice {
	t, stream := m.Table, &p.streams[d.Seat]
	if d.Candidates() == 0 {
		return d.Draw(stream)
	}
	if p.restrained(d) && p.restraint.careless(t, d) {
		choice := p.restraint.draw(t, d, stream)
		p.tree.follow(m, d, choice, d.Key(choice, d.Seat))
		return choice
	}
	key, node := p.tree.locate(m, d)
	if !node.ripe(d) {
		choice := p.rollOut(t, d)
		if choice >= 0 || !empty(d) {
			p.stage = rollingOut
		}
		return choice
	}
	p.tree.offer(key, node, d, func() []match.Choice { return p.permitted(t, d) })
	if len(p.tree.available) == 0 {
		return match.NoOption
	}
	forced := len(p.tree.available) == 1
	if p.weigher != nil && !forced {
		p.tree.keepUntried(d.Key(p.rollOut(t, d), d.Seat))
	}
	taken := p.tree.descend(d.Seat, stream)
	if taken.visits == 0 && !forced {
		p.stage = rollingOut
	}
	p.tree.follow(m, d, taken.choice, taken.key)
	return taken.choice
}

// rollOut decides at random, by the game's weights if it has any.
func (p *playout) rollOut(t *table.Table, d *match.Decision) match.Choice {
	const mostWeighed, sample = 24, 6
	stream := &p.streams[d.Seat]
	if p.weigher == nil || p.restrained(d) && p.restraint.careless(t, d) {
		return p.draw(t, d, stream)
	}
	if d.Candidates() <= mostWeighed {
		return p.weigh(d, p.permitted(t, d), stream)
	}
	var drawn [sample]match.Choice
	for i := range drawn {
		if drawn[i] = p.draw(t, d, stream); drawn[i] == match.NoOption {
			return match.NoOption
		}
	}
	return p.weigh(d, drawn[:], stream)
}

func (p *playout) draw(t *table.Table, d *match.Decision, stream *table.Stream) match.Choice {
	if p.restrained(d) {
		return p.restraint.draw(t, d, stream)
	}
	return d.Draw(stream)
}

// weigh picks an option with a chance in proportion to its weight, or any if all weigh nothing.
func (p *playout) weigh(d *match.Decision, options []match.Choice, stream *table.Stream) match.Choice {
	switch len(options) {
	case 0:
		return match.NoOption
	case 1:
		return options[0]
	}
	chosen, total := options[stream.Below(len(options))], 0.0
	for _, option := range options {
		weight := p.weigher.Weigh(d, option)
		if total += weight; float64(stream.Next()>>11)/(1<<53)*total < weight {
			chosen = option
		}
	}
	return chosen
}

// history plays the failed game again, to label its last choices.
func (p *playout) history() []string {
	const mostListed = 12
	m, made := p.match, p.made
	if len(made) == 0 {
		return nil
	}
	var labels []string
	arrived := false
	p.rerun.begin(m, p.world)
	m.SeatAll(match.DeciderFunc(func(m *match.Match, d *match.Decision) (match.Choice, error) {
		if !arrived {
			if choice, found := p.rerun.next(); found {
				return choice, nil
			}
			m.Table.Reseed(p.future)
			arrived = true
		}
		if len(made) == 0 {
			return match.NoOption, match.ErrStopped
		}
		choice := made[0]
		if made = made[1:]; choice >= 0 {
			labels = append(labels, table.SeatLabel(d.Seat)+" "+d.Label([]match.Choice{choice})[0].Label)
		}
		return choice, nil
	}))
	for len(made) > 0 && !m.Over() && m.PlayStep() == nil {
		continue
	}
	if len(labels) > mostListed {
		labels = slices.Replace(labels, 0, len(labels)-mostListed, "...")
	}
	return labels
}
