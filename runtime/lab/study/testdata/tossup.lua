-- The options are worth the same on average, so each learner settles on its own habits.
local game = require("game")
game.about { title = "Toss-up", players = 2 }
game.endings { done = "Both have chosen." }
local params = game.params { wasted_rolls = 0 }
local die = game.die("die", 3)

function game.rules.turn(player)
  for _ = 1, params.wasted_rolls do die:roll() end
  local choice = player:choose("take", { "two", "roll", "double or nothing" })
  if choice == "two" then player:gain(2) end
  if choice == "roll" then player:gain(die:roll()) end
  if choice == "double or nothing" then player:gain(2 * die:roll() - 2) end
  player:track("gambles", choice == "two" and 0 or 1)
  if game.turn() == 2 then game.finish("done") end
end
