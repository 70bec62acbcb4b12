package report

import (
	"fmt"
	"maps"
	"slices"

	"houserules/runtime/lab/document"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/play/table"
	"houserules/runtime/text"
	"houserules/runtime/text/fault"
)

const (
	histogramBars = 14
	listedFinds   = 3
	// leadingFindings is how many findings stand at the head of the report.
	leadingFindings = 3
	// listedRows is the most that a table of cards or values shows. JSON has them all.
	listedRows = 20
)

// Sim reports the sim command's results, each of one arm at one player count. A wrong
// name after --by shows only once the games are played, so that error comes with the report.
func Sim(results []*sim.Result) (Report, error) {
	var runs []*simRun
	for _, result := range results {
		runs = append(runs, newSimRun(result))
	}
	err := checkSplit(runs)
	if len(runs) > 1 {
		return playerCounts(runs, results), err
	}
	run := runs[0]
	doc := Describe(run.Rules+", "+text.Counted(run.Players, "player"), results...)
	leading := min(len(run.Findings), leadingFindings)
	doc.Findings = run.Findings[:leading]
	if rest := run.Findings[leading:]; len(rest) > 0 {
		doc.Sections = []document.Section{{Title: "Other findings", Text: rest}}
	}
	doc.Sections = slices.Concat(doc.Sections, run.sections(), FailedGameSections(results...))
	return Report{run.simData, doc}, err
}

// checkSplit refuses --by with a metric that no finished game tracked.
func checkSplit(runs []*simRun) error {
	by := runs[0].result.Plan.By
	var names []string
	finished := 0
	for _, run := range runs {
		names = appendNew(names, slices.Sorted(maps.Keys(run.Metrics))...)
		names = appendNew(names, slices.Sorted(maps.Keys(run.Categories))...)
		finished += run.result.Finished(0)
	}
	if by == "" || finished == 0 || slices.Contains(names, by) {
		return nil
	}
	return fault.Usagef("--by: no game tracked a metric named %q. %s", by, fault.Choices(by, names))
}

func playerCounts(runs []*simRun, results []*sim.Result) Report {
	doc := Describe(fmt.Sprintf("%s, %d to %d players", runs[0].Rules, runs[0].Players, runs[len(runs)-1].Players),
		results...)
	summary := &document.Table{Columns: document.Heads("players", "turns", "first to play wins", "shared wins")}
	doc.Sections = []document.Section{{Title: "By player count", Table: summary}}
	var data []simData
	for _, run := range runs {
		data = append(data, run.simData)
		summary.Add(text.Count(run.Players), document.Cells(stats.Mean, run.Turns),
			document.Cells(stats.Share, run.placeWins(0)), document.Cells(stats.Share, run.SharedWins))
		heading := text.Counted(run.Players, "player")
		doc.Findings = append(doc.Findings, heading+". "+run.Findings[0])
		doc.Sections = append(doc.Sections, document.Section{Title: heading, Text: run.Findings})
		for _, section := range run.sections() {
			section.Title += ", " + heading
			doc.Sections = append(doc.Sections, section)
		}
	}
	doc.Sections = append(doc.Sections, FailedGameSections(results...)...)
	return Report{map[string]any{"player_counts": data}, doc}
}

func (r *simRun) sections() []document.Section {
	if r.result.Finished(0) == 0 {
		return nil
	}
	var sections []document.Section
	for _, build := range []func() *document.Section{
		r.botSection, r.seatSection, r.orderSection, r.splitSection, r.gameSection, r.lengthSection, r.metricSection,
		r.tailSection,
		r.leadSection, r.decisionSection, r.offerSection, r.wordSection, r.cardSection, r.odditySection,
	} {
		section := build()
		if section != nil {
			sections = append(sections, *section)
		}
	}
	return sections
}

// shareSection starts a section that charts and lists win shares.
func (r *simRun) shareSection(title, across string, estimates ...string) *document.Section {
	even := 0.0
	for _, seat := range r.Seats {
		even += seat.WinShare.Mean / float64(r.Players)
	}
	return &document.Section{
		Title: title, Table: &document.Table{Columns: document.Heads(across,
			append([]string{"win share"}, estimates...)...)},
		Chart: &document.Chart{Across: across, Measure: "win share", Scale: stats.Share, Reference: &even,
			Series: []document.Series{{}}},
	}
}

// seatsSection is shareSection for seats, which shows the games won where a win counts in full.
func (r *simRun) seatsSection(title, across string, estimates ...string) *document.Section {
	section := r.shareSection(title, across, estimates...)
	if r.result.WinsInFull() {
		section.Table.Columns[1].Title, section.Chart.Measure, section.Chart.Reference = "games won", "games won", nil
	}
	return section
}

func addShare(s *document.Section, label string, share stats.Estimate, rest ...[]string) {
	s.Table.Add(label, append([][]string{document.Cells(stats.Share, share)}, rest...)...)
	s.Chart.Series[0].Points = append(s.Chart.Series[0].Points, document.Point{Label: label, Estimate: share})
}

