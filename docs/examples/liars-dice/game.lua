local dice = require("dice")
local game = require("game")
local list = require("list")

game.about {
  title = "Liar's Dice",
  designer = "traditional",
  summary = "Bid on everyone's hidden dice. A wrong bid or challenge costs a die, and the last player left wins.",
  players = { 2, 6 },
}

local rules = game.rules
local params = game.params {
  dice = { default = 3, min = 1, max = 6, doc = "Dice that each player starts with." },
  wild_ones = { default = true, doc = "A 1 counts as any face." },
}
game.turns { open_rounds = true }
game.endings { last_standing = "Only one player has dice left." }

local cup = game.each_player(dice.pool, "cup", 6, { visible = "owner" })
local dice_left = game.each_player(game.counter, "dice_left", { start = params.dice, min = 0 })
local bid_count, bid_face = game.counter("bid_count"), game.counter("bid_face")
local bidder = game.token("bidder")

game.display {
  names = { bid_count = "dice bid", bid_face = "face bid", dice_left = "dice" },
  log = { bid_count = false, bid_face = false, bidder = false, dice_left = "{owner} loses a die, and has {now}." },
}

--- Everyone rolls their dice in secret.
function rules.start_round()
  for _, player in ipairs(game.players) do
    cup[player]:clear()
    cup[player]:roll(dice_left[player]:get())
  end
  bid_count:set(0)
  bid_face:set(0)
  bidder:put(nil)
end

--- Raise the bid, or challenge it.
---@param player Player
function rules.turn(player)
  local in_play = list.sum(game.players, function(other) return dice_left[other]:get() end)
  player:offer("bid", game.range(1, in_play), game.range(1, 6), rules.is_raise):does(rules.bid)
  if bidder:at() then player:offer("challenge"):does(rules.challenge) end
  player:choose()
end

--- A raise names more dice, or as many dice of a higher face.
---@param count integer
---@param face integer
---@return boolean
function rules.is_raise(count, face)
  return count > bid_count:get() or count == bid_count:get() and face > bid_face:get()
end

--- A bid claims that at least so many of all the dice show a face.
---@param player Player
---@param count integer
---@param face integer
function rules.bid(player, count, face)
  bidder:put(player)
  bid_count:set(count)
  bid_face:set(face)
end

--- Everyone shows their dice. If the bid was true the challenger loses a die, and otherwise the bidder does.
---@param challenger Player
function rules.challenge(challenger)
  for _, player in ipairs(game.in_play()) do cup[player]:reveal() end
  local is_true = list.sum(game.players, rules.matching_dice) >= bid_count:get()
  rules.lose_die(is_true and challenger or bidder:at())
  game.end_round()
end

--- A die matches the bid if it shows the face that was bid, or a wild 1.
---@param player Player
---@return integer
function rules.matching_dice(player)
  local face = bid_face:get()
  local wild = params.wild_ones and face ~= 1 and cup[player]:count(1) or 0
  return cup[player]:count(face) + wild
end

--- The loser of a die starts the next round. A player with no dice is out.
---@param loser Player
function rules.lose_die(loser)
  loser:take_next_turn()
  if dice_left[loser]:add(-1) == 0 then loser:eliminate() end
  if #game.in_play() == 1 then game.finish("last_standing") end
end

--- Your score is the dice that you have left.
---@param player Player
---@return number
function rules.score(player)
  return dice_left[player]:get()
end
