-- The rules name the player with fewer points as the winner.
local game = require("game")
game.about { title = "Golf", players = 2 }
game.endings { done = "Each has played three holes." }

local die = game.die("die", 4)

function game.rules.turn(player)
  player:gain(player:choose("strokes", { 1, 2, 3 }) + die:roll())
  if game.turn() < 6 then return end
  game.finish("done", { player:points() < player:next():points() and player or player:next() })
end
