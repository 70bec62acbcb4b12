package lineup_test

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/lab/sim"
	"houserules/runtime/lab/stats"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/learn"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
)

var (
	learnerCount = flag.Int("learners", learn.Learners, "how many learners BenchmarkStrength trains for each game")
	strengthSeed = flag.Uint64("seed", 2026, "the seed of BenchmarkStrength's training and deals")
	cacheFolder  = flag.String("cache", "", "a folder in which BenchmarkStrength keeps its learners")
	ownMatches   = flag.String("matches", "", `other matches for BenchmarkStrength, as "GAME PLAYERS BOTS GAMES; ..."`)
)

// usualMatches lists a game, its players, a line-up as after --bots, and the games to play.
const usualMatches = `
	belle 3 greedy,learned 300;      belle 3 mcts:200,learned 120;
	bloodlines 3 greedy,learned 48;  bloodlines 3 mcts:200,learned 24;
	court 2 greedy,learned 160;      court 2 mcts:200,learned 24;
	divorce 2 greedy,learned 48;     divorce 2 mcts:200,learned 20;
	hubert 3 greedy,learned 300;     hubert 3 mcts:200,learned 180;
	noblemen 3 greedy,learned 48;    noblemen 3 mcts:200,learned 24;    noblemen 3 learned,cash 480;
	regent 3 greedy,learned 48;      regent 3 mcts:200,learned 24;
	seated 2 greedy,learned 200;     seated 2 mcts:200,learned 160;
	ushers 3 greedy,learned 1200;    ushers 3 mcts:200,learned 240;
	wedding 3 greedy,learned 180;    wedding 3 mcts:200,learned 90`

// BenchmarkStrength seats one bot at a table of another. It reports the win share of a seat of each,
// and the learners' edge with its 95% interval over the deals.
func BenchmarkStrength(b *testing.B) {
	sim.ConfigureGC()
	matches, folder := usualMatches, *cacheFolder
	if *ownMatches != "" {
		matches = *ownMatches
	}
	if folder == "" {
		folder = b.TempDir()
	}
	trainer := &lineup.Trainer{Seed: *strengthSeed, Learners: *learnerCount, Cache: learn.NewCache(folder)}
	for line := range strings.SplitSeq(matches, ";") {
		var name ruleset.Name
		var bots string
		var games int
		_, err := fmt.Sscan(line, &name.Game, &name.Players, &bots, &games)
		require.NoError(b, err, line)
		b.Run(name.Game+"/"+bots, func(b *testing.B) {
			game, err := script.Open(name, script.Options{})
			require.NoError(b, err)
			learners := trainLearners(b, trainer, game)
			reader := lineup.Reader{
				Game: game, Trained: func(lineup.Learned) (bot.Kind, error) { return learners, nil },
			}
			kinds, err := reader.Parse(strings.Split(bots, ","))
			require.NoError(b, err)
			for b.Loop() {
				reportShares(b, kinds, playGames(b, game, games, kinds...))
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// trainLearners returns the learners that a study of a game would seat.
func trainLearners(b *testing.B, trainer *lineup.Trainer, game *script.Game) bot.Kind {
	trained, err := trainer.Train(b.Context(), game, 1)
	require.NoError(b, err)
	adapted, err := trainer.Adapt(b.Context(), trained, 1, game)
	require.NoError(b, err)
	kind := adapted[0][0].Bot()
	for _, policy := range adapted[0] {
		kind.Learners = append(kind.Learners, policy.Bot())
	}
	return kind
}

func playGames(b *testing.B, game *script.Game, games int, kinds ...bot.Kind) *sim.Result {
	experiment := &sim.Experiment{Arms: []sim.Arm{{Game: game, Bots: kinds}}, Seed: *strengthSeed, Games: games}
	result, err := sim.Pool{}.Run(b.Context(), experiment)
	require.NoError(b, err)
	require.NoError(b, result.Fault())
	return result
}

func reportShares(b *testing.B, kinds []bot.Kind, result *sim.Result) {
	gap := result.Figure(0, sim.BotEdge(0, 1))
	gap.Learners = stats.Learners{}
	edge, own := gap.Estimate(), 0
	if kinds[0].Name != learn.Name {
		edge, own = stats.Estimate{Low: -edge.High, High: -edge.Low}, 1
	}
	b.ReportMetric(100*result.Figure(0, sim.BotWins(own)).Mean, "%learner")
	b.ReportMetric(100*result.Figure(0, sim.BotWins(1-own)).Mean, "%other")
	b.ReportMetric(100*edge.Low, "edge-low")
	b.ReportMetric(100*edge.High, "edge-high")
}
