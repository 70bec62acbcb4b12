package games_test

import (
	"errors"
	"flag"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

// figure is what independent simulators measured for one quantity under random play.
type figure struct {
	name            string
	mean, deviation float64
	// rounding is half a unit of the last digit given.
	rounding float64
	games    float64
}

// referenceGames is the sample behind each row of figures.txt that gives no other.
const referenceGames = 100_000

// parseFigures reads "GAME PLAYERS [WITH] | NAME MEAN [DEVIATION], ... [| GAMES]". A share has no
// deviation, as that of a yes-or-no with the same mean bounds it.
func parseFigures(t *testing.T, line string) (ruleset.Name, []figure) {
	sections := strings.Split(line, "|")
	words := strings.Fields(sections[0])
	name := ruleset.Name{Game: words[0], Players: int(parseNumber(t, words[1]))}
	for _, with := range words[2:] {
		if set, err := ruleset.ParseSetting(with); err == nil {
			name = name.WithSets(set)
		} else {
			name = name.WithVariants(with)
		}
	}
	games := float64(referenceGames)
	if len(sections) > 2 {
		games = parseNumber(t, strings.TrimSpace(sections[2]))
	}
	var figures []figure
	for entry := range strings.SplitSeq(sections[1], ",") {
		words := strings.Fields(entry)
		_, decimals, _ := strings.Cut(words[1], ".")
		f := figure{name: words[0], mean: parseNumber(t, words[1]), games: games}
		f.rounding = math.Pow10(-len(decimals)) / 2
		f.deviation = math.Sqrt(max(f.mean*(1-f.mean), 0))
		if len(words) > 2 {
			f.deviation = parseNumber(t, words[2])
		}
		figures = append(figures, f)
	}
	return name, figures
}

func parseNumber(t *testing.T, text string) float64 {
	number, err := strconv.ParseFloat(text, 64)
	require.NoError(t, err)
	return number
}

func quantities(outcome *match.Outcome, endings []match.Ending) map[string]float64 {
	measured := map[string]float64{
		"turns": float64(outcome.Turns), "decisions": float64(outcome.Decisions),
		"first_score": outcome.Scores[0], "last_score": outcome.Scores[len(outcome.Scores)-1],
		"first_wins": outcome.Shares[0], "shared": 0, "first_alone": 0, "second_alone": 0,
	}
	switch {
	case outcome.Shared:
		measured["shared"] = 1
	case outcome.Winners == table.Only(0):
		measured["first_alone"] = 1
	case outcome.Winners == table.Only(1):
		measured["second_alone"] = 1
	}
	for _, ending := range endings {
		measured[ending.Name] = 0
	}
	measured[endings[outcome.Ending].Name] = 1
	return measured
}

// TestRandomPlayMatchesTheFigures allows 4 standard errors of both samples. Run it with
// -decisions for a larger sample.
func TestRandomPlayMatchesTheFigures(t *testing.T) {
	for _, line := range figureLines(t) {
		ruleSet, figures := parseFigures(t, line)
		name, _, _ := strings.Cut(line, "|")
		t.Run(strings.Join(strings.Fields(name), "-"), func(t *testing.T) {
			t.Parallel()
			game, err := script.Open(ruleSet, script.Options{BuiltIn: true})
			require.NoError(t, err)
			sums, games := playRandomly(t, game)
			assertDiffersFromItsBase(t, game)
			for _, f := range figures {
				require.Contains(t, sums, f.name)
				allowed := 4*f.deviation*math.Sqrt(1/games+1/f.games) + f.rounding
				assert.InDelta(t, f.mean, sums[f.name]/games, allowed, "%s over %v games", f.name, games)
			}
		})
	}
}

// assertDiffersFromItsBase plays the same seeds with and without a row's variants and settings.
// Some of those move the means by less than a sample can show, so one that did nothing would
// otherwise pass.
func assertDiffersFromItsBase(t *testing.T, game *script.Game) {
	name := game.RuleSet()
	base, err := game.With(ruleset.Name{Game: name.Game, Players: name.Players})
	var usage *fault.Usage
	if len(name.Variants)+len(name.Sets) == 0 || errors.As(err, &usage) {
		return // The row is the base game, or the base game is not for these players.
	}
	require.NoError(t, err)
	playVariant, playBase := randomPlayer(t, game), randomPlayer(t, base)
	for seed := range uint64(fewestGames) {
		with, without := playVariant(seed), playBase(seed)
		if with.Turns != without.Turns || !slices.Equal(with.Scores, without.Scores) {
			return
		}
	}
	assert.Fail(t, "every game had the same length and scores as under the base game's rules")
}

// randomPlayer returns a function that plays one finished game at random.
func randomPlayer(t *testing.T, game *script.Game) func(seed uint64) *match.Outcome {
	rules, err := game.NewRules()
	require.NoError(t, err)
	m := match.New(rules)
	player, err := bot.Random.New(game)
	require.NoError(t, err)
	m.SeatAll(player)
	return func(seed uint64) *match.Outcome {
		m.Begin(seed, 0)
		player.Sit(m, 0, bot.Seed(seed, 0))
		outcome, err := m.Play()
		require.NoError(t, err)
		require.True(t, outcome.Finished(), "seed %d", seed)
		return outcome
	}
}

// fewestGames keeps the margin of a share below a fifth, however long the games are.
const fewestGames = 100

func playRandomly(t *testing.T, game *script.Game) (sums map[string]float64, games float64) {
	play := randomPlayer(t, game)
	sums = map[string]float64{}
	for decisions := 0; decisions < decisionBudget() || games < fewestGames; games++ {
		outcome := play(table.Derive(2026, uint64(games)))
		for name, value := range quantities(outcome, game.Definition().Endings) {
			sums[name] += value
		}
		decisions += outcome.Decisions
	}
	return sums, games
}

var decisionsFlag = flag.Int("decisions", 100_000, "decisions to play for each row of figures")

func decisionBudget() int {
	if testing.Short() {
		return *decisionsFlag / 20
	}
	return *decisionsFlag
}

func figureLines(t *testing.T) (lines []string) {
	text, err := os.ReadFile("figures.txt")
	require.NoError(t, err)
	for line := range strings.Lines(string(text)) {
		if !strings.HasPrefix(line, "#") {
			lines = append(lines, line)
		}
	}
	return lines
}
