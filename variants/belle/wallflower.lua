local variant = require("variant")
variant.about {
  of = "belle",
  summary = "A new Belle: a guest seated with no kin around them scores.",
  conflicts = { gossip = "a ball has one Belle", socialite = "a ball has one Belle" },
}

local params = require("game").params {
  wallflower_points = { default = 1, min = 0, max = 10, doc = "Points for a guest with no kin around them." },
}

local belle = { name = "The Wallflower", text = "rewards a guest seated with no kin around them." }

--- The Wallflower is the Belle, whoever `belle` names. She has no card, and favours no symbol.
variant.replace("belle", function() return belle end)

--- As you seat a guest, score `wallflower_points` if none of their family is in the 8 spaces around.
variant.wrap("seating_points", function(base, guest, space)
  local alone = #space:group("family", 8) == 1
  return base(guest, space) + (alone and params.wallflower_points or 0)
end)
