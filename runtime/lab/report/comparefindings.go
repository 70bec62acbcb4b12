package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/lab/document"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/study"
	"houserules/runtime/text"
)

// mostNamedChanges is how many of a candidate's changes its sentence spells out.
const mostNamedChanges = 3

const noBaseFinding = "No game of the base finished, so there is nothing to compare."

func (c compared) findings() []string {
	if c.Result.Finished(0) == 0 {
		return []string{noBaseFinding}
	}
	findings := nonEmpty(c.unmetFinding(), c.rulingFinding())
	for index, candidate := range c.Candidates {
		sentences := nonEmpty(c.breakageFinding(&candidate), c.candidateFinding(c.withoutRepeats(candidate)),
			c.confirmationFinding(index))
		findings = append(findings, nonEmpty(strings.Join(sentences, " "))...)
	}
	return findings
}

// breakageFinding tells of failed or unfinished games that only the candidate has, if they are too
// few for a verdict. Even one shows a fault.
func (c compared) breakageFinding(candidate *study.Candidate) string {
	var counts []string
	for _, metric := range candidate.Metrics {
		if metric.Breaks() && metric.Base.Mean == 0 && metric.Candidate.Mean > 0 && !metric.Verdict.Moved() {
			games := c.Result.Count(candidate.Arm, metric.Measure)
			counts = append(counts, text.Counted(games, metric.Measure.Kind+" game"))
		}
	}
	if len(counts) == 0 {
		return ""
	}
	return fmt.Sprintf("%s has %s, and the base has none.", candidate.Name, text.List(counts))
}

func neverMet(candidate *study.Candidate) bool {
	return candidate.HardlyMet() && candidate.Met.Mean == 0
}

// unmetFinding names the candidates whose change the bots never met, or hardly ever.
func (c compared) unmetFinding() string {
	const mostNamed = 6
	var never, seldom []string
	checked := 0
	for _, candidate := range c.Candidates {
		switch {
		case neverMet(&candidate):
			never, checked = append(never, candidate.Name), c.Result.Chances(candidate.Arm, sim.Met)
		case candidate.HardlyMet():
			seldom = append(seldom,
				fmt.Sprintf("%s (%s of games)", candidate.Name, document.RoughPercent(candidate.Met)))
		}
	}
	var sentences []string
	if len(never) > 0 {
		sentences = append(sentences, fmt.Sprintf("The bots never met the change in %s: each of the %s checked would "+
			"have gone the same way under the other rules.",
			text.ListSome(never, mostNamed), text.Counted(checked, "game")))
	}
	if len(seldom) > 0 {
		sentences = append(sentences, "The bots hardly ever met the change in "+text.ListSome(seldom, mostNamed)+".")
	}
	if len(sentences) == 0 {
		return ""
	}
	return strings.Join(sentences, " ") + " So these figures say nothing of players who would make use of it."
}

// withoutRepeats drops the seats' wins from a game that they win or lose together, where those
// only repeat the games with no winner.
func (c compared) withoutRepeats(candidate study.Candidate) *study.Candidate {
	if c.Result.Winning() == sim.Together && c.base.Players() > 1 && candidate.Metric(sim.NoWinner) != nil {
		candidate.Metrics = slices.DeleteFunc(slices.Clone(candidate.Metrics), func(metric study.Metric) bool {
			return ofSeat(metric) || metric.Measure == sim.SharedWins || metric.Measure.Like(sim.BotWins(0))
		})
	}
	return &candidate
}

