-- The Crown costs several turns of saving in a row, which random play seldom manages.
local game = require("game")
game.about { title = "Crown", players = 2 }
game.endings { done = "Each seat has had its turns." }
local params = game.params { crown = 30, price = 5, turns = 7 }
local shop = game.deck("shop", { { name = "Crown", quantity = 2 } })
local bought = game.pile("bought")
local coins = game.each_player(game.counter, "coins")
local die = game.die("die", 3)

function game.rules.setup() shop:reveal() end

function game.rules.turn(player)
  player:offer("save")
  player:offer("sell")
  player:offer("gamble")
  if coins[player]:get() >= params.price then player:offer("buy", { shop:top() }) end
  local action, card = player:choose()
  coins[player]:set(action == "save" and coins[player]:get() + 1 or 0)
  if action == "sell" then player:gain(1) end
  if action == "gamble" then player:gain(die:roll()) end
  if action == "buy" then
    bought:add(card)
    player:gain(params.crown + die:roll())
  end
  if game.turn() == 2 * params.turns then game.finish("done") end
end
