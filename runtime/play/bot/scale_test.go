package bot

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"houserules/runtime/play/match"
)

// usualSizes gives a usual size for each param of large.lua.
var usualSizes = map[string]int{"options": 300, "decisions": 30, "turns": 50, "cards": 300}

// countedGame counts the steps and decisions that any copy of its rules plays.
type countedGame struct {
	match.Game
	work int
}

type countedRules struct {
	match.Rules
	game *countedGame
}

func (g *countedGame) NewRules() (match.Rules, error) {
	rules, err := g.Game.NewRules()
	return countedRules{rules, g}, err
}

func (r countedRules) Run(m *match.Match) error {
	before := m.Decisions
	err := r.Rules.Run(m)
	r.game.work += 1 + m.Decisions - before
	return err
}

func TestTenTimesTheSizeTakesAboutTenTimesTheWork(t *testing.T) {
	for param, size := range usualSizes {
		for _, kind := range []Kind{Greedy, MCTS(20)} {
			work := func(size int) float64 {
				game := &countedGame{Game: load(t, "large.lua", fmt.Sprint(param, "=", size))}
				meanResults(t, game, kind, 1)
				return float64(game.work)
			}
			assert.Less(t, work(10*size)/work(size), 20.0, "%s with more %s", kind.Name, param)
		}
	}
}

// BenchmarkTenTimes reports how much longer a game of searches takes at ten times the usual size.
func BenchmarkTenTimes(b *testing.B) {
	for param, size := range usualSizes {
		b.Run(param, func(b *testing.B) {
			usual := load(b, "large.lua", fmt.Sprint(param, "=", size))
			large := load(b, "large.lua", fmt.Sprint(param, "=", 10*size))
			var taken [2]time.Duration
			for b.Loop() {
				for i, game := range []match.Game{usual, large} {
					start := time.Now()
					meanResults(b, game, MCTS(20), 1)
					taken[i] += time.Since(start)
				}
			}
			b.ReportMetric(float64(taken[1])/float64(taken[0]), "times")
		})
	}
}
