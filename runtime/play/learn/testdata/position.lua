-- The prize is always the second card to arrive in a hidden hand, which a player could not see.
local game = require("game")
game.about { players = 2 }
game.endings { done = "Each seat has picked a card." }
local prize = game.deck("prize", { { name = "Prize", quantity = 2 } }, { visible = "everyone" })
local blanks = game.deck("blanks", { { name = "Blank", quantity = 6 } }, { visible = "everyone" })
local hand = game.each_player(game.hand, "hand")

function game.rules.setup()
  for _, player in ipairs(game.players) do
    for _, deck in ipairs { blanks, prize, blanks, blanks } do hand[player]:draw(deck) end
  end
end

function game.rules.turn(player)
  local position = player:choose("take", game.range(1, 4))
  if hand[player:next()][position].name == "Prize" then player:gain(1) end
  if game.turn() == 2 then game.finish("done") end
end
