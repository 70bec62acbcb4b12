// Package heap holds the process to a limit on its memory, and keeps that limit from depending
// on how many jobs share it.
package heap

import (
	"runtime"
	"runtime/metrics"
	"sync"
	"sync/atomic"
)

var (
	// checking makes every busy job wait while one of them collects garbage.
	checking sync.Mutex
	// refusals counts the times that Fits has said no.
	refusals atomic.Uint64
	// exempt counts the bytes that the limit leaves out.
	exempt atomic.Int64
)

// Fits reports whether the process can take some more bytes within a limit. Half of the limit is
// for live data, and the rest is room for garbage and for growth between checks.
func Fits(wanted, limit uint64) bool {
	checking.Lock()
	defer checking.Unlock()
	if used()+wanted <= limit/8*5 {
		return true
	}
	runtime.GC()
	fits := used()+wanted <= limit/2
	if !fits {
		refusals.Add(1)
	}
	return fits
}

// Exempt leaves some bytes out of the limit for as long as an object lives. The limit is there to
// stop scripts, which must not fail because of what the program itself chose to keep.
func Exempt[T any](object *T, bytes int) {
	exempt.Add(int64(bytes))
	runtime.AddCleanup(object, func(bytes int) { exempt.Add(-int64(bytes)) }, bytes)
}

func used() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return uint64(max(int64(sample[0].Value.Uint64())-exempt.Load(), 0))
}

// Share calls work with a number of jobs, where 0 stands for every core. If memory runs short
// while several jobs run, it calls work again with half as many, down to one.
//
// Once crowded returns true, work must discard whatever its jobs have not yet handed over, since
// they may have failed for lack of memory. It must then wait for them to end, and return.
func Share(jobs int, work func(jobs int, crowded func() bool) error) error {
	if jobs <= 0 {
		jobs = runtime.GOMAXPROCS(0)
	}
	for ; ; jobs /= 2 {
		before := refusals.Load()
		crowded := func() bool { return jobs > 1 && refusals.Load() != before }
		err := work(jobs, crowded)
		if !crowded() {
			return err
		}
	}
}

// Refusals counts the times that [Fits] has said no.
func Refusals() uint64 { return refusals.Load() }
