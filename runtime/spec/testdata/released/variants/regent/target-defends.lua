local variant = require("variant")
variant.about { of = "regent", summary = "Only its target may defend against an Attack." }

local target = require("game").components.target

variant.wrap("can_defend", function(base, player, card, action)
  return (action.suit ~= "clubs" or target:at() == player) and base(player, card, action)
end)
