local game = require("game")
local list = require("list")
local majority = require("majority")
local powers = require("powers")
local sets = require("sets")

game.about {
  title = "Royal Divorce",
  designer = "Richard James and Brad Phillips",
  summary = "Bid ploys for royal assets. A ploy that leaves you behind has a power.",
  players = 2,
}

local rules = game.rules
local params = game.params {
  hand_size = { default = 5, min = 0, max = 24, doc = "Ploys dealt to each player." },
  hand_limit = { default = 10, min = 1, max = 48, doc = "With this many ploys, you may not spend a turn drawing." },
  stakes = { default = 10, min = 1, max = 70, doc = "Assets are laid out until they are worth this much." },
  pair_bonus = { default = 2, min = 0, max = 20, doc = "The bonus for two assets of one set." },
  set_bonus = { default = 5, min = 0, max = 20, doc = "The bonus for all three instead." },
  round_end = {
    values = { "one_side", "any_side" }, ruling = true,
    doc = "A round ends when every asset has a ploy from one player, or from either.",
  },
}
game.endings {
  assets_divided = "A round has ended with no asset left to lay out.",
  deadlock = "Both players have passed, and every asset is tied.",
}
game.turns { open_rounds = true }

local assets = game.deck("assets", "assets.csv")
local disputed = game.row("disputed")
local discard = game.pile("discard")
local ploys = game.deck("ploys", "ploys.csv", { refill = discard })
local hand = game.each_player(game.hand, "hand")
local played = game.each_player(game.row, "played")
local claimed = game.each_player(game.row, "claimed")
local target = game.mark("target") -- the asset at which a played ploy lies
local passes = game.counter("passes")

--- Each player draws a hand of ploys.
function rules.setup()
  for _, player in ipairs(game.players) do hand[player]:draw(ploys, params.hand_size) end
end

--- Lay out assets until enough is at stake.
function rules.start_round()
  passes:set(0)
  while disputed:sum("worth") < params.stakes and #assets > 0 do disputed:draw(assets) end
end

--- Draw a ploy, or play one at an asset. If you can do neither, pass; two passes end the round.
---@param player Player
function rules.turn(player)
  rules.offer_actions(player)
  local action = player:choose_if_able()
  if not action then
    game.announce("%s must pass.", player)
    if passes:add(1) == 2 then game.end_round() end
    return
  end

  passes:set(0)
  if action ~= "draw" and rules.is_settled() then game.end_round() end
end

--- You may draw if you are below the hand limit, or play any ploy at any disputed asset.
---@param player Player
function rules.offer_actions(player)
  if #hand[player] < params.hand_limit and ploys:can_draw() then player:offer("draw"):does(rules.draw_for_turn) end
  player:offer("play", hand[player], disputed):does(rules.play)
end

--- A turn that is spent drawing gives one ploy.
---@param player Player
function rules.draw_for_turn(player)
  hand[player]:draw(ploys)
end

--- A ploy that still leaves you behind at its asset lets you use its power.
---@param player Player
---@param ploy Card
---@param asset Card
function rules.play(player, ploy, asset)
  played[player]:add(ploy)
  target[ploy] = asset
  if rules.total(player, asset) < rules.total(player:next(), asset) and player:may("use the power") then
    game.track("powers used")
    powers.use(ploy, player, ploy, asset)
  end
end

--- Your total at an asset is the worth of your ploys there.
---@param player Player
---@param asset Card
---@return number
function rules.total(player, asset)
  return played[player]:sum("worth", target, asset)
end

--- The round is over once either player has a ploy at every disputed asset.
---@return boolean
function rules.is_settled()
  local first, second = played[game.players[1]], played[game.players[2]]
  if params.round_end == "any_side" then
    return list.all(disputed, function(asset) return first:find(target, asset) or second:find(target, asset) end)
  end
  return #first:distinct(target) == #disputed or #second:distinct(target) == #disputed
end

--- All the assets are claimed at once, and then their powers act in the order they were laid out.
function rules.end_round()
  local won, claimants = {}, {}
  for _, asset in ipairs(disputed) do
    claimants[asset] = rules.claimant(asset)
    if claimants[asset] then table.insert(won, asset) end
  end
  for _, asset in ipairs(won) do rules.claim(claimants[asset], asset) end
  for _, asset in ipairs(won) do rules.use_asset(claimants[asset], asset) end

  if #assets == 0 then game.finish("assets_divided") end
  if #won == 0 and passes:get() == 2 then game.finish("deadlock") end
end

--- The higher total wins an asset. Nobody wins a tie.
---@param asset Card
---@return Player?
function rules.winner(asset)
  return majority.leader(game.players, rules.total, asset)
end

--- The winner claims the asset, even if it is a debt.
---@param asset Card
---@return Player?
function rules.claimant(asset)
  return rules.winner(asset)
end

--- Take an asset, and discard both sides' ploys at it.
---@param player Player
---@param asset Card
function rules.claim(player, asset)
  game.announce("%s claims %s.", player, asset)
  claimed[player]:add(asset)
  for _, ploy in ipairs(game.marked(target, asset)) do rules.discard(ploy) end
end

--- A played ploy leaves its asset for the discard pile.
---@param ploy Card
function rules.discard(ploy)
  target[ploy] = nil
  discard:add(ploy)
end

--- An asset's power acts when the asset is claimed.
---@param player Player
---@param asset Card
function rules.use_asset(player, asset)
  powers.use(asset, player, asset)
end

--- Add up your assets and their bonuses, and subtract your debts.
---@param player Player
---@return number
function rules.score(player)
  local debts = claimed[player]:sum("worth", "debt")
  local property = claimed[player]:sum("worth") - debts
  return property + rules.bonuses(player) - debts
end

--- Sets are worth more together, and some assets have a bonus of their own.
---@param player Player
---@return number
function rules.bonuses(player)
  local total = sets.bonus(claimed[player], "set", { 0, params.pair_bonus, params.set_bonus })
  for _, asset in ipairs(claimed[player]:cards("bonus")) do total = total + rules[asset.bonus](player, asset) end
  return total
end

require("card_powers")
require("picture")

game.invariant("every played ploy lies at a disputed asset", function()
  return list.all(game.players, function(player)
    return list.all(played[player], function(ploy) return target[ploy] and disputed:has(target[ploy]) end)
  end)
end)
