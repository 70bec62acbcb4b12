-- Kuhn poker: three cards, an ante of one chip, and one bet of one chip.
local game = require("game")
game.about { title = "Kuhn poker", players = 2 }
game.endings { settled = "The pot is won." }

local deck = game.deck("deck", {
  { name = "jack", rank = 1 }, { name = "queen", rank = 2 }, { name = "king", rank = 3 },
})
local hand = game.each_player(game.hand, "hand")

function game.rules.setup()
  for _, player in ipairs(game.players) do hand[player]:draw(deck) end
end

local function pay(winner, chips)
  winner:gain(chips)
  winner:next():gain(-chips)
  game.finish("settled")
end

local function show_down(player, chips)
  pay(hand[player][1].rank > hand[player:next()][1].rank and player or player:next(), chips)
end

function game.rules.turn(first)
  for _, player in ipairs(first:and_others()) do
    if player:choose("open", { "check", "bet" }) == "bet" then
      if player:next():choose("answer", { "fold", "call" }) == "fold" then pay(player, 1) end
      show_down(player, 2)
    end
  end
  show_down(first, 1)
end
