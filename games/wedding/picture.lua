--- How the table looks: the line of suitors from the front, with the sponsors that the viewer knows of.
local game = require("game")

local rules, params, parts = game.rules, game.params(), game.components

local windows = { fail = "When a fail is rolled: ", card = "When a card is played: ", wedding = "At the wedding: " }

---@param card Card
---@return string?
local function card_text(card)
  if card.suitor then return "You win if the {suitor} marries." end
  return card.text and (windows[card.window] or "") .. card.text
end

game.display {
  colour_by = "colour",
  corner = "cost",
  symbols = { red = "♥", green = "£", blue = "✎", brown = "✉", any = "★", fail = "✘", elopement = "♡" },
  hide = { "suitors", "sponsorships" },
  hide_fields = { "window", "type", "virtue" },
  text = card_text,
}

---@return Picture
function rules.picture()
  local picture = { ("Round %d of at most %d."):format(game.round(), params.rounds), parts.line }
  for position, suitor in ipairs(parts.line) do
    table.insert(picture, { note = "#" .. position, on = suitor })
    local sponsor = rules.sponsor_of(suitor) -- finds only the cards that the viewer has seen
    if sponsor then
      table.insert(picture, { note = "sponsored by " .. tostring(sponsor), on = suitor, colour = tostring(sponsor) })
    end
  end
  return picture
end
