local variant = require("variant")
variant.about { of = "ushers", summary = "A player whose row another takes scores for each guest lost." }

local game = require("game")
local params = game.params {
  compensation = { default = 1, min = 0, doc = "Points for each guest lost." },
}

variant.wrap("take", function(base, player, other, row, side)
  if other.owner ~= player then other.owner:gain(#other * params.compensation) end
  base(player, other, row, side)
end)
