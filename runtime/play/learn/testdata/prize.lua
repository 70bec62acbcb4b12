-- Take a sure prize, or roll for 1 or 2 points.
local game = require("game")
game.about { title = "Prize", players = 2 }
game.endings { done = "Both have chosen." }
local params = game.params { prize = 2 }

local die = game.die("die", 2)

function game.rules.turn(player)
  player:gain(player:choose("take", { "prize", "roll" }) == "prize" and params.prize or die:roll())
  if game.turn() == 2 then game.finish("done") end
end
