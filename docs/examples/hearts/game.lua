local game = require("game")
local list = require("list")
local standard = require("standard")

game.about {
  title = "Hearts",
  designer = "traditional",
  summary = "One deal of the game in which tricks cost points. A round is a trick.",
  players = 4,
}

local rules = game.rules
local params = game.params {
  passed = { default = 3, min = 0, max = 13, doc = "Cards that each player passes to the left." },
  queen_penalty = { default = 13, min = 0, max = 26, doc = "What the queen of spades costs." },
}
game.endings { hands_empty = "All thirteen tricks are played." }

local deck = game.deck("deck", standard.cards { ace_high = true })
local hand = game.each_player(game.hand, "hand")
local taken = game.each_player(game.pile, "taken")
local trick = game.row("trick")
local leader = game.token("leader")

local opening_card, queen = game.card("2 of clubs"), game.card("queen of spades")

--- Deal all the cards, and pass some. Whoever then holds the 2 of clubs leads.
function rules.setup()
  for _, player in ipairs(game.players) do hand[player]:draw(deck, 13) end
  rules.pass_cards()
  rules.give_lead(opening_card:location().owner)
end

--- Everyone picks cards at the same time, and passes them to the next player.
function rules.pass_cards()
  local passed = game.simultaneous(function(player)
    return player:choose_several("pass on", hand[player], params.passed)
  end)
  for _, player in ipairs(game.players) do
    for _, card in ipairs(passed[player]) do hand[player:next()]:add(card) end
  end
end

--- The leader plays first to a trick.
---@param player Player
function rules.give_lead(player)
  leader:put(player)
  player:take_next_turn()
end

--- Play a card to the trick.
---@param player Player
function rules.turn(player)
  player:offer("play", hand[player]):when(#trick == 0 and rules.can_lead or rules.can_follow)
  local _, card = player:choose()
  trick:add(card)
end

--- The 2 of clubs opens. A heart cannot be led until one has been taken, unless you hold nothing else.
---@param player Player
---@param card Card
---@return boolean
function rules.can_lead(player, card)
  if game.round() == 1 then return card == opening_card end
  if card.suit ~= "hearts" or hand[player]:count("suit", "hearts") == #hand[player] then return true end
  return list.any(game.players, function(other) return taken[other]:find("suit", "hearts") end)
end

--- Follow suit if you can. On the first trick, play no penalty card unless you hold nothing else.
---@param player Player
---@param card Card
---@return boolean
function rules.can_follow(player, card)
  local led = trick[1].suit
  if card.suit == led then return true end
  if hand[player]:find("suit", led) then return false end
  return game.round() > 1 or not rules.penalty(card) or hand[player]:count(rules.penalty) == #hand[player]
end

--- Each heart costs 1, and the queen of spades costs more.
---@param card Card
---@return number|false
function rules.penalty(card)
  return card == queen and params.queen_penalty or card.suit == "hearts" and 1
end

--- The highest card of the suit led takes the trick, and its player leads the next.
function rules.end_round()
  local highest = trick:highest(function(card) return card.suit == trick[1].suit and card.rank end)
  local winner = leader:at():and_others()[trick:position(highest --[[@as Card]])]
  trick:move_all(taken[winner])
  rules.give_lead(winner)
  if #hand[winner] == 0 then game.finish("hands_empty") end
end

--- A player shoots the moon by taking every heart and the queen of spades.
---@param player Player
---@return boolean
function rules.has_shot_the_moon(player)
  return taken[player]:has(queen) and taken[player]:count("suit", "hearts") == 13
end

--- You lose the penalties that you took. If a player shoots the moon, everyone else loses them all instead.
---@param player Player
---@return number
function rules.score(player)
  local shooter = list.find(game.players, rules.has_shot_the_moon)
  if shooter == player then return 0 end
  return 0 - taken[shooter or player]:sum(rules.penalty)
end
