local variant = require("variant")
variant.about { of = "ushers", summary = "Adds rankless guests who link with anyone and score nothing." }

local game = require("game")
local params = game.params {
  wild_guests = { default = 6, min = 0, max = 48, doc = "Wild guests in the deck." },
}

variant.add_cards("deck", { { name = "wild", family = "wild", qty = params.wild_guests } })

variant.wrap("links", function(base, a, b)
  return a.family == "wild" or b.family == "wild" or base(a, b)
end)
