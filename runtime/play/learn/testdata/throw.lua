-- Rock, paper, scissors, in which a player who can be predicted loses.
local game = require("game")
game.about { title = "Throw", players = 2 }
game.endings { thrown = "Both have thrown." }

local beats = { rock = "scissors", paper = "rock", scissors = "paper" }

function game.rules.turn()
  local throws = game.simultaneous(function(player) return player:choose("throw", { "rock", "paper", "scissors" }) end)
  for _, player in ipairs(game.players) do
    if beats[throws[player]] == throws[player:next()] then player:gain(1) end
  end
  game.finish("thrown")
end
