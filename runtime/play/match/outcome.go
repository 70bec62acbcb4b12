package match

import (
	"cmp"
	"math"
	"slices"

	"houserules/runtime/play/table"
)

// Standing is how one seat stands.
type Standing struct {
	Score float64
	// TieBreaks decide between equal scores, in order. More is better.
	TieBreaks []float64
	// Team is the same for seats that win together. In a game without teams, it is the seat.
	Team int
}

// Outcome is how a game ended.
type Outcome struct {
	// Ending is an index of Definition.Endings, or Unfinished.
	Ending           int
	Turns, Decisions int
	// Starter took the first turn. It is 0 if nobody did.
	Starter int
	// Scores and Shares are by seat. Each seat of a winning team has a share of 1/k, where k
	// teams won. An unfinished game has no winners.
	Scores, Shares []float64
	Winners        table.Seats
	// Shared reports that more than one team won.
	Shared bool
	// Named reports that the rules named the winners, so that scores did not decide.
	Named bool
	// Margin is the winning team's total score minus that of the best other team, counting
	// eliminated teams only if no other is left. It is 0 unless one team won and another lost.
	Margin float64

	// backwards reports that play first passed from higher seats to lower.
	backwards bool
}

// Place returns how many seats after the starter a seat sits, the way that play first passed.
func (o *Outcome) Place(seat int) int {
	after := seat - o.Starter
	if o.backwards {
		after = -after
	}
	return (after + len(o.Scores)) % len(o.Scores)
}

// Finished reports whether the game came to one of its endings.
func (o *Outcome) Finished() bool { return o.Ending >= 0 }

// Standings returns how each seat stands now, in the match's own slice. Call it between steps.
func (m *Match) Standings() ([]Standing, error) {
	for seat := range m.standings {
		m.standings[seat] = Standing{Score: m.Table.Points(seat), Team: seat,
			TieBreaks: m.standings[seat].TieBreaks[:0]}
	}
	if err := m.Rules.FillStandings(m, m.standings); err != nil {
		return nil, m.Locate(err)
	}
	return m.standings, nil
}

// Outcome judges a game that is over. The result is the match's own, and good until the next call.
func (m *Match) Outcome() (*Outcome, error) {
	standings, err := m.Standings()
	if err != nil {
		return nil, err
	}
	outcome := &m.outcome
	outcome.Ending, outcome.Turns, outcome.Decisions, outcome.Starter = m.Ending, m.Turns, m.Decisions, max(m.Starter,
		0)
	outcome.Named = m.winnersNamed
	var winners table.Seats
	switch {
	case !outcome.Finished():
	case m.winnersNamed:
		winners = m.winners
	default:
		winners = m.Leaders(standings)
	}
	teams := 0
	outcome.Winners = 0
	for seat := range winners.All {
		if !outcome.Winners.Has(seat) {
			teams++
			outcome.Winners |= teamOf(standings, seat)
		}
	}
	outcome.Shared, outcome.Margin, outcome.backwards = teams > 1, 0, m.beganBackwards
	if teams == 1 {
		outcome.Margin = m.margin(standings, outcome.Winners)
	}
	for seat, standing := range standings {
		outcome.Scores[seat], outcome.Shares[seat] = standing.Score, 0
		if outcome.Winners.Has(seat) {
			outcome.Shares[seat] = 1 / float64(teams)
		}
	}
	return outcome, nil
}

func (m *Match) margin(standings []Standing, winners table.Seats) float64 {
	losers := m.InPlay() &^ winners
	if losers == 0 {
		losers = table.AllSeats(len(standings)) &^ winners
	}
	best := math.Inf(-1)
	for seat := range losers.All {
		best = max(best, totalScore(standings, teamOf(standings, seat)))
	}
	if total := totalScore(standings, winners); losers != 0 && !Level(total, best) {
		return total - best
	}
	return 0
}

// Level reports whether two scores differ by no more than rounding could explain, as 0.1 + 0.2
// and 0.3 do.
func Level(a, b float64) bool {
	const leastGap, leastPart = 1e-9, 1e-13
	return a == b || math.Abs(a-b) < max(leastGap, leastPart*min(math.Abs(a), math.Abs(b)))
}

func compareScores(a, b float64) int {
	if Level(a, b) {
		return 0
	}
	return cmp.Compare(a, b)
}

// Leaders returns the seats in play whose team has the best total score, and then tie-breaks.
func (m *Match) Leaders(standings []Standing) table.Seats {
	var leaders table.Seats
	totals, best := m.totals[0], m.totals[1]
	for seat := range m.InPlay().All {
		totals = addUp(totals[:0], standings, teamOf(standings, seat))
		switch order := slices.CompareFunc(totals, best, compareScores); {
		case leaders == 0 || order > 0:
			leaders, best = table.Only(seat), append(best[:0], totals...)
		case order == 0:
			leaders |= table.Only(seat)
		}
	}
	m.totals = [2][]float64{totals, best}
	return leaders
}

// addUp fills an empty slice with a team's total score, and its total of each tie-break.
func addUp(totals []float64, standings []Standing, team table.Seats) []float64 {
	totals = append(totals, totalScore(standings, team))
	for member := range team.All {
		for i, number := range standings[member].TieBreaks {
			if i+1 == len(totals) {
				totals = append(totals, 0)
			}
			totals[i+1] += number
		}
	}
	return totals
}

func totalScore(standings []Standing, team table.Seats) (total float64) {
	for member := range team.All {
		total += standings[member].Score
	}
	return total
}

func teamOf(standings []Standing, seat int) table.Seats {
	var team table.Seats
	for other := range standings {
		if standings[other].Team == standings[seat].Team {
			team |= table.Only(other)
		}
	}
	return team
}