func (r *simRun) botSection() *document.Section {
	if len(r.Bots) < 2 {
		return nil
	}
	section := r.shareSection("Bots", "bot", "score")
	for _, bot := range r.Bots {
		addShare(section, bot.Name, bot.WinShare, document.Cells(stats.Mean, bot.Score))
	}
	section.Notes = []string{fmt.Sprintf("Figures are for one seat of the bot. The bots took turns in the seats: "+
		"%s, each played %d ways.",
		text.Counted(r.Deals, "deal"), r.arm.Rotations())}
	if r.arm.Reverses() {
		section.Notes[0] += " In about half of the deals they sat the other way round the table."
	}
	return section
}

func (r *simRun) seatSection() *document.Section {
	section := r.seatsSection("Seats", "seat", "score")
	for seat, data := range r.Seats {
		addShare(section, table.SeatLabel(seat), r.seatWins(seat), document.Cells(stats.Mean, data.Score))
	}
	if r.Players > 1 && !r.result.StarterVaries(0) {
		section.Title = "Seats, in turn order"
	}
	return section
}

func (r *simRun) orderSection() *document.Section {
	if !r.result.StarterVaries(0) {
		return nil
	}
	section := r.seatsSection("Turn order", "plays")
	for place := range r.TurnOrder {
		addShare(section, text.Ordinal(place+1), r.placeWins(place))
	}
	return section
}

func (r *simRun) splitSection() *document.Section {
	if r.By == nil {
		return nil
	}
	section := r.seatsSection("Win share by "+r.By.Metric, r.By.Metric)
	section.Table.Columns = append(section.Table.Columns, document.Numeric("times"))
	if r.result.WinsInFull() {
		section.Title = "Games won by " + r.By.Metric
	}
	for _, group := range shorten(section, r.By.Groups, 3*listedRows) {
		label := group.Value
		if group.Seat > 0 {
			label += ", " + table.SeatLabel(group.Seat-1)
		}
		addShare(section, label, r.estimate(group.measure), []string{text.Count(group.Count)})
	}
	return section
}

// shorten returns the two ends of a long list, and notes in the section what it left out.
func shorten[T any](section *document.Section, list []T, most int) []T {
	if len(list) <= most {
		return list
	}
	section.Notes = append(section.Notes,
		fmt.Sprintf("These are the first and last %d of %s; --json has them all.", most/2, text.Count(len(list))))
	return slices.Concat(list[:most/2], list[len(list)-most/2:])
}

func (r *simRun) gameSection() *document.Section {
	figures := &document.Table{Columns: document.Heads("", "mean")}
	figures.Add("turns", document.Cells(stats.Mean, r.Turns))
	figures.Add("decisions", document.Cells(stats.Mean, r.Decisions))
	figures.Add("score", document.Cells(stats.Mean, r.Score))
	if r.Players > 1 {
		figures.Add("score spread", document.Cells(stats.Mean, r.ScoreSpread))
		figures.Add("winning margin", document.Cells(stats.Mean, r.WinningMargin))
		figures.Add("shared wins", document.Cells(stats.Share, r.SharedWins))
	}
	if r.NoWinner.Mean > 0 {
		figures.Add("no winner", document.Cells(stats.Share, r.NoWinner))
	}
	for _, ending := range r.arm.Endings {
		figures.Add("ending: "+ending.Name, document.Cells(stats.Share, r.estimate(sim.Ending(ending.Name))))
	}
	return &document.Section{Title: "Games", Table: figures}
}

func (r *simRun) lengthSection() *document.Section {
	counts := r.Length.Histogram
	if len(counts) < 2 {
		return nil
	}
	// A long tail shares the last bar, so that it cannot squeeze the rest into a few.
	first, last, usual := counts[0].Turns, counts[len(counts)-1].Turns, r.tally.Percentile(99)
	width := (usual-first)/histogramBars + 1
	games := make([]int, min((usual-first)/width+1, (last-first)/width)+1)
	for _, count := range counts {
		games[min((count.Turns-first)/width, len(games)-1)] += count.Games
	}
	var bars []document.Point
	for bar, count := range games {
		from, to := first+bar*width, first+(bar+1)*width-1
		if bar == len(games)-1 {
			to = last
		}
		label, share := text.Count(from), float64(count)/float64(r.result.Finished(0))
		if to > from {
			label += "-" + text.Count(to)
		}
		bars = append(bars, document.Point{Label: label, X: float64(from),
			Estimate: stats.Estimate{Mean: share, Low: share, High: share}})
	}
	var marks []string
	for _, percent := range []int{5, 25, 50, 75, 95, 99} {
		marks = append(marks, fmt.Sprintf("%d%% by %s", percent, text.Count(r.tally.Percentile(percent))))
	}
	return &document.Section{
		Title: "Length", Text: []string{"Games over, by turn: " + text.List(marks) + "."},
		Chart: &document.Chart{
			Kind: document.Bars, Across: "turns", Measure: "games", Scale: stats.Share,
			Series: []document.Series{{Points: bars}},
		},
	}
}

