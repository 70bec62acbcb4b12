-- A game that is large in one way.
local game = require("game")
game.about { players = 2 }
game.endings { done = "The turns are over." }
local params = game.params { options = 2, decisions = 1, turns = 2, cards = 0 }

local cards = {}
for i = 1, params.cards do cards[i] = { name = "card " .. i, worth = i % 13 } end
local deck, discard = game.deck("deck", cards), game.pile("discard")
local hand, stamp = game.each_player(game.hand, "hand"), game.mark("stamp")
local saved = game.each_player(game.counter, "saved")

function game.rules.setup()
  for _, card in ipairs(deck) do stamp[card] = 1 end
end

-- Nobody scores before the end, so all stand level until then.
function game.rules.turn(player)
  for _ = 1, params.decisions do saved[player]:add(player:choose("take", game.range(1, params.options)) % 7) end
  hand[player]:draw(deck, 2)
  local card = player:choose_if_able("play", hand[player])
  if card then
    discard:add(card)
    saved[player]:add(card.worth)
  end
  if game.turn() < params.turns then return end
  for _, other in ipairs(game.players) do other:gain(saved[other]:get()) end
  game.finish("done")
end
