local game = require("game")
game.about { title = "Pick", players = 2 }
game.endings { done = "Both have picked." }

function game.rules.turn(player)
  player:gain(player:choose("take", { 1, 2, 3 }))
  if game.turn() == 2 then game.finish("done") end
end
