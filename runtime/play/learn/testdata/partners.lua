-- Seats 1 and 3 play against 2 and 4. A gift to a partner is worth more than keeping a point.
local game = require("game")
game.about { title = "Partners", players = 4 }
game.endings { done = "Everyone has chosen." }

local die = game.die("die", 3)

function game.rules.team(player) return player.seat % 2 end

function game.rules.turn(player)
  local receiver = player:choose("give", game.players)
  receiver:gain(die:roll() + (receiver == player and 0 or 2))
  if game.turn() == 4 then game.finish("done") end
end
