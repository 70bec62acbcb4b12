package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"houserules/runtime/lab/document"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/lab/study"
	"houserules/runtime/text"
)

// listedTrials is how many of the search's settings a table shows. JSON has them all.
const listedTrials = 8

// tuneData is the JSON of tune. docs/studies.md describes each field.
type tuneData struct {
	studyData
	Best    []string    `json:"best"`
	Targets []checkData `json:"targets"`
	Grid    float64     `json:"grid"`
	Trials  []trialData `json:"trials"`
}

type checkData struct {
	Target  string           `json:"target"`
	Metric  string           `json:"metric"`
	Low     stats.Number     `json:"low"`
	High    stats.Number     `json:"high"`
	Base    stats.Estimate   `json:"base"`
	Best    stats.Estimate   `json:"best"`
	Verdict study.Attainment `json:"verdict"`
}

type trialData struct {
	Sets  []string                `json:"sets"`
	Games int                     `json:"games"`
	Loss  stats.Number            `json:"loss"`
	Means map[string]stats.Number `json:"means"`
}

// tuning is a search being put into words.
type tuning struct {
	*study.Tuned
	base *sim.ArmPlan
}

// Tune reports a search.
func Tune(tuned *study.Tuned) Report {
	t := tuning{tuned, &tuned.Confirmation.Plan.Arms[0]}
	results := append([]*sim.Result{tuned.Confirmation}, tuned.Rounds...)
	doc := Describe(studyTitle(t.Confirmation, fmt.Sprintf("the best of %s settings", document.Number(t.Grid))),
		results...)
	confirmation := Describe("", t.Confirmation)
	if t.Confirmation.Partial() {
		confirmation.Warnings[0] = "This result is partial: the run was interrupted."
	}
	doc.Players = confirmation.Players
	doc.Rules, doc.Warnings = confirmation.Rules, append(confirmation.Warnings, t.searchWarnings()...)
	doc.Findings = t.findings()
	if len(t.Checks) > 0 {
		doc.Sections, doc.Gallery = []document.Section{t.checkSection(), t.trialSection()}, t.gallery()
	}
	data := tuneData{
		studyData: conclude(doc, results...), Best: t.Trials[0].Sets, Grid: t.Grid, Targets: []checkData{},
	}
	for _, check := range t.Checks {
		data.Targets = append(data.Targets, checkData{
			check.Target, check.Measure.String(), stats.Number(check.Low), stats.Number(check.High), check.Base,
			check.Winner, check.Attainment,
		})
	}
	for _, trial := range t.Trials {
		means := map[string]stats.Number{}
		for _, check := range t.Checks {
			means[check.Measure.String()] = stats.Number(trial.Mean(check.Measure))
		}
		data.Trials = append(data.Trials, trialData{trial.Sets, trial.Games, stats.Number(trial.Loss), means})
	}
	return Report{data, doc}
}

func (t tuning) searchWarnings() []string {
	broken := 0
	for _, round := range t.Rounds {
		for arm := range round.Plan.Arms {
			broken += round.Games(arm) - round.Finished(arm)
		}
	}
	var measures []sim.Measure
	for _, check := range t.Checks {
		measures = append(measures, check.Measure)
	}
	warnings := untrackedWarnings(t.Confirmation, measures)
	if broken > 0 {
		warnings = append(warnings, text.Counted(broken, "game")+
			" of the search failed or did not finish, which counted against their settings.")
	}
	return warnings
}

func (t tuning) findings() []string {
	best := text.List(t.Trials[0].Sets)
	if len(t.Checks) == 0 {
		return []string{fmt.Sprintf("The search was interrupted. The best setting so far, %s, has not been confirmed.",
			best)}
	}
	if t.Confirmation.Finished(1) == 0 {
		return []string{fmt.Sprintf("The best setting found is %s. No game of it finished, so it meets no target.",
			best)}
	}
	outcomes := map[string]study.Attainment{}
	var targets []string
	for _, check := range t.Checks {
		worse := []study.Attainment{"", study.Met, study.Undecided, study.Missed}
		targets = appendNew(targets, check.Target)
		if slices.Index(worse, check.Attainment) > slices.Index(worse, outcomes[check.Target]) {
			outcomes[check.Target] = check.Attainment
		}
	}
	with := func(outcome study.Attainment) []string {
		return slices.DeleteFunc(slices.Clone(targets), func(target string) bool { return outcomes[target] != outcome })
	}
	clauses := nonEmpty(
		sentenceOf("meets %s", with(study.Met)),
		sentenceOf("misses %s", with(study.Missed)),
		sentenceOf("may or may not meet %s, "+t.remedy(), with(study.Undecided)))
	findings := []string{fmt.Sprintf("The best setting found is %s. On %s that the search never saw, it %s.",
		best, text.Counted(t.Confirmation.Games(1), "game"), strings.Join(clauses, ", and "))}
	if len(with(study.Missed)) > 0 {
		findings = append(findings, nonEmpty(sentenceOf("It lies at the end of the values tried for %s, "+
			"so a wider range may do better.", t.Edges))...)
	}
	if tried := len(t.Trials); float64(tried) < t.Grid {
		findings = append(findings, fmt.Sprintf("Only %s of the %s settings were played, so a better one may exist.",
			text.Count(tried), document.Number(t.Grid)))
	}
	return findings
}

