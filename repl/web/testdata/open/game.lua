-- A game in which the seats know the same, unless the first player begins with a secret.
local game = require("game")

game.about { title = "Open", players = 2 }
game.endings { done = "A turn was played." }

local deck = game.deck("deck", { { name = "Sun" }, { name = "Moon" }, { name = "Star" } })

---@param player Player
function game.rules.turn(player)
  local secret = player:choose("begin with", { "nothing", "a peek", "a secret choice" })
  if secret == "a peek" then
    deck:top():show_to(player)
  elseif secret == "a secret choice" then
    game.secretly(function() return player:choose("plan", { "north", "south" }) end)
  end
  player:may("boast", {})
  game.players[2]:may("answer", { "yes" })
end

function game.rules.ending()
  if game.turn() >= 1 then return "done" end
end
