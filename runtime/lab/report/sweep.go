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

// sweepData is the JSON of sweep. docs/studies.md describes each field.
type sweepData struct {
	studyData
	Comparisons int           `json:"comparisons"`
	Axes        []study.Axis  `json:"axes"`
	Settings    []settingData `json:"settings"`
}

type settingData struct {
	Values map[string]string `json:"values"`
	candidateData
}

// swept is a sweep being put into words.
type swept struct {
	compared
	axes   []study.Axis
	values [][]string
}

// Sweep reports a sweep.
func Sweep(sweep *study.Swept) Report {
	s := swept{newCompared(sweep.Comparison), sweep.Axes, sweep.Values}
	var names []string
	for _, axis := range s.axes {
		names = append(names, axis.Name)
	}
	doc := s.describe(text.Counted(len(s.Candidates), "setting")+" of "+text.List(names), s.Result)
	var steady, unclear []string
	findings := map[sim.Measure]string{}
	for index, metric := range s.Candidates[0].Metrics {
		verdicts := map[study.Verdict]int{}
		varied := false
		for _, candidate := range s.Candidates {
			verdicts[candidate.Metrics[index].Verdict]++
			varied = varied || candidate.Metrics[index].Difference.Mean != 0
		}
		moved := verdicts[study.Higher]+verdicts[study.Lower] > 0
		switch phrase := measurePhrase(s.base, metric.Measure); {
		case moved:
			findings[metric.Measure] = s.finding(index, verdicts)
		case verdicts[study.Unclear] > 0:
			unclear = append(unclear, phrase)
		default:
			steady = append(steady, phrase)
		}
		if moved || varied && metric.Measure.Index == 0 { // Later seats would mostly repeat the first.
			doc.Sections = append(doc.Sections, s.section(index))
		}
	}
	doc.Findings = slices.Concat(nonEmpty(s.unmetFinding()), s.leadingFindings(findings), nonEmpty(
		sentenceOf("Every setting is the same as the base in %s.", steady),
		sentenceOf("No setting clearly changes %s, but these games cannot rule that out.", unclear),
		s.screenedFinding()))
	if s.Result.Finished(0) == 0 {
		doc.Findings = []string{noBaseFinding}
	}
	doc.Sections = append(doc.Sections, document.Section{Title: "How to read this", Notes: s.notes()})
	data := sweepData{studyData: conclude(doc, s.Result), Comparisons: s.Comparisons, Axes: s.axes}
	for index, values := range s.values {
		setting := settingData{map[string]string{}, s.candidateData(index)}
		for axis, value := range values {
			setting.Values[names[axis]] = value
		}
		data.Settings = append(data.Settings, setting)
	}
	return Report{data, doc}
}

// screenedFinding says so if the learners adapted to only some of the settings.
func (s swept) screenedFinding() string {
	adapted := slices.DeleteFunc(slices.Clone(s.Candidates), func(c study.Candidate) bool { return c.Screened })
	if len(adapted) == len(s.Candidates) {
		return ""
	}
	return fmt.Sprintf("The learners adapted to %d of the %s, and only those have verdicts. The rest were played "+
		"as the base would be. To judge one of them, use compare, or raise --effort.",
		len(adapted), text.Counted(len(s.Candidates), "setting"))
}

// leadingFindings spells out the largest changes, and names the rest.
func (s swept) leadingFindings(findings map[sim.Measure]string) (leading []string) {
	var rest []study.Metric
	for _, metric := range s.headlines() {
		if len(leading) == mostNamedChanges {
			rest = append(rest, metric)
			continue
		}
		leading = append(leading, findings[metric.Measure])
	}
	return append(leading, nonEmpty(sentenceOf("They also change %s.", s.phrases(rest)))...)
}

