package sim

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// batchTime is how long a batch of deals should take: long enough that handing it over costs
	// nothing, and short enough that an interruption loses nothing of note.
	batchTime = 20 * time.Millisecond
	// batchRows bounds the games of a batch whose rows wait in memory.
	batchRows = 500
	// batchesAhead is how many batches each worker may finish while an earlier one is still out.
	batchesAhead = 16
	// hopelessDeals is how many deals must fail in every game, from the start, to end a run.
	hopelessDeals = 20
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
func (p Pool) Extend(ctx context.Context, experiment *Experiment, result *Result, span Span) error {
	jobs := p.Jobs
	if jobs <= 0 {
		jobs = runtime.GOMAXPROCS(0)
	}
	jobs = max(min(jobs, span.Len()), 1)
	plan := result.Plan
	queue := &queue{left: span, jobs: jobs, firstCheck: span.From + hopelessDeals - result.Played, largest: mostQuickTerms}
	queue.batches, queue.over = make(chan *batch, jobs*batchesAhead), make(chan struct{})
	queue.spare = make(chan *Result, cap(queue.batches))
	if p.KeepRows {
		queue.largest = batchRows / plan.GamesPerDeal()
	}
	defer queue.stop()
	for range jobs {
		go queue.serve(&worker{experiment: experiment, plan: &plan, stopped: &queue.stopped, keepsRows: p.KeepRows})
	}
	for next := span.From; next < span.To; {
		done := queue.await(ctx)
		if done == nil {
			return nil
		}
		if err := p.absorb(result, done); err != nil {
			return err
		}
		select {
		case queue.spare <- done.result:
		default:
		}
		if next = done.span.To; next < span.To && hopeless(result) {
			return fmt.Errorf("%w\nEvery game of the first %d deals failed, so no more were played", result.Fault(), hopelessDeals)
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

func hopeless(result *Result) bool {
	if result.Played != hopelessDeals {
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
	// firstCheck is a deal at which a batch must end, for the check that the run is not hopeless.
	firstCheck int
	batches    chan *batch
	over       chan struct{}
	// spare holds merged results for reuse, so that a long run makes no garbage of its own.
	spare   chan *Result
	stopped atomic.Bool

	mutex sync.Mutex
	left  Span
}

func (q *queue) stop() {
	q.stopped.Store(true)
	close(q.over)
}

func (q *queue) serve(w *worker) {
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
		if close(next.played); next.err != nil {
			return
		}
		size = min(int(batchTime/(w.dealTime+1))+1, 8*size)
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
