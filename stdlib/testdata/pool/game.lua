local game = require("game")
game.about { title = "Pool", players = 2 }
game.endings { done = "Nobody plays this." }

local pool = require("dice").pool("pool", { 1, 1, 2, 5 })

function game.rules.turn(player)
  pool:roll(3)
  for _, face in ipairs(player:choose_up_to("reroll", pool:list(), 2)) do pool:reroll(face) end
end
