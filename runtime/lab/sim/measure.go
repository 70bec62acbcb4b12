package sim

import (
	"cmp"
	"fmt"
	"strings"

	"houserules/runtime/lab/stats"
)

// Measure names a figure: an amount per game, or per chance. Measures compare with ==.
type Measure struct {
	// Kind is the family, and may hold a %d for Index+1.
	Kind string `json:"kind"`
	// Index is a seat, a place in the turn order, or a bot's index in [ArmPlan.Bots].
	Index int `json:"index,omitempty"`
	// Name and Value are the game's own words, such as a metric and one of its categories.
	Name  string      `json:"name,omitempty"`
	Value string      `json:"value,omitempty"`
	Scale stats.Scale `json:"scale,omitempty"`
	Per   Per         `json:"per,omitempty"`
}

// Per says what a measure's amount is divided by. Empty marks such a divisor itself.
type Per string

// The divisors.
const (
	PerGame     Per = "game"
	PerFinished Per = "finished"
	// PerChance divides by the number of times that the measure was given to [Accumulator.Add].
	PerChance Per = "chance"
)

// Measures of the whole game.
var (
	Unfinished = Measure{Kind: "unfinished", Scale: stats.Share, Per: PerGame}
	Failed     = Measure{Kind: "failed", Scale: stats.Share, Per: PerGame}
	// Won is the share of all games that anyone won. One that did not finish was not won.
	Won = Measure{Kind: "games_won", Scale: stats.Share, Per: PerGame}
	// Found is the share of games in which [Experiment.Find] held.
	Found = Measure{Kind: "found", Scale: stats.Share, Per: PerGame}

	Turns      = mean("turns")
	Decisions  = mean("decisions")
	SharedWins = share("shared_wins")
	NoWinner   = share("no_winner")
	// SideWins are the games in which the rules named several winners but not all, and AllWin
	// those that every seat won as one team or side.
	SideWins = share("side_wins")
	AllWin   = share("all_win")
	// namedTies are those of SideWins in which the winners alone had the top score. rankedLosers are
	// the games with named winners in which the losers' scores differed.
	namedTies    = share("named_ties")
	rankedLosers = share("ranked_losers")
	// Score is the mean over seats, and Spread the highest score minus the lowest.
	Score  = mean("score")
	Spread = mean("score_spread")
	// Margin is [match.Outcome.Margin]. Games that nobody won, or that all won together, do not count.
	Margin = Measure{Kind: "winning_margin", Scale: stats.Mean, Per: PerChance}
)

func mean(kind string) Measure  { return Measure{Kind: kind, Scale: stats.Mean, Per: PerFinished} }
func share(kind string) Measure { return Measure{Kind: kind, Scale: stats.Share, Per: PerFinished} }

func (m Measure) at(index int) Measure { m.Index = index; return m }

func (m Measure) of(name, value string) Measure { m.Name, m.Value = name, value; return m }

func (m Measure) perChance() Measure { m.Per = PerChance; return m }

// SeatWins is a seat's win share. A win shared by k counts 1/k.
func SeatWins(seat int) Measure { return share("seat%d_win_share").at(seat) }

// SeatWinRate is the share of games in which a seat is among the winners.
func SeatWinRate(seat int) Measure { return share("seat%d_win_rate").at(seat) }

// OrderWinRate is [SeatWinRate] for the seat with a [match.Outcome.Place].
func OrderWinRate(place int) Measure { return share("order%d_win_rate").at(place) }

// SeatScore is a seat's score.
func SeatScore(seat int) Measure { return mean("seat%d_score").at(seat) }

// OrderWins is the win share of the seat with a [match.Outcome.Place].
func OrderWins(place int) Measure { return share("order%d_win_share").at(place) }

// BotWins is the win share of one seat of a bot.
func BotWins(bot int) Measure { return share("bot%d_win_share").at(bot) }

// BotScore is the score of one seat of a bot.
func BotScore(bot int) Measure { return mean("bot%d_score").at(bot) }

// BotWinRate is the share of games in which one seat of a bot is among the winners. Only unlike
// bots have it.
func BotWinRate(bot int) Measure { return share("bot%d_win_rate").at(bot).perChance() }

