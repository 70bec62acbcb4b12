local variant = require("variant")
variant.about { of = "hubert", summary = "Head Table guests are placed face up, in turn." }

local game = require("game")
local rules, head_row = game.rules, game.components.head_row

variant.replace("fill_head_table", function()
  local last = game.current_player() or game.players[#game.players]
  for _, player in ipairs(last:next():and_others()) do
    local guest = rules.pick_head_guest(player)
    if guest then
      head_row[player]:add(guest)
      guest:reveal()
    end
  end
end)
