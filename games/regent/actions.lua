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
  local living, cards, short, owed = game.in_play(), {}, {}, {}
  while #cards < power do
    local owner, name = player:may("lift from", living, place_names, rules.can_lift)
    if not owner then break end
    local place = parts[name][owner]
    cards[#cards + 1] = lifted[player]:draw(place)
    if not owed[place] then short[#short + 1] = place end
    owed[place] = (owed[place] or 0) + 1
  end

  local function is_short(_, place) return owed[place] > 0 end
  for _, card in ipairs(cards) do
    local _, place = player:choose("put", { card }, short, is_short)
    place:add(card)
    owed[place] = owed[place] - 1
  end
end

---@param owner Player
---@param name "hand"|"holding"
---@return boolean
function rules.can_lift(owner, name)
  return #parts[name][owner] > 0
end
