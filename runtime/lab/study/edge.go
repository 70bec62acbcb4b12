package study

import (
	"cmp"
	"context"
	"slices"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/text/fault"
)

// winsMetric is the name by which a user asks to judge by winning, whatever the scores.
const winsMetric = "wins"

// EdgeSettings say how [Skill] and [Impact] set one way of playing against another.
type EdgeSettings struct {
	// Margin is the largest difference of shares that counts as none.
	Margin float64 `json:"margin"`
	// Together gives all the seats one way of playing, and sets those games against others on the
	// same deals. That is the only way to see a difference in a solo or co-operative game.
	Together bool `json:"together,omitempty"`
	// Metric names what to judge by. With none, the games decide: see [Criterion].
	Metric string `json:"metric,omitempty"`
	// Measure is what [EdgeSettings.Survey] found Metric to name.
	Measure sim.Measure `json:"measure,omitzero"`
	// MeanMargin is the margin of a metric that is no share. With 0 it is a tenth of a standard deviation.
	MeanMargin float64 `json:"mean_margin,omitempty"`

	// apart reports that the user refused Together, and percentGiven that the user set Margin.
	apart, percentGiven bool
}

// ParseEdge reads the settings as a user gave them. An empty margin means the default.
func ParseEdge(margin, metric string, together bool, defaultMargin float64) (EdgeSettings, error) {
	settings := EdgeSettings{Margin: defaultMargin, Together: together, Metric: metric}
	amount, ok := ParseAmount(margin)
	switch {
	case margin == "":
	case ok && amount.Percent && amount.Value > 0 && amount.Value < 100:
		settings.Margin, settings.percentGiven = amount.Value/100, true
	case ok && !amount.Percent && amount.Value > 0 && metric != "" && metric != winsMetric:
		settings.MeanMargin = amount.Value
	default:
		return settings, fault.Usagef("--margin takes a percentage between 0%% and 100%%, such as 5%%, "+
			"or a number above 0 for a --metric that is no share; not %q", margin)
	}
	return settings, nil
}

// Survey plays a few games, before the study is planned. It checks the metric, and sets Together if
// the seats win or lose together, or if the metric belongs to the whole game. The bots of the base
// play only if random play cannot show how the game is won.
func (s *EdgeSettings) Survey(ctx context.Context, base sim.Arm, seed uint64) error {
	games := &survey{base: base, seed: seed}
	err := games.play(ctx, dryRunGames, nil)
	if err != nil {
		return err
	}
	if !s.Together && !s.apart {
		s.Together, err = games.winTogether(ctx)
	}
	if err != nil || s.Metric == "" || s.Metric == winsMetric {
		return err
	}
	s.Measure, err = findMeasure(&games.played, s.Metric)
	if err != nil {
		return err
	}
	ofGame := s.Measure != sim.Score && !s.Measure.Like(sim.PlayerMetric(""))
	switch {
	case s.Measure.Scale != stats.Mean && s.MeanMargin > 0:
		return fault.Usagef("%s is a share, so write its --margin as a percentage, such as 5%%", s.Measure)
	case s.Measure.Scale == stats.Mean && s.percentGiven:
		return fault.Usagef("%s is not a share, so write its --margin as a plain number, such as 0.5", s.Measure)
	case ofGame && s.apart:
		return fault.Usagef("%s belongs to the whole game, so it needs --together", s.Measure)
	}
	s.Together = s.Together || ofGame
	return nil
}

// Criterion is what a way of playing is judged by.
type Criterion struct {
	// Measure is that of the whole table. It is the zero Measure for winning.
	Measure sim.Measure
	// Winning says how the seats win. It is [sim.Together] whenever they all play alike.
	Winning sim.Winning
	// Margin is the largest difference that counts as none.
	Margin float64
	// Unasked reports that the score stands in for wins, as those could not tell the bots apart.
	Unasked bool
}

// Levels are the two figures whose difference was judged.
type Levels struct {
	Mean      stats.Estimate `json:"mean"`
	OtherMean stats.Estimate `json:"other_mean"`
}

// ByWins reports whether the criterion is winning.
func (c Criterion) ByWins() bool { return c.Measure == sim.Measure{} }

// IsMean reports whether the criterion is a number that is no share.
func (c Criterion) IsMean() bool { return c.Measure.Scale == stats.Mean }

