package sim

import "houserules/runtime/play/match"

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
	var won, allWon, sidesWon int
	for arm := range r.Tallies {
		won += r.Count(arm, Won)
		allWon += r.Count(arm, AllWin)
		sidesWon += r.Count(arm, SideWins)
	}
	switch {
	case r.Plan.Arms[0].Players() == 1:
		return Together
	case r.Outdated():
		return Rivalry
	case sidesWon > 0:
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

// wonBySide reports whether the rules named several winners, but not all.
func wonBySide(outcome *match.Outcome) bool {
	return outcome.Named && outcome.Shared && outcome.Winners.Count() < len(outcome.Scores)
}
