local variant = require("variant")
variant.about { of = "bloodlines", summary = "A General with more soldiers takes the territory too." }

local parts = require("game").components
local territories, soldiers = parts.territory, parts.soldiers

variant.replace("is_target", function(territory)
  return #territories:owned_by(territory.owner) > 1
end)

variant.wrap("attack", function(base, player, from, target)
  local conquers = #soldiers[from] > #soldiers[target]
  base(player, from, target)
  if conquers then
    target:give_to(player)
    soldiers[target]:give_to(player)
  end
end)
