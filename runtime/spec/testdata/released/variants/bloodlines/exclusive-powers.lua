local variant = require("variant")
variant.about { of = "bloodlines", summary = "Players pick openly, in turn, and no two take the same power." }

variant.replace("pick_powers", function(order, choices)
  local picks, taken = {}, {}
  for _, player in ipairs(order) do
    picks[player] = player:choose("pick", choices, function(power) return not taken[power] end)
    taken[picks[player]] = true
  end
  return picks
end)
