package bot

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// load loads a built-in game, for 3 players if it allows, or a script in testdata.
func load(t testing.TB, name string, sets ...string) *script.Game {
	settings, err := ruleset.ParseSettings(sets)
	require.NoError(t, err)
	request := ruleset.Name{Game: name, Sets: settings}
	if strings.HasSuffix(name, ".lua") && !filepath.IsAbs(name) {
		request.Game = "testdata/" + name
	}
	game, err := script.Open(request, script.Options{BuiltIn: true})
	require.NoError(t, err)
	if about := game.About(); about.MinPlayers < 3 && about.MaxPlayers >= 3 {
		request.Players = 3
		game, err = game.With(request)
		require.NoError(t, err)
	}
	return game
}

func newMatch(t testing.TB, game match.Game) *match.Match {
	rules, err := game.NewRules()
	require.NoError(t, err)
	return match.New(rules)
}

func newBot(t testing.TB, kind Kind, game match.Game) Bot {
	player, err := kind.New(game)
	require.NoError(t, err)
	return player
}

// scripted returns the kind of bot that follows a Lua file, or one of a game's own bots.
func scripted(t testing.TB, game *script.Game, name string) Kind {
	loaded, err := game.LoadBot(name)
	require.NoError(t, err)
	return Advised(name, func(match.Game) (Adviser, error) { return loaded.Adviser(game) })
}

// begin starts a game with every seat watched, and played at random.
func begin(m *match.Match, seed uint64) {
	m.DropObservers()
	m.Table.ChanceOverride = nil
	m.Begin(seed, table.AllSeats(len(m.Deciders)))
	for seat := range m.Deciders {
		m.Deciders[seat] = &random{table.Stream(Seed(seed, seat))}
	}
}

func seat(m *match.Match, player Bot, seat int, seed uint64) {
	m.Deciders[seat] = player
	player.Sit(m, seat, seed)
}

// atDecisions calls look at each real choice of a seat, which then plays on at random.
func atDecisions(m *match.Match, seat int, look func(d *match.Decision) error) {
	player := m.Deciders[seat]
	m.Deciders[seat] = match.DeciderFunc(func(m *match.Match, d *match.Decision) (match.Choice, error) {
		if len(d.Options()) > 1 {
			if err := look(d); err != nil {
				return match.NoOption, err
			}
		}
		return player.Decide(m, d)
	})
}

// scaled halves a sample in a short run.
func scaled(size int) int {
	if testing.Short() {
		return size / 2
	}
	return size
}
