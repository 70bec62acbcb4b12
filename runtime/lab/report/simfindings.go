package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"houserules/runtime/lab/document"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/text"
)

// finding is a sentence, and how much it should matter to a designer.
type finding struct {
	text   string
	weight weight
}

type weight int

const (
	// background describes the game, and shows nothing wrong with it.
	background weight = iota
	// basic is what a designer always wants to know.
	basic
	// problem shows something that a designer may want to change.
	problem
	// asked answers a question that the command put.
	asked
)

// findings puts the run into sentences, the weightiest first. One that singles out a seat, bot or
// value does so only if it stands out after correcting for all that were looked at.
func (r *simRun) findings() (sentences []string) {
	if r.result.Finished(0) == 0 {
		return []string{"No game finished, so there is nothing to measure."}
	}
	all := []finding{
		{r.botFinding(), asked}, {r.splitFinding(), asked}, {r.foundFinding(), asked},
		r.seatFinding(), r.orderFinding(), {r.lengthFinding(), basic}, r.tieFinding(),
		{r.endingFinding(), problem}, {r.leadFinding(), background},
	}
	slices.SortStableFunc(all, func(a, b finding) int { return cmp.Compare(b.weight, a.weight) })
	for _, each := range all {
		sentences = append(sentences, each.text)
	}
	return nonEmpty(sentences...)
}

// namedShare is one of several win shares.
type namedShare struct {
	name string
	stats.Estimate
}

// rank returns some win shares from the highest down, with intervals that hold together with
// those of so many rankings of the same size.
func (r *simRun) rank(count, rankings int, each func(index int) (string, sim.Measure)) []namedShare {
	ranked := make([]namedShare, count)
	for index := range ranked {
		name, measure := each(index)
		ranked[index] = namedShare{name, r.result.BoundedFigure(0, measure).At(stats.Corrected(count * rankings))}
	}
	slices.SortStableFunc(ranked, func(a, b namedShare) int { return cmp.Compare(b.Mean, a.Mean) })
	return ranked
}

// contrast says whether what is ranked matters in any of some rankings, or how much it still might.
func (r *simRun) contrast(subject string, rankings ...[]namedShare) finding {
	sentence, widest, compared := "", -1.0, "win shares"
	if r.result.WinsInFull() {
		compared = "the games won"
	}
	for _, ranked := range rankings {
		highest, lowest := 0.0, 1.0
		for _, high := range ranked {
			highest, lowest = max(highest, high.High), min(lowest, high.Low)
			for _, low := range slices.Backward(ranked) {
				if high.Low > low.High {
					figures := fmt.Sprintf(r.shareFormat(), high.name, document.RoughPercent(high.Estimate), low.name,
						document.RoughPercent(low.Estimate))
					return finding{"The " + subject + " matters: " + figures + ".", problem}
				}
			}
		}
		if highest-lowest > widest {
			widest = highest - lowest
			sentence = fmt.Sprintf("No %s is clearly better: %s run from %s to %s, "+
				"and the true gap could be up to %s.",
				subject, compared, document.RoughPercent(ranked[len(ranked)-1].Estimate),
				document.RoughPercent(ranked[0].Estimate), points(widest))
		}
	}
	return finding{sentence, basic}
}

const (
	gamesFormat  = "%s wins %s of games, and %s wins %s"
	sharesFormat = "%s has a win share of %s, and %s has %s"
)

// shareFormat words how often seats win. An outdated result has only win shares, which are far less
// than the games won if the seats win as sides.
func (r *simRun) shareFormat() string {
	if r.result.Outdated() && r.SharedWins.Mean > 0 {
		return sharesFormat
	}
	return gamesFormat
}

func (r *simRun) seatFinding() finding {
	won := document.RoughPercent(r.result.Figure(0, sim.NoWinner).From(1).Estimate())
	switch {
	case r.Players == 1 && r.NoWinner.Mean == 0:
		return finding{"The player scores " + document.Value(stats.Mean, r.Score) +
			" on average, and never lost a game.", basic}
	case r.Players == 1:
		return finding{"The player wins " + won + " of games" + r.scoreClause() + ".", basic}
	case r.winning == sim.Together:
		return finding{"The players win together in " + won + " of games" + r.scoreClause() + ".", basic}
	case r.NoWinner.Mean == 1:
		return finding{}
	}
	wins, _ := r.result.WinMeasures()
	return r.contrast("seat", r.rank(r.Players, 1, func(seat int) (string, sim.Measure) {
		return fmt.Sprint("seat ", seat+1), wins(seat)
	}))
}

// scoreClause adds the score to a sentence on wins, if it varied.
func (r *simRun) scoreClause() string {
	if r.Score.Low == r.Score.High {
		return ""
	}
	return ", with a mean score of " + document.Value(stats.Mean, r.Score)
}

