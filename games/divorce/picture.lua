--- Draws each disputed asset with both sides' ploys under it.
local game = require("game")
local list = require("list")

local rules, parts = game.rules, game.components

--- What is printed on a card, besides its name and worth.
---@param card Card
---@return string?
function rules.caption(card)
  return card.text and card.draws and ("%s: %d"):format(card.text, card.draws) or card.text
end

---@param card Card
---@return string
local function card_line(card)
  local caption = rules.caption(card)
  return card.name .. " " .. card.worth .. (caption and " (" .. caption .. ")" or "")
end

---@param player Player
---@param asset Card
---@return string
local function side_line(player, asset)
  local worths = list.map(parts.played[player]:cards(parts.target, asset), function(ploy) return ploy.worth end)
  return ("  %s %2s  %s"):format(tostring(player), rules.total(player, asset), table.concat(worths, "+"))
end

function rules.picture(viewer)
  local lines = {}
  for _, asset in ipairs(parts.disputed) do
    table.insert(lines, card_line(asset))
    for _, player in ipairs(game.players) do table.insert(lines, side_line(player, asset)) end
  end
  table.insert(lines, ("%d assets and %d ploys to draw"):format(#parts.assets, #parts.ploys))
  table.insert(lines, game.depict(parts.discard))
  for _, player in ipairs(game.players) do
    table.insert(lines, ("%s: score %s"):format(game.depict(player), rules.score(player)))
    table.insert(lines, game.depict(parts.claimed[player]))
    table.insert(lines, game.depict(parts.hand[player]))
  end
  local own_hand = parts.hand[viewer or game.current_player() or game.players[1]]
  for _, name in ipairs(own_hand:distinct("name")) do
    table.insert(lines, "  " .. card_line(own_hand:find("name", name)))
  end
  return lines
end
