-- A small game with one of every component, for testing the test runner.
local game = require("game")
game.about { title = "Parlour", players = { 2, 3 } }
game.endings { deck_empty = "The deck has run out." }
game.turns { phases = { "day", "night" } }

local rules = game.rules
local params = game.params { hand_size = 2 }

local deck = game.deck("deck", "cards.csv")
local line = game.row("line")
local hand = game.each_player(game.hand, "hand")
local purse = game.each_player(game.counter, "purse", { min = 0, max = 99, visible = "owner" })
local board = game.grid("board", { width = 2, height = 2 })
local crown = game.token("crown")
local blessed = game.mark("blessed")
local die = game.die("die", 6)

function rules.setup()
  for _, player in ipairs(game.players) do
    for _ = 1, params.hand_size do
      hand[player]:add(deck:top())
    end
  end
  crown:put(game.players[1]:choose("crown", board.vacant))
end

function rules.worth(card)
  return blessed[card] and 2 * card.rank or card.rank
end

function rules.turn(player)
  hand[player]:add(deck:top())
  local card = player:may("play", hand[player])
  if not card then return end
  line:add(card)
  player:gain(rules.worth(card))
  player:next():may("answer", hand[player:next()], function(other) return other.rank == card.rank end)
  purse[player]:add(die:roll())
end

function rules.ending()
  if #deck == 0 then return "deck_empty" end
end
