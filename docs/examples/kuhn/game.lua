local game = require("game")

game.about {
  title = "Kuhn poker",
  designer = "Harold W. Kuhn",
  summary = "One hand of poker with three cards.",
  players = 2,
}

local rules = game.rules
game.endings { fold = "A player gave up the pot.", showdown = "The higher card took the pot." }

local deck = game.deck("deck", {
  { name = "jack", rank = 1 }, { name = "queen", rank = 2 }, { name = "king", rank = 3 },
})
local hand = game.each_player(game.hand, "hand")
local stake = game.each_player(game.counter, "stake", { start = 1 })

function rules.setup()
  for _, player in ipairs(game.players) do hand[player]:draw(deck) end
end

--- Facing a bet, call or fold. Otherwise bet or check; a second check goes to the showdown.
---@param player Player
function rules.turn(player)
  local opponent = player:next()
  if stake[opponent]:get() > stake[player]:get() then
    if not player:may("call") then rules.pay(player, opponent, "fold") end
    stake[player]:add(1)
    rules.showdown(player, opponent)
  elseif player:may("bet") then
    stake[player]:add(1)
  elseif game.turn() == 2 then
    rules.showdown(player, opponent)
  end
end

---@param a Player
---@param b Player
function rules.showdown(a, b)
  hand[a]:show_to(b)
  hand[b]:show_to(a)
  if hand[a]:sum("rank") < hand[b]:sum("rank") then rules.pay(a, b, "showdown") end
  rules.pay(b, a, "showdown")
end

--- The loser's stake goes to the winner, and the hand is over.
---@param loser Player
---@param winner Player
---@param ending string
function rules.pay(loser, winner, ending)
  loser:gain(-stake[loser]:get())
  winner:gain(stake[loser]:get())
  game.finish(ending)
end
