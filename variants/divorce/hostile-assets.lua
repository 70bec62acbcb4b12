local variant = require("variant")
variant.about { of = "divorce", summary = "Crown Jewels seizes an asset, and Royal Yacht hands over a debt." }

local list = require("list")
local claimed = require("game").components.claimed

variant.change_card("Crown Jewels", { power = "seize_asset", text = "take their cheapest asset" })
variant.add_rule("seize_asset", function(player)
  local theirs = claimed[player:next()]:cards(function(asset) return not asset.debt end)
  local cheapest = list.least(theirs, function(asset) return asset.worth end)
  local seized = player:choose_if_able("seize", cheapest)
  if seized then claimed[player]:add(seized) end
end)

variant.change_card("Royal Yacht", { power = "hand_over_debt", text = "hand them one of your debts" })
variant.add_rule("hand_over_debt", function(player)
  local debt = player:choose_if_able("hand over", claimed[player]:cards("debt"))
  if debt then claimed[player:next()]:add(debt) end
end)

variant.wrap("use_asset", function(base, player, asset)
  if claimed[player]:has(asset) then base(player, asset) end
end)
