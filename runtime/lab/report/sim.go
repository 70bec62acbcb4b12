package report

import (
	"fmt"
	"maps"
	"slices"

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
	document := Describe(run.Rules+", "+text.Counted(run.Players, "player"), results...)
	leading := min(len(run.Findings), leadingFindings)
	document.Findings = run.Findings[:leading]
	if rest := run.Findings[leading:]; len(rest) > 0 {
		document.Sections = []Section{{Title: "Other findings", Text: rest}}
	}
	document.Sections = slices.Concat(document.Sections, run.sections(), Troubles(results...))
	return Report{run.simData, document}, err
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
	document := Describe(fmt.Sprintf("%s, %d to %d players", runs[0].Rules, runs[0].Players, runs[len(runs)-1].Players),
		results...)
	summary := &Table{Columns: Heads("players", "turns", "first to play wins", "shared wins")}
	document.Sections = []Section{{Title: "By player count", Table: summary}}
	var data []simData
	for _, run := range runs {
		data = append(data, run.simData)
		summary.Add(text.Count(run.Players), Cells(stats.Mean, run.Turns),
			Cells(stats.Share, run.placeWins(0)), Cells(stats.Share, run.SharedWins))
		heading := text.Counted(run.Players, "player")
		document.Findings = append(document.Findings, heading+". "+run.Findings[0])
		document.Sections = append(document.Sections, Section{Title: heading, Text: run.Findings})
		for _, section := range run.sections() {
			section.Title += ", " + heading
			document.Sections = append(document.Sections, section)
		}
	}
	document.Sections = append(document.Sections, Troubles(results...)...)
	return Report{map[string]any{"player_counts": data}, document}
}

