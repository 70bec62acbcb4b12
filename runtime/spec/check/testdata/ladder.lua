-- The top takes eight right choices out of eight, which random play makes in one game of 65,536.
local game = require("game")
game.about { title = "Ladder", players = 1 }
game.endings { top = "The climber is at the top.", tired = "Eight turns have passed." }
local params = game.params { faulty = false }

function game.rules.turn(player)
  if player:choose("go", { "up", "left", "right", "nowhere" }) == "up" then player:gain(1) end
  if player:points() == 8 and params.faulty then error("the top rung broke") end
  if player:points() == 8 then game.finish("top") end
  if game.turn() == 8 then game.finish("tired") end
end
