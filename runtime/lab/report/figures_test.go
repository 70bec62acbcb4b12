package report

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/lab/study"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/match/matchtest"
	"houserules/runtime/play/table"
)

func played(t *testing.T, experiment *sim.Experiment) *sim.Result {
	t.Helper()
	result, err := sim.Pool{Jobs: 1}.Run(t.Context(), experiment)
	require.NoError(t, err)
	return result
}

func comparedGames(t *testing.T, games int, base, candidate match.Game) (*study.Candidate, string) {
	t.Helper()
	arms := []sim.Arm{{Name: "base", Game: base}, {Name: "it", Game: candidate}}
	result := played(t, &sim.Experiment{Arms: arms, Seed: 1, Games: games, Paired: true})
	comparison, err := study.CompareSettings{}.Analyse([]*sim.Result{result})
	require.NoError(t, err)
	return &comparison.Candidates[0], strings.Join(Compare(comparison).Document.Findings, " ")
}

func simulated(t *testing.T, experiment *sim.Experiment) (simData, string) {
	t.Helper()
	report, err := Sim([]*sim.Result{played(t, experiment)})
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, report.Document.WriteNarrowText(&out, 1000))
	return report.Data.(simData), out.String()
}

// stalling gives the first seat half the deals. One deal in four goes to the second seat, or else never ends.
func stalling(stalls bool) matchtest.Game {
	return matchtest.Game{Players: 2, MaxTurns: 5, Turn: func(m *match.Match) error {
		if m.Turns > 1 {
			return nil
		}
		if roll := m.Table.Random(4); roll < 3 || !stalls {
			m.Table.SetPoints(roll/2, 1)
			m.Finish(0)
		}
		return nil
	}}
}

func TestLeavingOutGamesMakesNoVerdict(t *testing.T) {
	candidate, findings := comparedGames(t, 4000, stalling(false), stalling(true))
	for _, measure := range []sim.Measure{sim.SeatWins(0), sim.SeatWins(1), sim.Turns, sim.Score} {
		assert.Equal(t, study.Unclear, candidate.Metric(measure).Verdict, measure)
		assert.Equal(t, study.LeftOutGames, candidate.Metric(measure).Doubt, measure)
	}
	assert.Regexp(t, `^it raises unfinished games from 0.0% to 2\d.\d%. So many games are unfinished`, findings)

	candidate, _ = comparedGames(t, 4000, stalling(true), stalling(true))
	assert.Equal(t, study.Same, candidate.Metric(sim.SeatWins(0)).Verdict, "the same deals are left out of both")

	_, report := simulated(t, &sim.Experiment{Arms: []sim.Arm{{Game: stalling(true)}}, Seed: 1, Games: 4000})
	assert.NotContains(t, report, "The seat matters")
}

func sudden(chance float64) matchtest.Game {
	endings := []match.Ending{{Name: "normal"}, {Name: "sudden"}}
	return matchtest.Game{Players: 2, Endings: endings, Turn: func(m *match.Match) error {
		ending := 0
		if matchtest.Chance(m, chance) {
			ending = 1
			m.Table.Track("storms", table.NoSeat, table.NumberValue(1))
		}
		m.Finish(ending)
		return nil
	}}
}

func TestARareEventThatMultipliesIsAChange(t *testing.T) {
	for _, chances := range [][2]float64{{0.001, 0.016}, {0.016, 0.001}, {0.0005, 0.003}, {0.999, 0.984}} {
		candidate, findings := comparedGames(t, 20000, sudden(chances[0]), sudden(chances[1]))
		assert.True(t, candidate.Metric(sim.Ending("sudden")).Verdict.Moved(), chances)
		assert.True(t, candidate.Metric(sim.Metric("storms")).Verdict.Moved(), chances)
		assert.Contains(t, findings, "endings by sudden", chances)
	}
	candidate, _ := comparedGames(t, 20000, sudden(0.01), sudden(0.0105))
	assert.Equal(t, study.Same, candidate.Metric(sim.Ending("sudden")).Verdict)
	assert.Equal(t, study.Same, candidate.Metric(sim.SeatWins(0)).Verdict)
}

