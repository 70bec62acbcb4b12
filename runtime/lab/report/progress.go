package report

import (
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"time"

	"houserules/runtime/text"
)

const (
	progressDelay    = 500 * time.Millisecond
	progressInterval = 200 * time.Millisecond
	progressWidth    = 20
)

// Progress is a line on a terminal that follows a long run. Its methods are safe for concurrent use.
type Progress struct {
	played, skipped, expected atomic.Int64
}

// Expect adds to the number of games that the run will play.
func (p *Progress) Expect(games int) { p.expected.Add(int64(games)) }

// Skip counts games that need no playing, such as an earlier run's, and so say nothing of the speed.
func (p *Progress) Skip(games int) { p.skipped.Add(int64(games)) }

// Advance counts games just played.
func (p *Progress) Advance(games int) { p.played.Add(int64(games)) }

// Played returns the number of games counted by Advance.
func (p *Progress) Played() int { return int(p.played.Load()) }

// Show redraws the line until the function that it returns is called, which erases it. A quick
// run shows nothing.
func (p *Progress) Show(terminal io.Writer) (erase func()) {
	stop, erased := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(erased)
		began, drawn := time.Now(), 0
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-time.After(wait):
				line := p.line(time.Since(began))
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

func (p *Progress) line(elapsed time.Duration) string {
	played := p.Played()
	done := played + int(p.skipped.Load())
	total := max(int(p.expected.Load()), done, 1)
	bar := strings.Repeat("#", int(float64(done)/float64(total)*progressWidth))
	line := fmt.Sprintf("[%-*s] %s of %s", progressWidth, bar, text.Count(done), text.Counted(total, "game"))
	if played == 0 {
		return line
	}
	return line + ", about " + roughly(elapsed.Seconds()*float64(total-done)/float64(played)) + " left"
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
