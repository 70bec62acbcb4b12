package games_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/infoset/infosettest"
	"houserules/runtime/play/match"
	"houserules/runtime/play/picture"
	"houserules/runtime/play/ruleset"
	"houserules/runtime/play/table"
	"houserules/runtime/rules/files"
	"houserules/runtime/rules/script"
)

func eachGame(t *testing.T, test func(t *testing.T, game *script.Game)) {
	for _, id := range files.BuiltInGames() {
		t.Run(id, func(t *testing.T) {
			game, err := script.Open(ruleset.Name{Game: id}, script.Options{BuiltIn: true})
			require.NoError(t, err)
			test(t, game)
		})
	}
}

func viewOf(m *match.Match, decision *match.Decision) (*picture.View, error) {
	return m.Rules.(*script.Rules).View(m, decision.Seat, picture.NewQuestion(decision, decision.Labelled()))
}

func TestAllThatAnOptionNamesCanBePointedAt(t *testing.T) {
	const every = 5
	pointable := []table.Kind{table.KindCard, table.KindPile, table.KindSpace, table.KindSeat}
	eachGame(t, func(t *testing.T, game *script.Game) {
		rules, err := game.Rules()
		require.NoError(t, err)
		m, chance := match.New(rules), table.Stream(1)
		m.SeatAll(match.DeciderFunc(func(m *match.Match, decision *match.Decision) (match.Choice, error) {
			if m.Decisions%every != 0 {
				return decision.Draw(&chance), nil
			}
			view, err := viewOf(m, decision)
			require.NoError(t, err)
			for i, choice := range decision.Options() {
				for part, shown := range view.Options[i].Parts {
					_, values := decision.Values(nil, choice)
					require.Equal(t, slices.Contains(pointable, values[part].Kind), shown.ID != "",
						view.Options[i].Label)
				}
			}
			return decision.Draw(&chance), nil
		}))
		m.Begin(1, table.AllSeats(game.Definition().Players))
		_, err = m.Play()
		require.NoError(t, err)
	})
}

func TestGamesThatLookAlikeGiveTheSameViewAndLog(t *testing.T) {
	differing := 0
	eachGame(t, func(t *testing.T, game *script.Game) {
		probe := func(m *match.Match, seat int) func(*match.Decision) (string, error) {
			narrator := picture.NewNarrator(seat)
			m.Observe(narrator.Observer())
			return func(decision *match.Decision) (string, error) {
				view, err := viewOf(m, decision)
				if err != nil {
					return "", err
				}
				data, err := json.Marshal([]any{view, narrator.Lines()})
				return string(data), err
			}
		}
		differing += infosettest.RequireNoLeak(t, game, 4, probe)
	})
	assert.Greater(t, differing, 20)
}
