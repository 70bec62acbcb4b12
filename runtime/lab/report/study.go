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

// studyData is what the JSON of every study begins with.
type studyData struct {
	Rules       string   `json:"rules"`
	Fingerprint string   `json:"fingerprint"`
	Players     int      `json:"players"`
	Seed        uint64   `json:"seed"`
	Bots        []string `json:"bots"`
	// Games is the base's number, and Unfinished and Failed count over all of TotalGames.
	Games      int      `json:"games"`
	TotalGames int      `json:"total_games"`
	Unfinished int      `json:"unfinished"`
	Failed     int      `json:"failed"`
	Partial    bool     `json:"partial"`
	Findings   []string `json:"findings"`
	Warnings   []string `json:"warnings"`
	playersData
}

// armData counts the games of one arm.
type armData struct {
	Fingerprint string `json:"fingerprint"`
	Games       int    `json:"games"`
	Unfinished  int    `json:"unfinished"`
	Failed      int    `json:"failed"`
}

func newArmData(result *sim.Result, arm int) armData {
	return armData{
		result.Plan.Arms[arm].Rules.Fingerprint, result.Games(arm), result.Count(arm, sim.Unfinished),
		result.Count(arm, sim.Failed),
	}
}

// These keep a study of many rule sets from telling of the same trouble in each.
const (
	mostListings = 6
	mostWarnings = 8
)

// conclude ends a study's document with its troubled games, and returns the head of its JSON.
func conclude(doc *document.Document, results ...*sim.Result) studyData {
	for _, section := range FailedGameSections(results...) {
		if len(section.Listings) > mostListings {
			section.Listings = section.Listings[:mostListings]
			section.Notes = []string{"There are more; --csv lists them all."}
		}
		doc.Sections = append(doc.Sections, section)
	}
	doc.Findings = append(Weakness(results...), doc.Findings...)
	base := &results[0].Plan.Arms[0]
	data := studyData{
		Rules: base.Rules.Title, Fingerprint: base.Rules.Fingerprint, Players: base.Players(),
		Seed: results[0].Plan.Seed, Games: results[0].Games(0), playersData: newPlayersData(results...),
		Findings: doc.Findings, Warnings: doc.Warnings,
	}
	if all, kept := data.Warnings, mostWarnings/2; len(all) > mostWarnings+1 {
		rest := text.Counted(len(all)-mostWarnings, "more warning") + " are left out here; --json has them all."
		doc.Warnings = slices.Concat(all[:kept], []string{rest}, all[len(all)-kept:])
	}
	for _, result := range results {
		data.Partial = data.Partial || result.Partial()
		for index, arm := range result.Plan.Arms {
			counted := newArmData(result, index)
			data.TotalGames += counted.Games
			data.Unfinished += counted.Unfinished
			data.Failed += counted.Failed
			data.Bots = appendNew(data.Bots, arm.Bots...)
		}
	}
	return data
}

// untrackedWarnings names the game's own metrics that the user asked for, but no game tracked.
func untrackedWarnings(result *sim.Result, measures []sim.Measure) []string {
	var names []string
	for _, measure := range measures {
		tracked := result.Finished(0) == 0 || !measure.Like(sim.Metric("")) && !measure.Like(sim.PlayerMetric(""))
		for arm := range result.Plan.Arms {
			tracked = tracked || slices.Contains(result.Measures(arm, measure), measure)
		}
		if !tracked {
			names = appendNew(names, measure.String())
		}
	}
	return nonEmpty(sentenceOf("No game tracked %s, so it counts as 0. Check the spelling.", names))
}

// studyTitle is as in "ushers, 3 players: 2 candidates".
func studyTitle(result *sim.Result, subject string) string {
	base := &result.Plan.Arms[0]
	return fmt.Sprintf("%s, %s: %s", base.Rules.Title, text.Counted(base.Players(), "player"), subject)
}

// measureWords names a measure in a table, and in a sentence.
func measureWords(arm *sim.ArmPlan, measure sim.Measure) (label, phrase string) {
	same := func(words string) (string, string) { return words, words }
	switch name := measure.Name; {
	case measure == sim.Turns:
		return "turns", "turns per game"
	case measure == sim.Decisions:
		return "decisions", "decisions per game"
	case measure == sim.Score:
		return "score", "the mean score"
	case measure == sim.NoWinner:
		return "no winner", "games with no winner"
	case measure == sim.Spread:
		return "score spread", "the spread of scores"
	case measure == sim.Margin:
		return "winning margin", "the winning margin"
	case measure == sim.Options:
		return "options", "options per decision"
	case measure == sim.Unfinished, measure == sim.Failed:
		return measure.Kind, measure.Kind + " games"
	case measure.Like(sim.SeatWins(0)), measure.Like(sim.SeatWinRate(0)):
		return fmt.Sprintf("seat %d wins", measure.Index+1), fmt.Sprintf("seat %d's wins", measure.Index+1)
	case measure.Like(sim.OrderWins(0)), measure.Like(sim.OrderWinRate(0)):
		place := text.Ordinal(measure.Index + 1)
		return place + " to play wins", "the " + place + " player's wins"
	case measure.Like(sim.BotWins(0)) && measure.Index < len(arm.Bots):
		return arm.Bots[measure.Index] + " wins", arm.Bots[measure.Index] + "'s wins"
	case measure.Like(sim.Ending("")):
		return "ending: " + name, "endings by " + name
	case measure.Like(sim.Metric("")):
		return same(name)
	case measure.Like(sim.PlayerMetric("")):
		return same(name + " per seat")
	case measure.Like(sim.Category("", "")):
		return name + ": " + measure.Value, fmt.Sprintf("games with %s %s", name, measure.Value)
	case measure.Like(sim.PlayerCategory("", "")):
		return name + ": " + measure.Value, fmt.Sprintf("seats with %s %s", name, measure.Value)
	}
	return same(strings.ReplaceAll(measure.String(), "_", " "))
}

