package report

import (
	"fmt"
	"slices"

	"houserules/runtime/lab/document"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/bot"
	"houserules/runtime/text"
)

// compareData is the JSON of compare. docs/studies.md describes each field.
type compareData struct {
	studyData
	Comparisons int             `json:"comparisons"`
	Candidates  []candidateData `json:"candidates"`
	Rulings     []string        `json:"rulings,omitempty"`
}

type candidateData struct {
	Name string `json:"name"`
	armData
	Identical bool                  `json:"identical"`
	Met       *stats.Estimate       `json:"met_change,omitempty"`
	Metrics   map[string]metricData `json:"metrics"`
}

type metricData struct {
	Base      stats.Number `json:"base"`
	Candidate stats.Number `json:"candidate"`
	study.Change
	BaseEstimate      stats.Estimate `json:"base_estimate"`
	CandidateEstimate stats.Estimate `json:"candidate_estimate"`
	Confirmation      *metricData    `json:"confirmation,omitempty"`
	Fate              study.Fate     `json:"fate,omitempty"`
}

func newMetricData(metric *study.Metric) metricData {
	return metricData{
		Base: stats.Number(metric.Base.Mean), Candidate: stats.Number(metric.Candidate.Mean), Change: metric.Change,
		BaseEstimate: metric.Base, CandidateEstimate: metric.Candidate,
	}
}

// compared is a comparison being put into words.
type compared struct {
	*study.Comparison
	base *sim.ArmPlan
}

func newCompared(comparison *study.Comparison) compared {
	return compared{comparison, &comparison.Result.Plan.Arms[0]}
}

// Compare reports a comparison.
func Compare(comparison *study.Comparison) Report {
	c, results := newCompared(comparison), []*sim.Result{comparison.Result}
	if c.Confirmation != nil {
		results = append(results, c.Confirmation.Result)
	}
	doc := c.describe(text.Counted(len(c.Candidates), "candidate")+" against the base", results...)
	doc.Findings, doc.Gallery = c.findings(), c.gallery()
	atRandom := slices.Equal(c.base.Bots, []string{bot.Random.Name})
	if atRandom && c.Confirmation != nil && c.confirmingBots() != bot.Random.Name {
		doc.Warnings = append(doc.Warnings,
			"Random play may mislead, since people try to win. Trust what holds with "+c.confirmingBots()+".")
	}
	data := compareData{Comparisons: c.Comparisons}
	if len(c.Rulings) > 0 {
		doc.Sections = append(doc.Sections, c.rulingSection())
	}
	for _, ruling := range c.Rulings {
		data.Rulings = append(data.Rulings, ruling.Name)
	}
	for index := range c.Candidates {
		data.Candidates = append(data.Candidates, c.candidateData(index))
		doc.Sections = append(doc.Sections, c.candidateSection(index))
		if c.Confirmation != nil {
			doc.Sections = append(doc.Sections, c.confirmationSection(index))
		}
	}
	doc.Sections = append(doc.Sections, document.Section{Title: "How to read this", Notes: c.notes()})
	data.studyData = conclude(doc, results...)
	return Report{data, doc}
}

func (c compared) describe(subject string, results ...*sim.Result) *document.Document {
	doc := Describe(studyTitle(c.Result, subject), results...)
	var measures []sim.Measure
	for _, metric := range c.Candidates[0].Metrics {
		measures = append(measures, metric.Measure)
	}
	doc.Warnings = append(doc.Warnings, untrackedWarnings(c.Result, measures)...)
	return doc
}

func (c compared) notes() []string {
	deals := text.Counted(c.Result.Played, "deal")
	notes := []string{"Each rule set played the same " + deals + ". " + correctionNote(c.Comparisons)}
	notes = append(notes, nonEmpty(learnersNote(c.Result))...)
	if c.Confirmation != nil {
		notes = append(notes, "The confirmation played "+text.Counted(c.Confirmation.Result.Played, "fresh deal")+
			`, with the same margins and a correction of its own. There "needs" is for --confirm-games.`)
	}
	return notes
}

func (c compared) candidateData(index int) candidateData {
	candidate := &c.Candidates[index]
	data := candidateData{
		candidate.Name, newArmData(c.Result, candidate.Arm), candidate.Identical, nil, map[string]metricData{},
	}
	if candidate.Met.Known() {
		data.Met = &candidate.Met
	}
	for _, metric := range candidate.Metrics {
		entry := newMetricData(&metric)
		second := c.confirmed(index, metric.Measure)
		if second != nil {
			entry.Confirmation, entry.Fate = new(newMetricData(second)), study.FateOf(metric.Change, second.Change)
		}
		data.Metrics[metric.Measure.String()] = entry
	}
	return data
}

// confirmed returns the confirmation's look at a candidate's measure, or nil.
func (c compared) confirmed(index int, measure sim.Measure) *study.Metric {
	if c.Confirmation == nil {
		return nil
	}
	return c.Confirmation.Candidates[index].Metric(measure)
}

