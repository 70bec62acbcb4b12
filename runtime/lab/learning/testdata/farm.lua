local game = require("game")
game.about { title = "Farm", players = 2 }
game.endings { done = "Three rounds have passed." }

function game.rules.pay(work)
  if work == "sow" then return game.round() == 1 and 3 or 1 end
  return work == "reap" and 2 or 0
end

function game.rules.turn(player)
  player:gain(game.rules.pay(player:choose("work", { "sow", "reap", "idle" })))
  if game.turn() == 6 then game.finish("done") end
end
