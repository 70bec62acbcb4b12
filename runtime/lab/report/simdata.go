package report

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
)

// simData is the JSON of sim at one player count. docs/simulating.md describes each field.
type simData struct {
	Rules       string   `json:"rules"`
	Fingerprint string   `json:"fingerprint"`
	Games       int      `json:"games"`
	Deals       int      `json:"deals"`
	Players     int      `json:"players"`
	Seed        uint64   `json:"seed"`
	Unfinished  int      `json:"unfinished"`
	Failed      int      `json:"failed"`
	Partial     bool     `json:"partial"`
	Findings    []string `json:"findings"`
	Warnings    []string `json:"warnings"`
	playersData

	Turns         stats.Estimate            `json:"turns"`
	Decisions     stats.Estimate            `json:"decisions"`
	SharedWins    stats.Estimate            `json:"shared_wins"`
	NoWinner      stats.Estimate            `json:"no_winner"`
	Score         stats.Estimate            `json:"score"`
	ScoreSpread   stats.Estimate            `json:"score_spread"`
	WinningMargin stats.Estimate            `json:"winning_margin"`
	Seats         []playerData              `json:"seats"`
	TurnOrder     []orderData               `json:"turn_order"`
	Bots          []playerData              `json:"bots"`
	Endings       map[string]stats.Estimate `json:"endings"`
	Length        lengthData                `json:"length"`

	Metrics    map[string]stats.Estimate            `json:"metrics"`
	Categories map[string]map[string]stats.Estimate `json:"categories"`
	By         *splitData                           `json:"by,omitempty"`
	Detail     *detailData                          `json:"detail,omitempty"`
	Found      *foundData                           `json:"found,omitempty"`
	Tails      []tailData                           `json:"heavy_tails,omitempty"`
	Oddities   []oddityData                         `json:"oddities"`
}

type playerData struct {
	Name     string                    `json:"name,omitempty"`
	WinShare stats.Estimate            `json:"win_share"`
	WinRate  *stats.Estimate           `json:"win_rate,omitempty"`
	Score    stats.Estimate            `json:"score"`
	Metrics  map[string]stats.Estimate `json:"metrics,omitempty"`
}

type orderData struct {
	WinShare stats.Estimate  `json:"win_share"`
	WinRate  *stats.Estimate `json:"win_rate,omitempty"`
}

type lengthData struct {
	Deviation   stats.Number   `json:"deviation"`
	Percentiles map[string]int `json:"percentiles"`
	Histogram   []lengthCount  `json:"histogram"`
}

type lengthCount struct {
	Turns int `json:"turns"`
	Games int `json:"games"`
}

type splitData struct {
	Metric string      `json:"metric"`
	Groups []groupData `json:"groups"`
}

type groupData struct {
	Value string `json:"value"`
	// Seat counts from 1, and is 0 if the metric is each seat's own.
	Seat     int            `json:"seat,omitempty"`
	Count    int            `json:"count"`
	WinShare stats.Estimate `json:"win_share"`
	WinRate  stats.Estimate `json:"win_rate"`

	// measure is whichever of the two suits the game.
	measure sim.Measure
}

type detailData struct {
	Deals       int            `json:"deals"`
	LeadChanges stats.Estimate `json:"lead_changes"`
	Comebacks   stats.Estimate `json:"comebacks"`
	Leaders     []leaderData   `json:"leaders"`
	Options     stats.Estimate `json:"options"`
	Decisions   []decisionData `json:"decisions"`
	Offers      []takenData    `json:"offers"`
	Cards       []takenData    `json:"cards"`
	Words       []takenData    `json:"words"`
}

type leaderData struct {
	Percent  int            `json:"percent"`
	Games    int            `json:"games"`
	WinShare stats.Estimate `json:"win_share"`
}

type decisionData struct {
	Name    string         `json:"name"`
	Count   int            `json:"count"`
	Options stats.Estimate `json:"options"`
}

type takenData struct {
	Name    string         `json:"name"`
	Card    string         `json:"card,omitempty"`
	Word    string         `json:"word,omitempty"`
	Offered int            `json:"offered"`
	Taken   stats.Estimate `json:"taken"`
	// Bots is indexed like the run's bots, and is empty if they are all alike.
	Bots []botTakenData `json:"bots,omitempty"`
}

type botTakenData struct {
	Name    string         `json:"name"`
	Offered int            `json:"offered"`
	Taken   stats.Estimate `json:"taken"`
}

type foundData struct {
	Condition string         `json:"condition"`
	Games     int            `json:"games"`
	Share     stats.Estimate `json:"share"`
}

type oddityData struct {
	Kind    string   `json:"kind"`
	Value   float64  `json:"value"`
	Seed    uint64   `json:"seed"`
	Bots    []string `json:"bots"`
	Error   string   `json:"error,omitempty"`
	Command string   `json:"command"`
}

var percentiles = []int{5, 10, 25, 50, 75, 90, 95, 99}

