local game = require("game")
game.about { title = "Masque", players = { 2, 3 } }

local rules = game.rules
local params = game.params { hand_size = { default = 3, min = 1, max = 5 }, bonus = 0 }
game.endings { hands_empty = "A hand is empty." }

local LOW = 2
local deck = game.deck("deck", "masks.csv")
local discard = game.pile("discard")
local hand = game.each_player(game.hand, "hand")
local purse = game.each_player(game.counter, "purse", { visible = "owner" })
local die = game.die("die", 6)

function rules.setup()
  for _, player in ipairs(game.players) do
    hand[player]:draw(deck, params.hand_size)
    purse[player]:set(7700 + hand[player][1].rank)
  end
end

function rules.turn(player)
  print("debug", deck:top())
  local card = player:choose("play", hand[player], function(card) return rules.playable(card) end)
  discard:add(card)
  local rival = game.players[player.seat % #game.players + 1]
  local block = rival:may("block", hand[rival], function(other) return other.rank == card.rank end)
  if not block then player:gain(rules.worth(card) + die:roll()) end
  hand[player]:draw(deck)
end

function rules.playable(card)
  return not rules.banned(card) and card.rank >= LOW - 1
end

function rules.banned(_card)
  return false
end

--- A mask is worth its rank.
function rules.worth(card)
  return card.rank + params.bonus + 100
end

function rules.ending()
  for _, player in ipairs(game.players) do
    if #hand[player] == 0 then return "hands_empty" end
  end
end
