--- The rules that the sheets name. A `power` gets the player and the card, and a ploy's also gets
--- the asset at which it was played. A `bonus` gets the player and the card, and returns points.
local game = require("game")
local list = require("list")

local rules, parts = game.rules, game.components
local target, hand, played = parts.target, parts.hand, parts.played

---@param card Card
---@return number
local function worth_of(card)
  return card.worth
end

--- Draw as many ploys as the card says, even past the hand limit.
---@param player Player
---@param card Card
function rules.draw_ploys(player, card)
  hand[player]:draw(parts.ploys, card.draws)
end

--- Discard the opponent's highest ploy at this asset.
---@param player Player
---@param _ploy Card
---@param asset Card
function rules.scandal(player, _ploy, asset)
  local highest = list.best(played[player:next()]:cards(target, asset), worth_of)
  if highest[1] then rules.discard(highest[1]) end
end

--- The opponent discards a random card from hand.
---@param player Player
function rules.leak(player)
  parts.discard:draw(hand[player:next()])
end

--- Move one of the opponent's ploys from this asset to another.
---@param player Player
---@param _ploy Card
---@param asset Card
function rules.change_venue(player, _ploy, asset)
  local theirs = played[player:next()]:cards(target, asset)
  local moved, venue = player:choose_if_able("move", theirs, parts.disputed, function(_, venue)
    return venue ~= asset
  end)
  if moved then target[moved] = venue end
end

--- See the opponent's hand.
---@param player Player
function rules.spy(player)
  hand[player:next()]:show_to(player)
end

--- Take another turn, unless the round ends first.
---@param player Player
function rules.charm(player)
  player:take_extra_turn()
end

--- Your largest debt counts as 0.
---@param player Player
---@return number
function rules.forgive_debt(player)
  local _, largest = list.best(parts.claimed[player]:cards("debt"), worth_of)
  return largest or 0
end
