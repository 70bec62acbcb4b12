package web

import (
	"testing"

	"github.com/stretchr/testify/assert"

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
	}{
		{"belle", 3, 9}, {"bloodlines", 2, 25}, {"court", 2, 9}, {"divorce", 2, 12}, {"hubert", 3, 8},
		{"noblemen", 3, 25}, {"regent", 3, 14}, {"seated", 2, 10}, {"ushers", 3, 8}, {"wedding", 3, 8},
	} {
		t.Run(game.name, func(t *testing.T) {
			table := serveGame(t, ruleset.Name{Game: game.name, Players: game.players}, 3, Options{})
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
