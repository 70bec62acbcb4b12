package report

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/lab/document"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/bot"
	"houserules/runtime/text"
)

// impactData is the JSON of impact. docs/studies.md describes each field.
type impactData struct {
	studyData
	Metric      string        `json:"metric"`
	Comparisons int           `json:"comparisons"`
	Subjects    []study.Worth `json:"subjects"`
}

// valued is a valuation being put into words.
type valued struct {
	*study.Valuation
	bot string
	// judgedBy names the criterion.
	judgedBy string
}

// Impact reports what options and cards are worth.
func Impact(valuation *study.Valuation) Report {
	base := &valuation.Result.Plan.Arms[0]
	v := valued{valuation, base.Bots[0], criterionWords(base, valuation.Criterion)}
	subject := "what " + text.Counted(len(v.Worths), "ban") + " would cost " + v.bot
	doc := Describe(studyTitle(v.Result, subject), v.Result)
	doc.Findings, doc.Warnings = v.findings(), append(doc.Warnings, v.warnings()...)
	doc.Sections = []document.Section{v.worthSection(), v.scoreSection(), v.useSection()}
	doc.Sections = slices.DeleteFunc(doc.Sections, func(section document.Section) bool {
		return len(section.Table.Rows) == 0
	})
	data := impactData{conclude(doc, v.Result), v.Criterion.String(), len(v.Worths), v.Worths}
	doc.Subtitle = strings.Replace(doc.Subtitle, text.List(data.Bots), v.bot+", free and restricted", 1)
	return Report{data, doc}
}

// subjectWords writes a subject's patterns as words: "draw", "card Joker", "guess Priest".
func subjectWords(worth study.Worth) string {
	plain := strings.NewReplacer("offer=", "", "/word=", " ", "word=", "", "/card=", " card ", "card=", "card ")
	return plain.Replace(worth.Name)
}

func (v valued) named(wanted func(study.Worth) bool, withSize bool) []string {
	var names []string
	for _, worth := range v.Worths {
		name := subjectWords(worth)
		if wanted(worth) && withSize {
			names = append(names, fmt.Sprintf("%s (%s)", name, sizeWords(worth.Scale, worth.Difference.Mean)))
		} else if wanted(worth) {
			names = append(names, name)
		}
	}
	return names
}

func (v valued) findings() []string {
	const mostNamed = 5
	switch {
	case v.Result.Finished(0) == 0:
		return []string{"No unrestricted game finished, so there is nothing to measure."}
	case v.Inseparable:
		return []string{"The seats won or lost together in every game, so no twin could gain from a ban. " +
			"Use --together."}
	}
	say := func(format string, verdict study.Verdict) string {
		names := v.named(func(worth study.Worth) bool { return worth.Verdict == verdict }, verdict.Moved())
		if len(names) == 0 {
			return ""
		}
		if verdict == study.Higher {
			slices.Reverse(names)
		}
		return fmt.Sprintf(format, text.ListSome(names, mostNamed))
	}
	who, free := "seat", "its unrestricted twins"
	if v.Together {
		who, free = "table", "with no ban"
	}
	lower := "A " + who + " wins clearly less than " + free + " when it must do without %s."
	higher := "A " + who + " wins clearly more than " + free + " without %s: this bot takes that when it should not."
	same := "Without %s, a " + who + " wins as often as " + free + ", within " + points(v.Margin) + "."
	if !v.Criterion.ByWins() {
		metric := strings.ReplaceAll(v.judgedBy, "%", "%%")
		lower = "For a " + who + " that must do without %s, " + metric + " is clearly lower."
		higher = "For a " + who + " that must do without %s, " + metric + " is clearly higher."
		margin := sizeWords(v.Worths[0].Scale, v.Criterion.Margin)
		same = "Without %s, " + metric + " is the same, within " + margin + "."
	}
	return nonEmpty(
		say(lower, study.Lower),
		say(higher, study.Higher),
		say(same, study.Same),
		criterionNote(v.Criterion),
		say("Doing without %s changes how often anyone wins, and the twins share in that. Use --together.",
			study.NeedsTogether),
		say("The worth of %s is unclear.", study.Unclear),
		say("Not exercised: %s. This bot hardly ever takes that, which does not show it to be worthless.",
			study.NotExercised),
		say("A seat never had a choice about %s, so a ban cannot measure that.", study.NoChoice),
	)
}

