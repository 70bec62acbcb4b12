package check

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"houserules/runtime/play/ruleset"
)

const leakyGame = `
local game = require("game")
game.about { players = 2 }
game.endings { done = "All have guessed." }
local deck = game.deck("deck", { { name = "Ant", size = 1 }, { name = "Bee", size = 2 }, { name = "Cat", size = 3 },
  { name = "Dog", size = 4 }, { name = "Eel", size = 5 }, { name = "Fox", size = 6 } })
local aside = game.pile("aside", { visible = "nobody" })
function game.rules.turn(player)
  local card = aside:draw(deck)
  %s
  if player:choose("guess", { "small", "big" }) == (card.size > 3 and "big" or "small") then player:gain(1) end
  if game.turn() == 4 then game.finish("done") end
end`

func TestLookAlikeGamesShowLeaks(t *testing.T) {
	for line, want := range map[string]Kind{
		`game.announce("%s sets aside the %s.", player, card.name)`:                          Leak,
		`player:choose("keep", { card.name, "nothing" })`:                                    Leak,
		`player:choose("pay", { 0, 1 }, function(n) return n < card.size - 2 or n == 0 end)`: PossibleLeak,
		`game.announce("%s sets aside %s.", player, card)`:                                   "",
		`card:reveal() game.announce("It is the " .. card.name .. ".")`:                      "",
		`game.announce("It is %s.", card.size % 2 == 0 and "even" or "odd")`:                 "",
	} {
		file := filepath.Join(t.TempDir(), "leaky.lua")
		require.NoError(t, os.WriteFile(file, fmt.Appendf(nil, leakyGame, line), 0o600))
		var got Kind
		for _, finding := range checked(t, ruleset.Name{Game: file}, 1).Findings {
			if got == "" && (finding.Kind == Leak || finding.Kind == PossibleLeak) {
				got = finding.Kind
				assert.Contains(t, finding.Message, "a secret leaks to P", line)
				assert.NotNil(t, finding.Evidence, line)
			}
		}
		assert.Equal(t, want, got, line)
	}
}
