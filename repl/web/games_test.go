package web

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/ruleset"
	"houserules/runtime/session"
)

// Each game is begun on a wide screen, and finished on a phone's.
func TestEveryGameCanBePlayedToItsEndByClicking(t *testing.T) {
	needChromium(t)
	useOwnState(t)
	browser := openTab(t)
	for _, game := range []struct {
		name           string
		players, early int
		// shorter is a setting that ends the game sooner, for those that random play draws out.
		shorter []string
	}{
		{"belle", 3, 9, nil}, {"bloodlines", 2, 20, []string{"territories_to_end=6"}},
		{"court", 2, 6, []string{"goal=3"}}, {"divorce", 2, 12, nil}, {"hubert", 3, 8, nil},
		{"noblemen", 3, 20, []string{"rounds=2"}}, {"regent", 3, 8, []string{"holding_size=12"}},
		{"seated", 2, 10, nil}, {"ushers", 3, 8, nil}, {"wedding", 3, 8, nil},
	} {
		t.Run(game.name, func(t *testing.T) {
			sets, err := ruleset.ParseSettings(game.shorter)
			require.NoError(t, err)
			table := serveGame(t, ruleset.Name{Game: game.name, Players: game.players, Sets: sets}, 3, Options{})
			browser.t = t
			browser.resize(wide)
			browser.open(table.Link(0))
			made := browser.play(game.early)
			browser.waitFor(`document.querySelector(".asking")`)
			browser.assertSound()
			browser.keepScreenshot(game.name + "-wide")

			browser.resize(narrow)
			browser.assertSound()
			browser.keepScreenshot(game.name + "-narrow")
			made += browser.play(10_000)
			browser.assertSound()
			browser.keepScreenshot(game.name + "-end")

			t.Log(made, "choices")
			assert.Greater(t, made, game.early)
			assert.Empty(t, browser.text("#toast"), "a click was refused")
			table.atPrompt(func(s *session.Session) error {
				view, err := s.View(0)
				if assert.NotNil(t, view.Outcome) {
					assert.Contains(t, browser.text("#outcome"), view.Outcome.Doc)
				}
				return err
			})
		})
	}
}