func (c compared) candidateFinding(candidate *study.Candidate) string {
	moved, unclear := candidate.Headlines(), candidate.With(study.Unclear)
	if slices.ContainsFunc(moved, ofSeat) { // the seats' chances have changed, whatever each seat's verdict
		unclear = slices.DeleteFunc(unclear, ofSeat)
	}
	if len(moved) > 0 { // Training is too dear to be asked for on behalf of a figure that follows from others.
		unclear = slices.DeleteFunc(unclear, func(m study.Metric) bool {
			return m.Doubt == study.LearnersDiffer && m.Secondary()
		})
	}
	switch {
	case c.Result.Finished(candidate.Arm) == 0:
		return fmt.Sprintf("No game of %s finished.", candidate.Name)
	case candidate.IsBase:
		return fmt.Sprintf("%s has the very same rules as the base.", candidate.Name)
	case neverMet(candidate):
		return ""
	case candidate.Identical && candidate.Met.Mean > 0:
		return fmt.Sprintf("%s came into play in %s of games, but gave the very same figures as the base in "+
			"every deal.", candidate.Name, document.RoughPercent(candidate.Met))
	case candidate.Identical:
		return fmt.Sprintf("%s gave the very same figures as the base in every deal: either it changes nothing, "+
			"or these bots never met the change.", candidate.Name)
	case len(moved) == 0 && len(unclear) == 0:
		return fmt.Sprintf("%s makes no difference that matters: every metric compared is the same, within its margin.",
			candidate.Name)
	case len(moved) == 0:
		return fmt.Sprintf("%s makes no clear difference. %s", candidate.Name, c.unclearSentence(unclear))
	}
	var named, rest []study.Metric
	for _, metric := range candidate.Metrics {
		switch rank := slices.IndexFunc(moved, func(m study.Metric) bool { return m.Measure == metric.Measure }); {
		case rank >= mostNamedChanges:
			rest = append(rest, metric)
		case rank >= 0:
			named = append(named, metric)
		}
	}
	sentence := candidate.Name + " " + c.changeWords(named) + "."
	if len(rest) > 0 {
		sentence += " It also changes " + text.ListSome(c.phrases(rest), 2) + "."
	}
	return strings.Join(nonEmpty(sentence, c.steadySentence(candidate), c.unclearSentence(unclear)), " ")
}

// changeWords is as in "raises shared wins from 22% to 98%, and lowers the mean score from 4 to 1".
func (c compared) changeWords(moved []study.Metric) string {
	var verbs []string
	clauses := map[string][]string{}
	for _, metric := range moved {
		verb, levels := "raises", levelCells(metric)
		if metric.Verdict == study.Lower {
			verb = "lowers"
		}
		verbs = appendNew(verbs, verb)
		clauses[verb] = append(clauses[verb],
			fmt.Sprintf("%s from %s to %s", measurePhrase(c.base, metric.Measure), levels[0], levels[1]))
	}
	for i, verb := range verbs {
		verbs[i] = verb + " " + text.List(clauses[verb])
	}
	return strings.Join(verbs, ", and ")
}

// seatFamilies are the measures of winning by seat, and by place in the turn order.
var seatFamilies = []sim.Measure{sim.SeatWins(0), sim.SeatWinRate(0), sim.OrderWins(0), sim.OrderWinRate(0)}

func ofSeat(metric study.Metric) bool { return slices.ContainsFunc(seatFamilies, metric.Measure.Like) }

// phrases names some metrics, and several seats as one.
func (c compared) phrases(metrics []study.Metric) []string {
	seats := len(metrics) - len(slices.DeleteFunc(slices.Clone(metrics), ofSeat))
	var phrases []string
	for _, metric := range metrics {
		if seats > 1 && ofSeat(metric) {
			phrases = appendNew(phrases, "the seats' chances")
		} else {
			phrases = append(phrases, measurePhrase(c.base, metric.Measure))
		}
	}
	return phrases
}

// steadySentence names what a designer fears to upset, where it has been shown to stay put.
func (c compared) steadySentence(candidate *study.Candidate) string {
	steady := func(like ...sim.Measure) bool {
		compared := slices.DeleteFunc(slices.Clone(candidate.Metrics), func(m study.Metric) bool {
			return !slices.ContainsFunc(like, m.Measure.Like)
		})
		return len(compared) > 0 && !slices.ContainsFunc(compared, func(m study.Metric) bool {
			return m.Verdict != study.Same
		})
	}
	wins, _ := c.Result.WinMeasures()
	seats := c.base.Players() > 1 && candidate.Metric(wins(c.base.Players()-1)) != nil &&
		candidate.Metric(wins(0)) != nil
	length := steady(sim.Turns) && steady(sim.Turns, sim.Unfinished)
	balance := seats && steady(seatFamilies...)
	switch {
	case length && balance:
		return "Game length and the seats' chances stay the same."
	case length:
		return "Game length stays the same."
	case balance:
		return "The seats' chances stay the same."
	}
	return ""
}

