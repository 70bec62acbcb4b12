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

// yardstick learns how much one seat's margins vary, since games score on any scale.
type yardstick struct{ count, mean, squares, unit float64 }

func (y *yardstick) add(margin float64) {
	y.count++
	distance := margin - y.mean
	y.mean += distance / y.count
	y.squares += float64(distance * (margin - y.mean))
	y.unit = 2 * math.Sqrt(y.squares/y.count)
}

// value blends the mean win and the mean margin of some rewards.
func (y *yardstick) value(sum reward, count float64) float64 {
	lead := sum.margin/count - y.mean
	if lead == 0 {
		return sum.win / count
	}
	return sum.win/count + marginWorth*lead/(y.unit+math.Abs(lead))
}

// size puts a change of reward on the scale of value.
func (y *yardstick) size(change reward) float64 {
	if y.unit == 0 {
		return change.win
	}
	return change.win + marginWorth*change.margin/y.unit
}

// judge scores imagined games.
type judge struct {
	// evaluator is nil for a game that is judged by its score.
	evaluator Guide
	values    []float64
	totals    []float64 // by seat, of its whole team
	// shares holds each seat's share of the win, or of the lead in a game that was cut off.
	shares  []float64
	rewards []reward
}

func newJudge(seats int, evaluator Guide) judge {
	return judge{evaluator, make([]float64, seats), make([]float64, seats), make([]float64, seats), make([]reward, seats)}
}

// assess fills in the rewards of a match between steps, and reports whether all stand level.
func (j *judge) assess(m *match.Match) (level bool, err error) {
	standings, err := m.Standings()
	if err != nil {
		return false, err
	}
	for seat := range standings {
		j.values[seat] = standings[seat].Score
	}
	if j.evaluator != nil {
		if err := j.evaluator.Evaluate(m, j.values); err != nil {
			return false, m.Locate(err)
		}
	}
	level = j.measureMargins(standings)
	if !m.Over() {
		j.shareLead(m.InPlay())
		return level, nil
	}
	outcome, err := m.Outcome()
	if err != nil {
		return false, err
	}
	for seat, share := range outcome.Shares {
		j.shares[seat], j.rewards[seat].win = share, share
	}
	return level, nil
}

// measureMargins compares each seat's team with a rival midway between the best and the average.
func (j *judge) measureMargins(standings []match.Standing) (level bool) {
	clear(j.totals)
	for seat := range standings {
		for other := range standings {
			if standings[other].Team == standings[seat].Team {
				j.totals[seat] += j.values[other]
			}
		}
	}
	level = true
	for seat := range standings {
		best, sum, rivals := math.Inf(-1), 0.0, 0.0
		for other, total := range j.totals {
			if standings[other].Team != standings[seat].Team {
				best, sum, rivals = max(best, total), sum+total, rivals+1
			}
		}
		j.rewards[seat].margin = j.totals[seat]
		if rivals > 0 {
			j.rewards[seat].margin -= (best + sum/rivals) / 2
		}
		level = level && j.rewards[seat].margin == 0
	}
	return level
}

func (j *judge) shareLead(inPlay table.Seats) {
	best, leaders := math.Inf(-1), 0.0
	for seat := range inPlay.All {
		if j.totals[seat] > best {
			best, leaders = j.totals[seat], 0
		}
		if j.totals[seat] == best {
			leaders++
		}
	}
	even := (1 - leadWorth) / float64(max(len(j.shares), 2))
	for seat := range j.shares {
		j.shares[seat], j.rewards[seat].win = 0, 0
		if inPlay.Has(seat) {
			if j.totals[seat] == best {
				j.shares[seat] = 1 / leaders
			}
			j.rewards[seat].win = even + float64(leadWorth*j.shares[seat])
		}
	}
}
