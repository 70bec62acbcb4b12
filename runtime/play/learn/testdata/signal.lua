-- Seat 1 sees a card and waves a flag. Seat 2 must then name the card, or both lose. Nobody scores.
local game = require("game")
game.about { title = "Signal", players = 2 }
game.endings { named = "The card has been named." }

local deck = game.deck("deck", { { name = "sun" }, { name = "moon" } })
local hand = game.each_player(game.hand, "hand")

function game.rules.team() return 1 end

function game.rules.turn(sender)
  local card = hand[sender]:draw(deck)
  sender:choose("wave", { "red", "white" })
  game.finish("named", sender:next():choose("name", { "sun", "moon" }) == card.name and game.players or {})
end
