-- A game that goes wrong in a chosen way.
local game = require("game")
game.about { title = "Trouble", players = 2 }
game.endings { done = "Each has had three turns." }
local params = game.params {
  trouble = {
    values = { "rare_error", "always_error", "endless", "no_choices", "free_loop", "huge_scores", "late_score" },
  },
}

function game.rules.turn(player)
  if params.trouble == "always_error" or params.trouble == "rare_error" and game.random(30) == 1 then error("oops") end
  while params.trouble == "free_loop" and player:may("again") do player:gain(1) end
  if params.trouble == "huge_scores" then player:gain(player:choose("gain", { 1e300, 1, -1e300 })) end
  if params.trouble == "rare_error" or params.trouble == "late_score" then
    player:gain(player:choose("gain", { 0, 1 }))
  end
  if params.trouble == "endless" then return player:choose("wait", { "here", "there" }) end
  if game.turn() == 6 then game.finish("done") end
end

function game.rules.score(player)
  if params.trouble == "late_score" and game.turn() < 6 then error("too early") end
  return player:points()
end
