package sim

import (
	"math"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// Winning says how the seats of a game win, which decides the right measure of doing well.
type Winning int

// The ways of winning.
const (
	// Rivalry has one seat or team win. A win that several have is a tie, and they share it.
	Rivalry Winning = iota
	// Sides has the rules name several winners but not all, such as the loyal seats. Each has won in full.
	Sides
	// Together is a solo or co-operative game: every seat wins, or none does.
	Together
)

// Winning tells how the seats win, from the finished games of all arms. Games that nobody won show
// nothing: they may be draws between rivals.
func (r *Result) Winning() Winning {
	var won, allWon, sidesWon, tied, ranked int
	for arm := range r.Tallies {
		won += r.Count(arm, Won)
		allWon += r.Count(arm, AllWin)
		sidesWon += r.Count(arm, SideWins)
		tied += r.Count(arm, namedTies)
		ranked += r.Count(arm, rankedLosers)
	}
	// Scores that only ever tell winners from losers may be a side's prize, and so prove no tie.
	areTies := tied == sidesWon && ranked > 0
	switch {
	case r.Plan.Arms[0].Players() == 1:
		return Together
	case r.Outdated():
		return Rivalry
	case sidesWon > 0 && !areTies:
		return Sides
	case won > 0 && allWon == won:
		return Together
	}
	return Rivalry
}

// WinsInFull reports whether a seat is better judged by [SeatWinRate] than by [SeatWins].
func (r *Result) WinsInFull() bool { return r.Plan.Arms[0].Players() > 1 && r.Winning() != Rivalry }

// WinMeasures returns the measures of winning that suit the game, by seat and by place in the turn order.
func (r *Result) WinMeasures() (ofSeat, ofPlace func(index int) Measure) {
	if r.WinsInFull() {
		return SeatWinRate, OrderWinRate
	}
	return SeatWins, OrderWins
}

// Outdated reports whether some games were tallied in version 1 of the formats, which lacks
// histograms, and every measure that counts a win in full.
func (r *Result) Outdated() bool {
	for arm, tally := range r.Tallies {
		turns := tally.Sums.of(Turns)
		if turns.Values.Count() < turns.Deals || r.Count(arm, Won)+r.Count(arm, NoWinner) < r.Finished(arm) {
			return true
		}
	}
	return false
}

// scoreNamedWinners notes what tells a side's win from a tie, in a game whose rules named the winners.
func (s *scorer) scoreNamedWinners(outcome *match.Outcome) {
	losers := table.AllSeats(len(outcome.Scores)) &^ outcome.Winners
	if losers == 0 {
		return
	}
	worstLoser, bestLoser := scoreRange(outcome, losers)
	if !match.Level(worstLoser, bestLoser) {
		s.accumulator.Add(rankedLosers, 1)
	}
	if !wonBySide(outcome) {
		return
	}
	s.accumulator.Add(SideWins, 1)
	worstWinner, bestWinner := scoreRange(outcome, outcome.Winners)
	if match.Level(worstWinner, bestWinner) && worstWinner > bestLoser {
		s.accumulator.Add(namedTies, 1)
	}
}

func scoreRange(outcome *match.Outcome, seats table.Seats) (lowest, highest float64) {
	lowest, highest = math.Inf(1), math.Inf(-1)
	for seat := range seats.All {
		lowest, highest = min(lowest, outcome.Scores[seat]), max(highest, outcome.Scores[seat])
	}
	return lowest, highest
}

// wonBySide reports whether the rules named several winners, but not all.
func wonBySide(outcome *match.Outcome) bool {
	return outcome.Named && outcome.Shared && outcome.Winners.Count() < len(outcome.Scores)
}
