--- How the table looks: each disputed asset, with a player's ploys on each side of it.
local game = require("game")

local rules, parts = game.rules, game.components

--- What is printed on a card, besides its name and worth.
---@param card Card
---@return string?
function rules.caption(card)
  return card.text
end

game.display {
  colour_by = { "set", "debt" },
  corner = "worth",
  colours = {
    palaces = "purple", estates = "green", heirs = "blue", debt = "red",
    Scandal = "pink", Leak = "teal", ["Change of Venue"] = "brown",
    ["Tell-All"] = "orange", ["Private Eye"] = "black", ["Charm Offensive"] = "gold",
  },
  symbols = { palaces = "♜", estates = "⌂", heirs = "♟", debt = "⚖" },
  hide = { "disputed", "played", "target", "passes" },
  text = function(card) return rules.caption(card) end,
  log = { target = "{it} now lies at {now}." },
}

---@param player Player
---@param asset Card
---@return Picture
local function side(player, asset)
  local title = ("%s bids %s"):format(tostring(player), rules.total(player, asset))
  return { title = title, short = true, unpack(parts.played[player]:cards(parts.target, asset)) }
end

---@return Picture
function rules.picture()
  local dispute = {}
  local picture = { dispute }
  for _, asset in ipairs(parts.disputed) do
    table.insert(dispute, { layout = "across", side(game.players[1], asset), { asset }, side(game.players[2], asset) })
  end
  for _, player in ipairs(game.players) do
    table.insert(picture, { note = "score " .. rules.score(player), on = player })
  end
  return picture
end
