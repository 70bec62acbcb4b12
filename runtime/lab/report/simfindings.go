package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/text"
)

// findings puts the run into a few sentences. One that singles out a seat, bot or value does so
// only if it stands out after correcting for all that were looked at.
func (r *simRun) findings() []string {
	if r.result.Finished(0) == 0 {
		return []string{"No game finished, so there is nothing to measure."}
	}
	return slices.DeleteFunc([]string{
		r.botFinding(), r.seatFinding(), r.orderFinding(), r.splitFinding(), r.lengthFinding(),
		r.tieFinding(), r.endingFinding(), r.leadFinding(), r.foundFinding(),
	}, func(finding string) bool { return finding == "" })
}

// contender is one of several win shares.
type contender struct {
	name string
	stats.Estimate
}

// rank returns some win shares from the highest down, with intervals that hold together with
// those of so many rankings of the same size.
func (r *simRun) rank(count, rankings int, each func(index int) (string, sim.Measure)) []contender {
	ranked := make([]contender, count)
	for index := range ranked {
		name, measure := each(index)
		ranked[index] = contender{name, r.result.Figure(0, measure).At(stats.Corrected(count * rankings))}
	}
	slices.SortStableFunc(ranked, func(a, b contender) int { return cmp.Compare(b.Mean, a.Mean) })
	return ranked
}

// contrast says whether what is ranked matters in any of some rankings, or how much it still might.
func contrast(subject string, rankings ...[]contender) string {
	finding, widest := "", -1.0
	for _, ranked := range rankings {
		highest, lowest := 0.0, 1.0
		for _, high := range ranked {
			highest, lowest = max(highest, high.High), min(lowest, high.Low)
			for _, low := range slices.Backward(ranked) {
				if high.Low > low.High {
					return fmt.Sprintf("The %s matters: %s wins %s of games, and %s wins %s.", subject, high.name, Percent(high.Mean), low.name, Percent(low.Mean))
				}
			}
		}
		if highest-lowest > widest {
			widest = highest - lowest
			finding = fmt.Sprintf("No %s is clearly better: win shares run from %s to %s, and the true gap could be up to %.1f points.",
				subject, Percent(ranked[len(ranked)-1].Mean), Percent(ranked[0].Mean), 100*widest)
		}
	}
	return finding
}

func (r *simRun) seatFinding() string {
	first := r.Seats[0].WinShare
	if r.Players == 1 {
		return fmt.Sprintf("The player wins %s of games.", Percent(first.Mean))
	}
	if first.Mean > 0 && r.SharedWins.Mean == 0 && !r.WinningMargin.Known() {
		return fmt.Sprintf("The players win together in %s of games.", Percent(first.Mean))
	}
	if r.NoWinner.Mean == 1 {
		return ""
	}
	return contrast("seat", r.rank(r.Players, 1, func(seat int) (string, sim.Measure) {
		return fmt.Sprint("seat ", seat+1), sim.SeatWins(seat)
	}))
}

func (r *simRun) orderFinding() string {
	if !r.result.StarterVaries(0) {
		return ""
	}
	return contrast("place in the turn order", r.rank(r.Players, 1, func(place int) (string, sim.Measure) {
		return "the " + text.Ordinal(place+1) + " to play", sim.OrderWins(place)
	}))
}

// botEdge returns one bot's win share minus a later one's, corrected for all pairs of bots.
func (r *simRun) botEdge(bot, later int) stats.Estimate {
	return r.result.Figure(0, sim.BotEdge(bot, later)).At(stats.Corrected(len(r.Bots) * (len(r.Bots) - 1) / 2))
}

func (r *simRun) botFinding() string {
	if len(r.Bots) < 2 {
		return ""
	}
	best := 0
	for bot := range r.Bots {
		if r.Bots[bot].WinShare.Mean > r.Bots[best].WinShare.Mean {
			best = bot
		}
	}
	var beaten, level []string
	for bot, other := range r.Bots {
		described := fmt.Sprintf("%s (%s)", other.Name, Percent(other.WinShare.Mean))
		switch {
		case bot == best:
		case r.botEdge(min(bot, best), max(bot, best)).Covers(0):
			level = append(level, described)
		default:
			beaten = append(beaten, described)
		}
	}
	finding := fmt.Sprintf("A seat played by %s wins %s of games", r.Bots[best].Name, Percent(r.Bots[best].WinShare.Mean))
	if len(beaten) > 0 {
		finding += ", clearly more than " + text.List(beaten)
	}
	if len(level) > 0 {
		finding += ", not clearly more than " + text.List(level)
	}
	return finding + "."
}

func (r *simRun) splitFinding() string {
	if r.By == nil {
		return ""
	}
	bySeat := map[int][]groupData{}
	for _, group := range r.By.Groups {
		bySeat[group.Seat] = append(bySeat[group.Seat], group)
	}
	if len(r.By.Groups) < 2*max(len(bySeat), 1) {
		return ""
	}
	var rankings [][]contender
	for _, seat := range slices.Sorted(maps.Keys(bySeat)) {
		groups, who := bySeat[seat], "a seat"
		if seat > 0 {
			who = fmt.Sprint("seat ", seat)
		}
		rankings = append(rankings, r.rank(len(groups), len(bySeat), func(index int) (string, sim.Measure) {
			return fmt.Sprintf("%s with %s %s", who, r.By.Metric, groups[index].Value), groups[index].measure
		}))
	}
	return contrast("value of "+r.By.Metric, rankings...) + " That is a correlation, and a cause only if chance alone sets the value."
}

func (r *simRun) lengthFinding() string {
	if r.tally.Longest.Value == r.tally.Shortest.Value {
		return fmt.Sprintf("Every finished game lasted %s.", text.Counted(int(r.tally.Longest.Value), "turn"))
	}
	return fmt.Sprintf("A game lasts %s turns on average, and at least 8 in 10 last from %s to %s.",
		Number(r.Turns.Mean), text.Count(r.tally.Percentile(10)), text.Count(r.tally.Percentile(90)))
}

func (r *simRun) tieFinding() string {
	switch shared, none := r.SharedWins.Mean, r.NoWinner.Mean; {
	case shared > 0 && none > 0:
		return fmt.Sprintf("%s of games end in a shared win, and %s have no winner.", Percent(shared), Percent(none))
	case shared > 0:
		return Percent(shared) + " of games end in a shared win."
	case none > 0:
		return Percent(none) + " of games have no winner."
	}
	return ""
}

func (r *simRun) endingFinding() string {
	var never []string
	for _, ending := range r.arm.Endings {
		if !ending.Limit && r.result.Count(0, sim.Ending(ending.Name)) == 0 {
			never = append(never, ending.Name)
		}
	}
	if len(never) == 0 {
		return ""
	}
	return fmt.Sprintf("No game ended by %s.", text.List(never))
}

func (r *simRun) leadFinding() string {
	const fewestGames = 30
	if r.Detail == nil {
		return ""
	}
	middle := r.Detail.Leaders[len(r.Detail.Leaders)/2]
	if middle.Games < fewestGames {
		return ""
	}
	return fmt.Sprintf("Whoever leads halfway goes on to win %s of the time (%s).", Percent(middle.WinShare.Mean), Interval(stats.Share, middle.WinShare))
}

func (r *simRun) foundFinding() string {
	if r.Found == nil {
		return ""
	}
	return fmt.Sprintf("The condition %s held in %s, or %s (%s).",
		r.Found.Condition, text.Counted(r.Found.Games, "game"), Percent(r.Found.Share.Mean), Interval(stats.Share, r.Found.Share))
}
