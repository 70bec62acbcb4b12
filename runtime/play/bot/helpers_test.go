package bot

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// load loads a built-in game, for 3 players if it allows, or a script in testdata.
func load(t testing.TB, name string, sets ...string) *script.Game {
	settings, err := ruleset.ParseSettings(sets)
	require.NoError(t, err)
	request := ruleset.Name{Game: name, Sets: settings}
	if strings.HasSuffix(name, ".lua") {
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

// begin starts a game with every seat watched, and played at random.
func begin(m *match.Match, seed uint64) {
	m.DropObservers()
	m.Table.Director = nil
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

// probe is a small search whose every figure can be compared.
type probe struct {
	*mind
	search *search
	// cheat, if set, runs before each search.
	cheat func(p *probe, m *match.Match, d *match.Decision)
}

func newProbe(t testing.TB, game match.Game, iterations int) *probe {
	b, s, err := newSearcher("probe", game, iterations)
	require.NoError(t, err)
	return &probe{mind: b, search: s}
}

// trace searches afresh from a fixed seed, and describes all that the search did.
func (p *probe) trace(t testing.TB, m *match.Match, d *match.Decision) string {
	p.stream, p.step, p.deals = 7, -1, 0
	if p.witness.list(d, d.Options()); p.cheat != nil {
		p.cheat(p, m, d)
	}
	_, err := p.ponder(m, d)
	require.NoError(t, err)
	return fmt.Sprint(p.search.contenders, p.search.tree.edges, p.deals, p.stream, p.match.Table.Digest())
}

// listen returns a function that tells all that a seat has heard and can see. It owes nothing to
// the bots' own views and logs.
func listen(m *match.Match, seat int) func(d *match.Decision) string {
	narrator, heard := picture.NewNarrator(seat), ""
	m.Observe(narrator.Observer())
	return func(d *match.Decision) string {
		heard += strings.Join(narrator.Take(), "\n") + "\n" + strings.Join(match.Labels(d.Labelled()), ";")
		return heard
	}
}

// scaled halves a sample in a short run.
func scaled(size int) int {
	if testing.Short() {
		return size / 2
	}
	return size
}