// unclearSentence names the metrics that have no verdict, by what stands in the way.
func (c compared) unclearSentence(unclear []study.Metric) string {
	with := func(doubt study.Doubt) []study.Metric {
		return slices.DeleteFunc(slices.Clone(unclear), func(m study.Metric) bool { return m.Doubt != doubt })
	}
	say := func(format string, doubt study.Doubt) string {
		if len(with(doubt)) == 0 {
			return ""
		}
		return fmt.Sprintf(format, text.ListSome(c.phrases(with(doubt)), 2))
	}
	return strings.Join(nonEmpty(
		say("So many games are unfinished or failed that there is no verdict on %s.", study.LeftOutGames),
		say("A few huge values decide %s, so there is no verdict on that.", study.HugeValues),
		c.moreGamesSentence(with("")),
		c.moreTrainingSentence(with(study.LearnersDiffer))), " ")
}

func (c compared) moreTrainingSentence(unclear []study.Metric) string {
	if len(unclear) == 0 {
		return ""
	}
	sentence := "The learners differ on " + text.ListSome(c.phrases(unclear), 2) +
		", so more games would not settle that"
	least := 0
	for _, metric := range unclear {
		if metric.EffortNeeded > 0 && (least == 0 || metric.EffortNeeded < least) {
			least = metric.EffortNeeded
		}
	}
	if least == 0 {
		return sentence + ", and more training (--effort) would only narrow it."
	}
	return fmt.Sprintf("%s. More training would, from about --effort %d.", sentence, least)
}

func (c compared) moreGamesSentence(unclear []study.Metric) string {
	if len(unclear) == 0 {
		return ""
	}
	sentence := "The effect on " + text.ListSome(c.phrases(unclear), 2) + " is unclear"
	needed := slices.MaxFunc(unclear, func(a, b study.Metric) int {
		return cmp.Compare(a.GamesNeeded, b.GamesNeeded)
	}).GamesNeeded
	if needed == 0 {
		return sentence + "."
	}
	return fmt.Sprintf("%s; -n %d should settle it.", sentence, needed)
}

func (c compared) confirmationFinding(index int) string {
	if c.Confirmation == nil {
		return ""
	}
	byFate := map[study.Fate][]study.Metric{}
	for _, metric := range c.Candidates[index].Metrics {
		second := c.confirmed(index, metric.Measure)
		if second != nil {
			fate := study.FateOf(metric.Change, second.Change)
			byFate[fate] = append(byFate[fate], *second)
		}
	}
	var clauses []string
	for _, fate := range []study.Fate{study.Reverses, study.Vanishes, study.Shrinks, study.Holds, study.Unconfirmed} {
		verb := string(fate)
		if fate == study.Unconfirmed {
			verb = "is unconfirmed"
		}
		if len(byFate[fate]) > 0 {
			clauses = append(clauses, fmt.Sprintf("the change in %s %s", text.ListSome(c.phrases(byFate[fate]), 3),
				verb))
		}
	}
	if fresh := byFate[study.Appears]; len(fresh) > 0 {
		clauses = append(clauses, "a change in "+text.ListSome(c.phrases(fresh), 3)+" appears")
	}
	if len(clauses) == 0 {
		clauses = []string{"no clear change appears either"}
	}
	return fmt.Sprintf("With %s, %s.", c.confirmingBots(), strings.Join(clauses, "; "))
}

func (c compared) rulingFinding() string {
	var matter, harmless, open []string
	for _, ruling := range c.Rulings {
		switch {
		case len(ruling.With(study.Higher, study.Lower)) > 0:
			matter = append(matter, ruling.Name)
		case ruling.Identical || neverMet(ruling) || len(ruling.With(study.Unclear)) == 0:
			harmless = append(harmless, ruling.Name)
		default:
			open = append(open, ruling.Name)
		}
	}
	return strings.Join(nonEmpty(
		sentenceOf("Readings that change the game, from the most: %s.", matter),
		sentenceOf("Readings that made no difference with these bots: %s.", harmless),
		sentenceOf("Readings that are still unclear: %s.", open)), " ")
}
