--- A queue that players jump, to try the track and responses modules on.
local game = require("game")
local responses = require("responses")
local track = require("track")

game.about { title = "Queue", players = 4 }

local rules = game.rules
local people = game.deck("people", { { name = "A" }, { name = "B" }, { name = "C" }, { name = "D" } })
game.row("queue")
local objector, objection = game.token("objector"), game.token("objection")

function rules.advance(card, places) track.advance(game.components.queue, card, places) end

function rules.has_room(card, places) return track.has_room(game.components.queue, card, places) end

function rules.turn(player)
  if player:may("leave") then player:eliminate() end
  local other, card = responses.first(player, function(other) return other:may("object to", people) end)
  objector:put(other)
  objection:put(card)
end
