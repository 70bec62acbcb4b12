local variant = require("variant")
variant.about { of = "hubert", summary = "Families with the second most cachet at a table gain half the standing." }

local game = require("game")
local standing = game.components.standing
local params = game.params {
  runner_up_share = { default = 0.5, min = 0, max = 1, doc = "The runner-up's share of the standing, rounded down." },
}

variant.wrap("award", function(base, royal, places)
  base(royal, places)
  for _, family in ipairs(places[2] or {}) do
    standing[family] = standing[family] + math.floor(royal.standing * params.runner_up_share)
  end
end)
