--- What the four suits do: Attack, Favour, Heal and Scheme.
local game = require("game")

local rules, params, parts = game.rules, game.params(), game.components
local deck, discard, target = parts.deck, parts.discard, parts.target
local holding, hand, lifted = parts.holding, parts.hand, parts.lifted

local action_of_suit = { clubs = "attack", diamonds = "favour", hearts = "heal", spades = "scheme" }
local holding_ends = { "top", "bottom" }
local place_names = { "hand", "holding" }

--- An action happens with the power that the defences left it.
---@param player Player
---@param card PlayingCard
---@param power integer
function rules.resolve(player, card, power)
  rules[action_of_suit[card.suit]](player, power)
end

--- Attack: the target discards from the top of their Holding, and is out if that empties it.
---@param _player Player
---@param power integer
function rules.attack(_player, power)
  local victim = target:at()
  discard:draw(holding[victim], power)
  if #holding[victim] == 0 then rules.knock_out(victim) end
end

--- Favour: draw cards, then discard down to a full hand.
---@param player Player
---@param power integer
function rules.favour(player, power)
  hand[player]:draw(deck, player:choose("draw", game.range(1, power)))
  while #hand[player] > params.hand_size do discard:add(player:choose("discard", hand[player])) end
end

--- Heal: put cards from the deck on or under your Holding, unseen.
---@param player Player
---@param power integer
function rules.heal(player, power)
  local count = player:choose("heal", game.range(1, power))
  holding[player]:draw(deck, count, player:choose("add to the", holding_ends))
end

--- Scheme: lift cards from hands and Holdings, look at them, and deal them back as you like.
---@param player Player
---@param power integer
function rules.scheme(player, power)
  local sources = rules.lift_cards(player, power)
  rules.return_cards(player, sources)
end

--- Lift up to as many cards as the power, one at a time: a random one from a hand, or the top one
--- of a Holding.
---@param player Player
---@param power integer
---@return Pile[] sources Where each card came from.
function rules.lift_cards(player, power)
  local living, sources = game.in_play(), {}
  while #sources < power do
    local owner, name = player:may("lift from", living, place_names, rules.can_lift)
    if not owner then break end
    sources[#sources + 1] = parts[name][owner]
    lifted[player]:draw(parts[name][owner])
  end
  return sources
end

--- Put the cards back in the order that you lifted them. Each place gets as many as it gave.
---@param player Player
---@param sources Pile[]
function rules.return_cards(player, sources)
  local places, owed = {}, {}
  for _, place in ipairs(sources) do
    if not owed[place] then places[#places + 1] = place end
    owed[place] = (owed[place] or 0) + 1
  end

  local function is_owed(_, place) return owed[place] > 0 end
  for _, card in ipairs(lifted[player]) do
    local _, place = player:choose("put", { card }, places, is_owed)
    place:add(card)
    owed[place] = owed[place] - 1
  end
end

--- A card can be lifted from any hand or Holding that has one, your own included.
---@param owner Player
---@param name "hand"|"holding"
---@return boolean
function rules.can_lift(owner, name)
  return #parts[name][owner] > 0
end
