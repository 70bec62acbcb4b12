local game = require("game")
game.about { players = 2 }
game.endings { done = "Three rounds have passed." }

function game.rules.turn(player)
  player:choose("accuse", game.players)
  game.secretly(function() player:gain(player:choose("pocket", { 1, 2, 3 })) end)
  if game.turn() == 6 then game.finish("done") end
end