func (v valued) warnings() []string {
	leaky := v.named(func(worth study.Worth) bool {
		return worth.Measured() && worth.Forced.Mean > worth.Uses.Mean/4
	}, false)
	var warnings []string
	if len(leaky) > 0 {
		warnings = append(warnings, fmt.Sprintf("The restricted bot often had to take %s anyway, "+
			"so the ban measures putting that off, not doing without.", text.ListSome(leaky, 4)))
	}
	if v.CardsLeftOut > 0 {
		warnings = append(warnings, fmt.Sprintf("The game's %s were left out. Name some, or add --cards.",
			text.Counted(v.CardsLeftOut, "card")))
	}
	if v.bot == bot.Random.Name {
		warnings = append(warnings,
			"Random play may mislead: a thing is worth only what its user makes of it. Check with --bots auto.")
	}
	return warnings
}

func (v valued) worthSection() document.Section {
	method := "One bot may not take it, and plays its unrestricted twins from every seat. "
	if v.Together {
		method = "No seat may take it, and the same deals are played with no ban. "
	}
	if v.Together && v.Criterion.ByWins() {
		method += "The shares are of games that anyone won." + unwonNote(v.Result) + " "
	}
	title := "Win share of a seat that must do without"
	if v.Criterion.Winning != sim.Rivalry || !v.Criterion.ByWins() {
		title = "What doing without does to " + v.judgedBy
	}
	section := document.Section{
		Title: title,
		Table: &document.Table{Columns: append([]document.Column{{Title: "banned"}, document.Numeric("without"),
			document.Numeric("with")},
			changeColumns("difference")...)},
		Chart: &document.Chart{
			Measure: v.judgedBy + " without it, minus with it", Scale: v.Worths[0].Scale, Reference: new(0.0),
			Series: []document.Series{{}},
		},
		Notes: nonEmpty(method+correctionNote(len(v.Worths)), learnersNote(v.Result), v.unadaptedNote()),
	}
	for _, worth := range v.Worths {
		if !worth.Measured() {
			section.Table.Add(subjectWords(worth),
				[]string{document.Unknown, document.Unknown, document.Unknown, document.Unknown, string(worth.Verdict)})
			continue
		}
		levels := []string{levelWords(v.Criterion, worth.Mean), levelWords(v.Criterion, worth.OtherMean)}
		section.Table.Add(subjectWords(worth), levels, changeCells(worth.Change))
		section.Chart.Series[0].Points = append(section.Chart.Series[0].Points, document.Point{
			Label: subjectWords(worth), Estimate: worth.Difference,
		})
	}
	return section
}

func (v valued) unadaptedNote() string {
	if v.Result.Plan.Learners() == 0 {
		return ""
	}
	return "A learner under a ban takes its next best option, and does not look for a new plan. " +
		"To see how players would get round the loss, make the ban a variant and use compare."
}

func (v valued) scoreSection() document.Section {
	section := document.Section{
		Title: "Its score, minus an unrestricted seat's",
		Table: &document.Table{Columns: []document.Column{{Title: "banned"}, document.Numeric("difference"),
			document.Numeric("interval")}},
	}
	if !v.Together {
		section.Title += ", in the first " + v.countedDeals()
	}
	for _, worth := range v.Worths {
		if worth.Measured() && v.Criterion.Measure != sim.Score {
			section.Table.Add(subjectWords(worth),
				differenceCells(study.Change{Difference: worth.Score, Scale: stats.Mean}))
		}
	}
	return section
}

func (v valued) countedDeals() string {
	return text.Counted(min(v.Result.Plan.Sample, v.Result.Played), "deal")
}

func (v valued) useSection() document.Section {
	table := &document.Table{Columns: []document.Column{
		{}, document.Numeric("offers"), document.Numeric("uses"), document.Numeric("forced"),
		document.Numeric("seats that use it"), document.Numeric("users win"),
		document.Numeric("others win"),
	}}
	for _, worth := range v.Worths {
		users, others := worth.Correlation.Users, worth.Correlation.Others
		if v.Result.WinsInFull() {
			users, others = worth.Correlation.UsersRate, worth.Correlation.OthersRate
		}
		table.Add(subjectWords(worth), []string{
			document.Number(worth.Offers.Mean), document.Number(worth.Uses.Mean), document.Number(worth.Forced.Mean),
			document.Percent(worth.Users.Mean), document.Percent(users.Mean), document.Percent(others.Mean),
		})
	}
	return document.Section{
		Title: "Use, for one seat in one game, in the first " + v.countedDeals(), Table: table,
		Notes: []string{"Offers and uses count the decisions in which an unrestricted seat could take it or leave " +
			"it. Forced counts the times that the restricted bot had nothing else. The last two columns are a mere " +
			"correlation, not a worth: a seat that is already ahead may be the one to take it."},
	}
}
