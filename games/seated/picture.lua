--- Draws each row with its total, its controller and its tokens.
local game = require("game")
local list = require("list")

local rules, params, parts = game.rules, game.params(), game.components

---@param row Pile
---@return string
local function row_line(row)
  local cards = list.map(row:cards(), function(card)
    local owner = parts.token[card]
    return owner and ("%s(%s)"):format(card.short, tostring(owner)) or card.short
  end)
  local control = tostring(rules.controller(row) or "-")
  return ("%-8s%5s  %-7s  %s"):format(tostring(row), row:sum("value"), control, table.concat(cards, " "))
end

function rules.picture()
  local lines = { "row     total  control  cards" }
  for _, side in ipairs { parts.bride, parts.groom } do
    for _, row in ipairs(side) do table.insert(lines, row_line(row)) end
  end
  local groom = parts.couple:find("side", "groom") and "has arrived" or "has not arrived"
  table.insert(lines, ("A row holds %d. The Groom %s."):format(params.row_limit, groom))
  table.insert(lines, game.depict(parts.deck))
  if #parts.discard > 0 then table.insert(lines, game.depict(parts.discard)) end
  for _, player in ipairs(game.players) do
    table.insert(lines, game.depict(player) .. "\n" .. game.depict(parts.hand[player]))
  end
  return lines
end
