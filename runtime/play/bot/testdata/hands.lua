-- Rock, paper, scissors.
local game = require("game")
game.about { title = "Hands", players = 2 }
game.endings { thrown = "Both have thrown." }

local beats = { rock = "scissors", paper = "rock", scissors = "paper" }

function game.rules.turn(player)
  local other = player:next()
  local throws = game.simultaneous(function(thrower) return thrower:choose("throw", { "rock", "paper", "scissors" }) end)
  if beats[throws[player]] == throws[other] then player:gain(1) end
  if beats[throws[other]] == throws[player] then other:gain(1) end
  game.finish("thrown")
end
