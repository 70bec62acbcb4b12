package sandbox

import (
	"time"

	lua "github.com/yuin/gopher-lua"
)

// A few operations cost far more than the steps charged for them, as comparing huge strings does,
// and counting their size would slow all the rest. So a script is also stopped if it runs for
// seconds on end at a crawl. One check passed at a usual pace starts the wait again, so a busy
// machine, or a suspended one, stops nothing.
const (
	crawlingStep = 500 * time.Nanosecond
	// crawlPerStep is how long a script may crawl, for each step of the limit.
	crawlPerStep     = 100 * time.Nanosecond
	fewestSlowChecks = 5
	// Once a state has made a string of hugeString bytes, it checks every stepsPerWaryCheck steps.
	hugeString        = 1 << 17
	stepsPerWaryCheck = 64
)

// pace is how fast the running turn has been using its steps.
type pace struct {
	checks                int
	lastCheck, crawlStart time.Time
}

// Waited says that the host has been busy or idle, so that the time is not held against the script.
func (s *State) Waited() { s.pace.checks = 0 }

// checkPace takes the number of steps used since the last check.
func (s *State) checkPace(L *lua.LState, steps int) {
	p, now := &s.pace, time.Now()
	if p.checks == 0 || now.Sub(p.lastCheck) < time.Duration(steps)*crawlingStep {
		p.checks, p.crawlStart = 0, now
	}
	p.checks, p.lastCheck = p.checks+1, now
	allowed := max(s.limits.Steps, DefaultLimits().Steps)
	if p.checks > fewestSlowChecks && now.Sub(p.crawlStart)/crawlPerStep > time.Duration(allowed) {
		FailHint(L, "Look for a loop that never ends, over huge strings or thousands of values. "+raiseWith("--max-steps"),
			"the script took longer than the limit of %d steps allows", s.limits.Steps)
	}
}
