// Package progress draws a line on a terminal that follows a long run.
package progress

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"houserules/runtime/text"
)

const (
	firstDelay = 500 * time.Millisecond
	interval   = 200 * time.Millisecond
	barWidth   = 20
)

// Bar counts the games of a run, and the work of any stage that comes before or between them.
// It is safe for concurrent use. The zero Bar is ready, and a nil Bar counts nothing.
type Bar struct {
	mutex sync.Mutex
	games counter
	// stage, if set, is shown in place of the games.
	stage *Stage
	// began is when the first games were expected, and paused is how long stages have taken since.
	began  time.Time
	paused time.Duration
}

type counter struct{ done, skipped, expected int }

// Stage is work that is not the run's own games, such as training. A nil Stage counts nothing.
type Stage struct {
	bar   *Bar
	title string
	began time.Time
	work  counter
}

// locked runs a function under the bar's lock, unless the bar is nil.
func (b *Bar) locked(action func()) {
	if b == nil {
		return
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	action()
}

// Expect adds to the number of games that the run will play.
func (b *Bar) Expect(games int) {
	b.locked(func() {
		if b.began.IsZero() {
			b.began, b.paused = time.Now(), 0
		}
		b.games.expected += games
	})
}

// Skip counts games that need no playing, such as an earlier run's, and so say nothing of the speed.
func (b *Bar) Skip(games int) { b.locked(func() { b.games.skipped += games }) }

// Advance counts games just played.
func (b *Bar) Advance(games int) { b.locked(func() { b.games.done += games }) }

// Played returns the number of games counted by Advance.
func (b *Bar) Played() (games int) {
	b.locked(func() { games = b.games.done })
	return games
}

// PlayingTime returns the time since games were first expected, less that of any stages.
func (b *Bar) PlayingTime() (elapsed time.Duration) {
	b.locked(func() { elapsed = time.Since(b.began) - b.paused })
	return elapsed
}

// Begin shows a stage with some units of work, until [Stage.End].
func (b *Bar) Begin(title string, work int) (stage *Stage) {
	b.locked(func() {
		stage = &Stage{bar: b, title: title, began: time.Now(), work: counter{expected: work}}
		b.stage = stage
	})
	return stage
}

// Advance counts work that was done.
func (s *Stage) Advance(work int) {
	if s != nil {
		s.bar.locked(func() { s.work.done += work })
	}
}

// Skip counts work that turned out not to be needed.
func (s *Stage) Skip(work int) {
	if s != nil {
		s.bar.locked(func() { s.work.skipped += work })
	}
}

// End makes the bar show its games again.
func (s *Stage) End() {
	if s == nil {
		return
	}
	s.bar.locked(func() {
		s.bar.stage = nil
		s.bar.paused += time.Since(s.began)
	})
}

// Show redraws the line until the function that it returns is called, which erases it. A quick
// run shows nothing.
func (b *Bar) Show(terminal io.Writer) (erase func()) {
	stop, erased := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(erased)
		drawn := 0
		for wait := firstDelay; ; wait = interval {
			select {
			case <-time.After(wait):
				line := b.Line()
				fmt.Fprintf(terminal, "\r%-*s", drawn, line)
				drawn = max(drawn, len(line))
			case <-stop:
				if drawn > 0 {
					fmt.Fprintf(terminal, "\r%*s\r", drawn+len("^C"), "")
				}
				return
			}
		}
	}()
	return func() {
		close(stop)
		<-erased
	}
}

// Line says how far the run has come, and how long the present stage may still take.
func (b *Bar) Line() (line string) {
	b.locked(func() {
		switch stage := b.stage; {
		case stage != nil:
			percent := fmt.Sprintf("%d%%", int(100*stage.work.share()))
			line = stage.title + " " + stage.work.line(percent, time.Since(stage.began))
		case b.games.expected > 0:
			count := text.Count(b.games.passed()) + " of " + text.Counted(b.games.total(), "game")
			line = b.games.line(count, time.Since(b.began)-b.paused)
		}
	})
	return line
}

func (c counter) passed() int    { return c.done + c.skipped }
func (c counter) total() int     { return max(c.expected, c.passed(), 1) }
func (c counter) share() float64 { return float64(c.passed()) / float64(c.total()) }

func (c counter) line(amount string, elapsed time.Duration) string {
	line := fmt.Sprintf("[%-*s] %s", barWidth, strings.Repeat("#", int(c.share()*barWidth)), amount)
	if c.done == 0 {
		return line
	}
	return line + ", about " + roughly(elapsed.Seconds()*float64(c.total()-c.passed())/float64(c.done)) + " left"
}

func roughly(seconds float64) string {
	switch {
	case seconds < 100:
		return fmt.Sprintf("%.0f s", max(seconds, 1))
	case seconds < 100*60:
		return fmt.Sprintf("%.0f min", seconds/60)
	}
	return fmt.Sprintf("%.1f h", seconds/3600)
}
