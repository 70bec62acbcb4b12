local variant = require("variant")
variant.about { of = "divorce", summary = "Paparazzi raises your totals, and Seat in Parliament wins you ties." }

local game = require("game")
local list = require("list")
local target, played, claimed = game.components.target, game.components.played, game.components.claimed

variant.change_card("Paparazzi", { sway = 1, text = "raises your totals from now on; draw ploys" })
variant.change_card("Seat in Parliament", { wins_ties = true, text = "wins you ties from now on" })

variant.wrap("total", function(base, player, asset)
  return base(player, asset) + (played[player]:find(target, asset) and claimed[player]:sum("sway") or 0)
end)

variant.wrap("winner", function(base, asset)
  return base(asset) or list.find(game.players, function(player) return claimed[player]:find("wins_ties") end)
end)