func (c compared) candidateSection(index int) document.Section {
	candidate := &c.Candidates[index]
	section := document.Section{Title: candidate.Name, Table: &document.Table{Columns: metricColumns()}}
	shares := document.Series{Name: candidate.Name}
	for _, metric := range candidate.Metrics {
		label := measureLabel(c.base, metric.Measure)
		section.Table.Add(label, levelCells(metric), changeCells(metric.Change))
		if metric.Scale != stats.Mean {
			shares.Points = append(shares.Points, document.Point{Label: label, Estimate: metric.Difference})
		}
	}
	if len(shares.Points) > 0 {
		section.Chart = &document.Chart{
			Measure: "difference from the base", Scale: stats.Edge, Reference: new(0.0), Series: []document.Series{shares},
		}
	}
	return section
}

func metricColumns() []document.Column {
	return append([]document.Column{{Title: "metric"}, document.Numeric("base"), document.Numeric("candidate")},
		changeColumns("difference")...)
}

// levelCells writes the base's and the candidate's means, to the places of their difference.
func levelCells(metric study.Metric) []string {
	cells := make([]string, 2)
	for i, level := range []stats.Estimate{metric.Base, metric.Candidate} {
		cells[i] = document.Value(metric.Measure.Scale, level)
		varied := level.Low < level.High && metric.Difference.Low < metric.Difference.High
		if metric.Scale == stats.Mean && varied && metric.Doubt == "" {
			cells[i] = document.Scaled(stats.Mean, level.Mean, document.Decimals(stats.Mean, metric.Difference))
		}
	}
	return cells
}

func (c compared) confirmationSection(index int) document.Section {
	first, second := &c.Candidates[index], &c.Confirmation.Candidates[index]
	section := document.Section{
		Title: fmt.Sprintf("%s, played by %s", first.Name,
			c.confirmingBots()), Table: &document.Table{Columns: metricColumns()},
	}
	for _, metric := range second.Metrics {
		verdict := verdictWords(metric.Change)
		fate := study.FateOf(first.Metric(metric.Measure).Change, metric.Change)
		if fate != "" && fate != study.Unconfirmed {
			verdict = fmt.Sprintf("%s: %s", metric.Verdict, fate)
		}
		section.Table.Add(measureLabel(c.base, metric.Measure), levelCells(metric), differenceCells(metric.Change),
			[]string{verdict})
	}
	return section
}

func (c compared) confirmingBots() string { return text.List(c.Confirmation.Result.Plan.Arms[0].Bots) }

func (c compared) rulingSection() document.Section {
	section := document.Section{
		Title: "Rulings, from the one that matters most",
		Table: &document.Table{Columns: []document.Column{
			{Title: "other reading"}, document.Numeric("changed"), document.Numeric("unclear"),
			{Title: "largest change"}, document.Numeric("from"),
			document.Numeric("to"),
		}},
		Notes: []string{"A reading ranks by the least that its largest change can be, counted in margins."},
	}
	for _, ruling := range c.Rulings {
		moved, largest := ruling.Headlines(), []string{"none found"}
		if len(moved) > 0 {
			largest = append([]string{measureLabel(c.base, moved[0].Measure)}, levelCells(moved[0])...)
		}
		section.Table.Add(ruling.Name, []string{text.Count(len(moved)), text.Count(len(ruling.With(study.Unclear)))},
			largest)
	}
	return section
}

// headlines lists the largest clear change of each measure in any candidate, the weightiest first.
func (c compared) headlines() (metrics []study.Metric) {
	var all study.Candidate
	for _, candidate := range c.Candidates {
		all.Metrics = append(all.Metrics, candidate.Metrics...)
	}
	seen := map[sim.Measure]bool{}
	for _, metric := range all.Headlines() {
		if !seen[metric.Measure] {
			metrics = append(metrics, metric)
		}
		seen[metric.Measure] = true
	}
	return metrics
}

// gallery charts every rule set's level of the metrics that moved most, or else of the first few.
func (c compared) gallery() []document.Chart {
	const mostCharts = 4
	var measures []sim.Measure
	for _, metric := range slices.Concat(c.headlines(), c.Candidates[0].Metrics) {
		measures = appendNew(measures, metric.Measure)
	}
	var charts []document.Chart
	for _, measure := range measures[:min(len(measures), mostCharts)] {
		var series document.Series
		for index, arm := range c.Result.Plan.Arms {
			series.Points = append(series.Points, document.Point{
				Label: arm.Name, Estimate: c.Result.Figure(index, measure).Estimate(),
			})
		}
		charts = append(charts, document.Chart{
			Measure: measureLabel(c.base, measure), Scale: measure.Scale, Reference: new(series.Points[0].Mean),
			Series: []document.Series{series},
		})
	}
	return charts
}
