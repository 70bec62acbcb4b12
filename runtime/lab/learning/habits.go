package learning

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"houserules/runtime/lab/stats"
)

// Leaning says how often the learners take an option, beside random play.
type Leaning string

// The leanings. An option that has none is taken about as often as chance would, or they disagree.
const (
	Favoured Leaning = "favoured"
	Shunned  Leaning = "shunned"
)

// Timing says when in a game the learners take an option most readily.
type Timing string

// The timings.
const (
	Early Timing = "early"
	Late  Timing = "late"
)

// Habit is how the learners treat one kind of option, in the decisions that offer it.
type Habit struct {
	Option
	// Offered and Used count those decisions, and the times it was taken, in a game.
	Offered float64 `json:"offered_per_game"`
	Used    float64 `json:"taken_per_game"`
	// Taken is how often they take it, and Chance how often random play would in the same decisions.
	Taken  stats.Estimate `json:"taken"`
	Chance float64        `json:"by_chance"`
	// Early and Late are Taken in the first and the last third of a game's turns.
	Early   stats.Estimate `json:"early"`
	Late    stats.Estimate `json:"late"`
	Leaning Leaning        `json:"leaning,omitempty"`
	Timing  Timing         `json:"timing,omitempty"`
}

const (
	// leastOffers is how often an option must have been offered to be described.
	leastOffers = 30
	// leastChange is the smallest change in how often an option is taken that is worth telling.
	leastChange = 0.1
)

// takes returns how often each learner took an option, in some thirds of the game.
func takes(all []*watched, option Option, from, to int) byLearner {
	return collect(all, func(w *watched) mean {
		if w.uses[option] == nil {
			return mean{}
		}
		return total(w.uses[option].taken[from:to])
	})
}

// optionsOf returns the options that were offered often enough and could be refused, in order of name.
func optionsOf(all []*watched) []Option {
	met := map[Option]bool{}
	for _, w := range all {
		for option := range w.uses {
			met[option] = true
		}
	}
	options := slices.SortedFunc(maps.Keys(met), func(a, b Option) int {
		return cmp.Or(cmp.Compare(a.Offer, b.Offer), cmp.Compare(a.Part, b.Part))
	})
	return slices.DeleteFunc(options, func(option Option) bool {
		return total(takes(all, option, 0, thirds)).count < leastOffers || byChance(all, option) == 1
	})
}

// byChance returns how often random play would take an option, in the decisions that offered it.
func byChance(all []*watched, option Option) float64 {
	var sum float64
	for _, w := range all {
		if w.uses[option] != nil {
			sum += w.uses[option].chance
		}
	}
	return sum / total(takes(all, option, 0, thirds)).count
}

func finished(all []*watched) float64 {
	return total(collect(all, func(w *watched) mean { return w.turns })).count
}

// habits describes every option, first those in which the learners depart most from random play.
func habits(all []*watched) []Habit {
	options := optionsOf(all)
	level := stats.Corrected(len(options))
	found := make([]Habit, len(options))
	for i, option := range options {
		taken := takes(all, option, 0, thirds)
		first, last := takes(all, option, early, middle), takes(all, option, late, thirds)
		h := Habit{
			Option: option, Offered: total(taken).count / finished(all), Used: total(taken).sum / finished(all),
			Taken: taken.share(stats.Level), Early: first.share(stats.Level), Late: last.share(stats.Level),
		}
		h.Chance = byChance(all, option)
		h.Leaning = leaning(taken.share(level), h.Chance)
		change := last.shareLess(first, level)
		if change.Low > 0 && change.Mean >= leastChange {
			h.Timing = Late
		} else if change.High < 0 && change.Mean <= -leastChange {
			h.Timing = Early
		}
		found[i] = h
	}
	departure := func(h Habit) float64 { return math.Abs(h.Used - float64(h.Offered*h.Chance)) }
	slices.SortStableFunc(found, func(a, b Habit) int { return cmp.Compare(departure(b), departure(a)) })
	return found
}

// leaning needs a clear difference from chance, and odds of at least twice or at most half of chance's.
func leaning(taken stats.Estimate, chance float64) Leaning {
	const odds = 2
	favour, shun := float64(taken.Mean*(1-chance)), float64(chance*(1-taken.Mean))
	switch {
	case taken.Low > chance && favour >= odds*shun:
		return Favoured
	case taken.High < chance && shun >= odds*favour:
		return Shunned
	}
	return ""
}

// Shift is how a variant changed the learners' use of one option.
type Shift struct {
	Option
	// Base and Variant say how often it is taken when offered. Either is unknown if it never was there.
	Base    stats.Estimate `json:"base"`
	Variant stats.Estimate `json:"variant"`
	// Difference is corrected for the number of options, and Clear reports that it excludes 0.
	Difference stats.Estimate `json:"difference"`
	Clear      bool           `json:"clear"`
	// BaseUsed and VariantUsed count the times it is taken in a game.
	BaseUsed    float64 `json:"base_taken_per_game"`
	VariantUsed float64 `json:"variant_taken_per_game"`
}

// shifts compares each learner with itself under two rule sets. Clear changes come first.
func shifts(base, variant []*watched) []Shift {
	options := optionsOf(slices.Concat(base, variant))
	level := stats.Corrected(len(options))
	found := make([]Shift, len(options))
	for i, option := range options {
		before, after := takes(base, option, 0, thirds), takes(variant, option, 0, thirds)
		s := Shift{
			Option: option, Base: before.share(stats.Level), Variant: after.share(stats.Level),
			Difference:  after.shareLess(before, level),
			BaseUsed:    total(before).sum / max(finished(base), 1),
			VariantUsed: total(after).sum / max(finished(variant), 1),
		}
		oneSided := min(total(before).count, total(after).count) == 0
		s.Clear = oneSided || s.Difference.Known() && !s.Difference.Covers(0)
		found[i] = s
	}
	size := func(s Shift) float64 { return math.Abs(s.VariantUsed - s.BaseUsed) }
	slices.SortStableFunc(found, func(a, b Shift) int { return cmp.Compare(size(b), size(a)) })
	clear := slices.DeleteFunc(slices.Clone(found), func(s Shift) bool { return !s.Clear })
	return append(clear, slices.DeleteFunc(found, func(s Shift) bool { return s.Clear })...)
}
