package lineup_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/lab/lineup"
	"houserules/runtime/lab/sim"
	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/rules/script"
	"houserules/runtime/text/fault"
)

func load(t *testing.T, id string, players int) *script.Game {
	game, err := script.Open(ruleset.Name{Game: id, Players: players}, script.Options{BuiltIn: true})
	require.NoError(t, err)
	return game
}

// write makes a bot's file, with a module beside it.
func write(t *testing.T, source string) string {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "limit.lua"), []byte("return { total = 20 }"), 0o600))
	path := filepath.Join(dir, "mine.lua")
	require.NoError(t,
		os.WriteFile(path, []byte(`local game = require("game"); local parts = game.components`+"\n"+source), 0o600))
	return path
}

func play(t *testing.T, game *script.Game, names []string, seed uint64, observer match.Observer) (*match.Match, error) {
	kinds, err := lineup.Parse(names, game)
	if err != nil {
		return nil, err
	}
	seated, err := (&sim.Arm{Game: game, Bots: kinds}).Seat()
	require.NoError(t, err)
	seated.Begin(seed, 0)
	seated.Match.Observe(observer)
	_, err = seated.Match.Play()
	return seated.Match, err
}

func TestNamesSurviveBeingPrinted(t *testing.T) {
	game := load(t, "noblemen", 3)
	names := []string{
		"random", "greedy", "mcts:200", "land", "cash+never:folly+random:offer=lay",
		"random+never:card=Royal Favour", "greedy+never:buy [1-9]*",
	}
	kinds, err := lineup.Parse(names, game)
	require.NoError(t, err)
	for i, kind := range kinds {
		assert.Equal(t, names[i], kind.Name)
	}
	kinds, err = lineup.Parse(nil, game)
	require.NoError(t, err)
	assert.Equal(t, bot.Random.Name, kinds[0].Name)
}

func TestWrongNames(t *testing.T) {
	game := load(t, "noblemen", 3)
	for name, message := range map[string]string{
		"gredy": `Did you mean "greedy"`, "csh": `Did you mean "cash"`,
		"": "there is no bot", "../game": "there is no bot",
		"mcts": "needs a number of iterations", "mcts:0": "from 1 to",
		"mcts:1e3": "from 1 to", "mcts:99999999": "from 1 to",
		"absent.lua": "does not exist", "greedy+nevr:folly": "BOT+never:PATTERN", "greedy+never:": "is empty",
		"greedy+never:foly": `Did you mean "folly"`, "greedy+never:card=Legasy": `Did you mean "Legacy"`,
	} {
		_, err := lineup.Parse([]string{name}, game)
		var usage *fault.Usage
		require.ErrorAs(t, err, &usage, name)
		assert.Contains(t, usage.Message, message)
	}
}

func TestAPriorityBotDoesAsItsListSays(t *testing.T) {
	path := write(t, `local limit = require("limit")
		return require("bots").priorities {
			{ "roll", when = function() return total:get() < limit.total end }, "stop"
		}`)
	game, decisions := load(t, "pig", 2), 0
	chose := func(m *match.Match, d *match.Decision, choice match.Choice) {
		name, _ := d.Values(nil, choice)
		if len(d.Options()) > 1 {
			decisions++
			assert.Equal(t, m.Table.Count(0) < 20, name == "roll")
		}
	}
	_, err := play(t, game, []string{path}, 1, match.Observer{Chose: chose})
	require.NoError(t, err)
	assert.Greater(t, decisions, 20)

	kinds, err := lineup.Parse([]string{path + "+never:stop"}, game)
	require.NoError(t, err)
	assert.Len(t, kinds[0].Files, 2)
	assert.Contains(t, kinds[0].Files, path)
}

func TestALuaBotSeesItsOwnCardsAndNoOthers(t *testing.T) {
	path := write(t, `return function(player, options)
		local rival = parts.hand[player:next()]
		assert(#rival > 0 and #parts.hand[player] == parts.hand[player]:count("family"))
		for _, card in ipairs(rival) do assert(card.name == "?" and card == rival:top()) end
		assert(rival:count() == #rival)
		for _, option in ipairs(options) do
			assert(option.label:find(option.name, 1, true) == 1)
			assert(#option < 2 or parts.hand[player]:has(option[1]) and option[2]:occupant() == nil)
		end
		return options[math.random(#options)]
	end`)
	game := load(t, "belle", 3)
	first, err := play(t, game, []string{path}, 1, match.Observer{})
	require.NoError(t, err)
	second, err := play(t, game, []string{path}, 1, match.Observer{})
	require.NoError(t, err)
	assert.Equal(t, first.Table.Digest(), second.Table.Digest())
}

func TestFaultsOfALuaBotNameItsLine(t *testing.T) {
	game := load(t, "belle", 3)
	for source, message := range map[string]string{
		`return require("bots").priorities { "seatt" }`: `Did you mean "seat"`,
		`return {}`:                                                               "this script is not a bot",
		`return function( end`:                                                    "mine.lua:2",
		`require("nowhere")`:                                                      `no module "nowhere"`,
		`game.counter("extra")`:                                                   "while a bot loads",
		`game.rules.turn = print`:                                                 "cannot be changed",
		`return function() end`:                                                   "must return one of its options, not nil",
		`return function() while true do end end`:                                 "steps",
		`return function(p) p:gain(5) end`:                                        "can only look",
		`return function(p) p:choose("x", { 1 }) end`:                             "asks a question",
		`return function(p) game.random(2) end`:                                   "uses chance",
		`return function(p) return parts.hand[p:next()]:top().family end`:         "hidden card's family cannot be read",
		`return function(p) return parts.hand[p:next()]:count("family") end`:      "would read cards that this seat has not seen",
		`return function(p) return parts.hand[p:next()]:find(print) end`:          "would read cards that this seat has not seen",
		`local n = 0; return function(_, o) n = n + 1; return o[1] end`:           "cannot be assigned during play",
		`local seen = {}; return function(_, o) seen[1] = o; return o[1] end`:     "cannot change during play",
		`return function(_, o) last = o; return o[1] end`:                         "last",
		`return require("bots").priorities { { "seat", whem = function() end } }`: "not whem",
	} {
		_, err := play(t, game, []string{write(t, source)}, 1, match.Observer{})
		require.ErrorContains(t, err, message, source)
		assert.Contains(t, err.Error(), "mine.lua", source)
		assert.NotErrorIs(t, err, bot.ErrImagined, source)
	}
}

func TestStrategyBotsReallyBuild(t *testing.T) {
	game, totals := load(t, "noblemen", 3), map[string][3]float64{}
	// A seat builds a Folly in only about half of its games.
	for seed := range uint64(12) {
		m, err := play(t, game, []string{"land", "cash", "prestige"}, seed, match.Observer{})
		require.NoError(t, err)
		for _, metric := range m.Table.Metrics() {
			name := strings.Replace(metric.Name, "palaces scored", "castles scored", 1)
			total := totals[name]
			total[metric.Seat] += metric.Value.Number
			totals[name] = total
		}
	}
	for _, name := range []string{
		"features formed", "castles built", "castles scored", "follies built", "titles taken",
	} {
		for seat, total := range totals[name] {
			assert.Positive(t, total, "%s by seat %d", name, seat+1)
		}
	}
}