func (s swept) finding(index int, verdicts map[study.Verdict]int) string {
	known := slices.DeleteFunc(slices.Clone(s.Candidates), func(c study.Candidate) bool {
		return !c.Metrics[index].Candidate.Known()
	})
	order := func(a, b study.Candidate) int {
		return cmp.Compare(a.Metrics[index].Candidate.Mean, b.Metrics[index].Candidate.Mean)
	}
	least, most := slices.MinFunc(known, order), slices.MaxFunc(known, order)
	var counts []string
	for _, verdict := range []study.Verdict{study.Higher, study.Lower} {
		if verdicts[verdict] > 0 {
			counts = append(counts, fmt.Sprintf("clearly %s in %s", verdict,
				text.Counted(verdicts[verdict], "setting")))
		}
	}
	low, high := levelCells(least.Metrics[index]), levelCells(most.Metrics[index])
	return fmt.Sprintf("The settings take %s from %s (%s) to %s (%s). Against the base's %s, that is %s.",
		measurePhrase(s.base, least.Metrics[index].Measure),
		low[1], least.Name, high[1], most.Name, high[0], text.List(counts))
}

func (s swept) section(index int) document.Section {
	first := s.Candidates[0].Metrics[index]
	label, table := measureLabel(s.base, first.Measure), &document.Table{}
	for _, axis := range s.axes {
		table.Columns = append(table.Columns, document.Column{Title: axis.Name})
	}
	table.Columns = slices.Concat(table.Columns, []document.Column{document.Numeric("mean")},
		changeColumns("against the base"))
	for row, candidate := range s.Candidates {
		metric := candidate.Metrics[index]
		change := changeCells(metric.Change)
		if candidate.IsBase {
			change = []string{"", "", "the base"}
		}
		table.Add(s.values[row][0], s.values[row][1:], levelCells(metric)[1:], change)
	}
	return document.Section{
		Title: fmt.Sprintf("%s (base: %s)", label, document.Value(first.Measure.Scale, first.Base)), Table: table,
		Chart: s.chart(index, label),
	}
}

// chart draws a line along the longest axis for each setting of the others, if they are few and
// it is numeric, and otherwise a row for each setting.
func (s swept) chart(index int, label string) *document.Chart {
	first := s.Candidates[0].Metrics[index]
	chart := &document.Chart{Measure: label, Scale: first.Measure.Scale, Reference: &first.Base.Mean}
	along := 0
	for axis := range s.axes {
		if len(s.axes[axis].Values) > len(s.axes[along].Values) {
			along = axis
		}
	}
	values := s.axes[along].Values
	if len(s.Candidates)/len(values) <= document.MostSeries() && !slices.ContainsFunc(values, notNumber) {
		chart.Kind, chart.Across = document.Lines, s.axes[along].Name
	}
	for row, candidate := range s.Candidates {
		name, point := "", document.Point{Label: strings.Join(s.values[row], ", "),
			Estimate: candidate.Metrics[index].Candidate}
		if chart.Kind == document.Lines {
			x, _ := study.ParseAmount(s.values[row][along])
			name, point.Label, point.X = s.others(row, along), s.values[row][along], x.Value
		}
		at := slices.IndexFunc(chart.Series, func(series document.Series) bool { return series.Name == name })
		if at < 0 {
			at, chart.Series = len(chart.Series), append(chart.Series, document.Series{Name: name})
		}
		chart.Series[at].Points = append(chart.Series[at].Points, point)
	}
	for _, series := range chart.Series {
		slices.SortStableFunc(series.Points, func(a, b document.Point) int { return cmp.Compare(a.X, b.X) })
	}
	return chart
}

func notNumber(text string) bool {
	_, ok := study.ParseAmount(text)
	return !ok
}

// others spells a setting without one axis.
func (s swept) others(row, without int) string {
	var sets []string
	for axis, value := range s.values[row] {
		if axis != without {
			sets = append(sets, s.axes[axis].Name+"="+value)
		}
	}
	return strings.Join(sets, " ")
}
