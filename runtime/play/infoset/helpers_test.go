package infoset_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"houserules/runtime/play/infoset"
	"houserules/runtime/play/match"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/script"
)

// load loads a built-in game or a script, for 3 players if it allows.
func load(t testing.TB, name string) *script.Game {
	game, err := script.Open(ruleset.Name{Game: name}, script.Options{BuiltIn: true})
	require.NoError(t, err)
	if about := game.About(); about.MinPlayers < 3 && about.MaxPlayers >= 3 {
		game, err = game.With(ruleset.Name{Game: name, Players: 3})
		require.NoError(t, err)
	}
	return game
}

func loadSource(t testing.TB, source string, print func(string)) *script.Game {
	path := filepath.Join(t.TempDir(), "game.lua")
	require.NoError(t, os.WriteFile(path, []byte(source), 0o600))
	game, err := script.Open(ruleset.Name{Game: path}, script.Options{Print: print})
	require.NoError(t, err, source)
	return game
}

func newMatch(t testing.TB, game match.Game) *match.Match {
	rules, err := game.NewRules()
	require.NoError(t, err)
	return match.New(rules)
}

// imaginer gives the worlds of one seat.
type imaginer struct {
	*infoset.Determinizer
	log      infoset.Log
	stream   table.Stream
	imagined *match.Match
	rerun    infoset.Rerun
}

func newImaginer(t testing.TB, game match.Game) *imaginer {
	im := &imaginer{imagined: newMatch(t, game)}
	im.imagined.Quiet = true
	im.Determinizer = infoset.NewDeterminizer(&im.log, im.imagined.Rules, &im.stream)
	return im
}

func (im *imaginer) catchUp(m *match.Match) error {
	im.log.Face(m)
	return im.CatchUp()
}

// sample returns an imagined table at the pending decision.
func (im *imaginer) sample(t testing.TB, work int) *table.Table {
	im.rerun.Begin(im.imagined, im.Sample(work), true)
	im.imagined.SeatAll(match.DeciderFunc(func(_ *match.Match, d *match.Decision) (match.Choice, error) {
		if choice, found := im.rerun.Next(d); found {
			return choice, nil
		}
		return match.NoOption, match.ErrStopped
	}))
	require.ErrorIs(t, im.imagined.PlayStep(), match.ErrStopped)
	return im.imagined.Table
}

// playAlong plays a random game, and calls visit at each decision of a seat, once worlds can be had.
func (im *imaginer) playAlong(t testing.TB, m *match.Match, seed uint64, visit func(seat int, err error)) {
	seat, stream := int(seed)%len(m.Deciders), table.Stream(seed)
	m.DropObservers()
	m.Begin(seed, table.Only(seat))
	im.log.Follow(m, seat, infoset.Filter{})
	im.stream = table.Stream(^seed)
	m.SeatAll(match.DeciderFunc(func(m *match.Match, d *match.Decision) (match.Choice, error) {
		if d.Seat == seat && !d.Empty() {
			visit(seat, im.catchUp(m))
		}
		return d.Draw(&stream), nil
	}))
	_, err := m.Play()
	require.NoError(t, err)
}

// stateOf describes all of a table but the order of its hands.
func stateOf(t *table.Table) string {
	var parts []string
	for pile := range table.Pile(t.PileCount()) {
		var names []string
		for _, card := range t.Cards(pile) {
			names = append(names, t.Layout.FaceOf(card).Name)
		}
		if !t.Spec(pile).Shape.Ordered() {
			slices.Sort(names)
		}
		parts = append(parts, fmt.Sprint(t.PileLabel(pile), names))
	}
	for counter := range table.Counter(len(t.Layout.Counters)) {
		parts = append(parts, fmt.Sprint(t.Count(counter)))
	}
	for seat := range t.Layout.Seats {
		parts = append(parts, fmt.Sprint(t.Points(seat)))
	}
	var marks []string
	for m := range t.Markings {
		on, value := t.Label(m.On, table.Omniscient), t.Label(m.Value, table.Omniscient)
		marks = append(marks, fmt.Sprint(m.Mark, on, "=", value))
	}
	slices.Sort(marks)
	return strings.Join(append(parts, marks...), " ")
}

// scaled halves a sample in a short run.
func scaled(size int) int {
	if testing.Short() {
		return size / 2
	}
	return size
}
