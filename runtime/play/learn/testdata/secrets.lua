-- Every kind of component, changed in the open and in secret.
local game = require("game")
game.about { title = "Secrets", players = 3 }
game.endings { done = "Thirty turns have passed." }

local deck = game.deck("deck", require("standard").cards { highest = 8 })
local hand = game.each_player(game.hand, "hand")
local stash = game.each_player(game.pile, "stash", { visible = "nobody" })
local rows = game.rows("row", 2, { visible = "nobody" })
local board = game.grid("board", { width = 3, height = 3 })
local purse = game.each_player(game.counter, "purse", { visible = "owner" })
local pot = game.counter("pot")
local pawn = game.token("pawn")
local vow = game.mark("vow", { visible = "owner" })
local stain = game.mark("stain")
local die = game.each_player(game.die, "die", 6, { visible = "owner" })

function game.rules.setup()
  for _, player in ipairs(game.players) do hand[player]:draw(deck, 5) end
end

local function act(player)
  player:offer("lay", hand[player], rows)
  if game.turn() % 2 == 1 then player:offer("stash", hand[player]) end
  player:offer("steal", hand[player:next()])
  player:offer("stain", hand[player], game.players)
  player:offer("point at", rows[1])
  player:offer("claim", board.spaces)
  player:offer("roll")
  player:offer("vow", { 1, 2 })
  local action, first, second = player:choose()
  if action == "lay" then second:add(first) end
  if action == "stash" then stash[player]:add(first) end
  if action == "steal" then hand[player]:add(first) end
  if action == "stain" then stain[first] = second end
  if action == "point at" then pawn:put(first) end
  if action == "claim" and first:occupant() then first:clear() elseif action == "claim" then first:put(player) end
  if action == "roll" then purse[player]:add(die[player]:roll()) end
  if action == "vow" then
    vow[player] = first
    pot:add(first)
  end
end

function game.rules.turn(player)
  if game.turn() % 2 == 0 then game.secretly(function() act(player) end) else act(player) end
  if game.turn() == 30 then game.finish("done") end
end
