local game = require("game")

game.about {
  title = "Picnic",
  summary = "A simultaneous draft: keep one card, and pass the rest on. A turn is one pick by all.",
  players = { 2, 5 },
}

local rules = game.rules
local params = game.params {
  hand_size = { default = 6, min = 1, max = 8, doc = "Cards dealt to each player." },
  pair = { default = 5, min = 0, doc = "Points for each pair of sandwiches." },
}
game.endings { hands_empty = "Every card has been kept." }

local deck = game.deck("deck", {
  { name = "apple", points = 1, qty = 10 },
  { name = "cake", points = 3, qty = 6 },
  { name = "sandwich", qty = 12 },
  { name = "berry", qty = 12 },
})
local hand = game.each_player(game.hand, "hand")
local passed = game.each_player(game.hand, "passed")
local basket = game.each_player(game.pile, "basket")

function rules.setup()
  for _, player in ipairs(game.players) do hand[player]:draw(deck, params.hand_size) end
end

function rules.turn()
  local kept = game.simultaneous(function(player) return player:choose("keep", hand[player]) end)
  for _, player in ipairs(game.players) do
    basket[player]:add(kept[player])
    hand[player]:move_all(passed[player:next()])
  end
  for _, player in ipairs(game.players) do passed[player]:move_all(hand[player]) end
end

--- Sandwiches score in pairs, and berries score 1, 3, 6, 10 and so on.
---@param player Player
---@return number
function rules.score(player)
  local sandwiches, berries = basket[player]:count("name", "sandwich"), basket[player]:count("name", "berry")
  return basket[player]:sum("points") + math.floor(sandwiches / 2) * params.pair + berries * (berries + 1) / 2
end

function rules.ending()
  if game.turn() == params.hand_size then return "hands_empty" end
end
