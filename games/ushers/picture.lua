--- How the table looks: the guest at the door, and what each row would score.
local game = require("game")

local rules, parts = game.rules, game.components

game.display {
  colour_by = "family",
  corner = "rank",
  symbols = { blue = "●", red = "▲", yellow = "★", violet = "◆", green = "■", orange = "✚", wild = "✱" },
  colours = { wild = "grey" },
  hide_fields = "title",
}

---@return Picture
function rules.picture()
  local picture = { parts.deck }
  local guest = parts.deck:top()
  if guest and guest.name ~= "?" then table.insert(picture, 1, { title = "At the door", guest }) end
  for _, player in ipairs(game.players) do
    table.insert(picture, { title = player, { short = true, unpack(parts.row[player]) } })
    for _, row in ipairs(parts.row[player]) do
      if #row > 0 then table.insert(picture, { note = "worth " .. rules.row_score(row), on = row }) end
    end
  end
  return picture
end