func (r *simRun) metricSection() *document.Section {
	section := &document.Section{Title: "The game's metrics",
		Table: &document.Table{Columns: document.Heads("metric", "mean")}}
	for _, measure := range r.result.Measures(0, sim.Metric("")) {
		section.Table.Add(measure.Name, document.Cells(stats.Mean, r.estimate(measure)))
	}
	for _, measure := range r.result.Measures(0, sim.PlayerMetric("")) {
		section.Table.Add(measure.Name+", per seat", document.Cells(stats.Mean, r.estimate(measure)))
		for _, bot := range r.Bots {
			if len(r.Bots) > 1 {
				section.Table.Add(measure.Name+", "+bot.Name, document.Cells(stats.Mean, bot.Metrics[measure.Name]))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Categories)) {
		for _, value := range shorten(section, slices.Sorted(maps.Keys(r.Categories[name])), listedRows) {
			section.Table.Add(name+": "+value, document.Cells(stats.Share, r.Categories[name][value]))
		}
	}
	if len(section.Table.Rows) == 0 {
		return nil
	}
	return section
}

func (r *simRun) sampled(title string, columns []document.Column) *document.Section {
	return &document.Section{
		Title: fmt.Sprintf("%s, in the first %s", title, text.Counted(r.Detail.Deals, "deal")),
		Table: &document.Table{Columns: columns},
	}
}

func (r *simRun) leadSection() *document.Section {
	hadLeader := func(stage leaderData) bool { return stage.Games > 0 }
	if r.Detail == nil || !slices.ContainsFunc(r.Detail.Leaders, hadLeader) {
		return nil
	}
	section := r.sampled("The lead", append(document.Heads("", "mean"), document.Numeric("games")))
	games := func(measure sim.Measure) []string { return []string{text.Count(r.result.Chances(0, measure))} }
	section.Table.Add("lead changes", document.Cells(stats.Mean, r.Detail.LeadChanges), games(sim.LeadChanges))
	section.Table.Add("winner trailed halfway", document.Cells(stats.Share, r.Detail.Comebacks), games(sim.Comebacks))
	for _, stage := range r.Detail.Leaders {
		section.Table.Add(fmt.Sprintf("sole leader at %d%% wins", stage.Percent),
			document.Cells(stats.Share, stage.WinShare),
			[]string{text.Count(stage.Games)})
	}
	return section
}

func (r *simRun) decisionSection() *document.Section {
	if r.Detail == nil || len(r.Detail.Decisions) == 0 {
		return nil
	}
	section := r.sampled("Decisions", append(document.Heads("decision", "options"), document.Numeric("times")))
	for _, decision := range shorten(section, r.Detail.Decisions, listedRows) {
		section.Table.Add(decision.Name, document.Cells(stats.Mean, decision.Options),
			[]string{text.Count(decision.Count)})
	}
	return section
}

func (r *simRun) offerSection() *document.Section {
	if r.Detail == nil || len(r.Detail.Offers) < 2 {
		return nil
	}
	return r.takenSection("Options taken when offered", r.Detail.Offers, 2*listedRows)
}

func (r *simRun) wordSection() *document.Section {
	if r.Detail == nil || len(r.Detail.Words) == 0 {
		return nil
	}
	return r.takenSection("Words taken when offered", r.Detail.Words, listedRows)
}

func (r *simRun) cardSection() *document.Section {
	if r.Detail == nil || len(r.Detail.Cards) == 0 {
		return nil
	}
	return r.takenSection("Cards taken when offered", r.Detail.Cards, listedRows)
}

func (r *simRun) takenSection(title string, options []takenData, most int) *document.Section {
	section := r.sampled(title, append(document.Heads("option", "taken"), document.Numeric("offered")))
	for _, bot := range options[0].Bots {
		section.Table.Columns = append(section.Table.Columns, document.Numeric("by "+bot.Name))
	}
	for _, option := range shorten(section, options, most) {
		cells := append(document.Cells(stats.Share, option.Taken), text.Count(option.Offered))
		for _, bot := range option.Bots {
			cells = append(cells, document.Percent(bot.Taken.Mean))
		}
		section.Table.Add(option.Name+" "+option.Card+option.Word, cells)
	}
	return section
}

func (r *simRun) odditySection() *document.Section {
	if r.arm.Rules.Opener == sim.NoOpener {
		return nil
	}
	section := &document.Section{Title: "Games to look at"}
	add := func(caption string, game *sim.Example) {
		section.Listings = append(section.Listings, document.Listing{
			Caption: fmt.Sprintf(caption, document.Number(game.Value)), Text: Replay(r.arm, *game),
		})
	}
	if len(r.Length.Histogram) > 1 {
		add("The longest, at %s turns:", r.tally.Longest)
		add("The shortest, at %s:", r.tally.Shortest)
	}
	if r.tally.Widest != nil && r.tally.Widest.Value > 0 {
		add("The biggest winning margin, %s:", r.tally.Widest)
	}
	for _, game := range r.tally.Found[:min(len(r.tally.Found), listedFinds)] {
		add("Found at turn %s:", &game)
	}
	if len(section.Listings) == 0 {
		return nil
	}
	return section
}
