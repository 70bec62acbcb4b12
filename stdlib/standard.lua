--- The standard deck of playing cards.
local standard = {}

---@class PlayingCard: Card
---@field suit "clubs"|"diamonds"|"hearts"|"spades" Nil on a joker.
---@field colour "red"|"black" Nil on a joker.
---@field rank integer 2 to 10, then jack 11, queen 12 and king 13. An ace is 1, or 14 if high. Nil on a joker.
---@field value integer The rank, or `face_value` on a jack, queen or king. Nil on a joker.
---@field face "jack"|"queen"|"king"|false
---@field joker boolean

---@class StandardOptions
---@field decks? integer How many decks to put together. The default is 1.
---@field jokers? integer Jokers in each deck. The default is 0.
---@field ace_high? boolean
---@field face_value? integer The value of every jack, queen and king.
---@field suits? string[] The default is all four.
---@field lowest? integer The lowest rank to include.
---@field highest? integer The highest rank to include.

standard.suits = { "clubs", "diamonds", "hearts", "spades" }

local colours = { clubs = "black", diamonds = "red", hearts = "red", spades = "black" }
local faces = { [11] = "jack", [12] = "queen", [13] = "king" }
local option_names = "decks jokers ace_high face_value suits lowest highest"

---@param rank integer
---@param suit string
---@param options StandardOptions
---@return table
local function playing_card(rank, suit, options)
  local word = faces[rank] or (rank % 13 == 1 and "ace") or nil
  return {
    name = (word or rank) .. " of " .. suit,
    short = (word and word:sub(1, 1):upper() or rank) .. suit:sub(1, 1),
    suit = suit,
    colour = assert(colours[suit], "there is no suit named " .. suit),
    rank = rank,
    value = faces[rank] and options.face_value or rank,
    face = faces[rank] or false,
    joker = false,
    qty = options.decks or 1,
  }
end

--- A list of cards for `game.deck`, named as in "queen of hearts".
--- ```lua
--- local deck = game.deck("deck", standard.cards { ace_high = true, jokers = 2 })
--- ```
---@param options? StandardOptions
---@return table[]
function standard.cards(options)
  options = options or {}
  for name in pairs(options) do
    local known = (" " .. option_names .. " "):find(" " .. name .. " ", 1, true)
    assert(known, ("standard.cards has no option %q. Choose from: %s"):format(name, option_names))
  end

  local cards, first = {}, options.ace_high and 2 or 1
  for _, suit in ipairs(options.suits or standard.suits) do
    for rank = math.max(first, options.lowest or first), math.min(first + 12, options.highest or 14) do
      cards[#cards + 1] = playing_card(rank, suit, options)
    end
  end
  local jokers = (options.jokers or 0) * (options.decks or 1)
  if jokers > 0 then cards[#cards + 1] = { name = "joker", short = "Jo", face = false, joker = true, qty = jokers } end
  return cards
end

return standard