// simRun is the result of one arm, with its figures worked out.
type simRun struct {
	simData
	result  *sim.Result
	arm     *sim.ArmPlan
	tally   *sim.Tally
	winning sim.Winning
}

func newSimRun(result *sim.Result) *simRun {
	r := &simRun{result: result, arm: &result.Plan.Arms[0], tally: result.Tallies[0], winning: result.Winning()}
	r.simData = simData{
		Rules: r.arm.Rules.Title, Fingerprint: r.arm.Rules.Fingerprint,
		Games: result.Games(0), Deals: result.Played, Players: r.arm.Players(), Seed: result.Plan.Seed,
		Unfinished: result.Count(0, sim.Unfinished), Failed: result.Count(0, sim.Failed),
		Partial: result.Partial(), Warnings: Warnings(result),
		Turns: r.estimate(sim.Turns), Decisions: r.estimate(sim.Decisions),
		SharedWins: r.estimate(sim.SharedWins), NoWinner: r.estimate(sim.NoWinner),
		Score: r.estimate(sim.Score), ScoreSpread: r.estimate(sim.Spread), WinningMargin: r.estimate(sim.Margin),
		Endings: r.byName(0, sim.Ending("")), Length: r.lengthData(),
		Metrics: r.byName(0, sim.PlayerMetric(""), sim.Metric("")), Categories: r.categoryData(),
		By: r.splitData(), Detail: r.detailData(), Tails: heavyTails(result, 0), Oddities: r.oddityData(),
	}
	r.addPlayers()
	if result.Plan.Find != "" {
		r.Found = &foundData{result.Plan.Find, result.Count(0, sim.Found), r.estimate(sim.Found)}
	}
	r.playersData = newPlayersData(result)
	r.Findings = append(Weakness(result), r.findings()...)
	return r
}

func (r *simRun) estimate(measure sim.Measure) stats.Estimate {
	return r.result.Figure(0, measure).Estimate()
}

// seatWins returns how often a seat wins, in the way that suits the game.
func (r *simRun) seatWins(seat int) stats.Estimate {
	wins, _ := r.result.WinMeasures()
	return r.estimate(wins(seat))
}

// placeWins is seatWins for a place in the turn order.
func (r *simRun) placeWins(place int) stats.Estimate {
	_, wins := r.result.WinMeasures()
	return r.estimate(wins(place))
}

// byName returns the estimates of some families of measures, at one index.
func (r *simRun) byName(index int, like ...sim.Measure) map[string]stats.Estimate {
	estimates := map[string]stats.Estimate{}
	for _, measure := range r.result.Measures(0, like...) {
		if measure.Index == index {
			estimates[freeName(estimates, measure)] = r.estimate(measure)
		}
	}
	return estimates
}

// freeName tells apart a metric that is tracked both for the whole game and for each seat.
func freeName[T any](taken map[string]T, measure sim.Measure) string {
	if _, used := taken[measure.Name]; used {
		return measure.Name + " (per seat)"
	}
	return measure.Name
}

func (r *simRun) addPlayers() {
	metrics := r.result.Measures(0, sim.PlayerMetric(""))
	player := func(name string, wins, score sim.Measure, metric func(string) sim.Measure) playerData {
		data := playerData{
			Name: name, WinShare: r.estimate(wins), Score: r.estimate(score), Metrics: map[string]stats.Estimate{},
		}
		for _, tracked := range metrics {
			data.Metrics[tracked.Name] = r.estimate(metric(tracked.Name))
		}
		return data
	}
	for seat := range r.Players {
		metric := func(name string) sim.Measure { return sim.SeatMetric(seat, name) }
		r.Seats = append(r.Seats, player("", sim.SeatWins(seat), sim.SeatScore(seat), metric))
		r.TurnOrder = append(r.TurnOrder, orderData{WinShare: r.estimate(sim.OrderWins(seat))})
		if r.result.WinsInFull() {
			r.Seats[seat].WinRate = new(r.estimate(sim.SeatWinRate(seat)))
			r.TurnOrder[seat].WinRate = new(r.estimate(sim.OrderWinRate(seat)))
		}
	}
	for bot, name := range r.arm.Bots {
		metric := sim.PlayerMetric
		if len(r.arm.Bots) > 1 {
			metric = func(name string) sim.Measure { return sim.BotMetric(bot, name) }
		}
		r.Bots = append(r.Bots, player(name, sim.BotWins(bot), sim.BotScore(bot), metric))
	}
}

func (r *simRun) lengthData() lengthData {
	data := lengthData{stats.Number(r.result.Deviation(0, sim.Turns)), map[string]int{}, []lengthCount{}}
	for _, turns := range slices.Sorted(maps.Keys(r.tally.Lengths)) {
		data.Histogram = append(data.Histogram, lengthCount{turns, r.tally.Lengths[turns]})
	}
	for _, percent := range percentiles {
		if len(data.Histogram) > 0 {
			data.Percentiles[strconv.Itoa(percent)] = r.tally.Percentile(percent)
		}
	}
	return data
}

