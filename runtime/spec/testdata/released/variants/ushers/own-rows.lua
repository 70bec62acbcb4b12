local variant = require("variant")
variant.about { of = "ushers", summary = "Only your own rows can be taken." }

variant.wrap("may_take", function(base, player, other)
  return other.owner == player and base(player, other)
end)
