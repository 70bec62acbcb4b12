package sim

import "houserules/runtime/lab/stats"

// LearnerOf returns which of some learners plays the deal with a seed. That learner has every
// seat of its kind of bot, in every arm.
func LearnerOf(seed uint64, learners int) int {
	// Skip the seed's lowest bit, which already picks the direction in which the bots sit.
	return int(seed / 2 % uint64(max(learners, 1)))
}

// Strength is the result of a short match that was played to choose or to rate the bots.
type Strength struct {
	Bot     string `json:"bot"`
	Against string `json:"against"`
	// Games counts those that finished. If none did, the means are 0.
	Games int `json:"games"`
	// Metric says what Mean and OtherMean are: "win_share" or "win_rate" for one seat of Bot among
	// seats of Against, and "games_won" or "score" for a table of each.
	Metric    string      `json:"metric"`
	Scale     stats.Scale `json:"scale"`
	Mean      float64     `json:"mean"`
	OtherMean float64     `json:"other_mean"`
	// Stronger reports that Bot did clearly better.
	Stronger bool `json:"stronger"`
	// LeftOut reports that unfinished or failed games kept the match from telling.
	LeftOut bool `json:"left_out,omitempty"`
}

// learners returns how many learners take turns in the arm, or 0 if it has no bot that learnt.
func (a *ArmPlan) learners() int {
	count := 0
	for _, names := range a.Learners {
		count = max(count, len(names))
	}
	return count
}

// Learners returns how many learners take turns in the experiment, or 0.
func (p *Plan) Learners() int {
	count := 0
	for i := range p.Arms {
		count = max(count, p.Arms[i].learners())
	}
	return count
}

// learnersIn returns the number of parts in which an arm's sums are kept. Arms that are compared
// deal by deal must all be kept alike.
func (p *Plan) learnersIn(arm int) int {
	if p.Paired {
		return p.Learners()
	}
	return p.Arms[arm].learners()
}

// BotsOf names the very bots that played one game, seat by seat.
func (a *ArmPlan) BotsOf(game Example) []string {
	names := a.SeatedBots(game.Rotation)
	for seat, name := range names {
		if learners := a.Learners[name]; len(learners) > 0 {
			names[seat] = learners[LearnerOf(game.Seed, len(learners))]
		}
	}
	return names
}
