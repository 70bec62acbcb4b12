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
	// length is the mean turns of finished games.
	length   average
	maxTurns int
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
	for layer, rows := range t.network.layers {
		t.network.layers[layer] = slices.Clone(rows)
	}
	return &Policy{t.network, history{
		Games: t.games, Decisions: t.budget.used, Curve: t.curve.points, Patience: t.patience(), Temperature: playTemperature,
	}}, nil
}

func (t *trainer) seatPlayers(game match.Game) error {
	const mostJobs = 16 // A batch has too few games for more.
	var s *schema
	for range min(max(t.Jobs, 1), mostJobs) {
		rules, err := game.NewRules()
		if err != nil {
			return err
		}
		if s == nil {
			s = newSchema(rules.Unplayed().Layout)
		}
		t.players = append(t.players, newSelfPlayer(rules, &t.network, s))
	}
	return nil
}

// patience returns the count of turns beyond which a game is far longer than those that finish.
func (t *trainer) patience() int {
	if t.length.weight == 0 {
		return t.maxTurns + 1
	}
	return 4*int(t.length.mean()) + 50
}

func (t *trainer) trainBatch(ctx context.Context, size int) error {
	for len(t.episodes) < size {
		t.episodes = append(t.episodes, &episode{})
	}
	episodes, part := t.episodes[:size], t.budget.part()
	rivalWeight := between([2]float32{t.schedule.rivalWeight, 1}, min(2.5*part, 1))
	err := t.play(ctx, episodes, lesson{rivalWeight, between(t.schedule.whimChance, part), &t.tries, t.patience()})
	if err != nil {
		return err
	}
	if heap.Refusals() != t.refusals && slices.ContainsFunc(episodes, func(e *episode) bool { return e.failed }) {
		return errMemory
	}
	t.games += size
	t.length.fade()
	for _, e := range episodes {
		if e.finished {
			t.length.add(float64(e.turns))
		}
	}
	t.samples = t.rewarder.credit(t.samples[:0], episodes, part < imitateUntil)
	for _, s := range t.samples {
		t.tries[s.sort]++
	}
	t.budget.charge(episodes)
	t.curve.add(episodes, part)
	if len(t.samples) > 0 {
		err = t.update(part)
	}
	t.budget.review(len(t.network.layers[stateLayer])+len(t.network.layers[optionLayer]), t.rewarder.informative())
	if t.Progress != nil {
		t.Progress(min(t.budget.used, t.budget.total), t.budget.total)
	}
	return err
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

func (t *trainer) play(ctx context.Context, episodes []*episode, l lesson) error {
	var taken atomic.Int64
	return t.together(len(t.players), func(job int) error {
		for {
			next := int(taken.Add(1) - 1)
			if next >= len(episodes) {
				return nil
			}
			err := t.players[job].play(ctx, table.Derive(t.Seed^gamesKey, uint64(t.games+next)), l, episodes[next])
			if err != nil {
				return err
			}
		}
	})
}

// gamesKey keeps the deals of training apart from those that a study plays with the same seed.
var gamesKey = table.NameKey("training games")

func (t *trainer) update(part float32) error {
	var noise float32
	if t.batches < t.schedule.noisyBatches {
		noise = 1
	}
	t.batches++
	t.updater.admit(t.samples, noise)
	groups, pace := t.updater.minibatches(t.samples), between(t.schedule.pace, part)
	return t.together(2, func(half int) error {
		if half == 0 {
			t.updater.teachActor(groups, pace, between(t.schedule.entropy, part))
		} else {
			t.updater.teachCritic(groups, pace)
		}
		return nil
	})
}

// curve collects the points of a learning curve.
type curve struct {
	points []Point
	games  int
}

// curvePoints is the most points in a curve.
const curvePoints = 10

// add takes in a batch that began when a part of the budget had been used.
func (c *curve) add(episodes []*episode, part float32) {
	if len(c.points) <= min(int(part*curvePoints), curvePoints-1) {
		c.points = append(c.points, Point{})
	}
	c.games += len(episodes)
	point := &c.points[len(c.points)-1]
	point.Games = c.games
	for _, e := range episodes {
		switch {
		case e.failed:
		case e.trial != table.NoSeat:
			point.Trials++
			point.Share += (float64(e.shares[e.trial]) - point.Share) / float64(point.Trials)
		default:
			point.SelfPlay++
			point.Score += (e.meanScore - point.Score) / float64(point.SelfPlay)
			point.Turns += (float64(e.turns) - point.Turns) / float64(point.SelfPlay)
		}
	}
}
