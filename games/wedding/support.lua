--- The rules that support.csv names: whom a card may target, and then the powers.
local game = require("game")
local track = require("track")

local rules, params, parts = game.rules, game.params(), game.components
local line, removed, elopement = parts.line, parts.removed, parts.elopement
local sponsorships, sponsored = parts.sponsorships, parts.sponsored

--- The card can name any suitor in line.
---@param suitor Card
---@return boolean
function rules.is_in_line(suitor)
  return line:has(suitor)
end

--- The card can name any suitor but the first.
---@param suitor Card
---@return boolean
function rules.is_not_first(suitor)
  return suitor ~= line[1]
end

--- The card can name any suitor but the last.
---@param suitor Card
---@return boolean
function rules.is_not_last(suitor)
  return suitor ~= line[#line]
end

--- The card can name any green suitor who is not last.
---@param suitor Card
---@return boolean
function rules.is_green_and_not_last(suitor)
  return suitor.colour == "green" and rules.is_not_last(suitor)
end

--- A suitor can be removed only while there would still be one for every sponsorship.
---@param _suitor Card
---@return boolean
function rules.is_removable(_suitor)
  return #line > #game.players * params.sponsorships
end

--- The suitor moves forward as many places as the card says, or to the front.
---@param suitor Card
---@param card Card
function rules.advance(suitor, card)
  track.advance(line, suitor, card.places)
end

--- The suitor moves back as many places as the card says, or to the back.
---@param suitor Card
---@param card Card
function rules.delay(suitor, card)
  track.advance(line, suitor, -card.places)
end

--- The suitor goes to the back of the line.
---@param suitor Card
function rules.send_to_back(suitor)
  line:add(suitor, "right")
end

--- The suitor moves forward, and you roll one more die. Nobody may respond to it if it fails.
---@param suitor Card
---@param card Card
function rules.decree(suitor, card)
  rules.advance(suitor, card)
  rules.roll()
end

--- The first two suitors change places.
function rules.swap_leaders()
  track.advance(line, line[1], -1)
end

--- The suitor takes the elopement marker, wherever it is.
---@param suitor Card
function rules.elope(suitor)
  elopement:put(suitor)
end

--- A suitor with no sponsor is removed. Otherwise his sponsorship card is turned face up.
---@param suitor Card
function rules.expose(suitor)
  local _, card = rules.sponsor_of(suitor)
  if card then card:reveal() else rules.remove(suitor) end
end

--- A removed suitor's sponsor shows the card, and draws until they have a suitor who is in line.
---@param suitor Card
function rules.remove(suitor)
  removed:add(suitor)
  game.track("suitors removed")
  if elopement:at() == suitor then elopement:put(nil) end

  local sponsor, card = rules.sponsor_of(suitor)
  while card and not line:find("name", card.suitor) do
    removed:add(card)
    card = sponsored[sponsor]:draw(sponsorships)
  end
end
