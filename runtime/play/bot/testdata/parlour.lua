-- A small game with every kind of secret, so that many of its games look alike to seat 2.
local game = require("game")
game.about { title = "Parlour", players = 2 }
local params = game.params {
  secret = { values = { "response", "twin", "slip", "bid", "vow", "purse", "stain", "blind" }, doc = "What is kept secret." },
}
game.endings { called = "The card has been called." }

local deck = game.deck("deck", { { name = "A", qty = 3 }, { name = "B", qty = 2 }, { name = "C", qty = 2 } })
local discard = game.pile("discard")
local aside = game.pile("aside", { visible = "nobody" })
local hand = game.each_player(game.hand, "hand")
local purse = game.counter("purse", { min = 0, max = 2, visible = "nobody" })
local stain = game.mark("stain")
local keeper, caller = game.players[1], game.players[2]
local held, names = hand[keeper], { "A", "B", "C" }

local secrets = {}

function secrets.response()
  if held:find("name", "B") then keeper:may("object") end
  local card = keeper:may("respond", held, function(card) return card.name == "C" end)
  if card then discard:add(card) end
end

function secrets.twin()
  held:random():reveal()
  held:draw(deck)
  local card = keeper:choose("show", held)
  card:reveal()
  discard:add(card)
end

function secrets.slip()
  local card = deck:reveal()
  game.secretly(function() deck:add(card, keeper:choose("slip", { 2, 3, 4 })) end)
end

function secrets.bid()
  game.simultaneous(function(player) return player:choose("bid", { 1, 2 }) end)
  held:show_to(caller)
  aside:add(keeper:choose("set aside", held))
end

function secrets.vow()
  return game.secretly(function() return keeper:choose("vow", names) end)
end

function secrets.purse()
  purse:set(held:count("name", "A"))
end

function secrets.stain()
  stain[deck:reveal()] = true
  deck:shuffle()
end

function secrets.blind()
  stain[deck:top()] = true
  deck:shuffle()
end

function game.rules.setup()
  held:draw(deck, 2)
end

function game.rules.turn(player)
  local vow = player == keeper and secrets[params.secret]()
  local call = caller:choose("call", names)
  caller:gain((call == vow and 1 or 0) + purse:get() * #call)
  if player == keeper then return end
  caller:gain(held:count("name", call) + (stain[deck:top()] and 1 or 0) + (deck[2].name == call and 1 or 0))
  game.finish("called")
end
