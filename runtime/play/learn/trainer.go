package learn

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"houserules/runtime/play/heap"
	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// trainer runs one training: a batch of games, an update, and so on until the budget is spent.
type trainer struct {
	Training
	schedule schedule
	network  network
	// mean is the mean of the weights after each of the last batches, of which there are blended.
	mean     network
	blended  int
	updater  updater
	rewarder rewarder
	budget   budget
	curve    curve

	players  []*selfPlayer
	episodes []*episode
	samples  []*sample
	tries    [sorts]uint32
	batches  int
	games    int
	// length is the mean turns of finished games, and choices the mean real decisions of a seat in a game.
	length, choices average
	maxTurns        int
	failure         *Failure
	// refusals is the heap's count of them as training began.
	refusals uint64
}

// errMemory ends a training in which a game may have failed only because memory was short. To skip
// that game would make the weights depend on what else was running.
var errMemory = errors.New("the bots could not train, as a game ran out of memory")

func train(ctx context.Context, game match.Game, training Training, n network, s schedule) (*Policy, error) {
	t := &trainer{Training: training, schedule: s, network: n, maxTurns: game.Definition().MaxTurns}
	t.updater = updater{network: &t.network, stream: table.Stream(table.Derive(t.Seed, table.NameKey("updates")))}
	t.budget, t.refusals = newBudget(t.Decisions), heap.Refusals()
	err := t.seatPlayers(game)
	for size := leastBatch; err == nil && !t.budget.spent(); size = t.budget.batchSize() {
		err = t.trainBatch(ctx, size)
	}
	if err != nil {
		return nil, err
	}
	t.blend()
	return &Policy{t.mean.clone(), history{
		Games: t.games, Decisions: t.budget.used, Curve: t.curve.points,
		TurnCutoff: t.turnCutoff(), Tolerance: t.tolerance(),
		Failed: t.budget.failed, Failure: t.failure,
	}}, nil
}

func (t *trainer) seatPlayers(game match.Game) error {
	const mostJobs = 16 // A batch has too few games for more.
	positions, err := new(lastPositions).of(game)
	if err != nil {
		return err
	}
	var s *schema
	for range min(max(t.Jobs, 1), mostJobs) {
		rules, err := game.NewRules()
		if err != nil {
			return err
		}
		if s == nil {
			s = newSchema(rules.Unplayed().Layout)
		}
		t.players = append(t.players, newSelfPlayer(rules, &t.network, s, positions))
	}
	return nil
}

// turnCutoff returns the count of turns beyond which a game is far longer than those that finish.
func (t *trainer) turnCutoff() int {
	if t.length.weight == 0 {
		return t.maxTurns + 1
	}
	return 4*int(t.length.mean()) + 50
}

// tolerance is wide in a game of one or two choices, where a bluff must be made just often enough. It is
// narrow in a long game, where doubtful choices add up.
func (t *trainer) tolerance() float32 {
	return widestTolerance / sqrt(float32(max(t.choices.mean(), 1)))
}

func (t *trainer) trainBatch(ctx context.Context, size int) error {
	for len(t.episodes) < size {
		t.episodes = append(t.episodes, &episode{})
	}
	episodes, part := t.episodes[:size], t.budget.part()
	err := t.play(ctx, episodes, batchSettings{
		opponentWeight:   between([2]float32{t.schedule.opponentWeight, 1}, min(2.5*part, 1)),
		preferenceChance: between(t.schedule.preferenceChance, part), tries: &t.tries, turnCutoff: t.turnCutoff(),
	})
	if err != nil {
		return err
	}
	if heap.Refusals() != t.refusals && slices.ContainsFunc(episodes, func(e *episode) bool { return e.failed }) {
		return errMemory
	}
	t.games += size
	t.note(episodes)
	t.samples = t.rewarder.credit(t.samples[:0], episodes, part < imitateUntil)
	for _, s := range t.samples {
		t.tries[s.sort]++
	}
	t.budget.charge(episodes)
	t.curve.add(episodes, part)
	if len(t.samples) > 0 {
		err = t.update(part)
	}
	if part >= blendFrom {
		t.blend()
	}
	t.budget.review(len(t.network.layers[stateLayer])+len(t.network.layers[optionLayer]), t.rewarder.informative())
	if t.Progress != nil {
		t.Progress(min(t.budget.used, t.budget.total), t.budget.total)
	}
	return err
}

// note takes in the length of a batch's games, and keeps the shortest that failed.
func (t *trainer) note(episodes []*episode) {
	t.length.fade()
	t.choices.fade()
	for _, e := range episodes {
		if e.trial == table.NoSeat && !e.failed {
			t.choices.add(float64(len(e.samples)) / float64(len(e.leads)))
		}
		if e.finished {
			t.length.add(float64(e.turns))
		}
		if e.failed && (t.failure == nil || len(e.choices) < len(t.failure.Choices)) {
			t.failure = &Failure{e.seed, slices.Clone(e.choices)}
		}
	}
}

// blend takes the weights into their mean. That mean is what is kept: it is rid of the noise of single
// updates, and lies in the middle of the circles in which self-play runs where each plan beats another.
func (t *trainer) blend() {
	t.blended++
	t.mean.blend(&t.network, 1/float32(t.blended))
}

// together runs a task for each number below a count, side by side if there are jobs to spare. A
// panic becomes an error, since nothing above another goroutine could catch it.
func (t *trainer) together(count int, task func(number int) error) error {
	guarded := func(number int) (err error) {
		defer func() {
			cause := recover()
			if cause != nil {
				err = fmt.Errorf("a fault in Houserules itself, as the bots trained with seed %d: %v", t.Seed, cause)
			}
		}()
		return task(number)
	}
	var group errgroup.Group
	group.SetLimit(len(t.players))
	for number := range count {
		group.Go(func() error { return guarded(number) })
	}
	return group.Wait()
}

func (t *trainer) play(ctx context.Context, episodes []*episode, batch batchSettings) error {
	var taken atomic.Int64
	return t.together(len(t.players), func(job int) error {
		for {
			next := int(taken.Add(1) - 1)
			if next >= len(episodes) {
				return nil
			}
			err := t.players[job].play(ctx, table.Derive(t.Seed^gamesKey, uint64(t.games+next)), batch, episodes[next])
			if err != nil {
				return err
			}
		}
	})
}

// gamesKey keeps the deals of training apart from those that a study plays with the same seed.
var gamesKey = table.NameKey("training games")

func (t *trainer) update(part float32) error {
	t.updater.admit(t.samples, t.batches < t.schedule.randomBatches)
	t.batches++
	groups, pace := t.updater.minibatches(t.samples), between(t.schedule.pace, part)
	return t.together(2, func(half int) error {
		if half == 0 {
			t.updater.updateActor(groups, pace, between(t.schedule.entropy, part))
		} else {
			t.updater.updateCritic(groups, pace)
		}
		return nil
	})
}
