package sim

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync/atomic"
	"time"

	"houserules/runtime/play/match"
)

var errStopped = errors.New("the run was stopped")

// worker plays deals of every arm on one goroutine.
type worker struct {
	experiment *Experiment
	plan       *Plan
	stopped    *atomic.Bool
	keepsRows  bool

	arms []*armWorker
	rows []Row
	// dealTime is what a deal took in the last span.
	dealTime time.Duration
}

// armWorker is a worker's own copy of an arm.
type armWorker struct {
	*Seated
	*scorer
	gauge Gauge
	// byParity holds the rotations of a deal whose seed is even, and of one whose seed is odd.
	byParity [2][]int
	// learners is the number of parts in which its sums are kept, or 0.
	learners int
	// transcripts holds the games of the present deal, if it is one that is played across arms.
	transcripts []transcript
}

// game is how one game went.
type game struct {
	Example
	// outcome is nil if the game failed.
	outcome *match.Outcome
	// foundAt is the turn at which the experiment's search held, or notFound.
	foundAt int
	// transcript, if set, follows the game.
	transcript *transcript
}

const notFound = -1

func (w *worker) seat() error {
	columns := &columns{numbers: map[Measure]column{}}
	for index := range w.experiment.Arms {
		seated, err := w.experiment.Arms[index].Seat()
		if err != nil {
			return err
		}
		arm := &armWorker{Seated: seated, scorer: newScorer(columns.newAccumulator(), w.plan, index)}
		arm.learners = w.plan.learnersIn(index)
		arm.transcripts = make([]transcript, w.plan.Arms[index].Rotations())
		for parity := range arm.byParity {
			arm.byParity[parity] = w.plan.Arms[index].RotationsOf(uint64(parity))
		}
		if w.plan.Sample > 0 {
			arm.gauge = w.experiment.Gauge(index)
		}
		w.arms = append(w.arms, arm)
	}
	return nil
}

// play overwrites a result with a span of deals. A panic becomes an error, since nothing above
// can catch it.
func (w *worker) play(span Span, result *Result) (rows []Row, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a fault in Houserules itself, in deals %d to %d of seed %d: %v",
				span.From+1, span.To, w.plan.Seed, cause)
		}
	}()
	if w.arms == nil {
		if err := w.seat(); err != nil {
			return nil, err
		}
	}
	began := time.Now()
	for deal := range w.order(span) {
		if err := w.playDeal(deal); err != nil {
			return nil, err
		}
	}
	w.dealTime = time.Since(began) / time.Duration(span.Len())
	result.Played = span.Len()
	for index, arm := range w.arms {
		arm.harvest(result.Tallies[index])
	}
	rows, w.rows = w.rows, nil
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.Deal, b.Deal) })
	return rows, nil
}

// order yields a span's deals learner by learner, which keeps one learner's weights in the processor's
// cache. With a search it yields them in turn, since the first fault of the search ends the run.
func (w *worker) order(span Span) iter.Seq[int] {
	learners := w.plan.Learners()
	if learners == 0 || w.experiment.Find != nil {
		learners = 1
	}
	return func(yield func(int) bool) {
		for learner := range learners {
			for deal := span.From; deal < span.To; deal++ {
				isTheirs := learners == 1 ||
					LearnerOf(DealSeed(w.plan.Seed, w.plan.FirstDeal+deal), learners) == learner
				if isTheirs && !yield(deal) {
					return
				}
			}
		}
	}
}

func (w *worker) playDeal(deal int) error {
	number := w.plan.FirstDeal + deal
	seed, crossed := DealSeed(w.plan.Seed, number), deal < w.plan.Crossed
	for index, arm := range w.arms {
		for turn, rotation := range arm.byParity[seed%2] {
			played := game{Example: Example{Deal: number, Rotation: rotation, Seed: seed}}
			if crossed {
				played.transcript = &arm.transcripts[turn]
			}
			if err := w.playGame(arm, &played, deal < w.plan.Sample); err != nil {
				return err
			}
			arm.score(&played, arm.Match.Table.Metrics(), &arm.rotations[rotation])
			if w.keepsRows {
				w.rows = append(w.rows, newRow(index, &played, arm.Match))
			}
		}
		if crossed && index > 0 {
			crossPlay(arm, w.arms[0], seed)
		}
		arm.accumulator.sum()
		if arm.learners > 0 {
			arm.accumulator.credit(LearnerOf(seed, arm.learners))
		}
		if index > 0 && w.plan.Paired {
			arm.accumulator.pair(w.arms[0].accumulator)
		}
	}
	for _, arm := range w.arms {
		arm.accumulator.endDeal()
	}
	return nil
}

// playGame fills in how a game went. Its error ends the run; a fault of the game does not.
func (w *worker) playGame(arm *armWorker, played *game, gauged bool) error {
	m := arm.Match
	arm.Begin(played.Seed, played.Rotation)
	if gauged {
		arm.gauge.Begin(m, arm.rotations[played.Rotation].kinds)
	}
	if played.transcript != nil {
		played.transcript.record(m)
	}
	failure, err := w.playSteps(m, played)
	if err != nil {
		return err
	}
	if failure == nil {
		played.outcome, failure = judge(m)
	}
	played.Value = float64(m.Turns)
	if played.transcript != nil {
		played.transcript.ending = endingOf(m, played.outcome)
	}
	switch {
	case failure != nil && gauged:
		return w.playGame(arm, played, false)
	case failure != nil:
		played.Fault = storable(m.Locate(failure).Error())
	case gauged && played.outcome.Finished():
		arm.gauge.End(m, played.outcome, arm.accumulator)
	}
	return nil
}

func (w *worker) playSteps(m *match.Match, played *game) (failure, err error) {
	search := w.experiment.Find
	played.foundAt = notFound
	for !m.Over() {
		if w.stopped.Load() {
			return nil, errStopped
		}
		if failure := m.PlayStep(); failure != nil {
			return failure, nil
		}
		if search == nil || played.foundAt != notFound {
			continue
		}
		holds, err := search.Holds(m)
		if err != nil {
			return nil, m.Locate(err)
		}
		if holds {
			played.foundAt = m.Turns
		}
	}
	return nil, nil
}
