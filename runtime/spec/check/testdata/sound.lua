-- A small game with no fault, in which the tests plant one at a time.
local game = require("game")
game.about { title = "Sound", players = { 2, 4 } }
game.endings { played_out = "Every card has been played." }

local rules = game.rules
local params = game.params { bonus = { values = { "none", "double" }, ruling = true } }

local deck = game.deck("deck", {
  { name = "ace", rank = 1, qty = 4 },
  { name = "two", rank = 2, qty = 4 },
  { name = "king", rank = 9, qty = 4 },
})
local discard = game.pile("discard")
local hand = game.each_player(game.hand, "hand")
-- declarations

game.invariant("no hand has over three cards", function()
  for _, player in ipairs(game.players) do
    if #hand[player] > 3 then return false end
  end
  return true
end)

function rules.setup()
  for _, player in ipairs(game.players) do
    hand[player]:add(deck:top())
    hand[player]:add(deck:top())
  end
end

function rules.playable(card)
  return card.rank > 0
end

function rules.after_play() end

function rules.turn(player)
  local card = player:choose_if_able("play", hand[player], rules.playable)
  if card then
    discard:add(card)
    player:gain(card.rank)
  end
  if #deck > 0 then hand[player]:add(deck:top()) end
  rules.after_play()
  -- turn
end

function rules.ending()
  if #discard == 12 then return "played_out" end
end
