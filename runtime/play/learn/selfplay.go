package learn

import (
	"context"
	"errors"

	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// sample is one decision of a training game.
type sample struct {
	observation
	// preferences holds what was added to each logit, or nothing.
	preferences        []float32
	seat, chosen, sort int
	probability, value float32
	// lead is the seat's lead at the decision, and gain its change by the end of the step.
	lead, gain float32
	// advantage says how much better the choice did than the critic expected, and target is what it should have.
	advantage, target float32
	// excessReturn is at first the advantage over all the rest of the game. The rewarder then makes it
	// the weight with which to imitate the choice.
	excessReturn float32
}

// episode is one training game. Its slices are reused for another.
type episode struct {
	samples []sample
	// trial is the one seat that learns while the others play at random, or NoSeat if all learn.
	trial int
	// failed marks a game that the rules could not play, and finished one that reached an ending.
	failed, finished bool
	// seed and choices are what it takes to play the game again.
	seed    uint64
	choices []match.Choice
	// rivalry reports that the seats were not all one team.
	rivalry       bool
	leads, shares []float32
	meanScore     float64
	turns         int
	// cost is what the game takes from the budget.
	cost int

	// The samples' slices lie in these.
	features    []feature
	spans       []span
	preferences []float32
}

// keep copies some items to the end of a store, and returns the copy.
func keep[T any](store *[]T, items []T) []T {
	*store = append(*store, items...)
	return (*store)[len(*store)-len(items):]
}

// batchSettings is what the games of one batch share.
type batchSettings struct {
	// opponentWeight is how much the other teams' scores count against a seat, from 0 to 1.
	opponentWeight   float32
	preferenceChance float32
	// tries counts the times that each sort of option has been taken.
	tries *[sorts]uint32
	// turnCutoff is the count of turns at which a game is cut off.
	turnCutoff int
}

// selfPlayer plays training games on one goroutine.
type selfPlayer struct {
	*agent
	network   *network
	memories  []memory
	match     *match.Match
	positions infoset.Positions

	batch   batchSettings
	episode *episode
	stream  table.Stream
	// preferenceSeeds holds a seed for the preferences of each seat, or 0 for a seat that has none.
	preferenceSeeds []key
	teams           []int
	// bonuses holds each seat's score less its points, as the step began.
	bonuses       []float64
	probabilities []float32
	weighed       int
}

func newSelfPlayer(rules match.Rules, n *network, s *schema, positions infoset.Positions) *selfPlayer {
	seats := rules.Definition().Players
	p := &selfPlayer{
		agent: newAgent(rules.Unplayed().Layout, s), network: n, match: match.New(rules), positions: positions,
		memories:        make([]memory, seats),
		preferenceSeeds: make([]key, seats), teams: make([]int, seats), bonuses: make([]float64, seats),
	}
	p.match.Quiet = true
	p.match.SeatAll(p)
	return p
}

// mostDecisions is where a training game is cut off, which bounds the memory of a batch.
const mostDecisions = 20_000

// play overwrites an episode with a new game. Its only error is the context's.
func (p *selfPlayer) play(ctx context.Context, seed uint64, batch batchSettings, e *episode) error {
	p.begin(seed, batch, e)
	m := p.match
	var err error
	for err == nil && !m.Over() && m.Turns < batch.turnCutoff && m.Decisions < mostDecisions {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		err = p.playStep()
	}
	if errors.Is(err, match.ErrStopped) {
		err = nil
	}
	if err == nil {
		err = p.judge()
	}
	if err != nil {
		e.failed, e.samples = true, e.samples[:0]
	}
	const forcedPerDecision, optionsPerDecision = 8, 64
	e.turns = m.Turns
	e.cost += 1 + (m.Decisions+m.Turns)/forcedPerDecision + p.weighed/optionsPerDecision
	return nil
}

func (p *selfPlayer) begin(seed uint64, batch batchSettings, e *episode) {
	*e = episode{
		samples: e.samples[:0], leads: e.leads[:0], shares: e.shares[:0], trial: table.NoSeat,
		seed: seed, choices: e.choices[:0],
		features: e.features[:0], spans: e.spans[:0], preferences: e.preferences[:0],
	}
	p.batch, p.episode, p.stream, p.weighed = batch, e, table.Stream(table.Derive(seed, 1)), 0
	seats := len(p.teams)
	learners := table.AllSeats(seats)
	if uniform(&p.stream) < trialChance && seats > 1 {
		e.trial = p.stream.Below(seats)
		learners = table.Only(e.trial)
	}
	for seat := range seats {
		p.preferenceSeeds[seat], p.teams[seat], p.bonuses[seat] = 0, seat, 0
		if e.trial == table.NoSeat && uniform(&p.stream) < batch.preferenceChance {
			p.preferenceSeeds[seat] = key(p.stream.Next())
		}
	}
	p.match.DropObservers()
	p.match.Begin(seed, learners)
	for seat := range learners.All {
		p.tracker.follow(p.match, seat, &p.memories[seat])
	}
}

// playStep plays a step, and notes what it gained for those who decided in it.
func (p *selfPlayer) playStep() error {
	m, first := p.match, len(p.episode.samples)
	err := m.PlayStep()
	if err != nil {
		return err
	}
	standings, err := m.Standings()
	if err != nil && m.Over() {
		return err
	}
	// A score that cannot be worked out before the end is no fault. There are then no standings.
	for seat, standing := range standings {
		p.teams[seat], p.bonuses[seat] = standing.Team, bounded(standing.Score)-bounded(m.Table.Points(seat))
	}
	for i := first; i < len(p.episode.samples); i++ {
		s := &p.episode.samples[i]
		s.gain = p.lead(s.seat) - s.lead
	}
	return nil
}

func (p *selfPlayer) score(seat int) float64 {
	return bounded(p.match.Table.Points(seat)) + p.bonuses[seat]
}

// lead returns the mean score of a seat's team, less that of the other seats times the opponents' weight.
func (p *selfPlayer) lead(seat int) float32 {
	var own, allies, others, opponents float64
	for other, team := range p.teams {
		if team == p.teams[seat] {
			own, allies = own+p.score(other), allies+1
		} else {
			others, opponents = others+p.score(other), opponents+1
		}
	}
	return float32(own/allies - float64(p.batch.opponentWeight)*others/max(opponents, 1))
}

// judge notes how the game ended. Nobody wins one that was cut off.
func (p *selfPlayer) judge() error {
	e := p.episode
	for seat, team := range p.teams {
		e.leads, e.shares = append(e.leads, p.lead(seat)), append(e.shares, 0)
		e.meanScore += p.score(seat) / float64(len(p.teams))
		e.rivalry = e.rivalry || team != p.teams[0]
	}
	if !p.match.Over() {
		return nil
	}
	outcome, err := p.match.Outcome()
	if err != nil {
		return err
	}
	e.finished = outcome.Finished()
	for seat, share := range outcome.Shares {
		e.shares[seat] = float32(share)
	}
	return nil
}

func (p *selfPlayer) Decide(m *match.Match, d *match.Decision) (match.Choice, error) {
	if m.Decisions >= mostDecisions {
		return match.NoOption, match.ErrStopped
	}
	choice := p.positions.Blind(d, p.choose(m, d), &p.stream)
	p.episode.choices = append(p.episode.choices, choice)
	return choice, nil
}

func (p *selfPlayer) choose(m *match.Match, d *match.Decision) match.Choice {
	e := p.episode
	if e.trial != table.NoSeat && e.trial != d.Seat {
		return d.Draw(&p.stream)
	}
	choices := d.Options()
	switch len(choices) {
	case 0:
		return match.NoOption
	case 1:
		return choices[0]
	}
	s := sample{seat: d.Seat, lead: p.lead(d.Seat)}
	p.consider(p.network, &p.memories[d.Seat], m, d, choices, &p.stream, &s.lead)
	e.cost++
	p.weighed += len(choices)
	if len(p.options.distinct) > 1 {
		s.preferences = p.addPreferences(p.preferenceSeeds[d.Seat])
		s.chosen = p.draw(&p.stream)
		s.sort = p.options.distinct[s.chosen].sort()
		p.record(s)
	}
	return p.options.distinct[s.chosen].choice
}

// addPreferences makes a seat like some offers and cards more than it should for a whole game, and others
// less. So it tries plans, such as saving up, which choices that were random one by one would not.
// Such a seat is also curious about the options that have seldom been taken.
func (p *selfPlayer) addPreferences(seed key) []float32 {
	if seed == 0 {
		return nil
	}
	size := float32(int(leastPreference) << (seed % 3))
	preference := func(name key) float32 {
		stream := table.Stream(seed.with(name))
		spread := float32(2*uniform(&stream)) - 1
		return float32(spread * spread * spread * size)
	}
	e := p.episode
	first := len(e.preferences)
	for i := range p.options.distinct {
		o := &p.options.distinct[i]
		novelty := curiosity * curiousTries / (curiousTries + float32(p.batch.tries[o.sort()]))
		e.preferences = append(e.preferences, preference(o.habit)+float32(preference(o.subject+o.habit+1)/2)+novelty)
		p.pass.logits[i] += e.preferences[first+i]
	}
	return e.preferences[first:]
}

func (p *selfPlayer) record(s sample) {
	e, seen := p.episode, &p.seen
	p.probabilities = softmax(p.probabilities, p.pass.logits)
	var units vector
	s.probability, s.value = p.probabilities[s.chosen], p.network.value(&units, seen)
	s.observation = observation{
		features: keep(&e.features, seen.features), stateEnd: seen.stateEnd, secretsEnd: seen.secretsEnd,
		blocks: keep(&e.spans, seen.blocks), options: keep(&e.spans, seen.options),
		lists: keep(&e.features, seen.lists),
	}
	e.samples = append(e.samples, s)
}
