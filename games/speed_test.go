package games_test

import (
	"cmp"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
)

// Each benchmark alternates the things that it compares, keeps the best time of each, and reports
// their ratios, which a busy machine disturbs least.

// slice is about how long one timed piece of work takes.
const slice = 300 * time.Millisecond

// pace keeps the best rate of some work.
type pace struct {
	// work does so many units, such as games.
	work      func(units int)
	units     int
	perSecond float64
}

func (p *pace) measure() {
	for {
		p.units = max(p.units, 1)
		start := time.Now()
		p.work(p.units)
		took := time.Since(start)
		if took >= slice/2 {
			p.perSecond = max(p.perSecond, float64(p.units)/took.Seconds())
			return
		}
		p.units = int(float64(p.units) * min(100, float64(slice)/float64(took+1)))
	}
}

func race(b *testing.B, paces ...*pace) {
	sim.ConfigureGC()
	for b.Loop() {
		for _, p := range paces {
			p.measure()
		}
	}
	b.ReportMetric(0, "ns/op")
}

var plainSink int

func plainPace(play func(*table.Stream) (int, int)) *pace {
	random := table.Stream(1)
	return &pace{work: func(games int) {
		for range games {
			decisions, _ := play(&random)
			plainSink += decisions
		}
	}}
}

func load(b *testing.B, id string, players int) *script.Game {
	game, err := script.Open(ruleset.Name{Game: id, Players: players}, script.Options{BuiltIn: true})
	require.NoError(b, err)
	return game
}

// simulation plays random games as `houserules sim` does, and remembers its last run.
type simulation struct {
	pace
	decisionsPerGame, allocationsPerGame float64
}

func newSimulation(b *testing.B, game *script.Game, jobs int) *simulation {
	s := &simulation{}
	s.work = func(games int) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		result, err := sim.Pool{Jobs: jobs}.Run(b.Context(),
			&sim.Experiment{Arms: []sim.Arm{{Game: game}}, Seed: 1, Games: games})
		require.NoError(b, err)
		runtime.ReadMemStats(&after)
		s.decisionsPerGame = result.Figure(0, sim.Decisions).Estimate().Mean
		s.allocationsPerGame = float64(after.Mallocs-before.Mallocs) / float64(games)
	}
	return s
}

func (s *simulation) decisionsPerSecond() float64 { return s.perSecond * s.decisionsPerGame }

// searchBudget is the iterations of each search that is timed.
const searchBudget = 1000

// searchPace counts searches from the first decision of a game that has more than one option.
func searchPace(b *testing.B, game *script.Game) *pace {
	rules, err := game.NewRules()
	require.NoError(b, err)
	searcher, err := bot.MCTS(searchBudget).New(game)
	require.NoError(b, err)
	m, stream := match.New(rules), table.Stream(1)
	m.SeatAll(match.DeciderFunc(func(m *match.Match, decision *match.Decision) (match.Choice, error) {
		if decision.Seat != 0 || len(decision.Options()) < 2 {
			return decision.Draw(&stream), nil
		}
		_, err := searcher.Decide(m, decision)
		return match.NoOption, cmp.Or(err, match.ErrStopped)
	}))
	return &pace{work: func(searches int) {
		for seed := range uint64(searches) {
			m.DropObservers()
			m.Begin(seed, table.Only(0))
			searcher.Sit(m, 0, seed)
			_, err := m.Play()
			require.ErrorIs(b, err, match.ErrStopped)
		}
	}}
}

// BenchmarkPlayouts reports how many plain Go connect4 decisions one decision of each game costs,
// and for the two games that exist in plain Go, how many of those games one scripted game costs.
func BenchmarkPlayouts(b *testing.B) {
	const connect4Decisions = 21.31
	for _, id := range files.BuiltInGames() {
		b.Run(id, func(b *testing.B) {
			game := load(b, id, 0)
			scripted, search, connect4 := newSimulation(b, game, 1), searchPace(b, game), plainPace(plainConnect4)
			paces, twin := []*pace{&scripted.pace, search, connect4}, map[string]*pace{"connect4": connect4}[id]
			if id == "ushers" {
				twin = plainPace(plainUshers)
				paces = append(paces, twin)
			}
			race(b, paces...)
			b.ReportMetric(scripted.perSecond, "games/s")
			b.ReportMetric(scripted.decisionsPerSecond(), "decisions/s")
			b.ReportMetric(search.perSecond*searchBudget, "iterations/s")
			b.ReportMetric(scripted.allocationsPerGame/scripted.decisionsPerGame, "allocs/decision")
			b.ReportMetric(connect4.perSecond*connect4Decisions/scripted.decisionsPerSecond(), "x-plain-decision")
			if twin != nil {
				b.ReportMetric(twin.perSecond, "plain-games/s")
				b.ReportMetric(twin.perSecond/scripted.perSecond, "x-plain-game")
			}
		})
	}
}

func BenchmarkTwoJobs(b *testing.B) {
	for _, id := range []string{"connect4", "ushers"} {
		b.Run(id, func(b *testing.B) {
			game := load(b, id, 0)
			one, two := newSimulation(b, game, 1), newSimulation(b, game, 2)
			race(b, &one.pace, &two.pace)
			b.ReportMetric(two.perSecond/one.perSecond, "x-one-job")
		})
	}
}

// BenchmarkManyPlayers reports what a decision of regent costs with 32 players, in those with 3.
func BenchmarkManyPlayers(b *testing.B) {
	few, many := newSimulation(b, load(b, "regent", 3), 1), newSimulation(b, load(b, "regent", 32), 1)
	race(b, &few.pace, &many.pace)
	b.ReportMetric(few.decisionsPerSecond()/many.decisionsPerSecond(), "x-three-players")
}
