package bot

import (
	"math"

	"houserules/runtime/play/match"
	"houserules/runtime/play/table"
)

// reward is what an imagined game was worth to one seat, or the sum of several.
type reward struct {
	// win is the seat's share of the win, and margin its lead in points over the others.
	win, margin float64
}

func (r *reward) add(other reward, weight float64) {
	r.win += float64(other.win * weight)
	r.margin += float64(other.margin * weight)
}

func (r *reward) less(other reward) reward { return reward{r.win - other.win, r.margin - other.margin} }

const (
	// marginWorth is the most that a margin can add to a win, or take from it.
	marginWorth = 0.5
	// leadWorth is the part of a win that comes from merely leading when a game is cut off.
	leadWorth = 0.3
)

// marginScale learns how much one seat's margins vary, since games score on any scale.
type marginScale struct{ count, mean, squares, unit float64 }

func (s *marginScale) add(margin float64) {
	s.count++
	distance := margin - s.mean
	s.mean += distance / s.count
	s.squares += float64(distance * (margin - s.mean))
	s.unit = 2 * math.Sqrt(s.squares/s.count)
}

// value blends the mean win and the mean margin of some rewards.
func (s *marginScale) value(sum reward, count float64) float64 {
	lead := sum.margin/count - s.mean
	if lead == 0 {
		return sum.win / count
	}
	return sum.win/count + marginWorth*lead/(s.unit+math.Abs(lead))
}

// size puts a change of reward on the scale of value.
func (s *marginScale) size(change reward) float64 {
	if s.unit == 0 {
		return change.win
	}
	return change.win + marginWorth*change.margin/s.unit
}

// scorer scores imagined games.
type scorer struct {
	// evaluator is nil for a game that is judged by its score.
	evaluator Guide
	values    []float64
	totals    []float64 // by seat, of its whole team
	// shares holds each seat's share of the win, or of the lead in a game that was cut off.
	shares  []float64
	rewards []reward
}

func newScorer(seats int) scorer {
	return scorer{
		values: make([]float64, seats), totals: make([]float64, seats),
		shares: make([]float64, seats), rewards: make([]reward, seats),
	}
}

// assess fills in the rewards of a match between steps, and reports whether all stand level.
func (s *scorer) assess(m *match.Match) (level bool, err error) {
	standings, err := m.Standings()
	if err != nil {
		return false, err
	}
	for seat := range standings {
		s.values[seat] = standings[seat].Score
	}
	if s.evaluator != nil {
		err = s.evaluator.Evaluate(m, s.values)
		if err != nil {
			return false, m.Locate(err)
		}
	}
	level = s.measureMargins(standings)
	if !m.Over() {
		s.shareLead(m.InPlay())
		return level, nil
	}
	outcome, err := m.Outcome()
	if err != nil {
		return false, err
	}
	for seat, share := range outcome.Shares {
		s.shares[seat], s.rewards[seat].win = share, share
	}
	return level, nil
}

// measureMargins compares each seat's team with a rival midway between the best and the average.
func (s *scorer) measureMargins(standings []match.Standing) (level bool) {
	clear(s.totals)
	for seat := range standings {
		for other := range standings {
			if standings[other].Team == standings[seat].Team {
				s.totals[seat] += s.values[other]
			}
		}
	}
	level = true
	for seat := range standings {
		best, sum, rivals := math.Inf(-1), 0.0, 0.0
		for other, total := range s.totals {
			if standings[other].Team != standings[seat].Team {
				best, sum, rivals = max(best, total), sum+total, rivals+1
			}
		}
		s.rewards[seat].margin = s.totals[seat]
		if rivals > 0 {
			s.rewards[seat].margin -= (best + sum/rivals) / 2
		}
		level = level && s.rewards[seat].margin == 0
	}
	return level
}

func (s *scorer) shareLead(inPlay table.Seats) {
	best, leaders := math.Inf(-1), 0.0
	for seat := range inPlay.All {
		if s.totals[seat] > best {
			best, leaders = s.totals[seat], 0
		}
		if s.totals[seat] == best {
			leaders++
		}
	}
	even := (1 - leadWorth) / float64(max(len(s.shares), 2))
	for seat := range s.shares {
		s.shares[seat], s.rewards[seat].win = 0, 0
		if inPlay.Has(seat) {
			if s.totals[seat] == best {
				s.shares[seat] = 1 / leaders
			}
			s.rewards[seat].win = even + float64(leadWorth*s.shares[seat])
		}
	}
}