func (r *simRun) sections() []Section {
	if r.result.Finished(0) == 0 {
		return nil
	}
	var sections []Section
	for _, build := range []func() *Section{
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
func (r *simRun) shareSection(title, across string, estimates ...string) *Section {
	even := 0.0
	for _, seat := range r.Seats {
		even += seat.WinShare.Mean / float64(r.Players)
	}
	return &Section{
		Title: title, Table: &Table{Columns: Heads(across, append([]string{"win share"}, estimates...)...)},
		Chart: &Chart{Across: across, Measure: "win share", Scale: stats.Share, Reference: &even, Series: []Series{{}}},
	}
}

// seatsSection is shareSection for seats, which shows the games won where a win counts in full.
func (r *simRun) seatsSection(title, across string, estimates ...string) *Section {
	section := r.shareSection(title, across, estimates...)
	if r.result.WinsInFull() {
		section.Table.Columns[1].Title, section.Chart.Measure, section.Chart.Reference = "games won", "games won", nil
	}
	return section
}

func (s *Section) addShare(label string, share stats.Estimate, rest ...[]string) {
	s.Table.Add(label, append([][]string{Cells(stats.Share, share)}, rest...)...)
	s.Chart.Series[0].Points = append(s.Chart.Series[0].Points, Point{Label: label, Estimate: share})
}

func (r *simRun) botSection() *Section {
	if len(r.Bots) < 2 {
		return nil
	}
	section := r.shareSection("Bots", "bot", "score")
	for _, bot := range r.Bots {
		section.addShare(bot.Name, bot.WinShare, Cells(stats.Mean, bot.Score))
	}
	section.Notes = []string{fmt.Sprintf("Figures are for one seat of the bot. The bots took turns in the seats: "+
		"%s, each played %d ways.",
		text.Counted(r.Deals, "deal"), r.arm.Rotations())}
	if r.arm.Reverses() {
		section.Notes[0] += " In about half of the deals they sat the other way round the table."
	}
	return section
}

func (r *simRun) seatSection() *Section {
	section := r.seatsSection("Seats", "seat", "score")
	for seat, data := range r.Seats {
		section.addShare(table.SeatLabel(seat), r.seatWins(seat), Cells(stats.Mean, data.Score))
	}
	if r.Players > 1 && !r.result.StarterVaries(0) {
		section.Title = "Seats, in turn order"
	}
	return section
}

func (r *simRun) orderSection() *Section {
	if !r.result.StarterVaries(0) {
		return nil
	}
	section := r.seatsSection("Turn order", "plays")
	for place := range r.TurnOrder {
		section.addShare(text.Ordinal(place+1), r.placeWins(place))
	}
	return section
}

func (r *simRun) splitSection() *Section {
	if r.By == nil {
		return nil
	}
	section := r.seatsSection("Win share by "+r.By.Metric, r.By.Metric)
	section.Table.Columns = append(section.Table.Columns, Column{"times", true})
	if r.result.WinsInFull() {
		section.Title = "Games won by " + r.By.Metric
	}
	for _, group := range shorten(section, r.By.Groups, 3*listedRows) {
		label := group.Value
		if group.Seat > 0 {
			label += ", " + table.SeatLabel(group.Seat-1)
		}
		section.addShare(label, r.estimate(group.measure), []string{text.Count(group.Count)})
	}
	return section
}

// shorten returns the two ends of a long list, and notes in the section what it left out.
func shorten[T any](section *Section, list []T, most int) []T {
	if len(list) <= most {
		return list
	}
	section.Notes = append(section.Notes,
		fmt.Sprintf("These are the first and last %d of %s; --json has them all.", most/2, text.Count(len(list))))
	return slices.Concat(list[:most/2], list[len(list)-most/2:])
}

func (r *simRun) gameSection() *Section {
	figures := &Table{Columns: Heads("", "mean")}
	figures.Add("turns", Cells(stats.Mean, r.Turns))
	figures.Add("decisions", Cells(stats.Mean, r.Decisions))
	figures.Add("score", Cells(stats.Mean, r.Score))
	if r.Players > 1 {
		figures.Add("score spread", Cells(stats.Mean, r.ScoreSpread))
		figures.Add("winning margin", Cells(stats.Mean, r.WinningMargin))
		figures.Add("shared wins", Cells(stats.Share, r.SharedWins))
	}
	if r.NoWinner.Mean > 0 {
		figures.Add("no winner", Cells(stats.Share, r.NoWinner))
	}
	for _, ending := range r.arm.Endings {
		figures.Add("ending: "+ending.Name, Cells(stats.Share, r.estimate(sim.Ending(ending.Name))))
	}
	return &Section{Title: "Games", Table: figures}
}

func (r *simRun) lengthSection() *Section {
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
	var bars []Point
	for bar, count := range games {
		from, to := first+bar*width, first+(bar+1)*width-1
		if bar == len(games)-1 {
			to = last
		}
		label, share := text.Count(from), float64(count)/float64(r.result.Finished(0))
		if to > from {
			label += "-" + text.Count(to)
		}
		bars = append(bars, Point{label, float64(from), stats.Estimate{Mean: share, Low: share, High: share}})
	}
	var marks []string
	for _, percent := range []int{5, 25, 50, 75, 95, 99} {
		marks = append(marks, fmt.Sprintf("%d%% by %s", percent, text.Count(r.tally.Percentile(percent))))
	}
	return &Section{
		Title: "Length", Text: []string{"Games over, by turn: " + text.List(marks) + "."},
		Chart: &Chart{
			Kind: Bars, Across: "turns", Measure: "games", Scale: stats.Share, Series: []Series{{Points: bars}},
		},
	}
}

func (r *simRun) metricSection() *Section {
	section := &Section{Title: "The game's metrics", Table: &Table{Columns: Heads("metric", "mean")}}
	for _, measure := range r.result.Measures(0, sim.Metric("")) {
		section.Table.Add(measure.Name, Cells(stats.Mean, r.estimate(measure)))
	}
	for _, measure := range r.result.Measures(0, sim.PlayerMetric("")) {
		section.Table.Add(measure.Name+", per seat", Cells(stats.Mean, r.estimate(measure)))
		for _, bot := range r.Bots {
			if len(r.Bots) > 1 {
				section.Table.Add(measure.Name+", "+bot.Name, Cells(stats.Mean, bot.Metrics[measure.Name]))
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Categories)) {
		for _, value := range shorten(section, slices.Sorted(maps.Keys(r.Categories[name])), listedRows) {
			section.Table.Add(name+": "+value, Cells(stats.Share, r.Categories[name][value]))
		}
	}
	if len(section.Table.Rows) == 0 {
		return nil
	}
	return section
}

func (r *simRun) sampled(title string, columns []Column) *Section {
	return &Section{
		Title: fmt.Sprintf("%s, in the first %s", title, text.Counted(r.Detail.Deals, "deal")),
		Table: &Table{Columns: columns},
	}
}

func (r *simRun) leadSection() *Section {
	hadLeader := func(stage leaderData) bool { return stage.Games > 0 }
	if r.Detail == nil || !slices.ContainsFunc(r.Detail.Leaders, hadLeader) {
		return nil
	}
	section := r.sampled("The lead", append(Heads("", "mean"), Column{"games", true}))
	games := func(measure sim.Measure) []string { return []string{text.Count(r.result.Chances(0, measure))} }
	section.Table.Add("lead changes", Cells(stats.Mean, r.Detail.LeadChanges), games(sim.LeadChanges))
	section.Table.Add("winner trailed halfway", Cells(stats.Share, r.Detail.Comebacks), games(sim.Comebacks))
	for _, stage := range r.Detail.Leaders {
		section.Table.Add(fmt.Sprintf("sole leader at %d%% wins", stage.Percent), Cells(stats.Share, stage.WinShare),
			[]string{text.Count(stage.Games)})
	}
	return section
}

func (r *simRun) decisionSection() *Section {
	if r.Detail == nil || len(r.Detail.Decisions) == 0 {
		return nil
	}
	section := r.sampled("Decisions", append(Heads("decision", "options"), Column{"times", true}))
	for _, decision := range shorten(section, r.Detail.Decisions, listedRows) {
		section.Table.Add(decision.Name, Cells(stats.Mean, decision.Options), []string{text.Count(decision.Count)})
	}
	return section
}

func (r *simRun) offerSection() *Section {
	if r.Detail == nil || len(r.Detail.Offers) < 2 {
		return nil
	}
	return r.takenSection("Options taken when offered", r.Detail.Offers, 2*listedRows)
}

func (r *simRun) wordSection() *Section {
	if r.Detail == nil || len(r.Detail.Words) == 0 {
		return nil
	}
	return r.takenSection("Words taken when offered", r.Detail.Words, listedRows)
}

func (r *simRun) cardSection() *Section {
	if r.Detail == nil || len(r.Detail.Cards) == 0 {
		return nil
	}
	return r.takenSection("Cards taken when offered", r.Detail.Cards, listedRows)
}

func (r *simRun) takenSection(title string, options []takenData, most int) *Section {
	section := r.sampled(title, append(Heads("option", "taken"), Column{"offered", true}))
	for _, bot := range options[0].Bots {
		section.Table.Columns = append(section.Table.Columns, Column{"by " + bot.Name, true})
	}
	for _, option := range shorten(section, options, most) {
		cells := append(Cells(stats.Share, option.Taken), text.Count(option.Offered))
		for _, bot := range option.Bots {
			cells = append(cells, Percent(bot.Taken.Mean))
		}
		section.Table.Add(option.Name+" "+option.Card+option.Word, cells)
	}
	return section
}

func (r *simRun) odditySection() *Section {
	if r.arm.Rules.Opener == sim.NoOpener {
		return nil
	}
	section := &Section{Title: "Games to look at"}
	add := func(caption string, game *sim.Example) {
		section.Listings = append(section.Listings, Listing{
			fmt.Sprintf(caption, Number(game.Value)), Replay(r.arm, *game),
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
