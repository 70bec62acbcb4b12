package study

import (
	"slices"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/play/match"
)

// perSeat names measures of a subject that are given once for each seat in a game.
func perSeat(kind string, scale stats.Scale) func(subject string) sim.Measure {
	return func(subject string) sim.Measure {
		return sim.Measure{Kind: kind, Name: subject, Scale: scale, Per: sim.PerChance}
	}
}

var (
	offersOf     = perSeat("offers", stats.Mean)
	usesOf       = perSeat("uses", stats.Mean)
	usersOf      = perSeat("users", stats.Share)
	winsOfUsers  = perSeat("wins_of_users", stats.Share)
	winsOfOthers = perSeat("wins_of_others", stats.Share)
	rateOfUsers  = perSeat("win_rate_of_users", stats.Share)
	rateOfOthers = perSeat("win_rate_of_others", stats.Share)
	forcedUses   = perSeat("forced_uses", stats.Mean)("")
	scoreEdge    = perSeat("score_edge", stats.Mean)("")
)

// useGauge counts how often unrestricted seats are offered each subject, and take it.
type useGauge struct {
	subjects []Subject
	// counts has a run of subjects for each seat.
	counts []useCount
}

type useCount struct{ offers, uses int }

func (g *useGauge) Begin(m *match.Match, bots []int) {
	g.counts = make([]useCount, len(bots)*len(g.subjects))
	m.Observe(match.Observer{Chose: g.count})
}

func (g *useGauge) count(m *match.Match, decision *match.Decision, choice match.Choice) {
	for index, subject := range g.subjects {
		taken := subject.matches(m.Table, decision, choice)
		differs := func(option match.Choice) bool { return subject.matches(m.Table, decision, option) != taken }
		if !slices.ContainsFunc(decision.Options(), differs) {
			continue
		}
		count := &g.counts[decision.Seat*len(g.subjects)+index]
		count.offers++
		if taken {
			count.uses++
		}
	}
}

func (g *useGauge) End(_ *match.Match, outcome *match.Outcome, accumulator *sim.Accumulator) {
	for at, count := range g.counts {
		seat, name := at/len(g.subjects), g.subjects[at%len(g.subjects)].String()
		wins, rate := winsOfOthers, rateOfOthers
		if count.uses > 0 {
			wins, rate = winsOfUsers, rateOfUsers
		}
		accumulator.Add(offersOf(name), float64(count.offers))
		accumulator.Add(usesOf(name), float64(count.uses))
		accumulator.AddIf(usersOf(name), count.uses > 0)
		accumulator.Add(wins(name), outcome.Shares[seat])
		accumulator.AddIf(rate(name), outcome.Winners.Has(seat))
	}
}

// banGauge counts how often the restricted bot, which is the first, has to take its subject, and
// how its score stands against its twins'.
type banGauge struct {
	subject      Subject
	bots, forced []int
}

func (g *banGauge) Begin(m *match.Match, bots []int) {
	g.bots, g.forced = bots, make([]int, len(bots))
	m.Observe(match.Observer{Chose: func(m *match.Match, decision *match.Decision, choice match.Choice) {
		if bots[decision.Seat] == 0 && g.subject.matches(m.Table, decision, choice) {
			g.forced[decision.Seat]++
		}
	}})
}

func (g *banGauge) End(_ *match.Match, outcome *match.Outcome, accumulator *sim.Accumulator) {
	var scores, seats [2]float64
	for seat, kind := range g.bots {
		scores[kind], seats[kind] = scores[kind]+outcome.Scores[seat], seats[kind]+1
		if kind == 0 {
			accumulator.Add(forcedUses, float64(g.forced[seat]))
		}
	}
	if seats[1] > 0 {
		accumulator.Add(scoreEdge, scores[0]/seats[0]-scores[1]/seats[1])
	}
}
