package report

import (
	"fmt"
	"strconv"
	"strings"

	"houserules/runtime/lab/document"
	"houserules/runtime/lab/learning"
	"houserules/runtime/lab/stats"
	"houserules/runtime/rules/wording"
	"houserules/runtime/text"
)

// learningData is the JSON of learn. docs/learning.md describes each field.
type learningData struct {
	Players  int                   `json:"players"`
	Seed     uint64                `json:"seed"`
	Findings []string              `json:"findings"`
	Warnings []string              `json:"warnings"`
	Curve    []learning.CurvePoint `json:"curve"`
	Base     *learning.Behaviour   `json:"base"`
	Variant  *learning.Behaviour   `json:"variant,omitempty"`
	Shifts   []learning.Shift      `json:"shifts,omitempty"`
}

// mostHabitRows bounds the tables of options. The JSON has them all.
const mostHabitRows = 25

// Learning reports how the bots came to play a game.
func Learning(l *learning.Result) Report {
	players, base := l.Game.Definition().Players, l.Base
	doc := &document.Document{
		Title: fmt.Sprintf("%s, %s: how the bots came to play", wording.Title(l.Game), text.Counted(players, "player")),
		Subtitle: fmt.Sprintf("%s, each trained for about %s, then watched for %s in all; seed %d",
			text.Counted(len(base.Learners), "learner"), text.Counted(l.Curve[len(l.Curve)-1].Games, "game"),
			text.Counted(base.Games, "game"), l.Seed),
		Findings: learningFindings(l), Warnings: []string{},
	}
	for _, play := range []*learning.Behaviour{base, l.Variant} {
		if play != nil {
			doc.Rules = append(doc.Rules, document.RuleSet{Title: play.Rules, Fingerprint: play.Fingerprint})
			doc.Warnings = append(doc.Warnings, playWarnings(play)...)
		}
	}
	doc.Sections = append(doc.Sections, curveSection(l))
	if l.Variant != nil && len(l.Shifts) > 0 {
		doc.Sections = append(doc.Sections, shiftSection(l))
	}
	if len(base.Habits) > 0 {
		doc.Sections = append(doc.Sections, habitSection(base, l.Variant != nil))
	}
	doc.Sections = append(doc.Sections, learnerSection(base, l.Variant != nil))
	for _, play := range []*learning.Behaviour{base, l.Variant} {
		if play != nil && play.Fault != "" {
			listing := document.Listing{Caption: play.Rules + ":", Text: play.Fault}
			doc.Sections = append(doc.Sections,
				document.Section{Title: "Failed games", Listings: []document.Listing{listing}})
		}
	}
	data := learningData{players, l.Seed, doc.Findings, doc.Warnings, l.Curve, base, l.Variant, l.Shifts}
	return Report{data, doc}
}

func playWarnings(play *learning.Behaviour) []string {
	var warnings []string
	games := text.Counted(play.Games, "game")
	if play.Failed > 0 {
		warnings = append(warnings, fmt.Sprintf("%s of %s of %s failed with an error. The figures leave them out.",
			text.Count(play.Failed), games, play.Rules))
	}
	if play.Unfinished > 0 {
		warnings = append(warnings, fmt.Sprintf("%s of %s of %s reached the turn limit. The figures leave them out.",
			text.Count(play.Unfinished), games, play.Rules))
	}
	return warnings
}

// judgedByScore reports whether wins say nothing, as in a solo game that is always won.
func judgedByScore(play *learning.Behaviour) bool {
	return play.Together && !(play.Strength.Wins.Low > play.Strength.RandomWins.High)
}

func curveSection(l *learning.Result) document.Section {
	table := &document.Table{Columns: []document.Column{document.Numeric("games played"), document.Numeric("score"),
		document.Numeric("turns")}}
	chart := &document.Chart{Kind: document.Lines, Across: "games played", Measure: "score", Scale: stats.Mean,
		Series: []document.Series{{}}}
	note := "Score and turns are those of games among learners. "
	if !l.Base.Together {
		table.Columns = append(table.Columns, document.Numeric("wins against random"), document.Numeric("95% interval"))
		chart.Measure, chart.Scale = "wins against random players", stats.Share
	}
	for _, point := range l.Curve {
		cells, drawn := []string{document.Number(point.Score.Mean), document.Number(point.Turns.Mean)}, point.Score
		if !l.Base.Together {
			cells, drawn = append(cells, document.Cells(stats.Share, point.Share)...), point.Share
		}
		table.Add(text.Count(point.Games), cells)
		chart.Series[0].Points = append(chart.Series[0].Points, document.Point{
			Label: text.Count(point.Games), X: float64(point.Games), Estimate: drawn,
		})
	}
	note += "A learner tries out other options as it trains, so it plays better afterwards than its last row shows."
	return document.Section{Title: "Learning curve", Chart: chart, Table: table, Notes: []string{note}}
}

