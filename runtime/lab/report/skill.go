package report

import (
	"fmt"
	"slices"

	"houserules/runtime/lab/document"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/lab/study"
	"houserules/runtime/text"
)

// skillData is the JSON of skill. docs/studies.md describes each field.
type skillData struct {
	studyData
	Metric      string          `json:"metric"`
	Comparisons int             `json:"comparisons"`
	MatchUps    []study.MatchUp `json:"match_ups"`
	Steps       []study.MatchUp `json:"steps"`
	Plateau     string          `json:"plateau"`
}

// ladder is a ranking being put into words.
type ladder struct {
	*study.Ranking
	// judgedBy names the criterion.
	judgedBy string
}

// Skill reports a ranking of bots.
func Skill(ranking *study.Ranking) Report {
	r := ladder{ranking, criterionWords(&ranking.Results[0].Plan.Arms[0], ranking.Criterion)}
	doc := Describe(studyTitle(r.Results[0], "skill of "+text.Counted(len(r.Names), "bot")), r.Results...)
	doc.Findings = nonEmpty(r.spanFinding(), r.stepFinding(), criterionNote(r.Criterion))
	if !slices.ContainsFunc(r.Steps, func(step study.MatchUp) bool { return step.Difference.Known() }) {
		doc.Findings = []string{"No game finished, so there is nothing to measure."}
	} else if r.Inseparable {
		doc.Findings = []string{"The seats won or lost together in every game, so no bot could beat another. " +
			"Use --together."}
	} else if r.NeverWon {
		doc.Findings = []string{"No game had a winner, so wins cannot rank these bots. " +
			"If the game is co-operative, use --together. Otherwise, name a --metric."}
	} else if r.Unwon > r.Margin && r.Criterion.ByWins() {
		doc.Warnings = append(doc.Warnings,
			"Up to "+document.Percent(r.Unwon)+" of games have no winner. An edge shows who beats whom, "+
				"but not whether better play gets more games won: --together measures that.")
	}
	if !r.Together {
		doc.Sections = append(doc.Sections, r.matchUpSection())
	}
	doc.Sections = append(doc.Sections, r.stepSection())
	data := skillData{
		studyData: conclude(doc, r.Results...), Comparisons: r.Comparisons, MatchUps: r.MatchUps, Steps: r.Steps,
	}
	data.Plateau, _ = r.Plateau()
	data.Bots, data.Metric = r.Names, r.Criterion.String()
	return Report{data, doc}
}

func (r ladder) spanFinding() string {
	first, last := r.Names[0], r.Names[len(r.Names)-1]
	span := r.Find(last, first)
	if !r.Criterion.ByWins() {
		return fmt.Sprintf("Against %s, %s takes %s from %s to %s, which is %s.", first, last, r.judgedBy,
			levelWords(r.Criterion, span.OtherMean), levelWords(r.Criterion, span.Mean), map[study.Verdict]string{
				study.Higher: "clearly higher", study.Lower: "clearly lower",
				study.Same: "about the same", study.Unclear: "not clearly different",
			}[span.Verdict])
	}
	if r.Together {
		return fmt.Sprintf("With every seat, %s wins %s of games, and %s wins %s.",
			first, document.RoughPercent(span.OtherMean), last, document.RoughPercent(span.Mean)) +
			unwonNote(r.Results...)
	}
	judgement := map[study.Verdict]string{
		study.Higher: "is clearly better", study.Lower: "is clearly worse",
		study.Same: "is about as good", study.Unclear: "is not clearly better or worse",
	}[span.Verdict]
	return fmt.Sprintf("Against %s, %s %s: its seat wins %s of games, and a seat of %s wins %s.",
		first, last, judgement, document.RoughPercent(span.Mean), first, document.RoughPercent(span.OtherMean))
}

// unwonNote says how a share of games won counts those that did not finish, if there were any.
func unwonNote(results ...*sim.Result) string {
	for _, result := range results {
		for arm := range result.Tallies {
			if result.Finished(arm) < result.Games(arm) && !result.Outdated() {
				return " Games that did not finish count here as not won."
			}
		}
	}
	return ""
}

func (r ladder) stepFinding() string {
	// More of any other metric need not be better.
	if r.Ladder && (r.Criterion.ByWins() || r.Criterion.Measure == sim.Score) {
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
	gain := sizeWords(above[0].Scale, most)
	if slices.ContainsFunc(above, func(played study.MatchUp) bool { return played.Doubt != "" }) {
		return fmt.Sprintf("Whether thinking more than %s pays cannot be told from these games.", plateau)
	}
	if slices.ContainsFunc(above, func(played study.MatchUp) bool { return played.Verdict == study.Unclear }) {
		return fmt.Sprintf("Thinking more than %s does not clearly pay, but could still be worth up to %s. "+
			"More games would tell.", plateau, gain)
	}
	return fmt.Sprintf("More thinking stops paying at %s: no larger budget here gains more than %s. "+
		"A far larger one still might.", plateau, gain)
}

func (r ladder) matchUpSection() document.Section {
	table := &document.Table{Columns: []document.Column{{Title: "bot"}}}
	for _, name := range r.Names {
		table.Columns = append(table.Columns, document.Numeric(name))
	}
	for _, name := range r.Names {
		var cells []string
		for _, against := range r.Names {
			cell := ""
			played := r.Find(name, against)
			if played != nil {
				cell = r.marked(played.Mean, played.Verdict)
			} else if reverse := r.Find(against, name); reverse != nil {
				cell = r.marked(reverse.OtherMean, reverse.Verdict)
			}
			cells = append(cells, cell)
		}
		table.Add(name, cells)
	}
	return document.Section{Title: "Match-ups", Table: table, Notes: []string{fmt.Sprintf(
		"Each cell gives %s for one seat of the row's bot, when the column's bot has the other seats; %s each. "+
			"A star marks a clear edge either way.",
		r.judgedBy, text.Counted(r.MatchUps[0].Games, "game"))}}
}

func (r ladder) marked(level stats.Estimate, verdict study.Verdict) string {
	if verdict.Moved() {
		return "*" + levelWords(r.Criterion, level)
	}
	return levelWords(r.Criterion, level)
}

func (r ladder) stepSection() document.Section {
	heading, method := "wins", "The edge is the first figure minus the second, each for one seat. "
	if r.Together {
		method = "Each bot has every seat, and wins are the games that anyone won. "
	}
	if !r.Criterion.ByWins() {
		heading = measureLabel(&r.Results[0].Plan.Arms[0], r.Criterion.Measure)
	}
	if r.Together && !r.Criterion.ByWins() {
		method = "Each bot has every seat, and all play the same deals. "
	}
	columns := []document.Column{{Title: "bot"}, {Title: "against"}, document.Numeric(heading),
		document.Numeric("other " + heading)}
	section := document.Section{
		Title: "Each bot against the one before it",
		Table: &document.Table{Columns: append(columns, changeColumns("edge")...)},
		Chart: &document.Chart{
			Measure: "edge over the bot before", Scale: r.Steps[0].Scale, Reference: new(0.0), Series: []document.Series{{}},
		},
		Notes: []string{method + correctionNote(r.Comparisons)},
	}
	for _, step := range r.Steps {
		levels := []string{step.Against, levelWords(r.Criterion, step.Mean), levelWords(r.Criterion, step.OtherMean)}
		section.Table.Add(step.Bot, levels, changeCells(step.Change))
		section.Chart.Series[0].Points = append(section.Chart.Series[0].Points,
			document.Point{Label: step.Bot, Estimate: step.Difference})
	}
	return section
}
