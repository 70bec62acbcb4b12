-- Seat 1 plays one of two cards face up, and seat 2 calls the other. A second A is half as likely
-- as a B once an A has been played.
local game = require("game")
game.about { title = "Twins", players = 2 }
local params = game.params { how = { values = { "chosen", "picked", "named" }, doc = "How the card is played." } }
game.endings { called = "The card has been called." }

local deck = game.deck("deck", { { name = "A", qty = 2 }, { name = "B", qty = 2 }, { name = "C", qty = 2 } })
local discard = game.pile("discard")
local hand = game.each_player(game.hand, "hand")[game.players[1]]

function game.rules.setup()
  hand:draw(deck, 2)
end

function game.rules.turn(player)
  if params.how == "chosen" then
    discard:add(player:choose("play", hand))
  elseif params.how == "picked" then
    discard:draw(hand)
  else
    discard:add(hand:find("name", player:choose("play", hand:distinct("name"))))
  end
  local caller = player:next()
  game.finish("called", caller:choose("call", { "A", "B", "C" }) == hand:top().name and caller or player)
end
