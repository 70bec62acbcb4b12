package report

import (
	"fmt"
	"slices"

	"houserules/runtime/stats"
	"houserules/runtime/study"
)

// skillData is the JSON of skill. docs/studies.md describes each field.
type skillData struct {
	studyData
	Comparisons int             `json:"comparisons"`
	MatchUps    []study.MatchUp `json:"match_ups"`
	Steps       []study.MatchUp `json:"steps"`
	// PaysUpTo is the last bot that clearly beats the one before it.
	PaysUpTo string `json:"pays_up_to,omitempty"`
}

// ladder is a ranking being put into words.
type ladder struct{ *study.Ranking }

// Skill reports a ranking of bots.
func Skill(ranking *study.Ranking) Report {
	r := ladder{ranking}
	document := Describe(studyTitle(r.Results[0], "skill of "+Counted(len(r.Names), "bot")), r.Results...)
	document.Findings = nonEmpty(r.spanFinding(), r.stepFinding())
	if !slices.ContainsFunc(r.Steps, func(step study.MatchUp) bool { return step.Difference.Known() }) {
		document.Findings = []string{"No game finished, so there is nothing to measure."}
	} else if r.Inseparable {
		document.Findings = []string{"The seats won or lost together in every game, so no bot could beat another. Use --together."}
	}
	if !r.Together {
		document.Sections = append(document.Sections, r.matchUpSection())
	}
	document.Sections = append(document.Sections, r.stepSection())
	data := skillData{studyData: conclude(document, r.Results...), Comparisons: r.Comparisons, MatchUps: r.MatchUps, Steps: r.Steps}
	if paying := len(r.Steps) - len(r.Plateau()); paying > 0 {
		data.PaysUpTo = r.Names[paying]
	}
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
	if !r.Ladder {
		var better, worse []string
		for _, step := range r.Steps {
			if step.Verdict == study.Higher {
				better = append(better, step.Bot+" over "+step.Against)
			} else if step.Verdict == study.Lower {
				worse = append(worse, step.Against+" over "+step.Bot)
			}
		}
		return sentenceOf("Between neighbours in the list, the clear edges are %s.", append(better, worse...))
	}
	plateau := r.Plateau()
	if len(plateau) == 0 {
		return fmt.Sprintf("More thinking still pays at %s, the top of this ladder. Try larger --budgets.", r.Names[len(r.Names)-1])
	}
	from, most := plateau[0].Against, 0.0
	for _, step := range plateau {
		most = max(most, step.Difference.High)
	}
	if slices.ContainsFunc(plateau, func(step study.MatchUp) bool { return step.Verdict == study.Unclear }) {
		return fmt.Sprintf("No single step above %s clearly pays, but one could still be worth up to %s. More games would tell.", from, points(most))
	}
	return fmt.Sprintf("More thinking stops paying at %s: no step above it is worth more than %s. Far larger budgets may still find more.", from, points(most))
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
		Counted(r.MatchUps[0].Games, "game"))}}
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
	for _, step := range r.Steps {
		section.Table.Add(step.Bot, []string{step.Against, Percent(step.WinShare.Mean), Percent(step.OtherShare.Mean)}, changeCells(step.Change))
		section.Chart.Series[0].Points = append(section.Chart.Series[0].Points, Point{Label: step.Bot, Estimate: step.Difference})
	}
	return section
}
