package sim

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"houserules/runtime/play/heap"
)

const (
	// batchTime is how long a batch of deals should take: long enough that handing it over costs
	// nothing, and short enough that an interruption loses nothing of note.
	batchTime = 20 * time.Millisecond
	// learnersBatchTime is longer, so that each learner plays many games while the processor has its weights at hand.
	learnersBatchTime = 250 * time.Millisecond
	// batchRows bounds the games of a batch whose rows wait in memory.
	batchRows = 500
	// batchesAhead is how many batches each worker may finish while an earlier one is still out.
	batchesAhead = 16
	// checkedDeals is how many deals must fail in every game, from the start, to end a run.
	checkedDeals = 20
)

// Span is the deals of an experiment from From up to, but not including, To. They count from 0.
type Span struct{ From, To int }

// Len returns the number of deals.
func (s Span) Len() int { return s.To - s.From }

// Pool is the [Runner] that plays on this machine's cores. The zero Pool uses them all.
type Pool struct {
	Jobs int
	// Advanced, if set, is called on the caller's goroutine as the result grows, always by the
	// next deals in order. It gets their games too if KeepRows is set. Its error ends the run.
	Advanced func(result *Result, rows []Row) error
	KeepRows bool
}

// Run plays all of an experiment.
func (p Pool) Run(ctx context.Context, experiment *Experiment) (*Result, error) {
	result := NewResult(experiment.Plan())
	if err := p.Extend(ctx, experiment, result, Span{0, result.Plan.Deals}); err != nil {
		return nil, err
	}
	return result, nil
}

// Extend plays a span of deals into a result. If the context ends first it returns at once,
// having added the start of the span with no gaps, so that quick games are not favoured.
// It uses fewer jobs if they do not all fit in memory.
func (p Pool) Extend(ctx context.Context, experiment *Experiment, result *Result, span Span) error {
	played := result.Played
	return heap.Share(p.Jobs, func(jobs int, crowded func() bool) error {
		left := Span{span.From + result.Played - played, span.To}
		queue := p.start(experiment, result, left, max(min(jobs, left.Len()), 1))
		err := p.collect(ctx, queue, result, left, crowded)
		queue.stop()
		if crowded() {
			queue.workers.Wait()
		}
		return err
	})
}

// start sets some workers to play a span of deals.
func (p Pool) start(experiment *Experiment, result *Result, span Span, jobs int) *queue {
	plan := result.Plan
	q := &queue{
		left: span, jobs: jobs, firstCheck: span.From + checkedDeals - result.Played, largest: mostQuickTerms,
		batches: make(chan *batch, jobs*batchesAhead), spare: make(chan *Result, jobs*batchesAhead),
		over: make(chan struct{}),
	}
	if p.KeepRows {
		q.largest = batchRows / plan.GamesPerDeal()
	}
	for range jobs {
		q.workers.Go(func() {
			q.serve(&worker{experiment: experiment, plan: &plan, stopped: &q.stopped, keepsRows: p.KeepRows})
		})
	}
	return q
}

// collect adds the batches of a span to a result, in order.
func (p Pool) collect(ctx context.Context, queue *queue, result *Result, span Span, crowded func() bool) error {
	for next := span.From; next < span.To; {
		done := queue.await(ctx)
		if done == nil || crowded() {
			return nil
		}
		if err := p.absorb(result, done); err != nil {
			return err
		}
		select {
		case queue.spare <- done.result:
		default:
		}
		next = done.span.To
		if next < span.To && allFailed(result) {
			return fmt.Errorf("%w\nEvery game of the first %d deals failed, so no more were played",
				result.Fault(), checkedDeals)
		}
	}
	return nil
}

func (p Pool) absorb(result *Result, done *batch) error {
	if done.err != nil {
		return done.err
	}
	if err := result.Merge(done.result); err != nil || p.Advanced == nil {
		return err
	}
	return p.Advanced(result, done.rows)
}

// allFailed reports whether just checkedDeals have been played, and every game of them failed.
func allFailed(result *Result) bool {
	if result.Played != checkedDeals {
		return false
	}
	for arm := range result.Tallies {
		if result.Count(arm, Failed) < result.Games(arm) {
			return false
		}
	}
	return true
}

// batch is a span of deals that one worker plays.
type batch struct {
	span   Span
	played chan struct{} // closed when the rest is set
	result *Result
	rows   []Row
	err    error
}

// queue hands out batches to workers, and gives them back in order.
type queue struct {
	jobs, largest int
	// firstCheck is a deal at which a batch must end, so that allFailed can be asked there.
	firstCheck int
	batches    chan *batch
	over       chan struct{}
	// spare holds merged results for reuse, so that a long run makes no garbage of its own.
	spare   chan *Result
	stopped atomic.Bool
	workers sync.WaitGroup

	mutex sync.Mutex
	left  Span
}

func (q *queue) stop() {
	q.stopped.Store(true)
	close(q.over)
}

func (q *queue) serve(w *worker) {
	duration := batchTime
	if w.plan.Learners() > 0 {
		duration = learnersBatchTime
	}
	for size := 1; ; {
		next := q.claim(size)
		if next == nil {
			return
		}
		select {
		case next.result = <-q.spare:
		default:
			next.result = NewResult(*w.plan)
		}
		next.rows, next.err = w.play(next.span, next.result)
		close(next.played)
		if next.err != nil {
			return
		}
		size = min(int(duration/(w.dealTime+1))+1, 8*size)
	}
}

// claim returns the next batch, or nil if there is none. Batches shrink toward the end, so that
// the workers finish together.
func (q *queue) claim(size int) *batch {
	q.mutex.Lock()
	defer q.mutex.Unlock()
	if q.left.Len() <= 0 {
		return nil
	}
	size = max(min(size, q.largest, q.left.Len()/(2*q.jobs-1)), 1)
	if q.left.From < q.firstCheck {
		size = min(size, q.firstCheck-q.left.From)
	}
	next := &batch{span: Span{q.left.From, q.left.From + size}, played: make(chan struct{})}
	q.left.From = next.span.To
	select {
	case q.batches <- next:
		return next
	case <-q.over:
		return nil
	}
}

// await returns the next batch in order once it is played, or nil if the context ends first.
func (q *queue) await(ctx context.Context) *batch {
	if ctx.Err() != nil {
		return nil
	}
	select {
	case next := <-q.batches:
		select {
		case <-next.played:
			return next
		case <-ctx.Done():
		}
	case <-ctx.Done():
	}
	return nil
}
