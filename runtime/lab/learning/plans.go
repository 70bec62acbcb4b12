package learning

import (
	"cmp"
	"math"
	"slices"

	"houserules/runtime/lab/stats"
	"houserules/runtime/play/match"
)

// Plan is a way of playing that some of the learners share.
type Plan struct {
	// Learners count from 1.
	Learners []int `json:"learners"`
	// Wins is one seat's share against the learners of the other plans, or the table's if all play together.
	Wins  stats.Estimate `json:"wins"`
	Score stats.Number   `json:"score"`
	// Marks lists the options that set the plan apart, the most telling first.
	Marks []PlanMark `json:"marks"`
}

// PlanMark says how many times in a game a plan takes an option, and the other plans do.
type PlanMark struct {
	Option
	Used       float64 `json:"taken_per_game"`
	OthersUsed float64 `json:"others_taken_per_game"`
}

// planGap is the part of their choices in which two learners must differ to have different plans.
const planGap = 0.2

// used returns the times that some learners took an option in a game, and that figure's variance by chance.
func used(learners []*watched, option Option) (times, variance float64) {
	games := max(finished(learners), 1)
	times = total(takes(learners, option, 0, thirds)).sum / games
	return times, times / games
}

// gap returns the part of their choices in which two learners differ by more than chance, from 0 to 1.
func gap(a, b *watched, options []Option) float64 {
	var apart, all float64
	for _, option := range options {
		x, xVariance := used([]*watched{a}, option)
		y, yVariance := used([]*watched{b}, option)
		apart += max(math.Abs(x-y)-math.Sqrt(xVariance+yVariance), 0)
		all += x + y
	}
	return apart / max(all, 1e-9)
}

// plans groups the learners, by joining the two nearest groups while their mean gap is small.
func plans(all []*watched, together bool) []Plan {
	options := optionsOf(all)
	gaps, groups := make([][]float64, len(all)), make([][]int, len(all))
	for i := range all {
		groups[i] = []int{i}
		for j := range i {
			gaps[i] = append(gaps[i], gap(all[i], all[j], options))
		}
	}
	for {
		first, second := nearestGroups(groups, gaps)
		if first == second {
			break
		}
		groups[first] = append(groups[first], groups[second]...)
		groups = slices.Delete(groups, second, second+1)
	}
	slices.SortStableFunc(groups, func(a, b []int) int { return len(b) - len(a) })
	found := make([]Plan, len(groups))
	for i, group := range groups {
		found[i] = newPlan(all, slices.Sorted(slices.Values(group)), options, together)
	}
	return found
}

// nearestGroups returns the two groups with the least mean gap, or 0 twice if none is below planGap.
func nearestGroups(groups [][]int, gaps [][]float64) (first, second int) {
	least := planGap
	for b := range groups {
		for a := range b {
			var between mean
			for _, i := range groups[a] {
				for _, j := range groups[b] {
					between.add(gaps[max(i, j)][min(i, j)])
				}
			}
			if between.value() < least {
				first, second, least = a, b, between.value()
			}
		}
	}
	return first, second
}

func newPlan(all []*watched, group []int, options []Option, together bool) Plan {
	const mostMarks = 4
	plan := Plan{Marks: []PlanMark{}}
	var members, others []*watched
	var wins byLearner
	for i, w := range all {
		if !slices.Contains(group, i) {
			others = append(others, w)
			continue
		}
		plan.Learners, members = append(plan.Learners, i+1), append(members, w)
		for rival := range all {
			if !together && !slices.Contains(group, rival) {
				wins.add(w.against[rival])
			}
		}
		if together {
			wins.add(w.self.wins)
		}
	}
	plan.Wins = wins.share(stats.Level)
	plan.Score = stats.Number(total(collect(members, func(w *watched) mean { return w.self.score })).value())
	for _, option := range options {
		own, _ := used(members, option)
		theirs, _ := used(others, option)
		if len(others) > 0 && option.Offer != match.PassLabel && math.Abs(own-theirs) > planGap*(own+theirs) {
			plan.Marks = append(plan.Marks, PlanMark{option, own, theirs})
		}
	}
	slices.SortStableFunc(plan.Marks, func(a, b PlanMark) int {
		return cmp.Compare(math.Abs(b.Used-b.OthersUsed), math.Abs(a.Used-a.OthersUsed))
	})
	plan.Marks = plan.Marks[:min(len(plan.Marks), mostMarks)]
	return plan
}
