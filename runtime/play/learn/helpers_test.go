package learn

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"houserules/runtime/play/bot"
	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// open loads a built-in game, or a Lua file of testdata.
func open(t testing.TB, game string, players int, sets ...string) *script.Game {
	t.Helper()
	settings, err := ruleset.ParseSettings(sets)
	require.NoError(t, err)
	builtIn := !strings.HasSuffix(game, ".lua")
	if !builtIn {
		game = filepath.Join("testdata", game)
	}
	name := ruleset.Name{Game: game, Players: players, Sets: settings}
	opened, err := script.Open(name, script.Options{BuiltIn: builtIn})
	require.NoError(t, err)
	return opened
}

func trained(t testing.TB, game match.Game, decisions int) *Policy {
	t.Helper()
	policy, err := Train(context.Background(), game, Training{Seed: 1, Decisions: decisions})
	require.NoError(t, err)
	return policy
}

func adapted(t testing.TB, policy *Policy, game match.Game) *Policy {
	t.Helper()
	policy, err := policy.Adapt(context.Background(), game, Training{Seed: 2, Decisions: AdaptDecisions})
	require.NoError(t, err)
	return policy
}

// means are one seat's results over some games, and the share of games that anyone won for each seat.
type means struct{ wins, score, even, finished float64 }

// contest seats one bot in each seat in turn, with others in the rest.
func contest(t testing.TB, game match.Game, one, others bot.Kind, games int, observers ...match.Observer) means {
	t.Helper()
	rules, err := game.NewRules()
	require.NoError(t, err)
	m, seats := match.New(rules), game.Definition().Players
	bots, kinds := make([]bot.Bot, seats), make([]bot.Kind, seats)
	for i := range bots {
		kinds[i] = others
		if i == 0 {
			kinds[i] = one
		}
		bots[i], err = kinds[i].New(game)
		require.NoError(t, err)
	}
	var total means
	for number := range games {
		seed, first := table.Derive(99, uint64(number)), number%seats
		var watched table.Seats
		for i, kind := range kinds {
			if kind.Watches {
				watched |= table.Only((first + i) % seats)
			}
		}
		m.DropObservers()
		m.Begin(seed, watched)
		for i, player := range bots {
			seat := (first + i) % seats
			m.Deciders[seat] = player
			player.Sit(m, seat, bot.Seed(seed, seat))
		}
		for _, observer := range observers {
			m.Observe(observer)
		}
		outcome, err := m.Play()
		require.NoError(t, err)
		total.wins += outcome.Shares[first] / float64(games)
		total.score += outcome.Scores[first] / float64(games)
		for _, share := range outcome.Shares {
			total.even += share / float64(games*seats)
		}
		if outcome.Finished() {
			total.finished += 1 / float64(games)
		}
	}
	return total
}

// simple returns a kind of bot that decides by a function, and may see what it likes.
func simple(decide func(m *match.Match, d *match.Decision) match.Choice) bot.Kind {
	return bot.Kind{Name: "simple", New: func(match.Game) (bot.Bot, error) { return simpleBot(decide), nil }}
}

type simpleBot func(m *match.Match, d *match.Decision) match.Choice

func (simpleBot) Sit(*match.Match, int, uint64) {}

func (b simpleBot) Decide(m *match.Match, d *match.Decision) (match.Choice, error) {
	return b(m, d), nil
}

// holdAt20 is the well-known rule of thumb for Pig.
var holdAt20 = simple(func(m *match.Match, d *match.Decision) match.Choice {
	options := d.Options()
	if m.Table.Count(0) < 20 {
		return options[0]
	}
	return options[len(options)-1]
})

// kuhnExploitability returns the chips a hand that an exact best reply wins from a bot, over both seats.
func kuhnExploitability(t testing.TB, game match.Game, kind bot.Kind) float64 {
	// bold holds how often the bot bets or calls, by seat, whether it faces a bet, and card.
	var bold, met [2][2][3]float64
	watch := match.Observer{Chose: func(m *match.Match, d *match.Decision, choice match.Choice) {
		if !m.Table.Watches(d.Seat) {
			return
		}
		facing, card := 0, 0
		if d.Name() == "answer" {
			facing = 1
		}
		for pile := range table.Pile(m.Table.PileCount()) {
			if m.Table.OwnerOf(pile) == d.Seat {
				card = int(m.Table.Layout.CardFaces[m.Table.Cards(pile)[0]])
			}
		}
		met[d.Seat][facing][card]++
		bold[d.Seat][facing][card] += (float64(choice) - bold[d.Seat][facing][card]) / met[d.Seat][facing][card]
	}}
	contest(t, game, kind, bot.Random, 24_000, watch)
	var chips float64
	for mine := range 3 {
		// Each is the worth of a line of play, summed over the bot's two possible cards.
		var bet, checked, fold, call, foldSecond, callSecond, checkSecond, betSecond float64
		for theirs := range 3 {
			if theirs == mine {
				continue
			}
			wins := -1.0
			if mine > theirs {
				wins = 1
			}
			opens, calls := bold[1][0][theirs], bold[1][1][theirs]
			bet += calls*2*wins + 1 - calls
			checked, fold, call = checked+(1-opens)*wins, fold-opens, call+opens*2*wins
			opens, calls = bold[0][0][theirs], bold[0][1][theirs]
			foldSecond, callSecond = foldSecond-opens, callSecond+opens*2*wins
			checkSecond, betSecond = checkSecond+(1-opens)*wins, betSecond+(1-opens)*(calls*2*wins+1-calls)
		}
		chips += max(bet, checked+max(fold, call)) + max(foldSecond, callSecond) + max(checkSecond, betSecond)
	}
	return chips / 12
}
