local variant = require("variant")
variant.about {
  of = "divorce",
  summary = "No asset has a power, and debts count as ordinary assets.",
  conflicts = {
    ["lasting-powers"] = "one gives assets powers, and the other says that no asset has any",
    ["hostile-assets"] = "one gives assets powers, and the other says that no asset has any",
  },
}

local game = require("game")
local assets, disputed = game.components.assets, game.components.disputed

for _, asset in ipairs(assets) do variant.change_card(asset.name, { debt = false }) end
variant.replace("use_asset", function() end)
variant.replace("bonuses", function() return 0 end)

variant.wrap("caption", function(base, card)
  if not disputed:has(card) then return base(card) end
end)