func under(title string, play *learning.Behaviour, named bool) string {
	if named {
		return title + " in " + play.Rules
	}
	return title
}

func wholePercent(share float64) string { return document.Scaled(stats.Share, share, 0) }

func moreRows(count int) string {
	if count <= mostHabitRows {
		return ""
	}
	return fmt.Sprintf(" There are %s more, which --json lists.", text.Count(count-mostHabitRows))
}

func habitSection(play *learning.Behaviour, named bool) document.Section {
	table := &document.Table{Columns: []document.Column{
		{Title: "option"}, document.Numeric("a game"), document.Numeric("taken"), document.Numeric("95% interval"),
		document.Numeric("by chance"),
		document.Numeric("early"), document.Numeric("late"), {Title: "verdict"},
	}}
	for _, h := range play.Habits[:min(len(play.Habits), mostHabitRows)] {
		table.Add(h.String(), []string{
			document.Significant(h.Used, 2), wholePercent(h.Taken.Mean),
			wholePercent(h.Taken.Low) + " to " + wholePercent(h.Taken.High), wholePercent(h.Chance),
			wholePercent(h.Early.Mean), wholePercent(h.Late.Mean),
			strings.Join(nonEmpty(string(h.Leaning), string(h.Timing)), ", "),
		})
	}
	return document.Section{Title: under("What they take", play, named), Table: table, Notes: []string{
		"Taken is the share of the decisions that offered the option in which it was chosen, and by chance is " +
			"the same for random play. Early and late are the first and the last third of a game. " +
			"The intervals include the luck of training." + moreRows(len(play.Habits)),
	}}
}

func shiftSection(l *learning.Result) document.Section {
	table := &document.Table{Columns: []document.Column{
		{Title: "option"}, document.Numeric("base"), document.Numeric("variant"), document.Numeric("interval"),
		document.Numeric("a game, base"), document.Numeric("variant"), {Title: "verdict"},
	}}
	for _, s := range l.Shifts[:min(len(l.Shifts), mostHabitRows)] {
		table.Add(s.String(), []string{
			wholePercent(s.Base.Mean), wholePercent(s.Variant.Mean), document.Interval(stats.Edge, s.Difference),
			document.Significant(s.BaseUsed, 2), document.Significant(s.VariantUsed, 2), shiftVerdict(s),
		})
	}
	return document.Section{Title: "How their play changed", Table: table, Notes: []string{
		"Each share is of the decisions that offered the option. Each learner is compared with itself, and the " +
			"intervals hold together with 95% confidence." + moreRows(len(l.Shifts)),
	}}
}

func shiftVerdict(s learning.Shift) string {
	switch {
	case !s.Clear:
		return "unclear"
	case !s.Base.Known():
		return "new"
	case !s.Variant.Known():
		return "gone"
	case s.Difference.Mean > 0:
		return "more"
	}
	return "less"
}

func learnerSection(play *learning.Behaviour, named bool) document.Section {
	table := &document.Table{Columns: []document.Column{{Title: "learner"}, document.Numeric("plan"),
		document.Numeric("score"), document.Numeric("turns")}}
	if !play.Together {
		table.Columns = append(table.Columns, document.Numeric("wins against the others"))
	}
	for i, record := range play.Learners {
		cells := []string{strconv.Itoa(record.Plan), document.Number(float64(record.Score)),
			document.Number(float64(record.Turns))}
		if !play.Together {
			cells = append(cells, wholePercent(float64(record.Wins)))
		}
		table.Add(strconv.Itoa(i+1), cells)
	}
	return document.Section{Title: under("Each learner", play, named), Table: table, Notes: []string{
		"Learners have different plans if about a fifth or more of what they take differs.",
	}}
}
