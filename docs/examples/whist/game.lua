local game = require("game")
local standard = require("standard")

game.about {
  title = "Whist",
  designer = "traditional",
  summary = "One deal of a partnership trick-taking game. A round is a trick.",
  players = 4,
}

local rules = game.rules
game.endings { hands_empty = "All thirteen tricks are played." }

local deck = game.deck("deck", standard.cards { ace_high = true })
local hand = game.each_player(game.hand, "hand")
local trick = game.row("trick")
local taken = game.pile("taken")
local trumps = game.token("trumps")
local played_by = game.mark("played_by")

--- Partners sit opposite each other.
---@param player Player
---@return integer
function rules.team(player)
  return player.seat % 2
end

--- The dealer's last card is shown to all, and names trumps.
function rules.setup()
  for _, player in ipairs(game.players) do hand[player]:draw(deck, player.seat < 4 and 13 or 12) end
  local last = deck:reveal() --[[@as Card]]
  trumps:put(last.suit)
  hand[game.players[4]]:add(last)
end

--- Follow suit if you can.
---@param player Player
function rules.turn(player)
  local led = trick:bottom()
  local suit = led and hand[player]:find("suit", led.suit) and led.suit
  local card = player:choose("play", hand[player], function(card) return not suit or card.suit == suit end)
  trick:add(card)
  played_by[card] = player
end

--- Trumps beat the suit led, which beats the others.
---@param card Card
---@return number
function rules.strength(card)
  if card.suit == trumps:at() then return 100 + card.rank end
  return card.suit == trick[1].suit and card.rank or 0
end

--- The strongest card takes the trick, and its player leads the next.
function rules.end_round()
  local winner = played_by[trick:highest(rules.strength)]
  winner:gain(1)
  winner:take_next_turn()
  trick:move_all(taken)
  game.unmark(played_by)
  if #hand[winner] == 0 then game.finish("hands_empty") end
end