// String names the criterion in JSON.
func (c Criterion) String() string {
	if !c.ByWins() {
		return c.Measure.String()
	}
	return map[sim.Winning]string{sim.Rivalry: "win_share", sim.Sides: "win_rate", sim.Together: "games_won"}[c.Winning]
}

func (s EdgeSettings) criterion(result *sim.Result) Criterion {
	criterion := Criterion{Margin: s.Margin}
	switch {
	case s.Together:
		criterion.Winning = sim.Together
	case result.Winning() == sim.Sides:
		criterion.Winning = sim.Sides
	}
	switch {
	case s.Metric != "" && s.Metric != winsMetric:
		criterion.Measure = s.Measure
	case s.Metric == "" && s.winsSayLittle(result) && scoresVary(result):
		criterion.Measure, criterion.Unasked = sim.Score, true
	}
	if criterion.IsMean() {
		criterion.Margin = cmp.Or(s.MeanMargin, deviationMargin*largestDeviation(result, criterion.Measure))
	}
	return criterion
}

func largestDeviation(result *sim.Result, measure sim.Measure) (largest float64) {
	for _, arm := range allArms(result) {
		deviation := result.Deviation(arm, measure)
		if deviation > largest {
			largest = deviation
		}
	}
	return largest
}

// winsSayLittle reports whether rivals never win. If the seats play alike, it reports whether two
// arms hardly ever win, or all of them hardly ever lose.
func (s EdgeSettings) winsSayLittle(result *sim.Result) bool {
	const seldom = 0.05
	if !s.Together {
		return neverWon(result) && !result.Outdated()
	}
	losing, winning := 0, 0
	for _, arm := range allArms(result) {
		switch won := gamesWon(result, arm).Mean; {
		case won < seldom:
			losing++
		case won > 1-seldom:
			winning++
		}
	}
	return losing > 1 && gamesWon(result, 0).Mean < seldom || winning == len(result.Plan.Arms)
}

func neverWon(result *sim.Result) bool {
	return !slices.ContainsFunc(allArms(result), func(arm int) bool {
		return result.Count(arm, sim.NoWinner) < result.Finished(arm)
	})
}

func scoresVary(result *sim.Result) bool {
	first, _ := result.Range(0, sim.Score)
	return slices.ContainsFunc(allArms(result), func(arm int) bool {
		least, most := result.Range(arm, sim.Score)
		return least != first || most != first
	})
}

// judge sets an arm's first bot against its second or, if the seats play alike, the arm against the first arm.
func (c Criterion) judge(result *sim.Result, arm int, level float64) (Levels, Change) {
	own, other, difference := c.figures(result, arm)
	return Levels{own.Estimate(), other.Estimate()}, judge(difference, c.Margin, level, result.Games(arm))
}

func (c Criterion) figures(result *sim.Result, arm int) (own, other, difference stats.Figure) {
	ofBot, gap := sim.BotWins, sim.BotEdge(0, 1)
	switch {
	case c.Winning == sim.Together && c.ByWins():
		return gamesWon(result, arm), gamesWon(result, 0), gainInGamesWon(result, arm)
	case c.Winning == sim.Together:
		return result.Figure(arm, c.Measure), result.Figure(0, c.Measure), result.Contrast(arm, c.Measure)
	case c.Measure == sim.Score:
		ofBot, gap = sim.BotScore, sim.ScoreGap
	case !c.ByWins():
		ofBot = func(bot int) sim.Measure { return sim.BotMetric(bot, c.Measure.Name) }
		gap = sim.MetricGap(c.Measure.Name)
	case c.Winning == sim.Sides:
		ofBot, gap = sim.BotWinRate, sim.WinRateGap
	}
	return result.Figure(arm, ofBot(0)), result.Figure(arm, ofBot(1)), result.BoundedFigure(arm, gap)
}

// gamesWon is the share of games that anyone won, which is what seats that play together can change.
// An outdated result knows it only for the games that finished.
func gamesWon(result *sim.Result, arm int) stats.Figure {
	if result.Outdated() {
		return result.Figure(arm, sim.NoWinner).From(1)
	}
	return result.Figure(arm, sim.Won)
}

func gainInGamesWon(result *sim.Result, arm int) stats.Figure {
	if result.Outdated() {
		return result.Contrast(arm, sim.NoWinner).From(0)
	}
	return result.Difference(arm, sim.Won)
}
