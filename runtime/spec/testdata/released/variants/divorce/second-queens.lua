local variant = require("variant")
variant.about { of = "divorce", summary = "Six more assets, with new powers." }

local game = require("game")
local hand, claimed = game.components.hand, game.components.claimed
local pardoned = game.pile("pardoned")

variant.add_cards("assets", "second-queens.csv")

variant.add_rule("expose", function(player, asset)
  game.components.discard:draw(hand[player:next()], asset.discards)
end)

variant.add_rule("poach", function(player)
  hand[player]:draw(hand[player:next()])
end)

variant.add_rule("pardon", function(player)
  local debt = player:choose_if_able("tear up", claimed[player]:cards("debt"))
  if debt then pardoned:add(debt) end
end)

variant.add_rule("per_heir", function(player, asset)
  return asset.points * claimed[player]:count("set", "heirs")
end)

variant.add_rule("per_set", function(player, asset)
  return asset.points * #claimed[player]:distinct("set")
end)

variant.add_rule("if_solvent", function(player, asset)
  return claimed[player]:find("debt") and 0 or asset.points
end)

variant.wrap("caption", function(base, card)
  local caption, amount = base(card), card.discards or card.points
  return caption and amount and ("%s: %d"):format(caption, amount) or caption
end)
