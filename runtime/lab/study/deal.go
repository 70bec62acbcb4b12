package study

import (
	"houserules/runtime/lab/sim"
	"houserules/runtime/play/record"
)

// DealtGame is one game of a deal that was played by itself.
type DealtGame struct {
	Arm sim.ArmPlan
	sim.Example
	// Ending says in words how the game came out, and Failure is its error if it failed.
	Ending  string
	Failure error
}

// PlayDeal plays each rotation of one deal of a sim, and lets the scripts print.
func (p *Plan) PlayDeal(seed uint64) ([]DealtGame, error) {
	var games []DealtGame
	for _, experiment := range p.Experiments {
		seated, err := experiment.Arms[0].Seat()
		if err != nil {
			return nil, err
		}
		seated.Match.Quiet = false
		arm := experiment.Plan().Arms[0]
		for _, rotation := range arm.RotationsOf(seed) {
			seated.Begin(seed, rotation)
			outcome, failure := seated.Match.Play()
			game := DealtGame{arm, sim.Example{Seed: seed, Rotation: rotation}, "failed", failure}
			if failure == nil {
				game.Ending = record.Outcome(seated.Match.Definition(), outcome)
			}
			games = append(games, game)
		}
	}
	return games, nil
}