func measureLabel(arm *sim.ArmPlan, measure sim.Measure) string {
	label, _ := measureWords(arm, measure)
	return label
}

func measurePhrase(arm *sim.ArmPlan, measure sim.Measure) string {
	_, phrase := measureWords(arm, measure)
	return phrase
}

// changeColumns are the heads of [changeCells].
func changeColumns(title string) []document.Column {
	return []document.Column{document.Numeric(title), document.Numeric("interval"), {Title: document.VerdictTitle}}
}

// changeCells writes a difference, its interval and its verdict.
func changeCells(change study.Change) []string {
	return append(differenceCells(change), verdictWords(change))
}

func differenceCells(change study.Change) []string {
	difference := change.Difference
	if change.Scale != stats.Mean || !difference.Known() {
		return document.Cells(change.Scale, difference)
	}
	cells := document.Cells(change.Scale, difference)
	if difference.Mean > 0 {
		cells[0] = "+" + cells[0]
	}
	low, high, ranged := strings.Cut(cells[1], " to ")
	if ranged {
		cells[1] = signed(low) + " to " + signed(high)
	}
	return cells
}

func signed(number string) string {
	if strings.HasPrefix(number, "-") {
		return number
	}
	return "+" + number
}

func verdictWords(change study.Change) string {
	switch {
	case change.Verdict == study.Same && change.Margin > 0:
		return "same, within " + marginWords(change)
	case change.EffortNeeded > 0:
		return fmt.Sprint("unclear, needs --effort ", change.EffortNeeded)
	case change.Doubt != "":
		return "unclear: " + string(change.Doubt)
	case change.GamesNeeded > 0:
		return "unclear, needs " + text.Count(change.GamesNeeded)
	}
	return string(change.Verdict)
}

func marginWords(change study.Change) string {
	if change.Scale == stats.Mean {
		return document.Scaled(stats.Mean, float64(change.Margin), document.DecimalsFor(float64(change.Margin), 2))
	}
	return document.Significant(100*float64(change.Margin), 2)
}

// sizeWords writes the size of a difference on a scale.
func sizeWords(scale stats.Scale, difference float64) string {
	if scale == stats.Mean {
		return document.Number(math.Abs(difference))
	}
	return points(difference)
}

// criterionWords names what a way of playing was judged by.
func criterionWords(arm *sim.ArmPlan, criterion study.Criterion) string {
	switch {
	case !criterion.ByWins():
		return measurePhrase(arm, criterion.Measure)
	case criterion.Winning == sim.Rivalry:
		return "win share"
	}
	return "games won"
}

// criterionNote says why a study was judged by the score, if nobody asked for that.
func criterionNote(criterion study.Criterion) string {
	if !criterion.Unasked {
		return ""
	}
	return "These games are so seldom won, or so seldom lost, that they are judged by the score. To judge by wins, " +
		"add --metric wins."
}

// levelWords writes one of the figures that a criterion compared.
func levelWords(criterion study.Criterion, level stats.Estimate) string {
	if criterion.IsMean() {
		return document.Value(stats.Mean, level)
	}
	return document.Percent(level.Mean)
}

// points writes the size of a difference of shares.
func points(difference float64) string { return fmt.Sprintf("%.1f points", 100*math.Abs(difference)) }

// correctionNote says how to read the intervals and verdicts of a family of comparisons.
func correctionNote(comparisons int) string {
	return "Differences of shares are in points. The intervals are corrected for " +
		text.Counted(comparisons, "comparison") + ", so that all of them hold together in 95% of runs. " +
		`"Same" means that the whole interval is within the margin shown. ` +
		`A number after "needs" is about the -n that would settle an unclear verdict either way.`
}

// nonEmpty drops the sentences that had nothing to say.
func nonEmpty(sentences ...string) []string {
	return slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
}

// sentenceOf puts a list of words into a format, unless there are none.
func sentenceOf(format string, words []string) string {
	if len(words) == 0 {
		return ""
	}
	return fmt.Sprintf(format, text.List(words))
}
