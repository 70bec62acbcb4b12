package report

import (
	"fmt"
	"slices"
	"strings"

	"houserules/runtime/lab/stats"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/bot"
	"houserules/runtime/text"
)

// impactData is the JSON of impact. docs/studies.md describes each field.
type impactData struct {
	studyData
	Comparisons int           `json:"comparisons"`
	Subjects    []study.Worth `json:"subjects"`
}

// valued is a valuation being put into words.
type valued struct {
	*study.Valuation
	bot string
}

// Impact reports what options and cards are worth.
func Impact(valuation *study.Valuation) Report {
	v := valued{valuation, valuation.Result.Plan.Arms[0].Bots[0]}
	document := Describe(studyTitle(v.Result, "what "+text.Counted(len(v.Worths), "ban")+" would cost "+v.bot), v.Result)
	document.Findings, document.Warnings = v.findings(), append(document.Warnings, v.warnings()...)
	document.Sections = []Section{v.worthSection(), v.scoreSection(), v.useSection()}
	document.Sections = slices.DeleteFunc(document.Sections, func(section Section) bool { return len(section.Table.Rows) == 0 })
	data := impactData{conclude(document, v.Result), len(v.Worths), v.Worths}
	document.Subtitle = strings.Replace(document.Subtitle, text.List(data.Bots), v.bot+", free and restricted", 1)
	return Report{data, document}
}

// subjectWords drops the prefix of an offer's pattern, and spells that of a card's.
func subjectWords(worth study.Worth) string {
	return strings.NewReplacer("offer=", "", "card=", "card ").Replace(worth.Name)
}

func (v valued) named(wanted func(study.Worth) bool, withSize bool) []string {
	var names []string
	for _, worth := range v.Worths {
		if name := subjectWords(worth); wanted(worth) && withSize {
			names = append(names, fmt.Sprintf("%s (%s)", name, points(worth.Difference.Mean)))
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
		return []string{"The seats won or lost together in every game, so no twin could gain from a ban. Use --together."}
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
	return nonEmpty(
		say("A "+who+" wins clearly less than "+free+" when it must do without %s.", study.Lower),
		say("A "+who+" wins clearly more than "+free+" without %s: this bot takes that when it should not.", study.Higher),
		say("Without %s, a "+who+" wins as often as "+free+", within "+points(v.Margin)+".", study.Same),
		say("Doing without %s changes how often anyone wins, and the twins share in that. Use --together.", study.NeedsTogether),
		say("The worth of %s is unclear, and needs more games.", study.Unclear),
		say("Not exercised: %s. This bot hardly ever takes that, which does not show it to be worthless.", study.NotExercised),
		say("A seat never had a choice about %s, so a ban cannot measure that.", study.NoChoice),
	)
}

func (v valued) warnings() []string {
	leaky := v.named(func(worth study.Worth) bool { return worth.Measured() && worth.Forced.Mean > worth.Uses.Mean/4 }, false)
	var warnings []string
	if len(leaky) > 0 {
		warnings = append(warnings, fmt.Sprintf("The restricted bot often had to take %s anyway, so the ban measures putting that off, not doing without.", text.ListSome(leaky, 4)))
	}
	if v.CardsLeftOut > 0 {
		warnings = append(warnings, fmt.Sprintf("The game's %s were left out. Name some, or add --cards.", text.Counted(v.CardsLeftOut, "card")))
	}
	if v.bot == bot.Random.Name {
		warnings = append(warnings, "Random play may mislead: a thing is worth only what its user makes of it. Check with --bots mcts:200.")
	}
	return warnings
}

func (v valued) worthSection() Section {
	method := "One bot may not take it, and plays its unrestricted twins from every seat. "
	if v.Together {
		method = "No seat may take it, and the same deals are played with no ban. The shares are of games that anyone won. "
	}
	section := Section{
		Title: "Win share of a seat that must do without",
		Table: &Table{Columns: append([]Column{{Title: "banned"}, {"without", true}, {"with", true}}, changeColumns("difference")...)},
		Chart: &Chart{Measure: "win share without it, minus with it", Scale: stats.Edge, Reference: new(0.0), Series: []Series{{}}},
		Notes: []string{method + correctionNote(len(v.Worths))},
	}
	for _, worth := range v.Worths {
		if !worth.Measured() {
			section.Table.Add(subjectWords(worth), []string{unknown, unknown, unknown, unknown, string(worth.Verdict)})
			continue
		}
		section.Table.Add(subjectWords(worth), []string{Percent(worth.Without.Mean), Percent(worth.With.Mean)}, changeCells(worth.Change))
		section.Chart.Series[0].Points = append(section.Chart.Series[0].Points, Point{Label: subjectWords(worth), Estimate: worth.Difference})
	}
	return section
}

func (v valued) scoreSection() Section {
	section := Section{Title: "Its score, minus an unrestricted seat's", Table: &Table{Columns: []Column{{Title: "banned"}, {"difference", true}, {"interval", true}}}}
	if !v.Together {
		section.Title += ", in the first " + v.countedDeals()
	}
	for _, worth := range v.Worths {
		if worth.Measured() {
			section.Table.Add(subjectWords(worth), differenceCells(study.Change{Difference: worth.Score, Scale: stats.Mean}))
		}
	}
	return section
}

func (v valued) countedDeals() string {
	return text.Counted(min(v.Result.Plan.Sample, v.Result.Played), "deal")
}

func (v valued) useSection() Section {
	table := &Table{Columns: []Column{
		{}, {"offers", true}, {"uses", true}, {"forced", true}, {"seats that use it", true}, {"users win", true}, {"others win", true},
	}}
	for _, worth := range v.Worths {
		table.Add(subjectWords(worth), []string{
			Number(worth.Offers.Mean), Number(worth.Uses.Mean), Number(worth.Forced.Mean),
			Percent(worth.Users.Mean), Percent(worth.Correlation.Users.Mean), Percent(worth.Correlation.Others.Mean),
		})
	}
	return Section{
		Title: "Use, for one seat in one game, in the first " + v.countedDeals(), Table: table,
		Notes: []string{"Offers and uses count the decisions in which an unrestricted seat could take it or leave it. Forced counts the times that the " +
			"restricted bot had nothing else. The last two columns are a mere correlation, not a worth: a seat that is already ahead may be the one to take it."},
	}
}
