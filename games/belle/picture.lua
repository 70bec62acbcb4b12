--- How the table looks: the ballroom with its honored groups outlined, and what each family is worth.
local game = require("game")

local rules, parts = game.rules, game.components
local families = parts.deck:distinct("family") ---@type string[]

game.display {
  colour_by = "family",
  colours = {
    Goatsbury = "green", Lordhurtz = "purple", Richminster = "gold",
    Dundifax = "blue", Boarbottom = "red", Crawhole = "teal", Belle = "pink",
  },
  symbols = { flirt = "♥", eat = "♨", dance = "♫", snub = "✘", Belle = "♛" },
  names = { in_play = "scores in play:", at_end = "scores at the end:" },
  hide = { "entrance", unpack(families) },
  hide_fields = { "id", "starred", "original", "insists" },
  log = { ballroom = "{it} is seated at {now}." },
}
for _, family in ipairs(families) do
  game.display { log = { [family] = "The {it} token moves to {now}." } }
end

---@return string
local function belle_line()
  local belle = rules.belle()
  if not (belle.text or belle.in_play or belle.at_end) then return belle.name .. " favours nobody." end
  local in_play, at_end = belle.in_play or "nothing", belle.at_end or "nothing"
  local favours = ("favours %s in play and %s at the end."):format(in_play, at_end)
  return belle.name .. " " .. (belle.text or favours)
end

---@return Picture
function rules.picture()
  local worths = { title = "Each tile in hand is worth" }
  local picture = { belle_line(), parts.ballroom, worths }
  for _, family in ipairs(families) do
    table.insert(worths, { note = family .. " " .. rules.worth(family), colour = family })
    local honored = parts[family]:at()
    if honored then
      table.insert(picture, { note = "honored", on = honored:group("family", 8), colour = family, outline = true })
    end
  end
  return picture
end