func doubling(wasted int) matchtest.Game {
	return matchtest.Game{Players: 1, Turns: 1, Turn: func(m *match.Match) error {
		for range wasted {
			m.Table.Random(2)
		}
		pot := 1.0
		for pot < 1<<20 && m.Table.Random(2) == 0 {
			pot *= 2
		}
		matchtest.Gain(m, pot)
		return nil
	}}
}

func TestAHeavyTailGetsItsMedianAndNoVerdict(t *testing.T) {
	data, report := simulated(t, &sim.Experiment{Arms: []sim.Arm{{Game: doubling(0)}}, Seed: 1, Games: 5000})
	assert.True(t, math.IsInf(data.Score.High, 1))
	require.Len(t, data.Tails, 1)
	assert.Equal(t, 8.0, data.Tails[0].OneIn10)
	assert.Regexp(t, `A few huge values decide the mean score, .* The median is about [12],`, report)

	candidate, findings := comparedGames(t, 5000, doubling(0), doubling(30))
	assert.Equal(t, study.HugeValues, candidate.Metric(sim.Score).Doubt)
	assert.Contains(t, findings, "A few huge values decide the mean score")
}

// jackpot is the pot of doubling, times a factor, on top of a start.
func jackpot(start, factor float64) matchtest.Game {
	game := doubling(0)
	turn := game.Turn
	game.Turn = func(m *match.Match) error {
		err := turn(m)
		m.Table.SetPoints(0, start+factor*m.Table.Points(0))
		return err
	}
	return game
}

func TestHugeValuesThatCancelLeaveAVerdict(t *testing.T) {
	data, _ := simulated(t, &sim.Experiment{Arms: []sim.Arm{{Game: jackpot(1500, 1)}}, Seed: 1, Games: 5000})
	require.Len(t, data.Tails, 1)
	assert.InDelta(t, 1501.5, data.Tails[0].Median, 0.5)

	candidate, _ := comparedGames(t, 5000, jackpot(0, 1), jackpot(20, 1))
	assert.Equal(t, stats.Estimate{Mean: 20, Low: 20, High: 20}, candidate.Metric(sim.Score).Difference)

	candidate, _ = comparedGames(t, 5000, jackpot(0, 1), jackpot(0, 1.01))
	assert.True(t, math.IsInf(candidate.Metric(sim.Score).Difference.High, 1), "a hundredth of the pot has its tail")
}

func TestARareEventThatAppearsIsNotTheSame(t *testing.T) {
	candidate, findings := comparedGames(t, 10000, sudden(0), sudden(0.0007))
	assert.NotEqual(t, study.Same, candidate.Metric(sim.Ending("sudden")).Verdict)
	assert.NotContains(t, findings, "no difference that matters")
}

// roles has one traitor among four seats, and each side wins half the games.
var roles = matchtest.Game{Players: 4, Turns: 1, Turn: func(m *match.Match) error {
	traitor := m.Table.Random(4)
	for seat := range 4 {
		m.Table.Track("role", seat, table.TextValue(map[bool]string{true: "Traitor", false: "Loyal"}[seat == traitor]))
	}
	m.NameWinners([]table.Seats{table.Only(traitor), table.AllSeats(4) &^ table.Only(traitor)}[m.Table.Random(2)])
	return nil
}}

func TestASideWinsInFull(t *testing.T) {
	data, report := simulated(t, &sim.Experiment{Arms: []sim.Arm{{Game: roles}}, Seed: 1, Games: 4000, By: "role"})
	require.Len(t, data.By.Groups, 2)
	for _, group := range data.By.Groups {
		assert.True(t, group.WinRate.Covers(0.5), group.Value)
	}
	assert.Contains(t, report, "No value of role is clearly better")
	assert.NotContains(t, report, "end in a shared win")
}

