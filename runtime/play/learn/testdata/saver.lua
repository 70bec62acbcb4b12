-- The Sceptre costs many turns of saving in a row, and saving is worth nothing without it.
local game = require("game")
game.about { title = "Saver", players = { 1, 4 } }
game.endings { done = "Everyone has had their turns." }
local params = game.params { worth = 40, price = 6, rounds = 9 }

local shop = game.deck("shop", { { name = "Sceptre", qty = 4 } }, { visible = "everyone" })
local bought = game.each_player(game.pile, "bought")
local coins = game.each_player(game.counter, "coins")
local die = game.die("die", 3)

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
    bought[player]:add(card)
    player:gain(params.worth)
  end
  if game.turn() == #game.players * params.rounds then game.finish("done") end
end
