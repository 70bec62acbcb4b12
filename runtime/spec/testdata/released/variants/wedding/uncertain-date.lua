local variant = require("variant")
variant.about { of = "wedding", summary = "From round 4 to round 8, any round may be the last." }

local game = require("game")
local params = game.params {
  earliest_wedding = { default = 4, min = 1, max = 30, doc = "The first round after which the wedding may come." },
  wedding_odds = { default = 2, min = 1, max = 20, doc = "It then comes with a chance of 1 in this many." },
}
local date = game.die("date", params.wedding_odds)

variant.set { rounds = 8 }

variant.wrap("is_wedding_day", function(base, round)
  return base(round) or round >= params.earliest_wedding and date:roll() == 1
end)
