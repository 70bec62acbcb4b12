local variant = require("variant")
variant.about { of = "regent", summary = "Hearts cannot be used to act." }

variant.wrap("can_act", function(base, player, card)
  return card.suit ~= "hearts" and base(player, card)
end)