func (r *simRun) orderFinding() finding {
	if !r.result.StarterVaries(0) {
		return finding{}
	}
	_, wins := r.result.WinMeasures()
	ranked := r.rank(r.Players, 1, func(place int) (string, sim.Measure) {
		return "the " + text.Ordinal(place+1) + " to play", wins(place)
	})
	return r.contrast("place in the turn order", ranked)
}

// botEdge returns one bot's win share minus a later one's, corrected for all pairs of bots.
func (r *simRun) botEdge(bot, later int) stats.Estimate {
	return r.result.BoundedFigure(0, sim.BotEdge(bot, later)).At(stats.Corrected(len(r.Bots) * (len(r.Bots) - 1) / 2))
}

func (r *simRun) botFinding() string {
	if len(r.Bots) < 2 {
		return ""
	}
	if r.winning == sim.Together {
		return "The seats win or lose together, so no bot can beat another. To rank bots, use houserules skill."
	}
	best := 0
	for bot := range r.Bots {
		if r.Bots[bot].WinShare.Mean > r.Bots[best].WinShare.Mean {
			best = bot
		}
	}
	var beaten, level []string
	for bot, other := range r.Bots {
		described := fmt.Sprintf("%s (%s)", other.Name, document.RoughPercent(other.WinShare))
		switch {
		case bot == best:
		case r.botEdge(min(bot, best), max(bot, best)).Covers(0):
			level = append(level, described)
		default:
			beaten = append(beaten, described)
		}
	}
	format := "A seat played by %s wins %s of games"
	if r.winning == sim.Sides {
		format = "A seat played by %s has a win share of %s"
	}
	finding := fmt.Sprintf(format, r.Bots[best].Name, document.RoughPercent(r.Bots[best].WinShare))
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
	var rankings [][]namedShare
	for _, seat := range slices.Sorted(maps.Keys(bySeat)) {
		groups, who := bySeat[seat], "a seat"
		if seat > 0 {
			who = fmt.Sprint("seat ", seat)
		}
		rankings = append(rankings, r.rank(len(groups), len(bySeat), func(index int) (string, sim.Measure) {
			return fmt.Sprintf("%s with %s %s", who, r.By.Metric, groups[index].Value), groups[index].measure
		}))
	}
	return r.contrast("value of "+r.By.Metric, rankings...).text +
		" That is a correlation, and a cause only if chance alone sets the value."
}

func (r *simRun) lengthFinding() string {
	if r.tally.Longest.Value == r.tally.Shortest.Value {
		return fmt.Sprintf("Every finished game lasted %s.", text.Counted(int(r.tally.Longest.Value), "turn"))
	}
	return fmt.Sprintf("A game lasts %s turns on average, and at least 8 in 10 last from %s to %s.",
		document.Number(r.Turns.Mean), text.Count(r.tally.Percentile(10)), text.Count(r.tally.Percentile(90)))
}

func (r *simRun) tieFinding() finding {
	const manyTies = 0.1
	shared, none := document.RoughPercent(r.SharedWins), document.RoughPercent(r.NoWinner)
	ties := finding{weight: background}
	if r.SharedWins.Mean+r.NoWinner.Mean > manyTies {
		ties.weight = problem
	}
	switch {
	case r.winning == sim.Together:
	case r.winning == sim.Sides && r.NoWinner.Mean > 0:
		ties.text = "Several seats win together in " + shared + " of games, and " + none + " have no winner."
		if r.NoWinner.Mean <= manyTies {
			ties.weight = background
		}
	case r.winning == sim.Sides:
		return finding{"Several seats win together in " + shared + " of games.", background}
	case r.SharedWins.Mean > 0 && r.NoWinner.Mean > 0:
		ties.text = shared + " of games end in a shared win, and " + none + " have no winner."
	case r.SharedWins.Mean > 0:
		ties.text = shared + " of games end in a shared win."
	case r.NoWinner.Mean > 0:
		ties.text = none + " of games have no winner."
	}
	return ties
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
	if r.Detail == nil || r.winning == sim.Together {
		return ""
	}
	middle := r.Detail.Leaders[len(r.Detail.Leaders)/2]
	if middle.Games < fewestGames {
		return ""
	}
	return fmt.Sprintf("Whoever leads halfway goes on to win %s of the time (%s).",
		document.RoughPercent(middle.WinShare),
		document.Interval(stats.Share, middle.WinShare))
}

func (r *simRun) foundFinding() string {
	if r.Found == nil {
		return ""
	}
	return fmt.Sprintf("The condition %s held in %s, or %s (%s).",
		r.Found.Condition, text.Counted(r.Found.Games, "game"), document.Percent(r.Found.Share.Mean),
		document.Interval(stats.Share, r.Found.Share))
}
