-- A long game whose score says nothing: seat 1 wins only if it sows first and then never naps.
local game = require("game")
game.about { title = "Guided", players = 2 }
local params = game.params { guide = { values = { "none", "evaluate", "weight" }, doc = "The help for bots." } }
game.endings { harvest = "The harvest is in." }

local rules, farmer = game.rules, game.players[1]
local crop = game.counter("crop")

function rules.turn(player)
  if player ~= farmer then return end
  if game.round() == 1 then
    crop:set(player:choose("sow", game.range(1, 8)) == 5 and 1 or 0)
  elseif game.round() > 3 and not player:may("weed") then
    crop:set(0)
  end
  if game.round() == 20 then game.finish("harvest", crop:get() > 0 and farmer or farmer:next()) end
end

if params.guide == "evaluate" then
  function rules.evaluate(player) return player == farmer and game.round() > 1 and crop:get() or 0 end
elseif params.guide == "weight" then
  function rules.weight(_, name) return name == "pass" and 0 or nil end
end
