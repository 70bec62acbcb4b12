package report

import (
	"fmt"
	"slices"

	"houserules/runtime/lab/stats"
	"houserules/runtime/lab/study"
	"houserules/runtime/text"
)

// skillData is the JSON of skill. docs/studies.md describes each field.
type skillData struct {
	studyData
	Comparisons int             `json:"comparisons"`
	MatchUps    []study.MatchUp `json:"match_ups"`
	Steps       []study.MatchUp `json:"steps"`
	Plateau     string          `json:"plateau"`
}

// ladder is a ranking being put into words.
type ladder struct{ *study.Ranking }

// Skill reports a ranking of bots.
func Skill(ranking *study.Ranking) Report {
	r := ladder{ranking}
	document := Describe(studyTitle(r.Results[0], "skill of "+text.Counted(len(r.Names), "bot")), r.Results...)
	document.Findings = nonEmpty(r.spanFinding(), r.stepFinding())
	if !slices.ContainsFunc(r.Steps, func(step study.MatchUp) bool { return step.Difference.Known() }) {
		document.Findings = []string{"No game finished, so there is nothing to measure."}
	} else if r.Inseparable {
		document.Findings = []string{"The seats won or lost together in every game, so no bot could beat another. Use --together."}
	} else if r.Unwon > r.Margin {
		document.Warnings = append(document.Warnings, "Up to "+Percent(r.Unwon)+" of games have no winner. An edge shows who beats whom, "+
			"but not whether better play gets more games won: --together measures that.")
	}
	if !r.Together {
		document.Sections = append(document.Sections, r.matchUpSection())
	}
	document.Sections = append(document.Sections, r.stepSection())
	data := skillData{studyData: conclude(document, r.Results...), Comparisons: r.Comparisons, MatchUps: r.MatchUps, Steps: r.Steps}
	data.Plateau, _ = r.Plateau()
	data.Bots = r.Names
	return Report{data, document}
}

func (r ladder) spanFinding() string {
	first, last := r.Names[0], r.Names[len(r.Names)-1]
	if r.Together {
		return fmt.Sprintf("With every seat, %s wins %s of games, and %s wins %s.",
			first, Percent(r.Steps[0].OtherShare.Mean), last, Percent(r.Steps[len(r.Steps)-1].WinShare.Mean))
	}
	span := r.Find(last, first)
	judgement := map[study.Verdict]string{
		study.Higher: "is clearly better", study.Lower: "is clearly worse", study.Same: "is about as good", study.Unclear: "is not clearly better or worse",
	}[span.Verdict]
	return fmt.Sprintf("Against %s, %s %s: its seat wins %s of games, and a seat of %s wins %s.",
		first, last, judgement, Percent(span.WinShare.Mean), first, Percent(span.OtherShare.Mean))
}

func (r ladder) stepFinding() string {
	if r.Ladder {
		return r.plateauFinding()
	}
	var edges []string
	for _, step := range r.Steps {
		switch step.Verdict {
		case study.Higher:
			edges = append(edges, step.Bot+" over "+step.Against)
		case study.Lower:
			edges = append(edges, step.Against+" over "+step.Bot)
		}
	}
	return sentenceOf("Between neighbours in the list, the clear edges are %s.", edges)
}

func (r ladder) plateauFinding() string {
	plateau, above := r.Plateau()
	if len(above) == 0 {
		return fmt.Sprintf("More thinking still pays at %s, the top of this ladder. Try larger --budgets.", plateau)
	}
	most := 0.0
	for _, played := range above {
		most = max(most, played.Difference.High)
	}
	if slices.ContainsFunc(above, func(played study.MatchUp) bool { return played.Verdict == study.Unclear }) {
		return fmt.Sprintf("Thinking more than %s does not clearly pay, but could still be worth up to %s. More games would tell.", plateau, points(most))
	}
	return fmt.Sprintf("More thinking stops paying at %s: no larger budget here gains more than %s. A far larger one still might.", plateau, points(most))
}

func (r ladder) matchUpSection() Section {
	table := &Table{Columns: []Column{{Title: "bot"}}}
	for _, name := range r.Names {
		table.Columns = append(table.Columns, Column{name, true})
	}
	for _, name := range r.Names {
		var cells []string
		for _, against := range r.Names {
			cell := ""
			if played := r.Find(name, against); played != nil {
				cell = markedShare(played.WinShare, played.Verdict)
			} else if reverse := r.Find(against, name); reverse != nil {
				cell = markedShare(reverse.OtherShare, reverse.Verdict)
			}
			cells = append(cells, cell)
		}
		table.Add(name, cells)
	}
	return Section{Title: "Match-ups", Table: table, Notes: []string{fmt.Sprintf(
		"The win share of one seat of the row's bot, when the column's bot has the other seats; %s each. A star marks a clear edge either way.",
		text.Counted(r.MatchUps[0].Games, "game"))}}
}

func markedShare(share stats.Estimate, verdict study.Verdict) string {
	if verdict.Moved() {
		return "*" + Percent(share.Mean)
	}
	return Percent(share.Mean)
}

func (r ladder) stepSection() Section {
	section := Section{
		Title: "Each bot against the one before it",
		Table: &Table{Columns: append([]Column{{Title: "bot"}, {Title: "against"}, {"wins", true}, {"other wins", true}}, changeColumns("edge")...)},
		Chart: &Chart{Measure: "edge over the bot before", Scale: stats.Edge, Reference: new(0.0), Series: []Series{{}}},
		Notes: []string{"The edge is one seat's win share minus the other's. " + correctionNote(r.Comparisons)},
	}
	if r.Together {
		section.Notes[0] = "Each bot has every seat, and wins are the games that anyone won. " + correctionNote(r.Comparisons)
	}
	for _, step := range r.Steps {
		section.Table.Add(step.Bot, []string{step.Against, Percent(step.WinShare.Mean), Percent(step.OtherShare.Mean)}, changeCells(step.Change))
		section.Chart.Series[0].Points = append(section.Chart.Series[0].Points, Point{Label: step.Bot, Estimate: step.Difference})
	}
	return section
}
