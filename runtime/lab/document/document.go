// Package document shows a result to people, as text for a terminal or as a page.
//
// A [Document] is the same for both: a few plain findings, warnings, and then sections of tables
// and charts. Put users' text into it as it is, since each renderer makes it safe in its own way.
// [Percent], [Number] and [Cells] format figures alike everywhere.
package document

import (
	"slices"

	"houserules/runtime/lab/stats"
)

// Document is a result as people read it.
type Document struct {
	Title string
	// Subtitle says how many games were played, by which bots, and from which seed.
	Subtitle string
	// Players says who the bots were and how strong they proved, if they were trained or chosen.
	Players []string
	// Findings are plain sentences that lead the document, and Warnings say what may make them wrong.
	Findings, Warnings []string
	// Gallery holds small charts that only a page shows, under the findings.
	Gallery  []Chart
	Sections []Section
	// Command repeats the run, and Rules identifies each rule set. Only a page shows them.
	Command string
	Rules   []RuleSet
}

// RuleSet identifies a rule set, and says how it differs from the base game.
type RuleSet struct {
	Title, Fingerprint string
	Differences        []string
}

// Varied returns the rule sets that differ from the base game.
func (d *Document) Varied() []RuleSet {
	return slices.DeleteFunc(slices.Clone(d.Rules), func(rules RuleSet) bool { return len(rules.Differences) == 0 })
}

// AddRuleSet lists a rule set, unless it is listed already.
func (d *Document) AddRuleSet(rules RuleSet) {
	same := func(other RuleSet) bool { return other.Title == rules.Title && other.Fingerprint == rules.Fingerprint }
	if !slices.ContainsFunc(d.Rules, same) {
		d.Rules = append(d.Rules, rules)
	}
}

// Section is one topic. Any part may be missing; they show in this order.
type Section struct {
	Title string
	// Details is shown as it is, such as the lines of a fault after its first.
	Details string
	// Text holds paragraphs.
	Text  []string
	Chart *Chart
	Table *Table
	// Listings are shown as they are, without wrapping, so that they can be copied.
	Listings []Listing
	// Notes are small print on how to read the section.
	Notes []string
}

// Listing is a command or an error message, under a caption.
type Listing struct{ Caption, Text string }

// Table is a grid of formatted cells.
type Table struct {
	Columns []Column
	Rows    [][]string
}

// Column is the head of a table's column.
type Column struct {
	Title string
	// Numeric columns are aligned right.
	Numeric bool
}

// Numeric returns a numeric column.
func Numeric(title string) Column { return Column{Title: title, Numeric: true} }

// Add adds a row, from runs of cells.
func (t *Table) Add(first string, rest ...[]string) {
	row := []string{first}
	for _, cells := range rest {
		row = append(row, cells...)
	}
	t.Rows = append(t.Rows, row)
}

// ChartKind says how a chart is drawn.
type ChartKind int

// The kinds of chart. A terminal draws only Bars, so give the others a table too.
const (
	// Intervals has a labelled dot and whisker for each point.
	Intervals ChartKind = iota
	// Bars has a labelled bar for each point of one series, as in a histogram.
	Bars
	// Lines joins each series' points by their X, with their intervals.
	Lines
)

// Chart is the data of a picture.
type Chart struct {
	Kind ChartKind
	// Across names the labels or X of the points, and Measure their estimates.
	Across, Measure string
	// Scale says whether estimates show as numbers, percentages or percentage points.
	Scale stats.Scale
	// Reference, if set, is an estimate's value to draw a line at, such as a fair share.
	Reference *float64
	Series    []Series
}

// Series is one run of points.
type Series struct {
	Name   string
	Points []Point
}

// Point is one estimate in a chart. It may be unknown, or have infinite bounds.
type Point struct {
	Label string
	X     float64
	stats.Estimate
}

// VerdictTitle heads a column of verdicts, which a page tints.
const VerdictTitle = "verdict"
