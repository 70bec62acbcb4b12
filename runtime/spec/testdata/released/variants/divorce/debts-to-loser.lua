local variant = require("variant")
variant.about { of = "divorce", summary = "The lower total takes a debt." }

variant.wrap("claimant", function(base, asset)
  local player = base(asset)
  return player and asset.debt and player:next() or player
end)
