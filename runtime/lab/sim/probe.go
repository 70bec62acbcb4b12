package sim

import (
	"fmt"
	"math"
	"strings"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

const (
	probedGames     = 8
	probedDecisions = 12
)

// Probe sums up how this build plays the experiment's seeds: a few whole games of each arm at
// random, and the first decisions of each line-up. Results with different probes must not merge.
func (e *Experiment) Probe() (string, error) {
	var digest table.Digest
	probed := map[string]bool{}
	for _, arm := range e.Arms {
		if err := e.probe(&digest, Arm{Game: arm.Game}, math.MaxInt); err != nil {
			return "", err
		}
		if arm.Training != "" {
			digest.AddText(arm.Training)
		}
		lineUp := strings.Join(arm.plan().Bots, ",")
		if !probed[lineUp] {
			probed[lineUp] = true
			if err := e.probe(&digest, arm, probedDecisions); err != nil {
				return "", err
			}
		}
	}
	return fmt.Sprintf("%016x", uint64(digest)), nil
}

func (e *Experiment) probe(digest *table.Digest, arm Arm, decisions int) error {
	seated, err := arm.Seat()
	if err != nil {
		return err
	}
	m := seated.Match
	for deal := 0; deal < probedGames && decisions > 0; deal++ {
		seated.Begin(DealSeed(e.Seed, deal), 0)
		m.Observe(match.Observer{Chose: func(m *match.Match, decision *match.Decision, choice match.Choice) {
			digest.Add(uint64(decision.Candidates())<<32 | uint64(uint32(choice)))
			decisions--
			if decisions <= 0 {
				m.SeatAll(match.DeciderFunc(func(*match.Match, *match.Decision) (match.Choice, error) {
					return match.NoOption, match.ErrStopped
				}))
			}
		}})
		outcome, failure := m.Play()
		if failure == nil {
			for _, score := range outcome.Scores {
				digest.AddValue(table.NumberValue(score))
			}
			digest.Add(uint64(outcome.Winners))
		}
		digest.Add(uint64(m.Turns))
	}
	return nil
}
