local variant = require("variant")
variant.about { of = "regent", summary = "A turn begins by drawing up to a full hand." }

local game = require("game")
local params, hand, deck = game.params(), game.components.hand, game.components.deck

variant.replace("draw_for_turn", function(player)
  hand[player]:draw(deck, math.max(0, params.hand_size - #hand[player]))
end)
