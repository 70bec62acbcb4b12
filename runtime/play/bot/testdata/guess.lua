-- The turn reads a hidden card into a local, and only then asks the opponent to call it.
local game = require("game")
game.about { title = "Guess", players = 2 }
game.endings { called = "The card has been called." }

local deck = game.deck("deck", { { name = "A" }, { name = "B" }, { name = "C" }, { name = "D" } })
local discard = game.pile("discard")
local hand = game.each_player(game.hand, "hand")

function game.rules.turn(player)
  local shown = deck:top()
  discard:draw(deck)
  local held = hand[player]:draw(deck).name
  local caller = player:next()
  local call = caller:choose("call", { "A", "B", "C", "D" })
  assert(shown == discard:top() and held == hand[player]:top().name, "a card changed under the rules")
  game.finish("called", call == held and caller or player)
end
