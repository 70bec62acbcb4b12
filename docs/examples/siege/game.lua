local game = require("game")

game.about {
  title = "Siege",
  summary = "A co-operative deck-builder: break the siege before the walls fall.",
  players = { 1, 4 },
}

local rules = game.rules
local params = game.params {
  hand_size = { default = 4, min = 1, max = 8, doc = "Cards drawn each turn." },
  enemies = { default = 30, min = 1, doc = "Enemies for each player." },
  walls = { default = 30, min = 1, doc = "Damage that the walls can take." },
}
game.endings { relieved = "The last enemy has fallen.", overrun = "The walls have fallen." }

local supply = game.deck("supply", {
  { name = "archer", cost = 2, attack = 2, qty = 8 },
  { name = "merchant", cost = 2, coins = 2, qty = 6 },
  { name = "knight", cost = 4, attack = 4, qty = 6 },
})
local market = game.row("market")
local discard = game.each_player(game.pile, "discard")
local deck = game.each_player(function(player)
  local starting = { { name = "farmer", coins = 1, qty = 5 }, { name = "guard", attack = 1, qty = 3 } }
  return game.deck("deck", starting, { refill = discard[player] })
end)
local played = game.pile("played")
local enemies = game.counter("enemies", { start = params.enemies * #game.players })
local walls = game.counter("walls", { start = params.walls })
local catapult = game.die("catapult", { 1, 2, 3 })

--- All are on one side.
---@return integer
function rules.team()
  return 1
end

--- Turn up your cards, fight with their attack, and recruit with their coins.
---@param player Player
function rules.turn(player)
  market:draw(supply, 3 - #market)
  played:draw(deck[player], params.hand_size)
  player:gain(played:sum("attack"))
  if enemies:add(-played:sum("attack")) <= 0 then game.finish("relieved") end

  local coins = played:sum("coins")
  while true do
    local recruit = player:may("recruit", market, function(card) return card.cost <= coins end)
    if not recruit then break end
    coins = coins - recruit.cost
    discard[player]:add(recruit)
  end
  played:move_all(discard[player])
end

function rules.end_round()
  if walls:add(-catapult:roll()) <= 0 then game.finish("overrun", {}) end
end
