--- The table in text: the line of suitors, the dice, and the cards that the viewer can read.
local game = require("game")

local rules, params, parts = game.rules, game.params(), game.components

local faces = { "any", "red", "green", "blue", "brown", "fail" }
local windows = { fail = "on a fail", card = "on a card", wedding = "at the end" }

---@param position integer
---@param suitor Card
---@return string
local function suitor_line(position, suitor)
  local sponsor = rules.sponsor_of(suitor) -- finds only the cards that the viewer has seen
  local text = ("%4d  %-12s %-6s"):format(position, suitor.name, suitor.colour)
  if sponsor then text = text .. "  sponsored by " .. tostring(sponsor) end
  if parts.elopement:at() == suitor then text = text .. "  (elopement marker)" end
  return (text:gsub(" +$", ""))
end

---@param card Card
---@return string
local function card_line(card)
  local price = windows[card.window] or ("%s %s"):format(card.cost, card.colour)
  return ("  %s (%s): %s%s"):format(card.name, price, card.text or "", card.places and " " .. card.places or "")
end

---@return string
local function dice_line()
  local shown = {}
  for _, face in ipairs(faces) do
    if parts.dice[face] > 0 then table.insert(shown, parts.dice[face] .. " " .. face) end
  end
  return "Dice: " .. (#shown > 0 and table.concat(shown, ", ") or "none")
end

---@return string[]
function rules.picture()
  local lines = { ("Round %d of at most %d. The line, from the front:"):format(game.round(), params.rounds) }
  for position, suitor in ipairs(parts.line) do table.insert(lines, suitor_line(position, suitor)) end
  table.insert(lines, dice_line())
  local last = parts.discard:top()
  table.insert(lines, ("Deck %d, discards %d%s"):format(#parts.deck, #parts.discard, last and ": " .. last.name or ""))

  for _, player in ipairs(game.players) do
    table.insert(lines, ("%s: %d in hand"):format(game.depict(player), #parts.hand[player]))
    for _, card in ipairs(parts.hand[player]) do
      if card.name ~= "?" then table.insert(lines, card_line(card)) end
    end
  end
  return lines
end