func (r *simRun) categoryData() map[string]map[string]stats.Estimate {
	categories := map[string]map[string]stats.Estimate{}
	for _, family := range []sim.Measure{sim.Category("", ""), sim.PlayerCategory("", "")} {
		earlier := maps.Clone(categories)
		for _, measure := range r.result.Measures(0, family) {
			name := freeName(earlier, measure)
			if categories[name] == nil {
				categories[name] = map[string]stats.Estimate{}
			}
			categories[name][measure.Value] = r.estimate(measure)
		}
	}
	return categories
}

func (r *simRun) tracks(name string, like ...sim.Measure) bool {
	return slices.ContainsFunc(r.result.Measures(0, like...), func(m sim.Measure) bool { return m.Name == name })
}

func (r *simRun) splitData() *splitData {
	by := r.result.Plan.By
	tracked := r.tracks(by, sim.Metric(""), sim.PlayerMetric(""), sim.Category("", ""), sim.PlayerCategory("", ""))
	if !tracked || by == "" {
		return nil
	}
	family, absent := sim.SeatWinsBy(0, ""), "(none)"
	if r.tracks(by, sim.PlayerMetric(""), sim.PlayerCategory("", "")) {
		family = sim.WinsBy("")
	}
	if r.tracks(by, sim.Metric(""), sim.PlayerMetric("")) {
		absent = "0"
	}
	data := &splitData{Metric: by, Groups: []groupData{}}
	for _, measure := range r.result.Measures(0, family) {
		group := groupData{
			Value: cmp.Or(measure.Value, absent), Count: r.result.Chances(0, measure), WinShare: r.estimate(measure),
			measure: measure,
		}
		rate := sim.WinRateBy(measure.Value)
		if !measure.Like(sim.WinsBy("")) {
			group.Seat, rate = measure.Index+1, sim.SeatWinRateBy(measure.Index, measure.Value)
		}
		group.WinRate = r.estimate(rate)
		if r.winning != sim.Rivalry && group.WinRate.Known() {
			group.measure = rate
		}
		data.Groups = append(data.Groups, group)
	}
	slices.SortStableFunc(data.Groups, func(a, b groupData) int {
		first, _ := strconv.ParseFloat(a.Value, 64)
		second, _ := strconv.ParseFloat(b.Value, 64)
		return cmp.Compare(first, second)
	})
	return data
}

func (r *simRun) detailData() *detailData {
	if r.result.Plan.Sample == 0 {
		return nil
	}
	data := &detailData{
		Deals:       min(r.result.Plan.Sample, r.result.Played),
		LeadChanges: r.estimate(sim.LeadChanges), Comebacks: r.estimate(sim.Comebacks),
		Options:   r.estimate(sim.Options),
		Decisions: []decisionData{}, Offers: r.takenData(sim.Taken("")), Cards: r.takenData(sim.CardTaken("", "")),
		Words: r.takenData(sim.WordTaken("", "")),
	}
	for stage, percent := range sim.Stages {
		measure := sim.LeaderWins(stage)
		data.Leaders = append(data.Leaders, leaderData{percent, r.result.Chances(0, measure), r.estimate(measure)})
	}
	for _, measure := range r.result.Measures(0, sim.OptionsIn("")) {
		data.Decisions = append(data.Decisions, decisionData{
			measure.Name, r.result.Chances(0, measure), r.estimate(measure),
		})
	}
	slices.SortStableFunc(data.Decisions, func(a, b decisionData) int { return cmp.Compare(b.Count, a.Count) })
	return data
}

// takenData lists a family's options, the most often taken first.
func (r *simRun) takenData(family sim.Measure) []takenData {
	data := []takenData{}
	for _, measure := range r.result.Measures(0, family) {
		option := takenData{Name: measure.Name, Offered: r.result.Chances(0, measure), Taken: r.estimate(measure)}
		if measure.Like(sim.WordTaken("", "")) {
			option.Word = measure.Value
		} else {
			option.Card = measure.Value
		}
		for bot, name := range r.arm.Bots {
			own := sim.TakenBy(bot, measure)
			if len(r.arm.Bots) > 1 {
				option.Bots = append(option.Bots, botTakenData{name, r.result.Chances(0, own), r.estimate(own)})
			}
		}
		data = append(data, option)
	}
	slices.SortStableFunc(data, func(a, b takenData) int { return cmp.Compare(b.Taken.Mean, a.Taken.Mean) })
	return data
}

func (r *simRun) oddityData() []oddityData {
	data := []oddityData{}
	add := func(kind string, games ...sim.Example) {
		for _, game := range games {
			data = append(data, oddityData{
				kind, game.Value, game.Seed, r.arm.SeatedBots(game.Rotation), game.Fault, Replay(r.arm, game),
			})
		}
	}
	if r.tally.Longest != nil {
		add("longest", *r.tally.Longest)
		add("shortest", *r.tally.Shortest)
	}
	if r.tally.Widest != nil {
		add("biggest_margin", *r.tally.Widest)
	}
	add("found", r.tally.Found...)
	add("unfinished", r.tally.Unfinished...)
	add("failed", r.tally.Failed...)
	return data
}
