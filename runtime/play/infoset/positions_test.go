package infoset_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"houserules/runtime/play/infoset"
	"houserules/runtime/rules/files"
)

const gameOfNumbers = `
local game = require("game")
game.about { players = 2 }
game.endings { done = "The number was chosen." }
local deck, hand = game.deck("deck", require("standard").cards()), game.each_player(game.hand, "hand")
function game.rules.turn(p)
  local mine, theirs = hand[p], hand[p:next()]
  mine:draw(deck, 2)
  theirs:draw(deck, 2)
  local n = p:choose("say", { 1, 2 })
  %s
  game.finish("done")
end`

func TestOnlyAPositionInAHiddenHandIsMadeBlind(t *testing.T) {
	for use, blind := range map[string]bool{
		`p:gain(theirs[n].rank)`:                     true,
		`mine:add(theirs:cards()[n])`:                true,
		`p:gain(mine[n].rank)`:                       false,
		`p:gain(theirs[1].rank == n and 1 or 0)`:     false,
		`mine:draw(theirs, n)`:                       false,
		`for i = 1, n do p:gain(theirs[i].rank) end`: false,
	} {
		game := loadSource(t, fmt.Sprintf(gameOfNumbers, use), nil)
		assert.Equal(t, blind, len(infoset.FindPositions(newMatch(t, game).Rules)) > 0, use)
	}
	for _, id := range files.BuiltInGames() {
		assert.Empty(t, infoset.FindPositions(newMatch(t, load(t, id)).Rules), id)
	}
}