// BotEdge is [BotWins] of a bot minus that of a later one.
func BotEdge(bot, later int) Measure {
	return Measure{
		Kind: "bot%d_edge", Index: bot, Name: fmt.Sprint("bot", later+1), Scale: stats.Edge, Per: PerFinished,
	}
}

// Gaps between the two bots of a line-up: the first one's figure minus the second's.
var (
	WinRateGap = Measure{Kind: "win_rate_gap", Scale: stats.Edge, Per: PerChance}
	ScoreGap   = mean("score_gap").perChance()
)

// MetricGap is like [ScoreGap], for a number that the rules track for each seat.
func MetricGap(name string) Measure { return mean("metric_gap").of(name, "") }

// BotGuesses is the number of decisions in a game at which a bot found no deal that fitted all that it had seen.
func BotGuesses(bot int) Measure {
	return Measure{Kind: "bot%d_guesses", Index: bot, Scale: stats.Mean, Per: PerGame}
}

// Ending is the share of finished games that ended in one way.
func Ending(name string) Measure { return share("ending").of(name, "") }

// Metric is a number that the rules track for the whole game.
func Metric(name string) Measure { return mean("metric").of(name, "") }

// Category is the share of games in which a metric of the whole game was this text.
func Category(name, value string) Measure { return share("category").of(name, value) }

// PlayerMetric is the mean over seats of a number that the rules track for each seat.
func PlayerMetric(name string) Measure { return mean("player_metric").of(name, "") }

// SeatMetric is one seat's part of [PlayerMetric].
func SeatMetric(seat int, name string) Measure { return mean("seat%d_metric").at(seat).of(name, "") }

// BotMetric is [PlayerMetric] for the seats of one bot. Only unlike bots have it.
func BotMetric(bot int, name string) Measure { return mean("bot%d_metric").at(bot).of(name, "") }

// PlayerCategory is the share of seats whose own metric was this text.
func PlayerCategory(name, value string) Measure { return share("player_category").of(name, value) }

// WinsBy is the win share of the seats whose own metric [Experiment.By] had a value. The value
// is empty for 0, and where the metric was not tracked.
func WinsBy(value string) Measure { return share("win_share_by").of("", value).perChance() }

// WinRateBy is like [WinsBy], but counts a win in full however many seats have it.
func WinRateBy(value string) Measure { return share("win_rate_by").of("", value).perChance() }

// SeatWinRateBy is like [WinRateBy], for one seat in the games whose metric had a value.
func SeatWinRateBy(seat int, value string) Measure {
	return share("seat%d_win_rate_by").at(seat).of("", value).perChance()
}

// SeatWinsBy is like [WinsBy], for one seat in the games whose metric had a value.
func SeatWinsBy(seat int, value string) Measure {
	return share("seat%d_win_share_by").at(seat).of("", value).perChance()
}

// Like reports whether two measures are of one family: m.Like(Metric("")) finds every metric.
func (m Measure) Like(other Measure) bool { return m.Kind == other.Kind }

// String names the measure as users type it: "turns", "seat1_win_share", "ending:stalemate",
// "category:faction=red".
func (m Measure) String() string {
	text := strings.Replace(m.Kind, "%d", fmt.Sprint(m.Index+1), 1)
	if m.Name != "" {
		text += ":" + m.Name
	}
	if m.Value != "" {
		text += "=" + m.Value
	}
	return text
}

var (
	gamesPlayed   = Measure{Kind: "games"}
	gamesFinished = Measure{Kind: "finished"}
)

// divisor returns the count that the measure is divided by. A divisor is its own.
func (m Measure) divisor() Measure {
	switch m.Per {
	case PerGame:
		return gamesPlayed
	case PerFinished:
		return gamesFinished
	}
	m.Per = ""
	return m
}

func compareMeasures(a, b Measure) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), cmp.Compare(a.Value, b.Value),
		cmp.Compare(a.Index, b.Index), cmp.Compare(a.Per, b.Per), cmp.Compare(a.Scale, b.Scale))
}
