package report

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/lab/document"
	"houserules/runtime/lab/learning"
	"houserules/runtime/text"
)

func learningFindings(l *learning.Result) []string {
	if !l.Base.Turns.Known() {
		return []string{"No game finished, so there is nothing to describe."}
	}
	findings := []string{strengthFinding(l.Base)}
	if l.Variant != nil {
		findings = append(findings, variantFindings(l)...)
	}
	if len(l.Base.Habits) == 0 {
		return append(findings, "They had too few real choices to describe.")
	}
	habits := habitFindings(l.Base.Habits)
	if l.Variant != nil {
		habits[0] = "In " + l.Base.Rules + ", t" + habits[0][1:]
	}
	return slices.Concat(findings, habits, planFindings(l.Base))
}

func strengthFinding(play *learning.Behaviour) string {
	s, verdict := play.Strength, "The learners play clearly better than random players: "
	if !s.Better {
		verdict = "The learners are not clearly better than random players, so either choices matter little here " +
			"or they have not found how to play: "
	}
	switch {
	case judgedByScore(play):
		return verdict + fmt.Sprintf(
			"they score %s, where random play scores %s.", document.Number(s.Score.Mean), document.Number(s.RandomScore.Mean),
		)
	case play.Together:
		return verdict + fmt.Sprintf(
			"they win %s of games, where random play wins %s.", document.RoughPercent(s.Wins),
			document.RoughPercent(s.RandomWins),
		)
	}
	return verdict + fmt.Sprintf("one of them among random players wins %s of games, and a random player %s.",
		document.RoughPercent(s.Wins), document.RoughPercent(s.RandomWins))
}

// mostNamedOptions bounds the options in one sentence.
const mostNamedOptions = 4

func habitFindings(habits []learning.Habit) []string {
	list := func(wanted func(learning.Habit) bool, figures func(learning.Habit) string) []string {
		var words []string
		for _, h := range habits {
			if wanted(h) && len(words) < mostNamedOptions {
				words = append(words, fmt.Sprintf("%q (%s)", h.String(), figures(h)))
			}
		}
		return words
	}
	leaning := func(wanted learning.Leaning) []string {
		return list(func(h learning.Habit) bool { return h.Leaning == wanted }, func(h learning.Habit) string {
			return wholePercent(h.Taken.Mean) + " of the time, against " + wholePercent(h.Chance) + " by chance"
		})
	}
	timing := func(wanted learning.Timing) []string {
		return list(func(h learning.Habit) bool { return h.Timing == wanted }, func(h learning.Habit) string {
			return wholePercent(h.Early.Mean) + " early, " + wholePercent(h.Late.Mean) + " late"
		})
	}
	findings := nonEmpty(
		sentenceOf("They favour %s.", leaning(learning.Favoured)),
		sentenceOf("They shun %s.", leaning(learning.Shunned)),
		sentenceOf("They are keener early in a game on %s.", timing(learning.Early)),
		sentenceOf("They are keener late in a game on %s.", timing(learning.Late)),
	)
	if len(findings) == 0 {
		return []string{"They favour no kind of option over another, " +
			"so any skill lies in where and when they use each."}
	}
	return findings
}

func planFindings(play *learning.Behaviour) []string {
	count := len(play.Learners)
	if len(play.Plans) == 1 {
		return []string{fmt.Sprintf("All %d learners came to much the same plan, each on its own. "+
			"So it may be dominant, though a plan that none of them found could still beat it.", count)}
	}
	findings := []string{
		fmt.Sprintf("The %d learners came to %d different plans. %s", count, len(play.Plans), planVerdict(play)),
	}
	for i, plan := range play.Plans[:min(len(play.Plans), mostNamedOptions)] {
		var marks []string
		for _, mark := range plan.Marks {
			marks = append(marks, fmt.Sprintf("%q (%s times a game, against %s)",
				mark.String(), document.Significant(mark.Used, 2), document.Significant(mark.OthersUsed, 2)))
		}
		finding := fmt.Sprintf("Plan %d, of %s, ", i+1, text.Counted(len(plan.Learners), "learner"))
		switch {
		case judgedByScore(play):
			finding += "scores " + document.Number(float64(plan.Score)) + "."
		case play.Together:
			finding += "wins " + document.RoughPercent(plan.Wins) + " of games."
		default:
			finding += "wins " + document.RoughPercent(plan.Wins) + " against the other plans."
		}
		findings = append(findings, finding+sentenceOf(" It differs from them in %s.", marks))
	}
	return findings
}

func planVerdict(play *learning.Behaviour) string {
	if judgedByScore(play) {
		return "If their scores differ much, more training (--budget) may bring them together."
	}
	for i, plan := range play.Plans {
		beaten := 0
		for _, other := range play.Plans {
			if plan.Wins.Low > other.Wins.High {
				beaten++
			}
		}
		if beaten == len(play.Plans)-1 {
			return fmt.Sprintf(
				"Plan %d is clearly the strongest, so the others may only be short of training (--budget).", i+1,
			)
		}
	}
	return "None of them is clearly stronger than all the rest."
}

func variantFindings(l *learning.Result) []string {
	base, variant := l.Base, l.Variant
	if !variant.Turns.Known() {
		return []string{"No game of " + variant.Rules + " finished."}
	}
	byVerdict := map[string][]string{}
	for _, s := range l.Shifts {
		verdict, figures := shiftVerdict(s), wholePercent(s.Base.Mean)+" to "+wholePercent(s.Variant.Mean)
		switch verdict {
		case "new":
			figures = wholePercent(s.Variant.Mean) + " of the time"
		case "gone":
			figures = "once " + wholePercent(s.Base.Mean)
		}
		if len(byVerdict[verdict]) < mostNamedOptions {
			byVerdict[verdict] = append(byVerdict[verdict], fmt.Sprintf("%q (%s)", s.String(), figures))
		}
	}
	changes := nonEmpty(
		sentenceOf("they take the new %s", byVerdict["new"]), sentenceOf("they more often take %s", byVerdict["more"]),
		sentenceOf("they less often take %s", byVerdict["less"]),
		sentenceOf("they are no longer offered %s", byVerdict["gone"]),
	)
	finding := "In " + variant.Rules + ", " + strings.Join(changes, "; ") + "."
	if len(changes) == 0 {
		finding = "In " + variant.Rules + ", they take no option clearly more or less often than before."
	}
	findings := []string{finding, fmt.Sprintf("Their mean score goes from %s to %s, and a game from %s to %s turns. "+
		"The compare command says whether such a change is clear.",
		document.Number(base.Score.Mean), document.Number(variant.Score.Mean),
		document.Number(base.Turns.Mean), document.Number(variant.Turns.Mean))}
	if len(variant.Plans) != len(base.Plans) {
		findings = append(findings, fmt.Sprintf("They came to %s with the variant, and %s without it.",
			text.Counted(len(variant.Plans), "plan"), text.Counted(len(base.Plans), "plan")))
	}
	if base.Strength.Better && !variant.Strength.Better {
		findings = append(findings, "With the variant, they are not clearly better than random players.")
	}
	return findings
}
