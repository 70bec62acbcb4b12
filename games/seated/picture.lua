--- How the table looks: the two sides of the aisle, and each row's total and controller.
local game = require("game")

local rules, params, parts = game.rules, game.params(), game.components

game.display {
  symbols = { token = "●", Bride = "♕", Groom = "♔" },
  colours = { Bride = "red", Groom = "red" },
  hide = { "couple", "packet" },
  hide_fields = { "rank", "colour", "face", "side" },
  log = { token = "{now} puts a token on the {it}." },
}
for _, player in ipairs(game.players) do
  game.display { pieces = { [tostring(player) .. ".token"] = parts.deck:count("colour", "red") } }
end

---@param title string
---@param rows Pile[]
---@return Picture
local function side(title, rows)
  local group = { title = title, short = true }
  for _, row in ipairs(rows) do
    table.insert(group, row)
    local controller = rules.controller(row)
    if #row > 0 then table.insert(group, { note = "total " .. row:sum("value"), on = row }) end
    if controller then table.insert(group, { note = tostring(controller), on = row, colour = tostring(controller) }) end
  end
  return group
end

---@return Picture
function rules.picture()
  local groom = parts.couple:find("side", "groom") and "has arrived" or "has not arrived"
  return {
    ("A row holds %d. The Groom %s."):format(params.row_limit, groom),
    { layout = "across", side("The Bride's side", parts.bride), side("The Groom's side", parts.groom) },
  }
end
