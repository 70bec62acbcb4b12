--- How the table looks: the hall, with the current table outlined and each guest's cachet there.
local game = require("game")

local rules, parts = game.rules, game.components

local liked = {
  is_funny = "funny guest", is_polite = "polite guest", is_lady = "lady", is_lord = "lord", is_kin = "relative",
}
local reaches = { table = "at the table", adjacent = "next to them" }

---@param card Card
---@return string?
local function card_text(card)
  if card.standing and card.text then return ("%+d for %s."):format(card.bonus or 0, card.text) end
  if card.entourage then return "May bring a guest of value {entourage_value}." end
  if liked[card.power] and reaches[card.reach] then
    return ("%+d for each %s %s."):format(card.bonus, liked[card.power], reaches[card.reach])
  end
  return card.text
end

game.display {
  colour_by = "family",
  corner = { "value", "standing" },
  colours = { Ardenne = "blue", Bellmont = "red", Castellane = "green", host = "gold" },
  symbols = { funny = "☺", polite = "✿", lady = "♀", lord = "♂" },
  hide = { "host" },
  hide_fields = { "entourage", "reach", "bonus" },
  text = card_text,
  log = {
    standing = "{it} now has {now} standing.",
    hall = "{it} is seated at {now}.",
    head_row = "{owner} sends {it} to the Head Table.",
  },
}
for _, royal in ipairs(parts.royals) do
  game.display { colours = { [royal.name] = "gold" }, symbols = { [royal.name] = "♛" } }
end

--- The royal's table: what each family has there, and each guest's share of it.
---@param space Space
---@return Picture
local function current_table(space)
  local royal, guests = space:occupant(), rules.guests_around(space)
  local cachet, totals = { title = "Cachet" }, {}
  local picture = {
    { title = "At the table of", royal },
    #guests > 0 and cachet,
    { note = "the current table", on = { space, unpack(space:neighbours()) }, colour = "host", outline = true },
  }
  for _, guest in ipairs(guests) do
    local share = rules.table_cachet(guest, royal, guests)
    totals[guest.family] = (totals[guest.family] or 0) + share
    table.insert(picture, { note = "cachet " .. share, symbol = tostring(share), on = guest:location() })
  end
  for family, total in pairs(totals) do table.insert(cachet, { note = family .. " " .. total, colour = family }) end
  return picture
end

---@return Picture?
function rules.picture()
  local space = parts.host:at()
  if not space then return nil end

  local placing = game.phase() == "royal" and parts.royals:top()
  local picture = {
    parts.hall,
    { key = true, "A1fYe: family, value, funny or polite, ladY or lorD; entourage, near or table" },
    placing and { title = "The royal to be seated", placing } or current_table(space),
  }
  for _, player in ipairs(game.players) do
    local hand, head_row = parts.hand[player], parts.head_row[player]
    table.insert(picture, { title = player, { hand, short = true }, { head_row, short = true } })
  end
  return picture
end
