local variant = require("variant")
variant.about { of = "ushers", summary = "After a merge you may merge again, at the new far end." }

variant.wrap("merge", function(base, player, row, side)
  local merged = false
  while base(player, row, side) do merged = true end
  return merged
end)
