local variant = require("variant")
variant.about { of = "court", summary = "The first to six quips wins, whatever the favors." }

local game = require("game")
local list = require("list")
local quips = game.components.quips

variant.wrap("ending", function(base)
  local ending, winners = base()
  if ending == "six_quips" then
    winners = list.best(game.players, function(player) return quips[player]:get() end)
  end
  return ending, winners
end)
