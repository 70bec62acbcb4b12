local variant = require("variant")
variant.about { of = "divorce", summary = "The lower total takes a debt." }

local rules = require("game").rules

variant.wrap("claimant", function(base, asset)
  local player = base(asset)
  return player and rules.is_debt(asset) and player:next() or player
end)
