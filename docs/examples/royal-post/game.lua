local game = require("game")
local list = require("list")

game.about {
  title = "Royal Post",
  summary = "Buy roads between towns, and join the two that your secret charter names.",
  players = { 2, 3 },
}

local rules = game.rules
local params = game.params {
  income = { default = 3, min = 1, max = 10, doc = "Coins that a player may collect in a turn." },
  charter_points = { default = 8, min = 0, max = 30, doc = "Points for joining your charter's towns." },
  rounds = { default = 10, min = 1, max = 40, doc = "The most turns that each player has." },
}
game.endings {
  roads_sold = "Every road has an owner.",
  last_round = "The last round is over.",
}

local map = game.board("map", { places = "towns.csv", links = "roads.csv" })
local charters = game.deck("charters", {
  { name = "Ashby to Hythe", from = "Ashby", to = "Hythe" },
  { name = "Bray to Goole", from = "Bray", to = "Goole" },
  { name = "Corfe to Frome", from = "Corfe", to = "Frome" },
  { name = "Deal to Hythe", from = "Deal", to = "Hythe" },
})
local charter = game.each_player(game.hand, "charter")
local coins = game.each_player(game.counter, "coins", { min = 0, start = params.income })

--- Everyone draws a secret charter.
function rules.setup()
  for _, player in ipairs(game.players) do charter[player]:draw(charters) end
end

--- Collect coins, or buy a road.
---@param player Player
function rules.turn(player)
  player:offer("collect"):does(rules.collect)
  player:offer("buy", map.links.vacant):when(rules.can_buy):does(rules.buy)
  player:choose()
end

--- Collect your income.
---@param player Player
function rules.collect(player)
  coins[player]:add(params.income)
end

--- A road costs a coin a mile. After your first, each must meet a road of yours.
---@param player Player
---@param road Space
---@return boolean
function rules.can_buy(player, road)
  if coins[player]:get() < road.miles then return false end
  return player:points() == 0 or list.has(road:occupants_around(), player)
end

--- A road that you buy scores its miles.
---@param player Player
---@param road Space
function rules.buy(player, road)
  coins[player]:add(-road.miles)
  road:put(player)
  player:gain(road.miles)
end

--- The game ends when every road is sold, or after the last round.
function rules.ending()
  if #map.links.vacant == 0 then return "roads_sold" end
  if game.round() > params.rounds then return "last_round" end
end

--- Your charter scores if your own roads join its towns.
---@param player Player
---@return number
function rules.score(player)
  local function is_own(_, road) return road:occupant() == player end
  local joined = charter[player]:count(function(card)
    return map:space(card.from):path_to(map:space(card.to), is_own)
  end)
  return player:points() + joined * params.charter_points
end