// healing gives a point for each "heal". The seats win together if they have enough.
func healing(enough float64) matchtest.Game {
	return matchtest.Game{Players: 2, Turns: 4, Turn: func(m *match.Match) error {
		pick, err := matchtest.Choose(m, []string{"idle", "heal"})
		for seat := range 2 {
			m.Table.SetPoints(seat, m.Table.Points(seat)+float64(pick))
		}
		m.Table.Track("heals", m.Seat, table.NumberValue(float64(pick)))
		if m.Turns == 4 {
			m.NameWinners(map[bool]table.Seats{true: table.AllSeats(2)}[m.Table.Points(0) >= enough])
		}
		return err
	}}
}

func never(t *testing.T, option string) bot.Kind {
	pattern, err := bot.ParsePattern(option)
	require.NoError(t, err)
	return bot.Random.Restricted(bot.Restriction{Pattern: pattern})
}

func ranked(t *testing.T, game match.Game, metric string) *study.Ranking {
	t.Helper()
	skill := study.Skill{Base: sim.Arm{Game: game, Bots: []bot.Kind{bot.Random, never(t, "idle")}}, Games: 400}
	skill.EdgeSettings = study.EdgeSettings{Margin: study.SkillMargin, Metric: metric}
	require.NoError(t, skill.Survey(t.Context(), skill.Base, 1))
	experiments, err := skill.Experiments()
	require.NoError(t, err)
	return skill.Analyse([]*sim.Result{played(t, experiments[0])})
}

func TestACooperativeGameIsJudgedTogetherUnasked(t *testing.T) {
	_, report := simulated(t, &sim.Experiment{Arms: []sim.Arm{{Game: healing(3)}}, Seed: 1, Games: 4000})
	assert.Regexp(t, `The players win together in 3[012]\.\d% of games`, report)

	won := ranked(t, healing(4), "")
	assert.Equal(t, "games_won", won.Criterion.String())
	assert.True(t, won.Steps[0].Difference.Covers(15.0/16))

	neverWon := ranked(t, healing(5), "")
	assert.Equal(t, "score", neverWon.Criterion.String())
	assert.Equal(t, study.Higher, neverWon.Steps[0].Verdict)
	assert.Contains(t, Skill(neverWon).Document.Findings[0], "to 4, which is clearly higher")

	assert.Equal(t, study.Same, ranked(t, healing(5), "wins").Steps[0].Verdict)
}

func TestRivalsCanBeJudgedByAMetric(t *testing.T) {
	rivals := matchtest.Game{Players: 3, Turns: 6, Turn: func(m *match.Match) error {
		pick, err := matchtest.Choose(m, []string{"idle", "heal"})
		matchtest.Gain(m, float64(3*pick))
		m.Table.Track("heals", m.Seat, table.NumberValue(float64(pick)))
		return err
	}}
	for metric, gap := range map[string]float64{"score": 3, "heals": 1} {
		ranking := ranked(t, rivals, metric)
		assert.False(t, ranking.Together)
		assert.True(t, ranking.Steps[0].Difference.Covers(gap), metric)
		assert.Equal(t, 2*gap, ranking.Steps[0].Mean.Mean)
	}
	assert.True(t, ranked(t, rivals, "turns").Together, "a metric of the whole game")
}

func TestOptionsTakenAreShownForEachBot(t *testing.T) {
	arm := sim.Arm{Game: healing(3), Bots: []bot.Kind{bot.Random, never(t, "idle")}}
	data, _ := simulated(t, &sim.Experiment{Arms: []sim.Arm{arm}, Games: 400, Gauge: sim.NewDetail, Sample: 200})
	heal := data.Detail.Words[0]
	require.Equal(t, "heal", heal.Word)
	assert.True(t, heal.Bots[0].Taken.Covers(0.5))
	assert.Equal(t, 1.0, heal.Bots[1].Taken.Mean)
}
