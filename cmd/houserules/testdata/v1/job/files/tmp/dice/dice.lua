local game = require("game")
game.about { title = "Dice", players = 2 }
game.endings { done = "Each seat has had three turns." }
local params = game.params { sides = 6 }
local die = game.die("die", params.sides)
function game.rules.turn(player)
  if player:choose("take", { "safe", "roll" }) == "safe" then
    player:gain(3)
  else
    player:gain(die:roll())
  end
  if game.turn() == 6 then game.finish("done") end
end