// remedy says what would settle the targets that are undecided, or why nothing would.
func (t tuning) remedy() string {
	if slices.ContainsFunc(t.Checks, func(check study.Check) bool { return check.LeftOut }) {
		return "since too many of those games are unfinished or failed"
	}
	for _, check := range t.Checks {
		if check.Attainment == study.Undecided && t.Confirmation.Figure(1, check.Measure).LearnersDiffer() {
			return "which a larger --effort would tell"
		}
	}
	return "which a larger -n would tell"
}

func (t tuning) checkSection() document.Section {
	table := &document.Table{Columns: []document.Column{
		{Title: "metric"}, document.Numeric("wanted"), document.Numeric("base"), document.Numeric("best"),
		document.Numeric("interval"), {Title: document.VerdictTitle},
	}}
	for _, check := range t.Checks {
		scale := check.Measure.Scale
		table.Add(measureLabel(t.base, check.Measure),
			[]string{goalWords(check.Goal), document.Value(scale, check.Base)},
			document.Cells(scale, check.Winner), []string{string(check.Attainment)})
	}
	var command []string
	for _, set := range t.Trials[0].Sets {
		command = append(command, "--set", set)
	}
	return document.Section{
		Title: "The best setting, on fresh deals", Table: table,
		Listings: []document.Listing{{Caption: "To use it, add:", Text: text.Shell(command...)}},
		Notes: []string{"A target is met or missed only if the whole interval is inside or outside it. " +
			"The intervals hold together in 95% of runs."},
	}
}

func goalWords(goal study.Goal) string {
	switch scale := goal.Measure.Scale; {
	case math.IsInf(goal.Low, 0):
		return "up to " + plainValue(scale, goal.High)
	case math.IsInf(goal.High, 0):
		return "from " + plainValue(scale, goal.Low)
	default:
		return plainValue(scale, goal.Low) + " to " + plainValue(scale, goal.High)
	}
}

// plainValue writes a number that has no interval.
func plainValue(scale stats.Scale, value float64) string {
	if scale == stats.Mean {
		return document.Number(value)
	}
	return document.Percent(value)
}

func (t tuning) trialSection() document.Section {
	const mostColumns = 4
	shown := t.Checks[:min(len(t.Checks), mostColumns)]
	table := &document.Table{Columns: []document.Column{{Title: "setting"}, document.Numeric("games"),
		document.Numeric("loss")}}
	for _, check := range shown {
		table.Columns = append(table.Columns,
			document.Column{Title: measureLabel(t.base, check.Measure), Numeric: true})
	}
	for _, trial := range t.Trials[:min(len(t.Trials), listedTrials)] {
		cells := []string{text.Count(trial.Games), document.Number(trial.Loss)}
		for _, check := range shown {
			cells = append(cells, plainValue(check.Measure.Scale, trial.Mean(check.Measure)))
		}
		table.Add(strings.Join(trial.Sets, "+"), cells)
	}
	return document.Section{
		Title: fmt.Sprintf("The search: %s in %s", text.Counted(len(t.Trials), "setting"),
			text.Counted(len(t.Rounds), "round")), Table: table,
		Notes: []string{"These settings lasted longest. Their figures are flattered by having been picked, " +
			"and those near the top may be as good as " +
			"the best. Loss adds the squared misses of the targets, where 1 is a target's edge."},
	}
}

func (t tuning) gallery() []document.Chart {
	var charts []document.Chart
	for _, check := range t.Checks {
		aim := (check.Low + check.High) / 2
		if math.IsInf(check.Low, 0) {
			aim = check.High
		} else if math.IsInf(check.High, 0) {
			aim = check.Low
		}
		charts = append(charts, document.Chart{
			Measure: fmt.Sprintf("%s (wanted: %s)", measureLabel(t.base, check.Measure), goalWords(check.Goal)),
			Scale:   check.Measure.Scale, Reference: &aim,
			Series: []document.Series{{Points: []document.Point{
				{Label: "base", Estimate: check.Base}, {Label: "best", Estimate: check.Winner},
			}}},
		})
	}
	return charts
}
